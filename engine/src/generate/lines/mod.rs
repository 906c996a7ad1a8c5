//! The unrolled routines that draw lines. They keep no error from pixel to pixel: a line's
//! sub-pixel position across its cell moves once for every eight pixels, and the bits for each row
//! of the tile are looked up from it.
//!
//! Throughout, X is the tile and Y the position, which counts down as the line goes on. The row is
//! where the program counter is. Each unrolled routine has one form for a tile with something in
//! it, and a quicker one for a fresh tile, which stores without reading and clears only the rows
//! that it misses.

mod shallow;
mod slopes;
mod steep;

use std::ops::Range;

use polycart_asm::{Code, Operand, at, at_x, imm, ind_x};

pub use self::shallow::shallow;
pub use self::slopes::Slopes;
pub use self::steep::steep;
use super::cells::{Heading, labels, look_up};
use super::tile_row;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Used,
    Fresh,
}

impl Heading {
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
        code.lda(at("next_tile")).sta(ind_x("cell")).tax();
        code.lda(at_x("tile_links")).sta(at("next_tile"));
        self.clear(code, 0..row)
    }
}
