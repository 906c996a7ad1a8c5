//! How shades map onto the two bit planes.
//!
//! Light is plane 0 alone, so that lines are light. Dark is plane 1 alone and mid is both, so
//! neighbouring shades differ in one plane, and the side between them takes few toggles.

use crate::{Shade, Style};

/// The PPU's colour for each entry of a view's palette.
pub const PPU_COLOURS: [u8; 4] = [0b00, 0b10, 0b11, 0b01];

/// Planes 0 and 1 where x + y is even, then planes 0 and 1 where it is odd, from bit 3 down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(pub u8);

impl Pattern {
    /// What a face of `outline` fills with.
    pub const COVER: Self = Self(0b0101);

    pub fn of(shade: Shade) -> Self {
        let planes = |x| ppu_colour(shade, x, 0).reverse_bits() >> 6;
        Self(planes(0) << 2 | planes(1))
    }

    /// The bits of one plane, in even or in odd rows.
    pub fn row(self, plane: usize, parity: usize) -> u8 {
        let bits_if_set =
            |pixel_parity: usize, bits: u8| (self.0 >> (3 - plane - pixel_parity * 2) & 1) * bits;
        bits_if_set(parity, 0b1010_1010) | bits_if_set(1 - parity, 0b0101_0101)
    }
}

pub fn ppu_colour(shade: Shade, x: usize, y: usize) -> u8 {
    PPU_COLOURS[shade.palette_entry(x, y)]
}

/// A view's palette in the PPU's order. A line may be in either plane.
pub fn ppu_palette(palette: [u8; 4], style: Style) -> [u8; 4] {
    let mut ordered = [palette[0], palette[3], palette[3], palette[3]];
    if style == Style::Solid {
        for (colour, index) in palette.into_iter().zip(PPU_COLOURS) {
            ordered[usize::from(index)] = colour;
        }
    }
    ordered
}

/// The value of the 6502's `style`, which it tests with `bit`.
pub fn style_bits(style: Style) -> u8 {
    match style {
        Style::Wire => 0,
        Style::Solid => 0x80,
        Style::Outline => 0x40,
    }
}
