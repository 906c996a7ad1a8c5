//! Shallow lines, which go left and have a run of pixels in each row.
//!
//! Y is the position of the cell's leftmost pixel, from the row that the line came in at. Each
//! family of slopes has a table of the run that a row has for each such position, and
//! `run_pointers` are a row apart in it. So each run is one lookup, and the cell's last has column
//! 0, and so is negative.

use polycart_asm::{Code, Expr, Label, Mnemonic, Operand, at, imm, ind_y, sym};
use polycart_ppu_tables::slope::{self, Family, PIXEL};

use super::{Heading, Slopes, Tile, labels, look_up};
use crate::generate::page_of;

/// The position of a pixel in the row that the line is in has these bits set.
const THIS_ROW: usize = 256 - PIXEL;

pub fn shallow(slopes: Slopes) -> Code {
    let mut code = Code::new();
    let mut starts = Vec::new();
    for heading in Heading::BOTH {
        let name = heading.name();
        let routine = Routine::new(&code, heading);
        code.proc(format!("shallow_{name}"), |code| {
            (0..8).for_each(|row| routine.through(code, row));
        });
        code.proc(format!("shallow_{name}_end"), |code| routine.end(code));
        for rows in [routine.start, routine.start_short] {
            starts.push((0..8).map(|y| Expr::from(&rows[heading.row(y)])).collect());
        }
    }
    start_table(&mut code, &starts);
    run_tables(&mut code);
    slopes.add_own(&mut code, slopes.long_shallow);
    code
}

/// Eight bytes for each row of a tile: the four ways to start there.
fn start_table(code: &mut Code, starts: &[Vec<Expr>]) {
    code.label("down_starts");
    for row in 0..8 {
        for rows in starts {
            code.word(&rows[row]);
        }
    }
    for (index, name) in ["short_down", "up", "short_up"].into_iter().enumerate() {
        code.constant(format!("{name}_starts"), sym("down_starts") + 2 + index * 2);
    }
}

/// Packs the families' tables into pages. One that ends before its page does is reached by taking
/// that much more from the position.
fn run_tables(code: &mut Code) {
    let mut pages: Vec<Vec<u8>> = Vec::new();
    // For each slope, its table's page and how far from the end of that it ends.
    let mut homes = [(0, 0); 256];
    for family in Family::all().into_iter().rev() {
        let runs = family.runs();
        let with_room = pages.iter().position(|page| page.len() + runs.len() <= 256);
        let index = with_room.unwrap_or_else(|| {
            pages.push(Vec::new());
            pages.len() - 1
        });
        for slope in family.slopes {
            homes[usize::from(slope)] = (index, pages[index].len() as u8);
        }
        pages[index].splice(..0, runs);
    }
    code.align(256).label("runs");
    for page in &pages {
        code.bytes(&vec![0; 256 - page.len()]).bytes(page);
    }

    let home = |slope: u8| homes[usize::from(slope)];
    page_of(code, "run_pages", |slope| sym("runs").hi() + home(slope).0);
    page_of(code, "run_steps", |slope| slope + home(slope).1);
    for column in 0..8 {
        page_of(code, &format!("first_positions_{column}"), |slope| {
            (THIS_ROW + PIXEL / 2) as u8 - slope::drift(slope, column) - home(slope).1
        });
    }
    page_of(code, "first_position_pages", |x| {
        sym("first_positions_0").hi() + x % 8
    });
    page_of(code, "start_rows", |y| y % 8 * 8);
    page_of(code, "pixels_up_to", |x| !(0x7Fu8 >> (x % 8)));
    page_of(code, "pixels_from", |x| 0xFFu8 >> (x % 8));
}

/// Each label is by the row that the line is in.
struct Routine {
    heading: Heading,
    /// With a line's first run in A.
    start: [Label; 8],
    start_short: [Label; 8],
    /// With a cell's last run in A, for a used tile and a fresh one.
    last_run: [[Label; 8]; 2],
    /// Once the position has moved on to the next cell, and to the line's last cell.
    moved: [Label; 8],
    into_end: [Label; 8],
}

impl Routine {
    fn new(code: &Code, heading: Heading) -> Self {
        Self {
            heading,
            start: labels(code, "start"),
            start_short: labels(code, "start_short"),
            last_run: [labels(code, "last_used"), labels(code, "last_fresh")],
            moved: labels(code, "moved"),
            into_end: labels(code, "into_end"),
        }
    }

    /// From a cell's last run, in `first_row`, through all the runs of the next cell.
    fn through(&self, code: &mut Code, first_row: usize) {
        let heading = self.heading;
        let [next_cell, last_cell, steps, used, used_below, empty_below] = [
            "next_cell",
            "last_cell",
            "steps",
            "used",
            "used_below",
            "empty_below",
        ]
        .map(|hint| code.fresh_label(hint));

        heading.plot(
            code.place(&self.last_run[0][first_row]),
            Tile::Used,
            first_row,
        );
        code.jmp(at(&next_cell));
        code.place(&last_cell).jmp(at(&self.into_end[first_row]));
        self.step_at_once(code.place(&steps), first_row, &self.moved);
        heading.plot(
            code.place(&self.last_run[1][first_row]),
            Tile::Fresh,
            first_row,
        );
        heading.leave(code, Tile::Fresh, first_row + 1);
        code.place(&next_cell).dec(at("cell"));
        code.dec(at("cells_to_cross")).bmi(&last_cell);
        move_on(code, first_row, &steps, &self.moved);
        heading.take_tile(look_up(code).bne(&used), first_row);

        for tile in [Tile::Fresh, Tile::Used] {
            let near = labels(code, "is_last");
            let row_of = |run: usize| (first_row + run) % 8;
            let last_run =
                |run: usize| &self.last_run[usize::from(tile == Tile::Fresh)][row_of(run)];
            if tile == Tile::Used {
                code.place(&used);
            }
            for (run, is_last) in near.iter().enumerate() {
                if first_row + run == 8 {
                    look_up(self.next_row_of_cells(code));
                    match tile {
                        Tile::Fresh => {
                            heading.take_tile(code.bne(&used_below).place(&empty_below), 0)
                        }
                        Tile::Used => code.beq(&empty_below).place(&used_below),
                    };
                }
                code.lda(run_pixels(run));
                if (tile, run) == (Tile::Used, 0) {
                    code.place(&self.start[first_row]);
                }
                if run < 7 {
                    heading.plot(code.bmi(is_last), tile, row_of(run));
                }
            }
            for run in (0..8).rev() {
                code.place(&near[run]).jmp(at(last_run(run)));
            }
        }
    }

    /// The line's last cell, whose runs stop at `end_bit`.
    fn end(&self, code: &mut Code) {
        let heading = self.heading;
        let moved = labels(code, "moved");
        let rows = [labels(code, "used"), labels(code, "fresh")];
        let [used, fresh] = &rows;
        let enter = |code: &mut Code, row: usize| {
            look_up(code).branch_far(Mnemonic::Bne, &used[row]);
            heading.take_tile(code, row).jmp(at(&fresh[row]));
        };
        for row in 0..8 {
            let steps = code.fresh_label("steps");
            move_on(code.place(&self.into_end[row]), row, &steps, &moved);
            enter(code, row);
            self.step_at_once(code.place(&steps), row, &moved);
        }
        for (tile, rows) in [(Tile::Used, used), (Tile::Fresh, fresh)] {
            for (row, start) in rows.iter().enumerate() {
                let more = code.fresh_label("more");
                code.place(start).lda(run_pixels(0));
                if tile == Tile::Used {
                    code.place(&self.start_short[row]);
                }
                code.cmp(at("end_bit")).bcc(&more).and(at("end_mask"));
                heading.leave(heading.plot(code, tile, row), tile, row + 1);
                code.jmp(at("next_line")).place(&more);
                heading.plot(code, tile, row).tya().adc(imm(PIXEL)).tay();
            }
            enter(heading.next_row_of_cells(code), 0);
        }
    }

    /// For when a cell's first pixel is already in the next row. In: A = the position; carry clear.
    fn step_at_once(&self, code: &mut Code, row: usize, moved: &[Label; 8]) {
        code.adc(imm(PIXEL)).tay();
        if row == 7 {
            self.next_row_of_cells(code);
        }
        code.jmp(at(&moved[(row + 1) % 8]));
    }

    /// The borrow that this leaves makes slopes 255ths.
    fn next_row_of_cells<'a>(&self, code: &'a mut Code) -> &'a mut Code {
        self.heading.next_row_of_cells(code).clc()
    }
}

/// Moves the position on by a cell, and goes to `steps` if the first run is empty and that matters.
fn move_on(code: &mut Code, row: usize, steps: &Label, moved: &[Label; 8]) {
    code.tya().ora(imm(THIS_ROW)).sbc(at("line_slope"));
    code.bcc(steps).tay().place(&moved[row]);
    // A cell that the line misses altogether must not be given a tile.
    if row == 7 {
        let touches = code.fresh_label("touches");
        code.lda(run_pixels(0)).bne(&touches);
        code.tya().clc().bcc(steps).place(&touches);
    }
}

/// The pixels of a cell's first run, its second, and so on.
fn run_pixels(run: usize) -> Operand {
    ind_y(sym("run_pointers") + run * 2)
}
