//! Tables that stand in for dividing by depth.

use crate::Digits;
use crate::squares::BYTE_VECTOR_LENGTH;

/// The pixels in one unit of a byte vertex that is as deep as its object's centre. At this value
/// the engine's scale factor is a multiplication by 6.
pub const PIXELS_PER_UNIT: f64 = 256.0 / (3.0 * BYTE_VECTOR_LENGTH as f64);

/// The units of a byte vertex's depth from the camera to its object's centre.
pub const DEPTH_UNITS: f64 = 3.0 * BYTE_VECTOR_LENGTH as f64;

/// The greatest ratio of radius to depth that [`foreshortening`] covers.
pub const NEAREST: f64 = 1.0 - PIXELS_PER_UNIT * 256.0 / 255.0;

/// The pixels in a unit, for each depth from the object's centre (stored with 128 added), as a
/// digit `d` that stands for `1 + d / 256`.
pub fn foreshortening() -> Vec<u8> {
    (-128..128)
        .map(|depth| PIXELS_PER_UNIT / (1.0 + f64::from(depth) / DEPTH_UNITS))
        .map(|pixels| ((pixels * 256.0).round() - 128.0).clamp(0.0, 127.0) as u8)
        .collect()
}

/// `1 / 2n` for `n` from 1 to 2, from 1/2 to 1, and from 1/4 to 1/2, in 512 equal steps each.
/// Each step is taken at its middle, and no result is more than a factor can be.
pub fn reciprocals() -> [Vec<Digits>; 3] {
    [0.5, 1.0, 2.0].map(|first: f64| {
        let reciprocal = |step| (first * 512.0 / (512.5 + f64::from(step))).min(1.98);
        (0..512).map(reciprocal).map(Digits::fraction).collect()
    })
}
