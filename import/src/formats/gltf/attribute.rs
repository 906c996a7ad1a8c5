//! A property of each vertex, such as its position, with the morph targets that change it.

use glam::DVec4;

use super::accessor::Accessor;
use crate::formats::Cause;

pub struct Attribute<'a> {
    pub base: Accessor<'a>,
    /// What each target adds, and its weight.
    pub morphs: Vec<(Accessor<'a>, f64)>,
}

impl Attribute<'_> {
    /// A vertex's first `N` numbers, followed by zeros.
    pub fn get<const N: usize>(&self, vertex: usize) -> Result<DVec4, Cause> {
        self.morphed(vertex, padded(self.base.get::<N>(vertex)?))
    }

    /// Linear light and alpha, which is 1 unless the file gives it.
    pub fn colour(&self, vertex: usize) -> Result<DVec4, Cause> {
        let base = match self.base.width {
            4 => padded(self.base.get::<4>(vertex)?),
            _ => padded(self.base.get::<3>(vertex)?).with_w(1.0),
        };
        Ok(self.morphed(vertex, base)?.clamp(DVec4::ZERO, DVec4::ONE))
    }

    fn morphed(&self, vertex: usize, mut value: DVec4) -> Result<DVec4, Cause> {
        for (changes, weight) in &self.morphs {
            let change = match changes.width {
                4 => padded(changes.get::<4>(vertex)?),
                3 => padded(changes.get::<3>(vertex)?),
                _ => padded(changes.get::<2>(vertex)?),
            };
            value += change * weight;
        }
        Ok(value)
    }
}

fn padded<const N: usize>(numbers: [f64; N]) -> DVec4 {
    let mut all = [0.0; 4];
    all[..N].copy_from_slice(&numbers);
    all.into()
}
