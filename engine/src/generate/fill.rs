//! The machines that toggle the side of a face, from left to right: one for sides that go down and
//! one for those that go up. As with lines, the program counter holds the place in the tile.
//!
//! X is the tile, and Y the column to stop after. The error loses `height` with each column, and
//! gains `width` with each row that it takes to make it positive again.

use std::array::from_fn;

use polycart_asm::{Code, Expr, Label, Mnemonic, at, imm};
use polycart_ppu_tables::pixel_mask;

use super::cells::{Heading, labels, look_up};
use super::{page_of, split_table, tile_row};

const PARITIES: [&str; 2] = ["even", "odd"];

/// A label for each row and column of a tile.
type States = [[Label; 8]; 8];

fn states(code: &Code, name: &str) -> States {
    from_fn(|row| labels(code, &format!("{name}_{row}")))
}

pub fn fill() -> Code {
    let mut code = Code::new();
    let mut entries = Vec::new();
    for (name, heading) in [
        ("falling_side", Heading::Down),
        ("rising_side", Heading::Up),
    ] {
        let machine = Machine {
            heading,
            toggle: states(&code, "toggle"),
            arrive: states(&code, "arrive"),
            walk: [states(&code, "walk"), states(&code, "walk_far")],
        };
        code.proc(name, |code| {
            for (row, column) in (0..64).map(|index| (index / 8, index % 8)) {
                machine.state(code, row, column);
            }
            (0..8).for_each(|column| machine.walks(code, column));
        });
        let entry = |index: usize| Expr::from(&machine.toggle[index / 8][index % 8]);
        entries.extend((0..64).map(entry));
    }
    page_of(&mut code, "state_rows", |y| y % 8 * 8);
    split_table(&mut code, "fill_states", &entries);
    code
}

struct Machine {
    heading: Heading,
    toggle: States,
    /// The same, with the error in A.
    arrive: States,
    /// Steps on from a row, with a negative error in A: first while X is still the cell's tile, and
    /// then for when it is not.
    walk: [States; 2],
}

impl Machine {
    /// A tile's rows in the order of travel.
    fn rows(&self) -> [usize; 8] {
        from_fn(|index| self.heading.row(index))
    }

    /// A row's states follow one another, so that a level step is a short branch.
    fn state(&self, code: &mut Code, row: usize, column: usize) {
        let [done, level] = ["done", "level"].map(|hint| code.fresh_label(hint));
        code.place(&self.arrive[row][column]).sta(at("side_error"));
        toggle(code.place(&self.toggle[row][column]), row, column);
        code.cpy(imm(column)).beq(&done);
        let (next, far) = ((column + 1) % 8, column == 7);
        if far {
            let counted = code.fresh_label("counted");
            code.inc(at("cell")).dec(at("cells_to_go")).bne(&counted);
            code.ldy(at("last_column")).place(&counted);
        }
        code.lda(at("side_error")).sbc(at("height")).bcs(&level);
        let (stepped, stepped_far) = self.step_row(code, row, next, far);
        code.jmp(at(&self.walk[usize::from(stepped_far)][stepped][next]));
        code.place(&done).jmp(at("toggle_sides")).place(&level);
        if far {
            self.arrive(code, row, next, far);
        }
    }

    fn walks(&self, code: &mut Code, column: usize) {
        // The first column of a cell is only ever reached from another cell.
        for far in usize::from(column == 0)..2 {
            for row in self.rows() {
                code.place(&self.walk[far][row][column]);
                self.step_row(code, row, column, far == 1);
            }
            code.jmp(at(&self.walk[1][self.rows()[0]][column]));
        }
    }

    /// Moves on one row, and falls through if the error is still negative. Gives the new row, and
    /// whether it may be in another cell.
    fn step_row(&self, code: &mut Code, row: usize, column: usize, far: bool) -> (usize, bool) {
        let crosses = row == self.rows()[7];
        let next = self.heading.row((self.heading.row(row) + 1) % 8);
        if crosses {
            self.heading.next_row_of_cells(code);
        }
        let negative = code.fresh_label("negative");
        code.adc(at("width")).bcc(&negative);
        self.arrive(code, next, column, far || crosses);
        code.place(&negative);
        (next, far || crosses)
    }

    fn arrive(&self, code: &mut Code, row: usize, column: usize, far: bool) {
        if far {
            look_up(code.sta(at("side_error")));
            let has_tile = code.fresh_label("has_tile");
            code.bne(&has_tile).jsr(at("new_fill_tile"));
            code.place(&has_tile).jmp(at(&self.toggle[row][column]));
        } else {
            code.jmp(at(&self.arrive[row][column]));
        }
    }
}

/// Toggles a pixel and the one under it, in the planes that their parities ask for.
fn toggle(code: &mut Code, row: usize, column: usize) {
    let mask = pixel_mask(column);
    for row in [row, row + 1] {
        let parity = PARITIES[(row + column) % 2];
        if row == 8 {
            let skip = code.fresh_label("skip");
            code.lda(at(format!("{parity}_planes"))).beq(&skip);
            code.lda(imm(mask))
                .jsr(at(format!("toggle_{parity}_below")));
            code.place(&skip);
            continue;
        }
        code.bit(at(format!("{parity}_planes")));
        for (plane, unless) in [Mnemonic::Bpl, Mnemonic::Bvc].into_iter().enumerate() {
            let skip = code.fresh_label("skip");
            code.branch(unless, &skip).lda(tile_row(plane * 8 + row));
            code.eor(imm(mask)).sta(tile_row(plane * 8 + row));
            code.place(&skip);
        }
    }
}
