//! Marks the symbols that a unit shares with others.

use super::{
    AddressSize, Assertion, BinaryOp, Definition, Emitter, Linkage, SymbolId, SymbolKind, Value,
};
use crate::diagnostic::Severity;
use crate::problem::{Outcome, error};
use crate::source::Location;

impl Emitter<'_> {
    pub fn import(&mut self, id: SymbolId, size: AddressSize, at: Location) -> Outcome {
        // `-D` stands for ld65's option as well as ca65's.
        if self.object.is_predefined(id) {
            return Ok(());
        }
        let name = self.object.symbol_name(id);
        let symbol = &mut self.object.symbols[id];
        if symbol.is_defined() || symbol.linkage == Linkage::Export {
            return Err(error(
                at,
                format!("`{name}` is this file's own, so it cannot be imported"),
            )
            .see("it is here", symbol.at));
        }
        if symbol.address_size.is_some_and(|earlier| earlier != size) {
            return Err(error(
                at,
                format!("`{name}` was declared with another address size"),
            )
            .see("it was declared here", symbol.at));
        }
        (symbol.definition, symbol.address_size, symbol.at) = (Definition::Import, Some(size), at);
        Ok(())
    }

    pub fn export(&mut self, id: SymbolId, at: Location) -> Outcome {
        let name = self.object.symbol_name(id);
        let symbol = &mut self.object.symbols[id];
        if symbol.definition == Definition::Import {
            return Err(error(
                at,
                format!("`{name}` is imported, so it cannot be exported"),
            )
            .see("it was imported here", symbol.at));
        }
        (symbol.linkage, symbol.referenced) = (Linkage::Export, true);
        Ok(())
    }

    /// Fails the build unless the symbol gets a value, even if nothing uses it.
    pub fn require(&mut self, id: SymbolId, at: Location) {
        self.object.symbols[id].referenced = true;
        let condition = self
            .object
            .binary(BinaryOp::Equal, Value::Symbol(id), Value::Symbol(id));
        self.object.assertions.push(Assertion {
            condition,
            severity: Severity::Error,
            message: None,
            at,
        });
    }

    /// Defines a symbol whose value must not be folded into others, since an export may replace it.
    pub fn define_weakly(&mut self, id: SymbolId, value: Value, at: Location) -> Outcome {
        self.define(id, value, SymbolKind::Constant, at)?;
        let symbol = &mut self.object.symbols[id];
        (symbol.linkage, symbol.plain_number) = (Linkage::Weak, None);
        Ok(())
    }

    pub fn global(&mut self, id: SymbolId, size: AddressSize) {
        let symbol = &mut self.object.symbols[id];
        if symbol.is_defined() {
            symbol.linkage = Linkage::Export;
        } else if symbol.definition == Definition::Missing && symbol.linkage == Linkage::Private {
            (symbol.linkage, symbol.address_size) = (Linkage::Global, Some(size));
        }
    }
}
