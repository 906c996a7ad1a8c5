//! Flat shading, by the rule in `docs/manifest.md`.

use std::ops::{BitOr, BitOrAssign};

use glam::IVec2;
use polycart_engine::{Paint, Shade, Style, View};

/// The entry of the palette in which lines are drawn.
pub const LINE_ENTRY: usize = 3;

/// The shade of a face, from the cosine of the angle between its normal and the light.
pub fn lit(cosine: f64) -> Shade {
    match cosine {
        0.75.. => Shade::Light,
        0.5.. => Shade::MidLight,
        0.25.. => Shade::Mid,
        0.0.. => Shade::DarkMid,
        _ => Shade::Dark,
    }
}

/// The shade of a painted face: as far through its own shades as `lit` is through all five.
pub fn painted(paint: Paint, lit: Shade) -> Shade {
    let [darkest, lightest, lit] = [paint.darkest, paint.lightest, lit].map(|s| f64::from(s as u8));
    Shade::ALL[(darkest + (lightest - darkest) * lit / 4.0).round() as usize]
}

/// The shade that shows, since a ground keeps the dark colour for itself.
pub fn shown(shade: Shade, view: &View) -> Shade {
    match (view.ground, view.style, shade) {
        (None, ..) => shade,
        (_, Style::Blocks, Shade::Dark | Shade::DarkMid) => Shade::Mid,
        (_, Style::Blocks, Shade::Mid) => Shade::MidLight,
        (_, Style::Blocks, _) => Shade::Light,
        (.., Shade::Dark) => Shade::DarkMid,
        _ => shade,
    }
}

/// Which entry of the palette a shade puts in a pixel, or in a block.
pub fn entry(shade: Shade, pixel: IVec2) -> usize {
    let [even, odd] = match shade {
        Shade::Dark => [1, 1],
        Shade::DarkMid => [1, 2],
        Shade::Mid => [2, 2],
        Shade::MidLight => [2, 3],
        Shade::Light => [3, 3],
    };
    if (pixel.x + pixel.y) % 2 == 0 {
        even
    } else {
        odd
    }
}

/// A set of what can cover a pixel: the five shades, the background and a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Inks(u8);

impl Inks {
    pub const NONE: Self = Self(0);
    pub const SHADES: Self = Self(0x1F);
    pub const BACKGROUND: Self = Self(0x20);
    pub const LINE: Self = Self(0x40);

    pub fn of(shade: Shade) -> Self {
        Self(1 << shade as u8)
    }

    pub fn has(self, ink: Self) -> bool {
        self.0 & ink.0 != 0
    }

    /// Those that they can put in a pixel, or in a block.
    pub fn entries_at(self, pixel: IVec2) -> Entries {
        let bit = |ink: Self, entry: usize| u8::from(self.has(ink)) << entry;
        let mut bits = bit(Self::BACKGROUND, 0) | bit(Self::LINE, LINE_ENTRY);
        for shade in Shade::ALL {
            bits |= bit(Self::of(shade), entry(shade, pixel));
        }
        Entries(bits)
    }

    /// Those that they can put anywhere.
    pub fn entries(self) -> Entries {
        Entries(self.entries_at(IVec2::ZERO).0 | self.entries_at(IVec2::X).0)
    }
}

impl BitOr for Inks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Inks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A set of entries of the palette.
#[derive(Clone, Copy)]
pub struct Entries(u8);

impl Entries {
    pub fn only(entry: usize) -> Self {
        Self(1 << entry)
    }

    pub fn of_colour(colour: u16, palette: [u8; 4]) -> Self {
        let bit = |entry: usize| u8::from(colour == u16::from(palette[entry])) << entry;
        Self(bit(0) | bit(1) | bit(2) | bit(3))
    }

    /// Whether the two have one in common.
    pub fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
