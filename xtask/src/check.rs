//! The run that a new ROM must pass before it is saved.

use polycart_asm::Program;
use polycart_emulator::Region;
use polycart_engine::Cart;
use polycart_verify::check::check_region;
pub use polycart_verify::check::{Error, SceneReport, WrongPicture};

use crate::parallel;

/// Checks the ROM in every region at once, and gives the reports from NTSC.
pub fn check(cart: &Cart, program: &Program) -> Result<Vec<SceneReport>, Error> {
    let runs = parallel::map(&Region::ALL, |&region| check_region(cart, program, region));
    let mut runs = runs.into_iter().collect::<Result<Vec<_>, Error>>()?;
    Ok(runs.swap_remove(0))
}

/// A game's code may draw anything. So this checks its scenes as its manifest lays them out, in a ROM
/// that has no code, on NTSC.
pub fn check_without_code(cart: &Cart) -> anyhow::Result<Vec<SceneReport>> {
    let cart = Cart {
        game: None,
        ..cart.clone()
    };
    let rom = polycart_engine::compile(&cart)?;
    Ok(check_region(&cart, &rom.program, Region::Ntsc)?)
}
