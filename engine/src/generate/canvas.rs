//! Where the view lies on the canvas, in the nametable and on the screen.
//!
//! The canvas is 32 cells square, and the view is whole rows of them. With an odd number of rows
//! its middle is 4 pixels below the canvas's, and the scroll takes that back.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::Cart;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Window {
    pub rows: usize,
}

impl Window {
    pub fn new(height: u8) -> Self {
        Self {
            rows: usize::from(height / 8),
        }
    }

    /// One for each height that the cart's scenes have.
    pub fn all_in(cart: &Cart) -> BTreeSet<Self> {
        let heights = cart.scenes.iter().map(|scene| scene.view.height);
        heights.map(Self::new).collect()
    }

    /// Pixels from the middle of the canvas down to the middle of the view.
    pub fn drop(self) -> usize {
        self.rows % 2 * 4
    }

    pub fn canvas_rows(self) -> Range<usize> {
        let top = 16 - self.rows / 2;
        top..top + self.rows
    }

    pub fn nametable_rows(self) -> Range<usize> {
        self.canvas_rows().start - 1..self.canvas_rows().end - 1
    }

    /// The address of the view's first cell, in the first nametable.
    pub fn nametable_address(self) -> u16 {
        0x2000 + self.nametable_rows().start as u16 * 32
    }
}
