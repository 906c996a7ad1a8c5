//! Supplies the header and the vectors that a program for a board leaves out.

use super::Header;
use super::board_map::family;
use crate::builder::{self, Code, Expr, FreshLabels};
use crate::object::{Definition, Emitter, Linkage, Object, Owner, SymbolId};
use crate::source::{FileId, Location};

/// The labels that the vectors point at, in the vectors' order.
pub const HANDLERS: [&str; 3] = ["nmi", "reset", "irq"];

pub fn supply(object: &mut Object, header: &Header) {
    let has = |wanted: &str| {
        let mut used = object
            .sections
            .iter()
            .filter(|section| !section.bytes.is_empty());
        used.any(|section| family(&object.names.text(section.segment)) == wanted)
    };
    let (has_header, has_vectors) = (has("HEADER"), has("VECTORS"));
    let handlers = HANDLERS.map(|name| outermost_symbol(object, name));

    let mut code = Code::new();
    if !has_header {
        code.segment("HEADER");
        for (bytes, meaning) in header.fields() {
            code.comment(meaning).bytes(&bytes);
        }
    }
    if let ([_, Some(_), _], false) = (handlers, has_vectors) {
        let ignore = code.fresh_label("ignore_interrupt");
        if handlers.contains(&None) {
            code.segment("STARTUP").place(&ignore).rti();
        }
        code.segment("VECTORS");
        for (name, handler) in HANDLERS.into_iter().zip(handlers) {
            code.word(handler.map_or(Expr::from(&ignore), |_| name.into()));
        }
    }

    let start = Location::start_of(FileId(object.sources.files.len() as u32));
    let mut out = Emitter::new(object, start);
    for (name, handler) in HANDLERS.into_iter().zip(handlers) {
        let name = out.object.names.intern(name);
        let alias = out.own_symbol(name, start);
        out.object.symbols[alias].definition =
            handler.map_or(Definition::Missing, Definition::Alias);
    }
    builder::lower(&code, "<board>", &mut out, &mut FreshLabels::default());
}

/// The symbol of this name outside every scope: an exported one, or else the first unit's that has one.
fn outermost_symbol(object: &mut Object, name: &str) -> Option<SymbolId> {
    let name = object.names.intern(name);
    let symbols = &object.symbols;
    let is_outermost =
        |owner| matches!(owner, Owner::Scope(scope) if symbols[scope].parent.is_none());
    let named = symbols.ids().filter(|&id| {
        symbols[id].name == name && symbols[id].is_defined() && is_outermost(symbols[id].owner)
    });
    named.min_by_key(|&id| symbols[id].linkage != Linkage::Export)
}
