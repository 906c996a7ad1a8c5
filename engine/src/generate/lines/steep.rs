//! Steep lines, which go right and have one pixel in each row.
//!
//! Y is the position of the cell's last row. The rows before it are a fixed way behind, which is in
//! the low bytes of `column_pointers`, so each pixel is one lookup in `column_masks`. A borrow from
//! moving Y says that the line crosses to the next cell, and only then are pixels tested: the first
//! that is in column 0, and so is negative, belongs there.

use polycart_asm::{A, Code, Expr, Label, Mnemonic, Operand, at, at_x, at_y, imm, ind, ind_y, sym};
use polycart_ppu_tables::{pixel_mask, slope};

use super::{Heading, Slopes, Tile, labels, look_up};
use crate::generate::{page_of, split_table};

pub fn steep(slopes: Slopes) -> Code {
    let mut code = Code::new();
    let mut jumps = Code::new();
    let mut short_lines = Vec::new();
    for heading in Heading::BOTH {
        let name = heading.name();
        let through = Band::new(&code, heading, None);
        let ends = std::array::from_fn(|last| Band::new(&code, heading, Some(last)));
        let starts = labels(&code, "start");
        code.proc(format!("steep_{name}"), |code| through.add(code));
        code.proc(format!("steep_{name}_start"), |code| {
            for (row, start) in starts.iter().enumerate() {
                through.start(code.place(start), row, short_lines.len());
                short_lines.extend(short_line_entries(&ends, row));
            }
        });
        code.proc(format!("steep_{name}_end"), |code| {
            ends.iter().for_each(|end| end.add(code));
        });

        jumps.label(format!("{name}_starts"));
        for start in &starts {
            jumps.jmp(at(start));
        }
        jumps.label(format!("{name}_ends"));
        for end in &ends {
            jumps.jmp(at(&end.enter));
        }
    }
    split_table(&mut code, "short_lines", &short_lines);
    tables(&mut code);
    code.align(256).label("steep_jumps").append(jumps);

    slopes.add_own(&mut code, slopes.long_steep);
    code
}

/// For each row that a line from `row` could end in, where to go if it crosses and if it does not.
fn short_line_entries(ends: &[Band; 8], row: usize) -> impl Iterator<Item = Expr> {
    let entries =
        |end: &Band| [&end.used.crossing, &end.used.staying].map(|rows| rows[row].clone());
    let entries: Vec<_> = ends[row..].iter().flat_map(entries).collect();
    entries.into_iter().map(|label| Expr::from(&label))
}

fn tables(code: &mut Code) {
    let column_mask = |position: u8| pixel_mask(7 - usize::from(position) / slope::PIXEL);
    page_of(code, "column_masks", column_mask);
    // A row that is still in the cell before comes to more than 255, and so runs on into this copy.
    page_of(code, "column_masks_again", column_mask);
    page_of(code, "column_middles", |x| {
        (7 - usize::from(x % 8)) * slope::PIXEL + slope::PIXEL / 2
    });
    for pixels in 4..8 {
        page_of(code, &format!("drifts_{pixels}"), |slope| {
            slope::drift(slope, pixels)
        });
    }
    for heading in Heading::BOTH {
        let name = heading.name();
        let jump = |table: &str, row: usize| (sym(format!("{name}_{table}")) + row * 3).lo();
        page_of(code, &format!("{name}_start_jumps"), |y| {
            jump("starts", heading.row(usize::from(y % 8)))
        });
        page_of(code, &format!("{name}_end_jumps"), |rows| {
            jump("ends", usize::from(rows % 8))
        });
    }
}

/// The code for a line's pixels in one row of cells.
struct Band {
    heading: Heading,
    /// The row that the line ends in, if it ends here.
    last_row: Option<usize>,
    enter: Label,
    used: Rows,
    fresh: Rows,
}

/// Ways into each row of one kind of tile.
struct Rows {
    /// While the line has yet to cross to the next cell.
    crossing: [Label; 8],
    /// When it will not.
    staying: [Label; 8],
    /// The same, with the pixel's mask in A.
    masked: [Label; 8],
}

impl Band {
    fn new(code: &Code, heading: Heading, last_row: Option<usize>) -> Self {
        let rows = |tile: &str| Rows {
            crossing: labels(code, &format!("{tile}_crossing")),
            staying: labels(code, tile),
            masked: labels(code, &format!("{tile}_masked")),
        };
        Self {
            heading,
            last_row,
            enter: code.fresh_label("enter"),
            used: rows("used"),
            fresh: rows("fresh"),
        }
    }

    fn row_count(&self) -> usize {
        self.last_row.map_or(8, |last| last + 1)
    }

    fn rows(&self, tile: Tile) -> &Rows {
        match tile {
            Tile::Used => &self.used,
            Tile::Fresh => &self.fresh,
        }
    }

    /// The order of the parts lets the usual ways through fall into one another.
    fn add(&self, code: &mut Code) {
        let [empty, look, crosses, last_band] =
            ["empty", "look", "crosses", "last_band"].map(|hint| code.fresh_label(hint));
        let heading = self.heading;

        self.staying(heading.take_tile(code.place(&empty), 0), Tile::Fresh);
        match self.last_row {
            Some(_) => self.finish(code, Tile::Fresh),
            None => _ = self.count_band(code).beq(&last_band),
        }
        code.place(&self.enter).tya().sbc(at("line_slope")).tay();
        look_up(code.bcc(&crosses).place(&look)).beq(&empty);
        self.staying(code, Tile::Used);
        self.finish(code, Tile::Used);
        if self.last_row.is_none() {
            code.place(&last_band).jmp(ind("last_jump"));
        }

        look_up(code.place(&crosses)).branch_far(Mnemonic::Bne, &self.used.crossing[0]);
        // A cell that the line misses altogether must not be given a tile.
        let [touches, misses] = ["touches", "misses"].map(|hint| code.fresh_label(hint));
        code.lda(mask(0)).bpl(&touches);
        code.place(&misses).inc(at("cell")).jmp(at(&look));
        code.place(&touches);
        let leave_fresh = labels(code, "leave_fresh");
        let mut cross = labels(code, "cross");
        cross[0] = misses;
        self.crossing(heading.take_tile(code, 0), Tile::Fresh, &leave_fresh);
        self.crossing(code, Tile::Used, &cross);
        for row in 1..self.row_count() {
            heading.leave(code.place(&leave_fresh[row]), Tile::Fresh, row);
            self.cross(code.place(&cross[row]), row);
        }
    }

    fn staying(&self, code: &mut Code, tile: Tile) {
        let rows = self.rows(tile);
        for row in 0..self.row_count() {
            code.place(&rows.staying[row]).lda(mask(row));
            self.heading.plot(code.place(&rows.masked[row]), tile, row);
        }
    }

    /// Draws rows until one belongs in the next cell, and goes to that row's way out.
    fn crossing(&self, code: &mut Code, tile: Tile, ways_out: &[Label; 8]) {
        let near = labels(code, "leaves");
        let rows = 0..self.row_count().min(7);
        let first_tested = usize::from(tile == Tile::Fresh);
        for row in rows.clone() {
            code.place(&self.rows(tile).crossing[row]).lda(mask(row));
            if row >= first_tested {
                code.bmi(&near[row]);
            }
            self.heading.plot(code, tile, row);
        }
        match self.row_count() {
            8 => {
                _ = code
                    .place(&self.rows(tile).crossing[7])
                    .jmp(at(&ways_out[7]))
            }
            _ => self.finish(code, tile),
        }
        for row in rows.skip(first_tested) {
            code.place(&near[row]).jmp(at(&ways_out[row]));
        }
    }

    /// Goes on at `row` of the next cell to the right.
    fn cross(&self, code: &mut Code, row: usize) {
        let empty = code.fresh_label("empty");
        let first_column = imm(pixel_mask(0));
        look_up(code.inc(at("cell"))).beq(&empty);
        code.lda(first_column.clone())
            .jmp(at(&self.used.masked[row]));
        self.heading.take_tile(code.place(&empty), row);
        code.lda(first_column).jmp(at(&self.fresh.masked[row]));
    }

    fn finish(&self, code: &mut Code, tile: Tile) {
        match self.last_row {
            Some(last) => self
                .heading
                .leave(code, tile, last + 1)
                .jmp(at("next_line")),
            None => self.count_band(code).bne(&self.enter),
        };
    }

    /// Moves to the next row of cells, with Z set if that is the line's last.
    fn count_band<'a>(&self, code: &'a mut Code) -> &'a mut Code {
        self.heading
            .next_row_of_cells(code)
            .dec(at("cells_to_cross"))
    }

    /// Starts a line at `row`. In: A = its position, X = its height, carry set.
    /// `short_entries` is where this row's are in the table of short lines.
    fn start(&self, code: &mut Code, row: usize, short_entries: usize) {
        let [short, empty] = ["short", "empty"].map(|hint| code.fresh_label(hint));
        let go_on = |code: &mut Code, rows: &Rows| {
            code.branch_far(Mnemonic::Bcc, &rows.crossing[row]);
            code.jmp(at(&rows.staying[row]));
        };
        if row < 7 {
            code.sbc(at(sym("column_pointers") + row * 2));
        }
        code.tay().lda(at_x(sym("cell_columns") + row)).beq(&short);
        code.sta(at("cells_to_cross"));
        let end_jumps = sym(format!("{}_end_jumps", self.heading.name()));
        code.lda(at_x(end_jumps + row)).sta(at("last_jump"));
        go_on(look_up(code).beq(&empty), &self.used);
        go_on(self.heading.take_tile(code.place(&empty), row), &self.fresh);
        // Its entry is 2 * height + carry, which is set if the line stays in its cell.
        code.place(&short).txa().rol(A).adc(imm(short_entries));
        code.jmp(at("start_short_line"));
    }
}

/// The pixel in a row.
fn mask(row: usize) -> Operand {
    match row {
        7 => at_y("column_masks"),
        _ => ind_y(sym("column_pointers") + row * 2),
    }
}
