//! Tables that stand in for dividing by depth.

use crate::Digits;
use crate::squares::BYTE_VECTOR_LENGTH;

/// The pixels in one unit of a byte vertex that is as deep as its object's centre. At this value
/// the engine's scale factor is a multiplication by 6.
pub const PIXELS_PER_UNIT: f64 = 256.0 / (3.0 * BYTE_VECTOR_LENGTH as f64);

/// The units of a byte vertex's depth from the camera to its object's centre.
pub const DEPTH_UNITS: f64 = 3.0 * BYTE_VECTOR_LENGTH as f64;

/// The greatest ratio of radius to depth that [`small_foreshortening`] covers.
pub const NEAREST: f64 = 1.0 - PIXELS_PER_UNIT * 256.0 / 255.0;

/// How many times finer a tiny object's units are: three, less what turning its matrix in bytes loses.
const TINY_FINENESS: f64 = 3.0 * BYTE_VECTOR_LENGTH as f64 / 128.0;

/// The pixels in a unit, in 256ths and rounded down, for each depth from the object's centre (stored
/// with 128 added). Units across and in depth are so many times finer than a small object's.
fn foreshortening(across: f64, in_depth: f64) -> impl Iterator<Item = f64> {
    (-128..128).map(move |depth| {
        let distance = 1.0 + f64::from(depth) / (DEPTH_UNITS * in_depth);
        (256.0 * PIXELS_PER_UNIT / across / distance).floor()
    })
}

/// Foreshortening for a small object, as a stored digit `d` that stands for `1 + (d + 1/2) / 256`.
pub fn small_foreshortening() -> Vec<u8> {
    let digit = |pixels: f64| (pixels - 128.0).clamp(0.0, 127.0) as u8;
    foreshortening(1.0, 1.0).map(digit).collect()
}

/// Foreshortening for a tiny object, as a stored digit `d` that stands for `(d + 1/2) / 256`.
pub fn tiny_foreshortening() -> Vec<u8> {
    let digit = |pixels: f64| (pixels + 128.0) as u8;
    // Only a small object's matrix has its depth row doubled.
    foreshortening(TINY_FINENESS, TINY_FINENESS / 2.0)
        .map(digit)
        .collect()
}

/// For a small vertex's sum of quarters, what its last two bits come to in quarters of a pixel,
/// and half a pixel more, which rounds. No sum is more than 52.
pub fn quarter_pixels() -> Vec<u8> {
    (0..56)
        .map(|quarters| (f64::from(quarters % 4) * PIXELS_PER_UNIT).round() as u8 + 2)
        .collect()
}

/// `1 / 2n` for `n` from 1/2 to 1, and from 1/4 to 1/2, in 512 equal steps each. Each step is
/// taken at its middle, and no result is more than a factor can be.
pub fn reciprocals() -> [Vec<Digits>; 2] {
    [1.0, 2.0].map(|first: f64| {
        let reciprocal = |step| (first * 512.0 / (512.5 + f64::from(step))).min(1.98);
        (0..512).map(reciprocal).map(Digits::fraction).collect()
    })
}
