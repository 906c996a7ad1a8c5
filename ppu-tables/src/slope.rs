//! Tables by a line's slope.
//!
//! A line is drawn eight pixels at a time, and its sub-pixel position across a cell is a byte, in
//! 32nds of a pixel. So a slope in 256ths would be just how far that position moves in eight
//! pixels. Slopes are in 255ths, so that a diagonal fits in a byte, and the position moves one more
//! each time that it wraps.

use std::ops::RangeInclusive;

use crate::run_mask;

/// The steps of a position in one pixel.
pub const PIXEL: usize = 32;

/// `minor / major` in 255ths.
pub fn slope(major: usize, minor: usize) -> u8 {
    ((minor * 255 + major / 2) / major.max(1)) as u8
}

/// The slopes for `minor` from 0 to `major`.
pub fn row(major: usize) -> Vec<u8> {
    (0..=major).map(|minor| slope(major, minor)).collect()
}

/// From a `major` of this much, a slope alone is too rough to end a line on its last pixel.
pub const MOST_ROWS: usize = 128;

/// The bytes of all the rows before that for `major`.
pub fn bytes_before(major: usize) -> usize {
    major * (major + 1) / 2
}

/// How far the position moves in fewer than eight pixels.
pub fn drift(slope: u8, pixels: usize) -> u8 {
    (f64::from(slope) / 255.0 * (PIXEL * pixels) as f64).round() as u8
}

/// Slopes that are alike enough for shallow lines to share one table of runs.
pub struct Family {
    /// Its slopes.
    pub slopes: RangeInclusive<u8>,
    /// How far its table's line moves between a cell's first pixel and its last.
    drift: u8,
}

impl Family {
    /// The most that a pixel's position may be out by, which is an eighth of a pixel.
    const TOLERANCE: u8 = 4;

    /// Families that between them have every slope, in order.
    pub fn all() -> Vec<Self> {
        let mut families = Vec::new();
        let mut first = Some(0);
        while let Some(least) = first {
            let drifts = drift(least, 7)..=drift(least, 7) + Self::TOLERANCE;
            let family = |drift| {
                let suited = (least..=255).take_while(|&slope| Self::suits(drift, slope));
                let slopes = least..=suited.last()?;
                Some(Self { slopes, drift })
            };
            let widest = drifts.filter_map(family).max_by_key(|it| *it.slopes.end());
            let widest = widest.expect("a slope suits its own drift");
            first = widest.slopes.end().checked_add(1);
            families.push(widest);
        }
        families
    }

    fn suits(table_drift: u8, slope: u8) -> bool {
        // From one cell's last pixel to the next one's first is one row at most, and never back.
        let joins = (slope.saturating_sub(PIXEL as u8 - 1)..=slope).contains(&table_drift);
        // Nor may a step in a nearly level line be more than a pixel early or late.
        let tolerance = Self::TOLERANCE.min(drift(slope, 1));
        joins && drift(slope, 7).abs_diff(table_drift) <= tolerance
    }

    /// The pixels that a line going left has in one row of a cell. The last entry is for when the
    /// cell's last pixel is at the very start of that row, and each before it is for a step later.
    pub fn runs(&self) -> Vec<u8> {
        let rows = (usize::from(*self.slopes.end()) / PIXEL + 2).min(8);
        let run = |position: usize| {
            let is_in_row = |&column: &usize| {
                let behind = (usize::from(self.drift) * column + 3) / 7;
                (behind..behind + PIXEL).contains(&position)
            };
            run_mask((0..8).filter(is_in_row))
        };
        (0..rows * PIXEL).rev().map(run).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slope_has_one_family() {
        let slopes = Family::all().into_iter().flat_map(|family| family.slopes);
        assert!(slopes.eq(0..=255));
    }

    #[test]
    fn the_runs_of_a_cell_have_each_pixel_once() {
        for family in Family::all() {
            let runs = family.runs();
            for phase in 0..PIXEL {
                let cell = runs[phase..].iter().step_by(PIXEL);
                assert_eq!(cell.map(|&run| u32::from(run)).sum::<u32>(), 0xFF);
            }
        }
    }
}
