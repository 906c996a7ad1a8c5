//! Perspective in bytes, for points that may be a pixel or two out.
//!
//! `128 x / z` is `x` times a reciprocal, over 256. That product is `sums[a + b] -
//! differences[a + 255 - b]`, by quarter squares.

/// `32768 / z` for each `z` from 128 to 255, where `z` has been rounded down.
pub fn reciprocals() -> Vec<u8> {
    let reciprocal = |z: u8| (32768.0 / (f64::from(z) + 0.5)).round() as u8;
    (128..=255).map(reciprocal).collect()
}

/// `(a + b)² / 1024`
pub fn sums() -> Vec<u8> {
    (0..512).map(high_quarter_square).collect()
}

/// `(a - b)² / 1024`
pub fn differences() -> Vec<u8> {
    (-255..257).map(high_quarter_square).collect()
}

fn high_quarter_square(n: i32) -> u8 {
    ((n * n + 512) / 1024) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_product_is_within_one() {
        let (sums, differences) = (sums(), differences());
        for a in 0..256 {
            for b in 0..256 {
                let product = sums[a + b] - differences[a + 255 - b];
                assert!((f64::from(product) - (a * b) as f64 / 256.0).abs() < 1.0);
            }
        }
    }
}
