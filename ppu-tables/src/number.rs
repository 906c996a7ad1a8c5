//! The number formats that the tables and the engine share.

/// A signed 16-bit value as two signed digits, `high * 256 + low`, each stored with 128 added.
///
/// A stored digit indexes a table of squares as it is, and the high digit alone is the value
/// rounded to 8 bits. As a 16-bit word, this is the value plus `$8080`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits(u16);

impl Digits {
    /// What is added to a value to store it.
    pub const BIAS: u16 = 0x8080;
    /// The value that stands for 1 in a fraction, such as a sine.
    pub const ONE: i16 = 0x4000;

    /// Stores `value`, which is at most `$7F7F`.
    pub fn new(value: i16) -> Self {
        Self(Self::BIAS.wrapping_add_signed(value))
    }

    /// Stores a number from -1 to 1 as a multiple of [`Digits::ONE`].
    pub fn fraction(value: f64) -> Self {
        Self::new((value * f64::from(Self::ONE)).round() as i16)
    }

    /// Reads the two stored bytes, the low one first.
    pub fn from_bytes(bytes: [u8; 2]) -> Self {
        Self(u16::from_le_bytes(bytes))
    }

    /// The two stored bytes, the low one first.
    pub fn bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    /// The value that is stored.
    pub fn value(self) -> i16 {
        self.0.wrapping_sub(Self::BIAS) as i16
    }
}

/// A 24-bit fraction of a turn, which wraps as angles do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Angle(u32);

impl Angle {
    const TURN: f64 = (1 << 24) as f64;

    /// The nearest angle to any number of degrees.
    pub fn from_degrees(degrees: f64) -> Self {
        let steps = ((degrees / 360.0).fract() * Self::TURN).round();
        Self(steps.rem_euclid(Self::TURN) as u32)
    }

    /// The nearest angle of 16 bits.
    pub fn word(self) -> u16 {
        ((self.0 + 128) >> 8) as u16
    }

    /// The three bytes, the low one first.
    pub fn bytes(self) -> [u8; 3] {
        let [low, middle, high, _] = self.0.to_le_bytes();
        [low, middle, high]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_high_digit_is_the_rounded_value() {
        assert_eq!(Digits::new(0x017F).bytes(), [0xFF, 0x81]);
        assert_eq!(Digits::new(0x0180).bytes(), [0x00, 0x82]);
        assert_eq!(Digits::fraction(-1.0).bytes(), [0x80, 0x40]);
        assert_eq!(Digits::from_bytes([0x80, 0x40]).value(), -Digits::ONE);
    }

    #[test]
    fn angles_wrap() {
        assert_eq!(Angle::from_degrees(-90.0).bytes(), [0, 0, 0xC0]);
        assert_eq!(Angle::from_degrees(810.0).bytes(), [0, 0, 0x40]);
        assert_eq!(Angle::from_degrees(-1e-9).bytes(), [0, 0, 0]);
    }
}
