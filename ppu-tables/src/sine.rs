//! Sines and cosines.

use std::f64::consts::TAU;

use crate::Digits;
use crate::squares::BYTE_VECTOR_LENGTH;

/// How many angles the table tells apart in one turn.
pub const STEPS: usize = 2048;

/// Half the sine of each step, as a 16-bit word with half of [`Digits::BIAS`] added. The sum of any
/// two words is therefore a fraction in [`Digits`]. It runs on for a quarter of a turn, for cosines.
pub fn halves() -> Vec<u8> {
    let half = |step: usize| {
        let sine = libm::sin(step as f64 * TAU / STEPS as f64);
        let value = (sine * f64::from(Digits::ONE / 2)).round() as i16;
        (Digits::BIAS / 2).wrapping_add_signed(value).to_le_bytes()
    };
    (0..STEPS + STEPS / 4).flat_map(half).collect()
}

/// For each 16-bit angle past a step of [`halves`], the low byte of a pointer into the squares that
/// multiplies by it; and then the same for its negative. What is multiplied is the high byte of a
/// half sine, which is 32 for 1 with 64 added.
pub fn step_fractions() -> Vec<u8> {
    let factor = |angle: usize| (angle as f64 * TAU / 4.0).round() as u8;
    let factors = || (0..(1 << 16) / STEPS).map(factor);
    let sums = factors().map(|factor| 192 + factor);
    sums.chain(factors().map(|factor| 192 - factor)).collect()
}

/// The largest 16-bit angle that [`shears`] has factors for.
pub const LARGEST_ROTATION: usize = 2048;

/// The factors that make a rotation out of three shears, with 65,536 for 1.
pub struct Shears {
    /// `tan(angle / 2)` for every 32nd angle.
    pub half_tangents: Vec<Digits>,
    /// `-sin(angle)` for the same.
    pub minus_sines: Vec<Digits>,
    /// What each angle between those adds to a half tangent. It takes twice that from a minus sine.
    pub fine: Vec<u8>,
}

/// The tables for a game's pitch, roll and yaw.
pub fn shears() -> Shears {
    let factor = |function: fn(f64) -> f64, angle: usize| {
        (function(angle as f64 * TAU / 65536.0) * 65536.0).round() as i16
    };
    let coarse = |function| {
        let angles = (0..=LARGEST_ROTATION).step_by(32);
        let digits = |angle| Digits::new(factor(function, angle));
        angles.map(digits).collect()
    };
    let half_tangent = |angle: f64| libm::tan(angle / 2.0);
    Shears {
        half_tangents: coarse(half_tangent),
        minus_sines: coarse(|angle| -libm::sin(angle)),
        fine: (0..32).map(|it| factor(half_tangent, it) as u8).collect(),
    }
}

/// A byte vector's length times the sine, with 128 added, at the middle of the first half of each
/// 256th of a turn, and at that of the second. Each runs on for three more quarters, so that an
/// offset gives the cosine, or negates either.
pub fn byte_rows() -> [Vec<u8>; 2] {
    [0.25, 0.75].map(|part| {
        let sine = |step| libm::sin((f64::from(step) + part) * TAU / 256.0);
        let stored = |step| (sine(step) * f64::from(BYTE_VECTOR_LENGTH) + 128.0).round() as u8;
        (0..256 + 192).map(stored).collect()
    })
}

/// The sine of each 256th of a turn, as a signed byte with 127 for 1.
pub fn bytes() -> Vec<u8> {
    (0..256)
        .map(|step| (libm::sin(f64::from(step) * TAU / 256.0) * 127.0).round() as i8 as u8)
        .collect()
}
