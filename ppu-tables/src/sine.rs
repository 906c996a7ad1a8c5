//! Sines and cosines.

use std::f64::consts::TAU;

use crate::Digits;
use crate::squares::BYTE_VECTOR_LENGTH;

/// How many angles the table tells apart in one turn.
pub const STEPS: usize = 2048;

/// For each step, half its sine and then half its cosine, as 16-bit words with half of
/// [`Digits::BIAS`] added. The sum of any two words is therefore a fraction in [`Digits`].
pub fn halves() -> Vec<u8> {
    let half = |value: f64| {
        let value = (value * f64::from(Digits::ONE / 2)).round() as i16;
        (Digits::BIAS / 2).wrapping_add_signed(value).to_le_bytes()
    };
    (0..STEPS)
        .map(|step| libm::sincos(step as f64 * TAU / STEPS as f64))
        .flat_map(|(sine, cosine)| [half(sine), half(cosine)])
        .flatten()
        .collect()
}

/// Half a byte vector's length times the sine at the middle of each 256th of a turn, with 64 added.
/// It runs on for three more quarters, so that an offset gives the cosine, or negates either.
pub fn half_bytes() -> Vec<u8> {
    let half = f64::from(BYTE_VECTOR_LENGTH) / 2.0;
    (0..256 + 192)
        .map(|step| (libm::sin((f64::from(step) + 0.5) * TAU / 256.0) * half + 64.0).round() as u8)
        .collect()
}

/// The sine of each 256th of a turn, as a signed byte with 127 for 1.
pub fn bytes() -> Vec<u8> {
    (0..256)
        .map(|step| (libm::sin(f64::from(step) * TAU / 256.0) * 127.0).round() as i8 as u8)
        .collect()
}
