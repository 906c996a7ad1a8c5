//! The machines that draw lines. They decide nothing pixel by pixel: a line's place across its cell
//! moves once for every eight pixels, and the bits for each row of the tile are looked up from it.
//!
//! Throughout, X is the tile and Y the place, which counts down as the line goes on. The row is
//! where the program counter is. Each machine has one form for a tile with something in it, and a
//! quicker one for a fresh tile, which stores without reading and clears only the rows that it misses.

mod shallow;
mod steep;

use std::array::from_fn;
use std::ops::Range;

use polycart_asm::{Code, Expr, Label, Mnemonic, Operand, at, imm, ind_x, sym};
use polycart_ppu_tables::slope;

pub use self::shallow::shallow;
pub use self::steep::steep;
use super::{split_table, tile_row};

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

/// Adds a table that takes a whole page.
fn page<T: Into<Expr>>(code: &mut Code, name: &str, entry: impl Fn(u8) -> T) {
    code.align(256).label(name);
    for index in 0..=255 {
        code.byte(entry(index));
    }
}

/// Adds the tables by a line's length. Slopes for lengths below `shared` are in the fixed bank, and
/// as many more as fit in `room` bytes are added here.
fn lengths(code: &mut Code, shared: usize, room: usize) {
    let long = slope::rows_that_fit(shared, room);
    page(code, "most_tiles", |length| match usize::from(length) {
        length if length < long => 2 * length.div_ceil(8) + 1,
        _ => 255,
    });
    let before = |length: usize| length * (length + 1) / 2;
    let row = |length| match length < shared {
        true => sym("slopes") + before(length),
        false => sym("more_slopes") + (before(length) - before(shared)),
    };
    split_table(code, "slope_rows", &(0..long).map(row).collect::<Vec<_>>());
    let more: Vec<_> = (shared..long).flat_map(slope::row).collect();
    code.label("more_slopes").bytes(&more);
    code.constant("LONG_LINE", long);
}
