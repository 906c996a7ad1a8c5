//! Tables of squares, which turn multiplication into addition.
//!
//! Each has 512 entries, and is indexed by the sum of two bytes: one in a pointer and one in Y.

use std::ops::Range;

const INDICES: Range<i32> = 0..512;

/// `a * b = (a + b)² / 4 - (a - b)² / 4`, for signed digits stored with 128 added.
///
/// The `sum` tables take `a + b`. The `difference` tables take `a` plus the complement of `b`,
/// and are negated, so that the 6502 only ever adds.
pub struct QuarterSquares {
    /// `(a + b)² / 4`
    pub sum: Vec<u16>,
    /// `-(a - b)² / 4 - 128`
    pub difference: Vec<u16>,
    /// `64 - (a - b)² / 1024`. With the high byte of `sum` it gives `64 + a * b / 256`, and two
    /// of those bring the 128 that `difference` takes away.
    pub coarse_difference: Vec<u8>,
}

/// The tables for exact products.
pub fn quarter_squares() -> QuarterSquares {
    let quarter_square = |n: i32| n * n / 4;
    let differences = || INDICES.map(|index| quarter_square(index - 255));
    QuarterSquares {
        sum: INDICES
            .map(|index| quarter_square(index - 256) as u16)
            .collect(),
        difference: differences().map(|square| (-square - 128) as u16).collect(),
        coarse_difference: differences()
            .map(|square| (64 - square / 256) as u8)
            .collect(),
    }
}

/// The length of a unit vector whose components are single bytes.
///
/// `a . b = (|a + b|² - |a|² - |b|²) / 2` takes one lookup for each component, and at this length
/// the squares sum to less than 256 * 256, so that nothing ever carries.
pub const BYTE_VECTOR_LENGTH: i32 = 126;

/// For a fraction's stored high digit, from 64 up, the same fraction as a component of a byte
/// vector. The top bit of its low digit is to be added.
pub fn digits_as_bytes() -> Vec<u8> {
    (-64..=64)
        .map(|digit| (f64::from(digit * BYTE_VECTOR_LENGTH) / 64.0 + 127.5).round() as u8)
        .collect()
}

/// The same more exactly: the whole part of the least component that has each high digit, and the
/// rest in 64ths. Both have a half added, which rounds, and half of the low digit is to be added.
pub fn digits_in_64ths() -> (Vec<u8>, Vec<u8>) {
    (-64..=64)
        .map(|digit| digit * BYTE_VECTOR_LENGTH + 128 * 64 - 64 + 32)
        .map(|least| ((least / 64) as u8, (least % 64) as u8))
        .unzip()
}

/// `n² / 256` for `n` from -256 to 255, as a whole part and a number of quarters.
pub fn scaled_squares() -> (Vec<u8>, Vec<u8>) {
    INDICES
        .map(|index| ((index - 256).pow(2) + 32) / 64)
        .map(|quarters| ((quarters / 4).min(255) as u8, (quarters % 4) as u8))
        .unzip()
}

/// The quarters that go with the whole parts of [`scaled_squares`] to make `(n + 1/2)² / 256 + 1`.
/// The 1 keeps them positive, and cancels out of a dot product.
pub fn half_step_quarters() -> Vec<u8> {
    let wholes = scaled_squares().0.into_iter().map(i32::from);
    let quarters = INDICES.map(|index| ((2 * (index - 256) + 1).pow(2) + 128) / 256);
    let left_over = |(quarters, whole): (i32, i32)| (quarters + 4 - 4 * whole) as u8;
    quarters.zip(wholes).map(left_over).collect()
}

/// `n² / 64` for each stored byte. The three of a byte vector add up to no more than a byte.
pub fn byte_squares() -> Vec<u8> {
    (-128..128)
        .map(|n: i32| ((n * n + 32) / 64).min(255) as u8)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quarter_squares_multiply_every_pair_of_digits() {
        let tables = quarter_squares();
        for a in 0..256 {
            for b in 0..256 {
                let sum = tables.sum[a + b].wrapping_add(tables.difference[a + 255 - b]);
                let product = (a as i16 - 128) * (b as i16 - 128);
                assert_eq!(sum as i16, product - 128, "{a}, {b}");
            }
        }
    }
}
