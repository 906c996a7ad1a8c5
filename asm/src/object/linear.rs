//! Sums of addresses that only the linker knows. Two labels in one section differ by a constant,
//! because their bases cancel.

use smallvec::SmallVec;

use super::{SectionId, SymbolId, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Section(SectionId),
    Import(SymbolId),
}

/// `offset`, plus each base times its count. No count is 0.
pub struct Linear {
    offset: i64,
    bases: SmallVec<[(Base, i64); 2]>,
}

impl Linear {
    pub fn number(offset: i64) -> Linear {
        Linear {
            offset,
            bases: SmallVec::new(),
        }
    }

    pub fn address(base: Base, offset: i64) -> Linear {
        Linear {
            offset,
            bases: smallvec::smallvec![(base, 1)],
        }
    }

    pub fn constant(&self) -> Option<i64> {
        self.bases.is_empty().then_some(self.offset)
    }

    pub fn as_value(&self) -> Option<Value> {
        match self.bases[..] {
            [] => Some(Value::Number(self.offset)),
            [(Base::Section(section), 1)] => {
                Some(Value::Offset(section, self.offset.try_into().ok()?))
            }
            _ => None,
        }
    }

    pub fn bases(&self) -> impl Iterator<Item = Base> {
        self.bases.iter().map(|&(base, _)| base)
    }

    pub fn times(mut self, factor: i64) -> Linear {
        self.offset = self.offset.wrapping_mul(factor);
        self.bases.retain(|(_, count)| {
            *count = count.wrapping_mul(factor);
            *count != 0
        });
        self
    }

    pub fn plus(mut self, other: Linear) -> Linear {
        self.offset = self.offset.wrapping_add(other.offset);
        for (base, more) in other.bases {
            match self.bases.iter_mut().find(|(known, _)| *known == base) {
                Some((_, count)) => *count = count.wrapping_add(more),
                None => self.bases.push((base, more)),
            }
        }
        self.bases.retain(|(_, count)| *count != 0);
        self
    }
}
