//! Which way is up in a model file.

use std::fmt;

use glam::DVec3;

/// The axis that points up in a model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

impl Up {
    pub const NAMED: [(&str, Self); 6] = [
        ("x", Self::X),
        ("y", Self::Y),
        ("z", Self::Z),
        ("-x", Self::NegativeX),
        ("-y", Self::NegativeY),
        ("-z", Self::NegativeZ),
    ];

    /// Rotates a point of the file so that this axis becomes Z.
    pub(crate) fn to_z(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        match self {
            Self::X => DVec3::new(-z, y, x),
            Self::Y => DVec3::new(x, -z, y),
            Self::Z => DVec3::new(x, y, z),
            Self::NegativeX => DVec3::new(z, y, -x),
            Self::NegativeY => DVec3::new(x, z, -y),
            Self::NegativeZ => DVec3::new(x, -y, -z),
        }
    }
}

impl fmt::Display for Up {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Self::NAMED[*self as usize].0.to_uppercase())
    }
}
