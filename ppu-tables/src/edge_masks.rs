//! Masks of the pixels that lie to the right of an edge, in one row of a cell.
//!
//! An edge is walked downward, a cell at a time along its longer axis. Its position is where it
//! leaves that cell, measured along the other axis in the direction of travel, and may be up to two
//! cells. Slopes are those of [`crate::slope`], and tables by slope have an entry for every fourth.

use crate::run_mask;
use crate::slope::PIXEL;

/// The entries of a table by slope.
pub const SLOPE_STEPS: usize = 64;

/// How far across a pixel it is sampled. Downward, it is sampled at its bottom.
const SAMPLE: f64 = 0.75;

/// Which way an edge leans as it goes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    /// Toward greater x.
    Right,
    /// Toward lesser x.
    Left,
}

/// The position of the middle of a pixel, by its coordinate.
pub fn pixel_middle(coordinate: u8) -> u8 {
    (usize::from(coordinate % 8) * PIXEL + PIXEL / 2) as u8
}

/// How far the position moves from a vertex to the end of its cell. The index is the slope, with
/// the vertex's pixel in that cell in place of its low three bits.
pub fn first_step(index: u8) -> u8 {
    let slope = f64::from(index & !7) + 3.5;
    ((7.5 - f64::from(index & 7)) * slope / 8.0).round() as u8
}

/// Steep edges, whose positions are in 16ths of a pixel.
pub mod steep {
    use super::{SAMPLE, run_mask};

    /// The entry of [`masks`] for position 0.
    pub const ORIGIN: usize = 128;

    /// The entry of [`masks`] to add a position to, for a row of the cell. The edge has not come as
    /// far in the upper rows.
    pub fn row_origin(row: usize, slope_step: usize) -> u8 {
        let drift = (slope_step as f64 * 4.0 + 1.5) * (7 - row) as f64 / 16.0;
        (ORIGIN - (drift.round() as usize).min(2 * slope_step)) as u8
    }

    /// The masks for edges that lean right. Those for edges that lean left start 256 entries later.
    pub fn masks() -> Vec<u8> {
        let pixels = |entry: usize| (entry as f64 + 0.5 - ORIGIN as f64) / 16.0;
        let right_of = |x: f64| run_mask((0..8).filter(|&column| column as f64 + SAMPLE > x));
        let right = (0..256).map(|entry| right_of(pixels(entry)));
        let left = (0..256 + ORIGIN).map(|entry| right_of(8.0 - pixels(entry)));
        right.chain(left).collect()
    }
}

/// Shallow edges, whose positions are in 8ths of a pixel.
pub mod shallow {
    use std::ops::Range;

    use super::{Lean, SAMPLE, SLOPE_STEPS, run_mask};

    /// The entries of a table from one row of the cell to the row above.
    pub const ROW: usize = 8;

    /// Slopes that are alike enough to share their masks.
    pub struct Family {
        /// Its entries in a table by slope.
        pub slope_steps: Range<usize>,
    }

    impl Family {
        /// Families that between them have every slope, in order. None is out by more than a quarter
        /// of a pixel across a cell, and each whole number of pixels starts one.
        pub fn all() -> Vec<Self> {
            let width = |first: usize| match first {
                0..6 => 1,
                6..16 => 2,
                _ => 4,
            };
            let firsts = std::iter::successors(Some(0), |&first| Some(first + width(first)));
            let family = |first| Self {
                slope_steps: first..first + width(first),
            };
            let firsts = firsts.take_while(|&first| first < SLOPE_STEPS);
            firsts.map(family).collect()
        }

        /// Pixels down for each pixel across. Were it more than 8/7 of an edge's own, that edge would
        /// step back up where one cell meets the next.
        fn slope(&self) -> f64 {
            let Range { start, end } = self.slope_steps;
            ((start + end) as f64 / 2.0).min(start as f64 * 8.0 / 7.0) / SLOPE_STEPS as f64
        }

        /// The masks for a cell's last row, by position.
        pub fn masks(&self, lean: Lean) -> Vec<u8> {
            let mask = |entry: usize| {
                // How far below the row's samples the edge leaves the cell.
                let exit = (entry as f64 + 0.5) / ROW as f64 - 8.0;
                run_mask((0..8).filter(|&column| {
                    let x = column as f64 + SAMPLE;
                    match lean {
                        Lean::Right => exit - self.slope() * (8.0 - x) > 0.0,
                        Lean::Left => exit - self.slope() * x < 0.0,
                    }
                }))
            };
            // The horizon rounds its position up by as much as half a pixel.
            let last_position = 8 * ROW + self.slope_steps.end + ROW / 2;
            (0..=last_position + 7 * ROW).map(mask).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slope_has_one_family() {
        let families = shallow::Family::all().into_iter();
        assert!(families.flat_map(|it| it.slope_steps).eq(0..SLOPE_STEPS));
    }

    #[test]
    fn an_upright_edge_has_its_own_pixel_on_its_right_whichever_way_it_leans() {
        let masks = steep::masks();
        for x in 0..8 {
            let position = |x| steep::ORIGIN + usize::from(pixel_middle(x)) / 2;
            assert_eq!(masks[position(x)], 0xFF >> x);
            assert_eq!(masks[256 + position(7 - x)], 0xFF >> x);
        }
    }

    #[test]
    fn a_level_edge_has_its_own_row_below_it() {
        let masks = shallow::Family::all()[0].masks(Lean::Left);
        for (y, row) in (0..8).flat_map(|y| (0..8).map(move |row| (y, row))) {
            let entry = usize::from(pixel_middle(y)) / 4 + usize::from(7 - row) * shallow::ROW;
            assert_eq!(masks[entry], if row >= y { 0xFF } else { 0 });
        }
    }
}
