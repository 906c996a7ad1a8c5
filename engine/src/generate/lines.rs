//! The machines that draw lines. Where a line is within its tile is where the program counter is,
//! so every row and mask is a constant, and only a move to another cell touches a pointer.
//!
//! Throughout, X is the tile and Y the error. Each step adds `slope` to the error, and a carry is a
//! step along the shorter axis. The carry is left to go into the next sum, so slopes are in 255ths.
//!
//! Columns count in the direction of travel, so one generator serves lines that lean either way.
//! The two main machines come in two forms: one for a tile that has something in it, and a quicker
//! one for a fresh tile, which stores without reading and clears only the rows that it misses.
//! They count cells, not pixels, and pass the last row or column of cells to an end machine.

use std::array::from_fn;

use polycart_asm::{Code, Expr, Label, Mnemonic, at, imm, ind_x, sym};
use polycart_ppu_tables::run_mask;

use super::{split_table, tile_row};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Right,
    Left,
}

/// In the order of the table of states.
#[derive(Clone, Copy)]
pub enum Machine {
    Steep,
    SteepEnd,
    Shallow,
    ShallowEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Used,
    Fresh,
}

/// A label for each row and column of a tile, and for one past the last of each.
type States = [[Label; 9]; 9];

pub(super) fn states(code: &Code, name: &str) -> States {
    from_fn(|row| from_fn(|column| code.fresh_label(format!("{name}_{row}_{column}"))))
}

fn labels(code: &Code, name: &str) -> [Label; 9] {
    from_fn(|index| code.fresh_label(format!("{name}_{index}")))
}

pub fn lines(lean: Lean) -> Code {
    let mut code = Code::new();
    let pen = Pen { lean };
    let machines = ["steep", "steep_end", "shallow", "shallow_end"].map(|name| states(&code, name));
    let machine = |machine: Machine| &machines[machine as usize];
    let into_last_row = labels(&code, "into_last_row");
    let into_last_column = labels(&code, "into_last_column");

    code.proc("steep_line", |code| {
        pen.steep(code, machine(Machine::Steep), &into_last_row);
    });
    code.proc("steep_line_end", |code| {
        let end = Machine::SteepEnd;
        pen.end(code, end, machine(end), &into_last_row);
    });
    code.proc("shallow_line", |code| {
        pen.shallow(code, machine(Machine::Shallow), &into_last_column);
    });
    code.proc("shallow_line_end", |code| {
        let end = Machine::ShallowEnd;
        pen.end(code, end, machine(end), &into_last_column);
    });

    let entries: Vec<Expr> = (0..256)
        .map(|index| (&machines[index / 64][index / 8 % 8][pen.pixel(index % 8)]).into())
        .collect();
    code.align(256).label("cells_spanned");
    for length in 0..256usize {
        code.byte(length.div_ceil(8) + 1);
    }
    split_table(&mut code, "line_states", &entries);
    code
}

struct Pen {
    lean: Lean,
}

impl Pen {
    /// Between a column in the direction of travel and a pixel from the left.
    fn pixel(&self, column: usize) -> usize {
        match self.lean {
            Lean::Right => column,
            Lean::Left => 7 - column,
        }
    }

    fn plot(&self, code: &mut Code, tile: Tile, row: usize, first: usize, last: usize) {
        let mask = imm(run_mask((first..=last).map(|column| self.pixel(column))));
        match tile {
            Tile::Used => code.lda(tile_row(row)).ora(mask),
            Tile::Fresh => code.lda(mask),
        };
        code.sta(tile_row(row));
    }

    fn cell_across(&self, code: &mut Code) {
        let step = match self.lean {
            Lean::Right => Mnemonic::Inc,
            Lean::Left => Mnemonic::Dec,
        };
        code.op(step, at("cell"));
    }

    /// One pixel in each row. Each column's states are in a row in memory, so going straight down
    /// falls through, and a step across is a branch.
    fn steep(&self, code: &mut Code, used: &States, into_last_row: &[Label; 9]) {
        let fresh = &states(code, "fresh");
        let cell_below = labels(code, "cell_below");
        let cell_beside = labels(code, "cell_beside");
        let column_of_states = |code: &mut Code, tile, states: &States, column: usize| {
            for row in 0..8 {
                self.plot(code.place(&states[row][column]), tile, row, column, column);
                step(code).bcs(&states[row + 1][column + 1]);
            }
            code.place(&states[8][column]).jmp(at(&cell_below[column]));
        };

        for column in 0..8 {
            column_of_states(code, Tile::Used, used, column);
        }
        for row in 1..=8 {
            code.place(&used[row][8]).jmp(at(&cell_beside[row]));
        }

        for column in 0..8 {
            let last_row = code.fresh_label("last_row");
            let empty = code.fresh_label("empty");
            code.place(&last_row).jmp(at(&into_last_row[column]));
            code.place(&cell_below[column]);
            cell_down(code).dec(at("cells_to_go")).beq(&last_row);
            look_up(code).beq(&empty).jmp(at(&used[0][column]));
            take_tile(code.place(&empty));
            column_of_states(code, Tile::Fresh, fresh, column);
        }
        for row in 1..=8 {
            clear(code.place(&fresh[row][8]), row..8);
            code.jmp(at(&cell_beside[row]));
        }

        for row in 1..8 {
            self.cell_across(code.place(&cell_beside[row]));
            enter_cell(code, row, &used[row][0], &fresh[row][0]);
        }
        self.cell_across(code.place(&cell_beside[8]));
        code.jmp(at(&cell_below[0]));
    }

    /// A run of pixels in each row. Finding where a run ends takes 5 or 6 cycles a pixel, and the
    /// whole run is then drawn at once.
    fn shallow(&self, code: &mut Code, used: &States, into_last_column: &[Label; 9]) {
        let fresh = &states(code, "fresh");
        let cell_beside = labels(code, "cell_beside");
        let leave_fresh = labels(code, "leave_fresh");
        let leave = |code: &mut Code, row: usize| {
            code.branch_far(Mnemonic::Bcs, &cell_beside[row + 1]);
            code.jmp(at(&cell_beside[row]));
        };

        for (tile, states) in [(Tile::Used, used), (Tile::Fresh, fresh)] {
            for (row, first) in (0..8).flat_map(|row| (0..8).map(move |first| (row, first))) {
                if (tile, first) == (Tile::Fresh, 0) {
                    let last_column = code.fresh_label("last_column");
                    let empty = code.fresh_label("empty");
                    code.place(&last_column).jmp(at(&into_last_column[row]));
                    self.cell_across(code.place(&cell_beside[row]));
                    code.dec(at("cells_to_go")).beq(&last_column);
                    look_up(code).beq(&empty).jmp(at(&used[row][0]));
                    clear(take_tile(code.place(&empty)), 0..row);
                }
                code.place(&states[row][first]).tya();
                for last in first..7 {
                    let longer = code.fresh_label("longer");
                    code.adc(at("slope")).bcc(&longer).tay();
                    self.plot(code, tile, row, first, last);
                    let below = if row == 7 { used } else { states };
                    code.jmp(at(&below[row + 1][last + 1])).place(&longer);
                }
                self.plot(code.adc(at("slope")).tay(), tile, row, first, 7);
                if tile == Tile::Used || row == 7 {
                    leave(code, row);
                } else if first < 7 {
                    code.jmp(at(&leave_fresh[row]));
                } else {
                    leave(clear(code.place(&leave_fresh[row]), row + 1..8), row);
                }
            }
        }

        for column in 1..8 {
            cell_down(code.place(&used[8][column]));
            enter_cell(code, 0, &used[0][column], &fresh[0][column]);
        }
        cell_down(code.place(&cell_beside[8])).jmp(at(&cell_beside[0]));
    }

    /// Counts off the pixels in the line's last row or column of cells, one at a time.
    fn end(&self, code: &mut Code, machine: Machine, states: &States, entries: &[Label; 9]) {
        // Rows and columns, from places along and across the line.
        let place = |along, across| match machine {
            Machine::SteepEnd => (along, across),
            _ => (across, along),
        };
        let state = |(row, column): (usize, usize)| &states[row][column];
        for (across, entry) in entries.iter().enumerate().take(8) {
            // A way out at each end, since a branch cannot reach from one to the other.
            let done = ["done_early", "done"].map(|hint| code.fresh_label(hint));
            code.place(&done[0]).jmp(at("next_line"));
            fetch_tile(code.place(entry));
            for along in 0..8 {
                let (row, column) = place(along, across);
                code.place(&states[row][column]);
                self.plot(code, Tile::Used, row, column, column);
                if along < 7 {
                    step(code.dec(at("last_pixels")).bmi(&done[along / 4]));
                    code.branch_far(Mnemonic::Bcs, state(place(along + 1, across + 1)));
                }
            }
            code.place(&done[1]).jmp(at("next_line"));
        }
        for along in 1..8 {
            code.place(state(place(along, 8)));
            match machine {
                Machine::SteepEnd => self.cell_across(code),
                _ => _ = cell_down(code),
            }
            fetch_tile(code).jmp(at(state(place(along, 0))));
        }
    }
}

fn step(code: &mut Code) -> &mut Code {
    code.tya().adc(at("slope")).tay()
}

fn cell_down(code: &mut Code) -> &mut Code {
    code.inc(at(sym("cell") + 1))
}

/// X = the cell's tile, with Z set if it has none.
pub(super) fn look_up(code: &mut Code) -> &mut Code {
    code.ldx(imm(0)).lax(ind_x("cell"))
}

/// Gives the cell, which has just been found empty, a tile with undefined rows.
fn take_tile(code: &mut Code) -> &mut Code {
    code.lda(at("next_tile")).sta(ind_x("cell"));
    code.tax().inc(at("next_tile"))
}

fn clear(code: &mut Code, rows: std::ops::Range<usize>) -> &mut Code {
    if !rows.is_empty() {
        code.lda(imm(0));
    }
    rows.fold(code, |code, row| code.sta(tile_row(row)))
}

/// Goes on at `row` of the cell that has just been moved to.
fn enter_cell(code: &mut Code, row: usize, used: &Label, fresh: &Label) {
    look_up(code).branch_far(Mnemonic::Bne, used);
    clear(take_tile(code), 0..row).jmp(at(fresh));
}

/// X = the cell's tile, which is a clear one if it had none.
fn fetch_tile(code: &mut Code) -> &mut Code {
    let has_tile = code.fresh_label("has_tile");
    look_up(code).bne(&has_tile).jsr(at("new_line_tile"));
    code.place(&has_tile)
}
