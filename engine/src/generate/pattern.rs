//! How shades map onto the two bit planes.
//!
//! Light is plane 0 alone, so that lines are light. Dark is plane 1 alone and mid is both, so
//! neighbouring shades differ in one plane, and the edge between them is quick to draw.

use std::ops::BitXor;

use crate::{Shade, Style};

/// The PPU's colour for each entry of a view's palette.
pub const PPU_COLOURS: [u8; 4] = [0b00, 0b10, 0b11, 0b01];

/// What the filler paints with: a shade, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub Option<Shade>);

impl Ink {
    pub const COUNT: usize = 1 + Shade::ALL.len();
    /// What a face of `outline` fills with.
    pub const COVER: Self = Self(Some(Shade::Light));

    /// In the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(None).chain(Shade::ALL.map(Some)).map(Self)
    }

    pub fn number(self) -> usize {
        self.0.map_or(0, |shade| shade as usize + 1)
    }

    /// In a set of inks.
    pub fn bit(self) -> usize {
        1 << self.number()
    }

    /// The state of a face that shows in it.
    pub fn face_state(self) -> u8 {
        (0x80 | self.number() << 3 | self.number()) as u8
    }

    pub fn pattern(self) -> Pattern {
        let colour = |x| {
            self.0
                .map_or(0, |shade| PPU_COLOURS[shade.palette_entry(x, 0)])
        };
        let planes = |x| colour(x).reverse_bits() >> 6;
        Pattern(planes(0) << 2 | planes(1))
    }
}

/// Planes 0 and 1 where x + y is even, then planes 0 and 1 where it is odd, from bit 3 down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(pub u8);

impl BitXor for Pattern {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Pattern {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    /// The PPU's colour where x + y has this parity.
    pub fn colour(self, parity: usize) -> u8 {
        (self.0 << (4 + 2 * parity)).reverse_bits() & 0b11
    }

    /// The bits of one plane, in even or in odd rows.
    pub fn row(self, plane: usize, parity: usize) -> u8 {
        let bits_if_set =
            |pixel_parity: usize, bits: u8| (self.0 >> (3 - plane - pixel_parity * 2) & 1) * bits;
        bits_if_set(parity, 0b1010_1010) | bits_if_set(1 - parity, 0b0101_0101)
    }
}

/// A view's palette in the PPU's order. A line may be in either plane.
pub fn ppu_palette(palette: [u8; 4], style: Style) -> [u8; 4] {
    let mut ordered = [palette[0], palette[3], palette[3], palette[3]];
    if style.is_shaded() {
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
        Style::Blocks => 0x81,
    }
}
