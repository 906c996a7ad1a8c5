//! The linked program as the CPU meets it, with what the source assumes of each instruction.
//!
//! Instructions are decoded from their bytes, so that `.byte $2C` and a jump into the middle of
//! an instruction are counted as they run.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Cycles;
use crate::isa::{Mnemonic, Mode, Opcode};
use crate::link::{Linked, Resolved};
use crate::object::{Assumption, Item, ItemKind, Mark, Object, Value};
use crate::problem::{Outcome, error};
use crate::source::Location;

/// An address, and the memory area that tells apart the banks that share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    area: Option<usize>,
    pub address: i64,
}

impl Spot {
    pub fn plus(self, bytes: i64) -> Spot {
        Spot {
            address: self.address + bytes,
            ..self
        }
    }
}

pub struct Decoded {
    pub opcode: Opcode,
    /// For a branch, the address of its target.
    pub operand: Resolved,
    pub at: Location,
}

/// All that is assumed of one instruction.
#[derive(Default)]
pub struct Assumed {
    pub passes: Option<Cycles>,
    pub taken: Option<bool>,
    pub page_penalty: Option<Cycles>,
    pub cycles: Option<Cycles>,
    pub targets: Option<Vec<Spot>>,
}

pub struct MachineCode<'a> {
    object: &'a Object,
    linked: &'a Linked,
    /// `None` where `.org` gave two statements the same spot.
    items: BTreeMap<Spot, Option<&'a Item>>,
    pub assumed: FxHashMap<Spot, Assumed>,
}

impl<'a> MachineCode<'a> {
    pub fn new(object: &'a Object, linked: &'a Linked) -> MachineCode<'a> {
        let mut items = BTreeMap::new();
        for item in &object.items {
            if item.len > 0 && !matches!(item.kind, ItemKind::Reserved) {
                let spot = Spot {
                    area: linked.placement.area_of(item.section),
                    address: linked.address(item),
                };
                items
                    .entry(spot)
                    .and_modify(|earlier| *earlier = None)
                    .or_insert(Some(item));
            }
        }
        MachineCode {
            object,
            linked,
            items,
            assumed: FxHashMap::default(),
        }
    }

    fn resolve(&self, value: Value) -> Resolved {
        self.linked
            .value(value)
            .expect("a program that linked has all its values")
    }

    pub fn spot(&self, mark: Mark) -> Spot {
        Spot {
            area: self.linked.placement.area_of(mark.section),
            address: self.resolve(mark.address).number,
        }
    }

    /// Where a jump lands: in its label's area, else in its own, else in the only one with that address.
    pub fn target(&self, address: Resolved, from: Spot) -> Spot {
        let in_area = |area| Spot {
            area,
            address: address.number,
        };
        if let Some(section) = address.section {
            return in_area(self.linked.placement.area_of(section));
        }
        let mut holders = (0..self.linked.map.areas.len())
            .map(|area| in_area(Some(area)))
            .filter(|&spot| self.byte(spot).is_some());
        match (holders.next(), holders.next()) {
            (Some(only), None) => only,
            _ => in_area(from.area),
        }
    }

    fn byte(&self, spot: Spot) -> Option<(u8, &'a Item)> {
        let (start, &item) = self.items.range(..=spot).next_back()?;
        let (item, into) = (item?, spot.address.checked_sub(start.address)?);
        let bytes = &self.object.section(item.section).bytes;
        (start.area == spot.area && into < item.len.into())
            .then(|| (bytes[item.offset as usize + into as usize], item))
    }

    pub fn decode(&self, spot: Spot) -> Option<Decoded> {
        let (first, item) = self.byte(spot)?;
        let opcode = Opcode::decode(first)?;
        let mut bytes = [0; 2];
        for (byte, index) in bytes.iter_mut().zip(1..).take(opcode.mode.operand_len()) {
            *byte = self.byte(spot.plus(index))?.0;
        }
        let number = match opcode.mode {
            Mode::Relative => spot.address + 2 + i64::from(bytes[0] as i8),
            _ => u16::from_le_bytes(bytes).into(),
        };
        let section = match item.kind {
            ItemKind::Instruction(written) if self.linked.address(item) == spot.address => {
                self.resolve(written.operand).section
            }
            _ => None,
        };
        Some(Decoded {
            opcode,
            operand: Resolved { number, section },
            at: item.at,
        })
    }

    pub fn bounds(&self, values: [Value; 2], floor: i64, at: Location) -> Outcome<Cycles> {
        match values.map(|value| self.resolve(value).number) {
            [least, _] if least < floor => Err(error(
                at,
                format!("this must be at least {floor}, and it is {least}"),
            )),
            [least, most] if least > most => {
                Err(error(at, format!("nothing is from {least} to {most}")))
            }
            [least, most] => Ok(Cycles::between(least as u64, most as u64)),
        }
    }

    /// Records an assumption, if it suits the instruction after it.
    pub fn assume(&mut self, mark: Mark, assumption: &Assumption<Value>) -> Outcome {
        let (spot, at) = (self.spot(mark), mark.at);
        let Some(Decoded {
            opcode, operand, ..
        }) = self.decode(spot)
        else {
            return Err(error(at, "this must come just before an instruction"));
        };
        let Opcode { mnemonic, mode, .. } = opcode;
        let require = |suits: bool, what: &str| match suits {
            true => Ok(()),
            false => Err(error(
                at,
                format!("this must come just before {what}, not `{mnemonic}`"),
            )),
        };
        let mut assumed = self.assumed.remove(&spot).unwrap_or_default();
        match *assumption {
            Assumption::Loop(least, most) => {
                require(
                    mode == Mode::Relative || mnemonic == Mnemonic::Jmp,
                    "the branch or `jmp` that closes the loop",
                )?;
                assumed.passes = Some(self.bounds([least, most], 1, at)?);
            }
            Assumption::Taken | Assumption::NotTaken => {
                require(mode == Mode::Relative, "a branch")?;
                assumed.taken = Some(matches!(assumption, Assumption::Taken));
            }
            Assumption::SamePage => assumed.page_penalty = Some(Cycles::exactly(0)),
            Assumption::Index(least, most) => {
                require(
                    mode != Mode::IndirectY,
                    "an instruction that indexes a known address",
                )?;
                let index = self.bounds([least, most], 0, at)?;
                let crosses = |index: u64| (operand.number as u64 & 0xFF) + index > 0xFF;
                assumed.page_penalty =
                    Some(Cycles::between(crosses(index.least), crosses(index.most)));
            }
            Assumption::Cycles(least, most) => {
                require(mode != Mode::Relative, "an instruction other than a branch")?;
                assumed.cycles = Some(self.bounds([least, most], 0, at)?);
            }
            Assumption::Targets(ref targets) => {
                require(
                    matches!(mnemonic, Mnemonic::Jmp | Mnemonic::Jsr | Mnemonic::Rts),
                    "`jmp`, `jsr` or `rts`",
                )?;
                assumed.targets = Some(
                    targets
                        .iter()
                        .map(|&target| self.target(self.resolve(target), spot))
                        .collect(),
                );
            }
        }
        self.assumed.insert(spot, assumed);
        Ok(())
    }
}
