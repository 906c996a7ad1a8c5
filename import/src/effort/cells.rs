//! The cells of 8 by 8 pixels that edges pass through, and the tiles that those take.

use std::ops::{BitAnd, BitOrAssign};

use glam::Vec2;
use polycart_engine::{Style, View};

const COLUMNS: usize = 32;
const MOST_ROWS: usize = *View::HEIGHTS.end() as usize / 8;

/// A set of the view's cells, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u32; MOST_ROWS]);

impl Cells {
    /// The ends are in pixels right and down from the view's middle, and may be outside it.
    pub fn along(ends: [Vec2; 2], view: &View) -> Self {
        let size = Vec2::new(COLUMNS as f32, f32::from(view.height / 8));
        let [mut top, mut bottom] = ends.map(|end| end / 8.0 + size / 2.0);
        if top.y > bottom.y {
            (top, bottom) = (bottom, top);
        }
        let x_at = |y: f32| top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
        let mut cells = Self::default();
        for row in top.y as usize..(bottom.y + 1.0).min(size.y) as usize {
            let [above, below] = [row as f32, row as f32 + 1.0];
            let enters = if top.y < above { x_at(above) } else { top.x };
            let leaves = if bottom.y > below {
                x_at(below)
            } else {
                bottom.x
            };
            let from = |x: f32| u32::MAX.unbounded_shl(x as u32);
            cells.0[row] = from(enters.min(leaves)) & !from(enters.max(leaves) + 1.0);
        }
        cells
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }
}

/// The share of the tiles that an estimate may fill. The rest allow for the engine's rounding, and
/// for the poses between those that were tried.
const SAFE_SHARE: f32 = 0.92;

/// Whether layers with edges in about these cells, from back to front, can be drawn with so many
/// tiles.
pub fn fit_in_tiles(layers: impl IntoIterator<Item = Cells>, style: Style, tiles: usize) -> bool {
    share_of_tiles(layers, style, tiles) <= 1.0
}

/// The tiles that they need, as a share of those that they may safely take.
pub fn share_of_tiles(layers: impl IntoIterator<Item = Cells>, style: Style, tiles: usize) -> f32 {
    let mut drawn = Cells::default();
    let needed = layers.into_iter().map(|layer| {
        let before = drawn.count();
        drawn |= layer;
        match style {
            Style::Blocks => 0,
            Style::Wire => drawn.count(),
            // A layer has tiles of its own until it is merged.
            Style::Solid | Style::Outline => before + layer.count(),
        }
    });
    needed.max().unwrap_or(0) as f32 / (SAFE_SHARE * tiles as f32).max(f32::EPSILON)
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|row| self.0[row] | other.0[row]);
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_takes_every_cell_that_it_crosses_in_the_view() {
        let count =
            |ends: [[f32; 2]; 2]| Cells::along(ends.map(Vec2::from), &View::default()).count();
        assert_eq!(count([[1.0, 1.0], [2.0, 2.0]]), 1);
        // It crosses five lines of the grid between columns, and two between rows.
        assert_eq!(count([[43.0, 20.0], [1.0, 1.0]]), 8);
        assert_eq!(count([[-1e4, 3.0], [1e4, 3.0]]), 32);
        assert_eq!(count([[3.0, -1e4], [3.0, 1e4]]), 18);
        for outside in [[-200.0, 0.0], [200.0, 0.0], [0.0, -75.0], [0.0, 75.0]] {
            assert_eq!(count([outside, outside.map(|along| 2.0 * along)]), 0);
        }
    }
}
