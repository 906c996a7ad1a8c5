//! A game's C: the headers that it is compiled with, and what the compiler gives back.

use std::collections::BTreeMap;

use crate::generate::{self, GameScreen};
use crate::sources::{self, INCLUDE_FOLDER};
use crate::{Cart, Error};

/// The header that differs from cart to cart.
pub(crate) const CART_HEADER: &str = "(engine)/include/polycart-cart.h";

/// What an installed cc65 adds to a game. The engine runs no program, so its caller provides this.
#[derive(Clone, Debug, Default)]
pub struct FromCc65 {
    /// The output of `cc65 -g` for each C file, by its path in [`Game::code`](crate::Game::code).
    pub assembly: BTreeMap<String, Vec<u8>>,
    /// The path of the runtime library that goes with that compiler.
    pub library: Option<String>,
    /// Where `.include` looks last.
    pub include_folders: Vec<String>,
}

/// The headers that a cart's C needs, each with its path, which is in [`INCLUDE_FOLDER`].
pub fn c_headers(cart: &Cart) -> Result<[(String, String); 2], Error> {
    let path = format!("{INCLUDE_FOLDER}/polycart.h");
    let api = sources::source(&path).expect("the header is embedded");
    let constants = generate::c_constants(cart, &GameScreen::new(cart)?);
    Ok([(path, api.to_owned()), (CART_HEADER.to_owned(), constants)])
}
