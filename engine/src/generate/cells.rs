//! Moving among rows and cells, for the machines that draw lines and those that fill faces.

use std::array::from_fn;

use polycart_asm::{Code, Label, Mnemonic, at, imm, ind_x, sym};

/// Whether a line, or the side of a face, goes up or down. A machine counts rows in that direction, so one generator
/// serves both.
#[derive(Clone, Copy)]
pub enum Heading {
    Down,
    Up,
}

impl Heading {
    pub const BOTH: [Self; 2] = [Self::Down, Self::Up];

    pub fn name(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Up => "up",
        }
    }

    /// Between a row in the direction of travel and one from the top.
    pub fn row(self, row: usize) -> usize {
        match self {
            Self::Down => row,
            Self::Up => 7 - row,
        }
    }

    pub fn next_row_of_cells(self, code: &mut Code) -> &mut Code {
        let step = match self {
            Self::Down => Mnemonic::Inc,
            Self::Up => Mnemonic::Dec,
        };
        code.op(step, at(sym("cell") + 1))
    }
}

/// X = the cell's tile, with Z set if it has none.
pub fn look_up(code: &mut Code) -> &mut Code {
    code.ldx(imm(0)).lax(ind_x("cell"))
}

/// A label for each row of a tile.
pub fn labels(code: &Code, name: &str) -> [Label; 8] {
    from_fn(|row| code.fresh_label(format!("{name}_{row}")))
}
