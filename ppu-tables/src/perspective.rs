//! Tables that take the place of dividing by depth.

use crate::Digits;
use crate::squares::BYTE_VECTOR_LENGTH;

/// What a product with a byte vector leaves of a length, since it divides by 128.
pub const SHORTENING: f64 = BYTE_VECTOR_LENGTH as f64 / 128.0;

/// The units of an object's byte matrix, which `tiny.s` and `small.s` build.
#[derive(Clone, Copy)]
pub struct MatrixScale {
    /// What the 6502 multiplies a radius in pixels by, to scale the rows for x and y.
    pub across: f64,
    /// What it multiplies the radius over the depth by, to scale the row for depth.
    pub in_depth: f64,
    /// How many products with byte vectors shorten a row for x or y on the way to a vertex.
    /// The row for depth always has three.
    pub byte_products: i32,
}

/// For a small object. The scale in depth is such that a byte product with it gives the shear.
pub const SMALL: MatrixScale = MatrixScale {
    across: 19.0 / 16.0,
    in_depth: 256.0 * 19.0 / 16.0 / SHORTENING,
    byte_products: 2,
};

/// For a tiny object.
pub const TINY: MatrixScale = MatrixScale {
    across: 3.5,
    in_depth: 128.0 * 3.5,
    byte_products: 3,
};

fn shortened(length: f64, times: i32) -> f64 {
    length * libm::pow(SHORTENING, times.into())
}

impl MatrixScale {
    /// The pixels in one unit of a vertex that is as deep as its object's centre.
    fn pixels_in_unit(self) -> f64 {
        shortened(self.across, self.byte_products).recip()
    }

    /// The pixels in a unit, in 256ths and rounded down, for each depth from the object's centre.
    /// A depth is stored with 128 added, and comes out half a unit short.
    fn foreshortening(self) -> impl Iterator<Item = f64> {
        (-128..128).map(move |depth| {
            let distance = 1.0 + (f64::from(depth) + 0.5) / shortened(self.in_depth, 3);
            (256.0 * self.pixels_in_unit() / distance).floor()
        })
    }
}

/// Foreshortening for a small object, as a stored digit `d` that stands for `1 + (d + 1/2) / 256`.
pub fn small_foreshortening() -> Vec<u8> {
    let digit = |pixels: f64| (pixels - 128.0).clamp(0.0, 255.0) as u8;
    SMALL.foreshortening().map(digit).collect()
}

/// Foreshortening for a tiny object, as a stored digit `d` that stands for `(d + 1/2) / 256`.
pub fn tiny_foreshortening() -> Vec<u8> {
    let digit = |pixels: f64| (pixels + 128.0) as u8;
    TINY.foreshortening().map(digit).collect()
}

/// For a small vertex's sum of quarters, what its last two bits come to in quarters of a pixel,
/// and three quarters of a pixel more. No sum is more than 55.
pub fn quarter_pixels() -> Vec<u8> {
    (0..56)
        .map(|quarters| (f64::from(quarters % 4) * SMALL.pixels_in_unit()).round() as u8 + 3)
        .collect()
}

/// For a small object's radius in half pixels, what to multiply a byte vector by for as much of its
/// row's length as is over 64. The product is in quarters, and the factor has 128 added.
pub fn small_scales() -> Vec<u8> {
    let length = |halves: u8| (f64::from(halves) + 0.5) / 2.0 * SMALL.across;
    let factor = |halves| (length(halves) - 64.0) * 2.0 / SHORTENING;
    (0..210)
        .map(|halves| (factor(halves) + 128.0).round().max(1.0) as u8)
        .collect()
}

/// The middle of each eighth of a pixel.
fn pixel_fractions() -> impl Iterator<Item = f64> {
    (0..8).map(|eighths| (f64::from(eighths) + 0.5) / 8.0)
}

/// The centre's fraction of a pixel rides in the constant of each row, so that motion is smooth.
/// These are the quarters that a small object's constant starts from.
///
/// 5 of them complete the dot product's constant, and 2 make up for the half unit that
/// foreshortening loses. The rest of what is added and rounded away on the way to a pixel leaves it
/// a quarter too far on.
pub fn small_row_bases() -> Vec<u8> {
    let quarters = |fraction: f64| 5.0 + 2.0 + 4.0 * (fraction - 0.25) / SMALL.pixels_in_unit();
    pixel_fractions()
        .map(|fraction| quarters(fraction).round() as u8)
        .collect()
}

/// The same in whole units for a tiny object, as signed bytes.
///
/// Nearly 3 of them complete the dot product's constant, with what its lookups and foreshortening round
/// away. The pixel that the centre adds, less the rounding down, is seven eighths.
pub fn tiny_row_bases() -> Vec<u8> {
    let units = |fraction: f64| 2.75 + (fraction - 0.875) / TINY.pixels_in_unit();
    pixel_fractions()
        .map(|fraction| units(fraction).round() as i8 as u8)
        .collect()
}

/// `1 / n` for `n` from 1/2 to 1, in 512 equal steps, as four pages: the low digits of even steps
/// and of odd ones, and then their high digits. Each step is taken at its middle, and no result is
/// more than a factor can be.
pub fn reciprocals() -> Vec<u8> {
    let reciprocal = |step: i32| Digits::fraction((1024.0 / (512.5 + f64::from(step))).min(1.992));
    let page =
        |digit: usize, parity| (0..256).map(move |at| reciprocal(2 * at + parity).bytes()[digit]);
    let pages = [page(0, 0), page(0, 1), page(1, 0), page(1, 1)];
    pages.into_iter().flatten().collect()
}
