//! The choices of `set_shade`, and the table that `6502/game/looks.s` carries them out with.

use polycart_asm::Code;

use super::pattern::Ink;
use crate::{Cart, Shade};

/// The entries in a row of `shaded_states`, which an ink's number indexes.
const ROW: usize = 8;

type Change = fn(Shade) -> Shade;

/// Each with its constant's name, in the order of their numbers.
const CHANGES: [(&str, Change); 8] = [
    ("NORMAL", |shade| shade),
    ("LIGHTER", |shade| stepped(shade, 1)),
    ("DARKER", |shade| stepped(shade, -1)),
    ("DARK", |_| Shade::Dark),
    ("DARK_MID", |_| Shade::DarkMid),
    ("MID", |_| Shade::Mid),
    ("MID_LIGHT", |_| Shade::MidLight),
    ("FLASH", |_| Shade::Light),
];

fn stepped(shade: Shade, steps: isize) -> Shade {
    let index = (shade as usize).saturating_add_signed(steps);
    Shade::ALL[index.min(Shade::Light as usize)]
}

pub fn shade_constants() -> impl Iterator<Item = (String, usize)> {
    (CHANGES.iter().zip(0..)).map(|((name, _), number)| (format!("SHADE_{name}"), number))
}

/// For each change but the first, the state of a face that had each ink.
pub fn looks(cart: &Cart) -> Code {
    let mut code = Code::new();
    if cart.has_light() {
        code.segment("CODE").label("shaded_states");
        for (_, change) in &CHANGES[1..] {
            let states = Ink::all().map(|ink| Ink(ink.0.map(change)).face_state());
            let mut row = Vec::from_iter(states);
            row.resize(ROW, 0);
            code.bytes(&row);
        }
    }
    code
}
