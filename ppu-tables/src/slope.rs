//! The slopes of short lines.

/// `minor / major` in 255ths. A line that steps by this ends on exactly its last pixel.
pub fn slope(major: usize, minor: usize) -> u8 {
    ((minor * 255 + major / 2) / major.max(1)) as u8
}

/// For each `major` below `count`, the slopes for `minor` from 0 to `major`.
pub fn rows(count: usize) -> Vec<Vec<u8>> {
    (0..count)
        .map(|major| (0..=major).map(|minor| slope(major, minor)).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ends_on_its_last_pixel() {
        for major in 0..256 {
            for minor in 0..=major {
                // As on the 6502, each carry goes back into the next sum.
                let (mut error, mut carry, mut steps) = (128, 0, 0);
                for _ in 0..major {
                    let sum = error + usize::from(slope(major, minor)) + carry;
                    (error, carry) = (sum % 256, sum / 256);
                    steps += carry;
                }
                assert_eq!(steps, minor, "{minor} in {major}");
            }
        }
    }
}
