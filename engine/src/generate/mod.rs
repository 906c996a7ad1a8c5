//! The 6502 code and data that Rust writes. Each piece is a file under `generated/` to the rest.

mod art;
mod blocks;
mod borders;
mod canvas;
mod cells;
mod clear;
mod constants;
mod fill;
mod game;
mod ground;
mod hits;
mod lens;
mod lines;
mod looks;
mod objects;
mod overlap;
mod pattern;
mod roster;
mod scenes;
mod shape;
mod tables;
mod upload;

use polycart_asm::{Code, Expr, Operand, at_x, sym};

pub use blocks::{StepTimes, blocks, check_board};
pub use clear::has_room_to_unroll;
pub use constants::{PICTURE_TILES, constants, picture_tiles};
pub use fill::edges;
pub use game::{GameScreen, c_constants, game_constants, game_settings};
pub use ground::ground;
pub use hits::hits;
pub use lines::{Slopes, shallow, steep};
pub use looks::looks;
pub use objects::spin_frames;
pub use overlap::overlap;
pub use roster::Roster;
pub use scenes::scenes;
pub use shape::{Allowance, Shape, Shortcuts};
pub use tables::tables;
pub use upload::Timing;

/// A row of the tile whose number is in X. Rows 8 to 15 are plane 1.
fn tile_row(row: usize) -> Operand {
    at_x(sym("tile_rows") + row * 256)
}

/// Adds the tables `name_low` and `name_high`.
fn split_table(code: &mut Code, name: &str, words: &[Expr]) {
    code.label(format!("{name}_low"));
    for word in words {
        code.byte(word.lo());
    }
    code.label(format!("{name}_high"));
    for word in words {
        code.byte(word.hi());
    }
}

/// Adds a table with an entry for each byte, at the start of a page.
fn page_of<T: Into<Expr>>(code: &mut Code, name: &str, entry: impl Fn(u8) -> T) {
    code.align(256).label(name);
    for index in 0..=255 {
        code.byte(entry(index));
    }
}
