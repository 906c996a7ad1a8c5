//! The blank borders above and below what is shown, in which rendering may stop and start.
//!
//! They have a palette in which every colour is the background, and palettes go by pairs of rows.

use std::ops::Range;

use super::GameScreen;
use super::canvas::Window;

const VIEW_PALETTE: u8 = 0;
pub const STATUS_PALETTE: u8 = 1;
pub const BORDER_PALETTE: u8 = 3;

pub struct Borders {
    /// In pairs of nametable rows.
    view: Range<usize>,
    status: Range<usize>,
    scroll: usize,
}

impl Borders {
    pub fn new(window: Window, screen: &GameScreen) -> Self {
        let pairs = |rows: Range<usize>| rows.start / 2..rows.end.div_ceil(2);
        Self {
            view: pairs(window.nametable_rows()),
            status: pairs(screen.status_range()),
            scroll: window.drop(),
        }
    }

    /// The scanlines between the two borders.
    pub fn between(&self) -> Range<usize> {
        let last = if self.status.is_empty() {
            &self.view
        } else {
            &self.status
        };
        self.view.start * 16 - self.scroll..last.end * 16 - self.scroll
    }

    /// The byte that fills each row of the attribute table.
    pub fn attributes(&self) -> [u8; 8] {
        let palette = |pair: usize| match pair {
            _ if self.view.contains(&pair) => VIEW_PALETTE,
            _ if self.status.contains(&pair) => STATUS_PALETTE,
            _ => BORDER_PALETTE,
        };
        std::array::from_fn(|row| palette(row * 2) * 0x05 + palette(row * 2 + 1) * 0x50)
    }
}
