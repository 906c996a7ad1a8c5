//! The constants that name the bits of `.cpu`, such as `CPU_ISET_6502`.
//!
//! Every file has them, but each is made only when it is needed, so a program may have its own
//! symbol of that name.

use super::{AddressSize, Definition, Emitter, Object, SymbolId, Value};

/// Each processor, with the other instruction sets that it has. Its position is its own set's bit.
const PROCESSORS: [(&str, &[&str]); 14] = [
    ("NONE", &[]),
    ("6502", &[]),
    ("6502X", &["6502"]),
    ("6502DTV", &["6502"]),
    ("65SC02", &["6502"]),
    ("65C02", &["6502", "65SC02"]),
    ("65816", &["6502", "65SC02"]),
    ("SWEET16", &[]),
    ("HUC6280", &["6502", "65SC02", "65C02"]),
    ("M740", &["6502"]),
    ("4510", &["6502", "65C02", "65CE02"]),
    ("45GS02", &["6502", "65C02", "65CE02", "4510"]),
    ("W65C02", &["6502", "65SC02", "65C02"]),
    ("65CE02", &["6502", "65C02"]),
];

fn instruction_set(processor: &str) -> Option<i64> {
    let position = PROCESSORS.iter().position(|(name, _)| *name == processor)?;
    Some(1 << position)
}

fn value_of(constant: &str) -> Option<i64> {
    let processor = constant.strip_prefix("CPU_")?;
    if let Some(set) = processor.strip_prefix("ISET_") {
        return instruction_set(set);
    }
    let (own, others) = PROCESSORS.iter().find(|(name, _)| *name == processor)?;
    others
        .iter()
        .chain([own])
        .map(|set| instruction_set(set))
        .sum()
}

impl Object {
    /// Gives an undefined symbol its value if it is one of these constants, and tells whether it was.
    pub(super) fn define_if_processor(&mut self, id: SymbolId) -> bool {
        let symbol = &mut self.symbols[id];
        let value = value_of(&self.names.text(symbol.name));
        let Some(value) = value.filter(|_| symbol.definition == Definition::Missing) else {
            return false;
        };
        symbol.definition = Definition::Value(Value::Number(value));
        (symbol.plain_number, symbol.address_size) = (Some(value), Some(AddressSize::of(value)));
        true
    }
}

impl Emitter<'_> {
    /// `.macpack cpu`, after which `.ifdef` finds them too.
    pub fn define_processors(&mut self) {
        for (processor, _) in PROCESSORS {
            for prefix in ["CPU_ISET_", "CPU_"] {
                let name = self.object.names.intern(format!("{prefix}{processor}"));
                let id = self.own_symbol(name, self.at);
                self.object.define_if_processor(id);
            }
        }
    }
}
