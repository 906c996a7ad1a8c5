//! The label file of `ld65 -Ln`, in VICE's format: a line `al 00C000 .name` for each label.

use rustc_hash::FxHashSet;

use super::text::Text;
use crate::object::{Linkage, SymbolKind, Value};
use crate::program::Program;

impl Program {
    /// Every label and every export. As in ld65's file, names have no scopes, and C's keep their `_`.
    pub fn label_file(&self) -> String {
        let (mut text, mut seen) = (Text::default(), FxHashSet::default());
        for id in self.named_symbols() {
            let symbol = &self.object.symbols[id];
            if (symbol.kind == SymbolKind::Label || symbol.linkage == Linkage::Export)
                && let Some(value) = self.linked.value(Value::Symbol(id))
                && seen.insert((symbol.name, value.number))
            {
                text.put("al ").hex(value.number as u32, 6).put(" .");
                text.name(self.object.names.bytes(symbol.name), b"")
                    .put("\n");
            }
        }
        text.0
    }
}
