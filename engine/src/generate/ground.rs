//! Room for the ground's code, which shares a bank with the shapes, and the constants that it reads.

use polycart_asm::Code;

use super::canvas::Window;
use crate::banks::Banks;
use crate::{Cart, View};

/// The bytes that are kept for the code. `main.s` checks that it fits in them.
const CODE_ROOM: usize = 640;

// The bits of `ground_flags`.
pub const SHOWS: u8 = 0x80;
/// The scene keeps its dark shade for the ground, so a game may show it.
pub const IS_ALLOWED: u8 = 0x40;

pub fn flags(view: &View) -> u8 {
    view.ground.map_or(0, |_| SHOWS | IS_ALLOWED)
}

pub fn ground(cart: &Cart, banks: &mut Banks) -> Code {
    let tables = tables(cart);
    let bank = banks.place(tables.max_len() + CODE_ROOM);
    let mut code = Code::new();
    code.constant("GROUND_BANK", bank.0);
    code.constant("GROUND_CODE_ROOM", CODE_ROOM);
    code.segment(bank.segment()).append(tables);
    code
}

/// Each has an entry for each scene.
fn tables(cart: &Cart) -> Code {
    let mut code = Code::new();
    let mut table = |name: &str, entry: fn(&View) -> usize| {
        code.label(name);
        for scene in &cart.scenes {
            code.byte(entry(&scene.view));
        }
    };
    table("focal_mantissas", |view| floating_focal(view).0);
    table("focal_doublings", |view| floating_focal(view).1);
    // The last canvas row above the view, and the first below it.
    table("ground_top_rows", |view| {
        Window::new(view.height).canvas_rows().start * 8 - 1
    });
    table("ground_end_rows", |view| {
        Window::new(view.height).canvas_rows().end * 8
    });
    code
}

/// Twice the focal length, as a byte and how often to double it.
fn floating_focal(view: &View) -> (usize, usize) {
    let mantissa = |doublings: usize| (view.focal * 2.0 / (1 << doublings) as f32).round() as usize;
    let doublings = (0..8).find(|&doublings| mantissa(doublings) < 256);
    let doublings = doublings.unwrap_or_default();
    (mantissa(doublings), doublings)
}
