//! A count that is known only to lie between two bounds.

use std::fmt;
use std::ops::{Add, Mul};

#[derive(Clone, Copy, Default)]
pub struct Cycles {
    pub least: u64,
    pub most: u64,
}

impl Cycles {
    pub fn between(least: impl Into<u64>, most: impl Into<u64>) -> Cycles {
        Cycles {
            least: least.into(),
            most: most.into(),
        }
    }

    pub fn exactly(cycles: u32) -> Cycles {
        Cycles::between(cycles, cycles)
    }

    /// Widens `bounds` to hold this count too.
    pub fn merge_into(self, bounds: &mut Option<Cycles>) {
        let other = bounds.unwrap_or(self);
        *bounds = Some(Cycles::between(
            self.least.min(other.least),
            self.most.max(other.most),
        ));
    }
}

impl Add for Cycles {
    type Output = Cycles;

    fn add(self, other: Cycles) -> Cycles {
        Cycles::between(
            self.least.saturating_add(other.least),
            self.most.saturating_add(other.most),
        )
    }
}

impl Mul for Cycles {
    type Output = Cycles;

    fn mul(self, other: Cycles) -> Cycles {
        Cycles::between(
            self.least.saturating_mul(other.least),
            self.most.saturating_mul(other.most),
        )
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Cycles { least, most } if least == most => write!(f, "{most}"),
            Cycles { least, most } => write!(f, "{least} to {most}"),
        }
    }
}
