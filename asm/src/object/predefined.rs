//! The constants that `-D` gives to every unit.

use super::{AddressSize, Definition, Emitter, Object, SymbolId};
use crate::diagnostic::printable;
use crate::names::Name;
use crate::source::{Location, Span};

#[derive(Clone, Copy)]
pub struct Predefined {
    pub name: Name,
    pub value: i64,
    pub at: Location,
}

impl Object {
    /// Records the constants, with a line of text for each, so that an error can point at it.
    pub fn predefine(&mut self, constants: &[(String, i64)]) {
        let lines: Vec<_> = constants
            .iter()
            .map(|(name, value)| format!("{} = {value}", printable(name)))
            .collect();
        let file = self
            .sources
            .add("<defines>", lines.join("\n").as_bytes(), true);
        let mut start = 0;
        for ((name, value), line) in constants.iter().zip(lines) {
            let end = start + line.len() as u32;
            let at = Location {
                span: Span { file, start, end },
                call: None,
            };
            self.predefined.push(Predefined {
                name: self.names.intern(name),
                value: *value,
                at,
            });
            start = end + 1;
        }
    }

    pub fn is_predefined(&self, id: SymbolId) -> bool {
        self.predefined
            .first()
            .is_some_and(|first| first.at.span.file == self.symbols[id].at.span.file)
    }
}

impl Emitter<'_> {
    pub fn adopt_predefined(&mut self) {
        for Predefined { name, value, at } in self.object.predefined.clone() {
            let id = self.own_symbol(name, at);
            let symbol = &mut self.object.symbols[id];
            symbol.definition = Definition::Value(super::Value::Number(value));
            symbol.plain_number = Some(value);
            symbol.address_size = Some(AddressSize::of(value));
        }
    }
}
