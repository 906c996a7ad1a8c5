//! The table of slopes, which saves a division for all but long lines.
//!
//! It has a row for each length of line, and takes the ROM that everything else leaves. The shortest
//! lines' rows are in the fixed bank, and each bank that draws carries on from there as far as it can.

use polycart_asm::{Code, Program, sym};
use polycart_ppu_tables::slope;

use crate::Cart;
use crate::banks::{EngineBank, area};
use crate::generate::{page_of, split_table};

/// With a game, the fixed bank has no more rows than this. The engine's speed, and so the game's
/// recorded frames, then stay the same as the game grows, until it needs those bytes too.
const MOST_SHARED_WITH_GAME: usize = 51;

/// How many rows are where. The default is none at all.
#[derive(Clone, Copy, Default)]
pub struct Slopes {
    /// Lines that are shorter than this along their longer axis have their rows in the fixed bank.
    shared: usize,
    /// Lines from this length on have no row.
    pub(super) long_steep: usize,
    pub(super) long_shallow: usize,
    pub(crate) long_edge: usize,
}

impl Slopes {
    /// As many as fit in the room that `draft`, which has none, leaves free.
    pub fn filling(draft: &Program, cart: &Cart) -> Self {
        let free = |name: &str| area(draft, name).free;
        let at_end = |name: &str| free(name).last().map_or(0, ExactSizeIterator::len);

        // The code that follows the table is aligned to a page, so it moves by whole pages.
        let pages = at_end("FIXED") / 256 * 256;
        let shared = match (&cart.game, &free("FIXED")[..]) {
            (Some(_), _) => rows_that_fit(pages, slope::bytes_before).min(MOST_SHARED_WITH_GAME),
            (None, [padding, _]) => rows_that_fit(pages + padding.len(), slope::bytes_before),
            (None, _) => rows_that_fit(pages, slope::bytes_before),
        };
        // A line bank also has the address of every row.
        let own_bytes = |rows: usize| {
            2 * rows + slope::bytes_before(rows).saturating_sub(slope::bytes_before(shared))
        };
        let long = |bank: EngineBank| rows_that_fit(at_end(&bank.of(cart).segment()), own_bytes);
        Self {
            shared,
            long_steep: long(EngineBank::Steep),
            long_shallow: long(EngineBank::Shallow),
            long_edge: match cart.fills_faces() {
                true => long(EngineBank::Fill),
                false => 0,
            },
        }
    }

    pub fn add_shared(self, code: &mut Code) {
        let rows: Vec<_> = (0..self.shared).flat_map(slope::row).collect();
        code.label("slopes").bytes(&rows);
        code.constant("SHARED_SLOPE_BYTES", rows.len());
    }

    /// Adds the tables that a line bank reads by a line's length, for lines shorter than `long`.
    pub(super) fn add_own(self, code: &mut Code, long: usize) {
        // The ring never has 255 free tiles, so a long line always takes the slow path, and divides.
        page_of(code, "most_tiles", |length| match usize::from(length) {
            length if length < long => 2 * length.div_ceil(8) + 1,
            _ => 255,
        });
        self.add_rows(code, long);
    }

    /// Adds the address of each row before `long`, and those of the rows that are not shared.
    pub(crate) fn add_rows(self, code: &mut Code, long: usize) {
        let before = slope::bytes_before;
        let row = |length| match length < self.shared {
            true => sym("slopes") + before(length),
            false => sym("more_slopes") + (before(length) - before(self.shared)),
        };
        split_table(code, "slope_rows", &(0..long).map(row).collect::<Vec<_>>());
        let more: Vec<_> = (self.shared..long).flat_map(slope::row).collect();
        code.label("more_slopes").bytes(&more);
        code.constant("LONG_LINE", long);
    }
}

fn rows_that_fit(room: usize, bytes_for: impl Fn(usize) -> usize) -> usize {
    let fitting = (1..=slope::MOST_ROWS).take_while(|&rows| bytes_for(rows) <= room);
    fitting.count()
}
