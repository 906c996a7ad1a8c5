//! The machines that draw lines. They keep no error from pixel to pixel: a line's place across its cell
//! moves once for every eight pixels, and the bits for each row of the tile are looked up from it.
//!
//! Throughout, X is the tile and Y the place, which counts down as the line goes on. The row is
//! where the program counter is. Each machine has one form for a tile with something in it, and a
//! quicker one for a fresh tile, which stores without reading and clears only the rows that it misses.

mod shallow;
mod slopes;
mod steep;

use std::array::from_fn;
use std::ops::Range;

use polycart_asm::{Code, Label, Mnemonic, Operand, at, imm, ind_x, sym};

pub use self::shallow::shallow;
pub use self::slopes::Slopes;
pub use self::steep::steep;
use super::tile_row;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Used,
    Fresh,
}

/// Which way a line goes up or down. A machine counts rows in that direction, so one generator
/// serves both.
#[derive(Clone, Copy)]
enum Heading {
    Down,
    Up,
}

impl Heading {
    const BOTH: [Self; 2] = [Self::Down, Self::Up];

    fn name(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Up => "up",
        }
    }

    /// Between a row in the direction of travel and one from the top.
    fn row(self, row: usize) -> usize {
        match self {
            Self::Down => row,
            Self::Up => 7 - row,
        }
    }

    fn tile_row(self, row: usize) -> Operand {
        tile_row(self.row(row))
    }

    /// Puts the bits in A into a row.
    fn plot(self, code: &mut Code, tile: Tile, row: usize) -> &mut Code {
        if tile == Tile::Used {
            code.ora(self.tile_row(row));
        }
        code.sta(self.tile_row(row))
    }

    fn clear(self, code: &mut Code, rows: Range<usize>) -> &mut Code {
        if !rows.is_empty() {
            code.lda(imm(0));
        }
        rows.fold(code, |code, row| code.sta(self.tile_row(row)))
    }

    /// Makes a fresh tile whole, when the line leaves it before `row`.
    fn leave(self, code: &mut Code, tile: Tile, row: usize) -> &mut Code {
        match tile {
            Tile::Used => code,
            Tile::Fresh => self.clear(code, row..8),
        }
    }

    /// Gives the cell, which has just been found empty, a fresh tile that the line enters at `row`.
    fn take_tile(self, code: &mut Code, row: usize) -> &mut Code {
        code.lda(at("next_tile")).sta(ind_x("cell"));
        self.clear(code.tax().inc(at("next_tile")), 0..row)
    }

    fn next_row_of_cells(self, code: &mut Code) -> &mut Code {
        let step = match self {
            Self::Down => Mnemonic::Inc,
            Self::Up => Mnemonic::Dec,
        };
        code.op(step, at(sym("cell") + 1))
    }
}

/// X = the cell's tile, with Z set if it has none.
pub(super) fn look_up(code: &mut Code) -> &mut Code {
    code.ldx(imm(0)).lax(ind_x("cell"))
}

/// A label for each row of a tile.
fn labels(code: &Code, name: &str) -> [Label; 8] {
    from_fn(|row| code.fresh_label(format!("{name}_{row}")))
}
