//! The table of slopes, which saves dividing for all but long lines.
//!
//! It takes the room that other things leave. The shortest lines' rows are in the fixed bank, and each line
//! bank carries on from there as far as it can.

use polycart_asm::{Code, sym};
use polycart_ppu_tables::slope;

use crate::Cart;
use crate::generate::canvas::Window;
use crate::generate::{Roster, page_of, split_table};

/// The bytes of the fixed bank that it may have in a cart with a game, which gets the rest; in one
/// that only fills faces; and in one that does neither. The last two leave a few hundred spare. If
/// the engine outgrows that, the tests in `limits.rs` say by how much.
const ROOM_IN_GAME: usize = 1380;
const ROOM_WITH_FILLS: usize = 3050;
const ROOM_IN_WIRE: usize = 5650;

/// What each height of view after the first takes in the fixed bank, and each shape.
const HEIGHT_BYTES: usize = 230;
const SHAPE_BYTES: usize = 5;

#[derive(Clone, Copy)]
pub struct Slopes {
    /// Lines that are shorter than this along their longer axis have theirs in the fixed bank.
    shared: usize,
}

impl Slopes {
    pub fn new(cart: &Cart, roster: &Roster) -> Self {
        let room = match (&cart.game, cart.fills_faces()) {
            (Some(_), _) => ROOM_IN_GAME,
            (None, true) => ROOM_WITH_FILLS,
            (None, false) => ROOM_IN_WIRE,
        };
        let more_heights = Window::all_in(cart).len().saturating_sub(1);
        let taken = more_heights * HEIGHT_BYTES + roster.shapes.len() * SHAPE_BYTES;
        let shared = slope::rows_that_fit(0, room.saturating_sub(taken));
        Self { shared }
    }

    pub fn add_shared(self, code: &mut Code) {
        let rows: Vec<_> = (0..self.shared).flat_map(slope::row).collect();
        code.label("slopes").bytes(&rows);
    }

    /// Adds a line bank's tables by a line's length, with up to `room` bytes of its own rows.
    pub(super) fn add_own(self, code: &mut Code, room: usize) {
        let long = slope::rows_that_fit(self.shared, room);
        // No ring has room for 255, which is how a long line gets its division.
        page_of(code, "most_tiles", |length| match usize::from(length) {
            length if length < long => 2 * length.div_ceil(8) + 1,
            _ => 255,
        });
        let before = |length: usize| length * (length + 1) / 2;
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
