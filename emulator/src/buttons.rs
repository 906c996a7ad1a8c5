//! The two pads and their buttons.

use std::ops::BitOr;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pad {
    One,
    Two,
}

/// A set of buttons. Bit 0 is the first that the pad reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const A: Self = Self(0x01);
    pub const B: Self = Self(0x02);
    pub const SELECT: Self = Self(0x04);
    pub const START: Self = Self(0x08);
    pub const UP: Self = Self(0x10);
    pub const DOWN: Self = Self(0x20);
    pub const LEFT: Self = Self(0x40);
    pub const RIGHT: Self = Self(0x80);
    pub const ALL: Self = Self(0xFF);

    const NAMES: [&str; 8] = ["a", "b", "select", "start", "up", "down", "left", "right"];

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// As scripts spell them.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let bits = (0..).zip(Self::NAMES);
        bits.filter_map(move |(bit, name)| (self.0 >> bit & 1 != 0).then_some(name))
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One button, by its name.
impl FromStr for Buttons {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut names = Self::NAMES.iter();
        match names.position(|known| known.eq_ignore_ascii_case(name)) {
            Some(bit) => Ok(Self(1 << bit)),
            None => Err(format!(
                "there is no button `{name}`; there are {}",
                Self::NAMES.join(", ")
            )),
        }
    }
}
