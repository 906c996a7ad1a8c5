//! One video frame, in the console's own colours.

use std::fmt;
use std::str::FromStr;

/// Each pixel has its colour in bits 0 to 5, and red, green and blue emphasis in bits 6 to 8.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame(Vec<u16>);

/// 64-bit FNV-1a of a frame's pixels, row by row, each as two bytes with the low one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameHash(pub u64);

impl Frame {
    pub const WIDTH: usize = 256;
    pub const HEIGHT: usize = 240;

    /// The frame whose pixel at (x, y) is `pixel(x, y)`.
    pub fn from_fn(mut pixel: impl FnMut(usize, usize) -> u16) -> Self {
        let indices = 0..Self::WIDTH * Self::HEIGHT;
        Self(
            indices
                .map(|index| pixel(index % Self::WIDTH, index / Self::WIDTH))
                .collect(),
        )
    }

    pub(super) fn copy_of(pixels: &[u16; Self::WIDTH * Self::HEIGHT]) -> Self {
        Self(pixels.to_vec())
    }

    pub fn pixel(&self, x: usize, y: usize) -> u16 {
        self.0[y * Self::WIDTH + x]
    }

    /// Row by row, from the top.
    pub fn pixels(&self) -> &[u16] {
        &self.0
    }

    /// Whether each row is of one colour, as when nothing has been drawn.
    pub fn is_plain(&self) -> bool {
        let mut rows = self.0.chunks(Self::WIDTH);
        rows.all(|row| row.iter().all(|&pixel| pixel == row[0]))
    }

    pub fn hash(&self) -> FrameHash {
        let mut hash = 0xCBF2_9CE4_8422_2325_u64;
        for pixel in &self.0 {
            for byte in [pixel & 0xFF, pixel >> 8] {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
            }
        }
        FrameHash(hash)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Frame({})", self.hash())
    }
}

impl fmt::Display for FrameHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for FrameHash {
    type Err = String;

    fn from_str(digits: &str) -> Result<Self, String> {
        match u64::from_str_radix(digits, 16) {
            Ok(hash) if digits.len() == 16 => Ok(Self(hash)),
            _ => Err(format!("`{digits}` is not 16 hexadecimal digits")),
        }
    }
}
