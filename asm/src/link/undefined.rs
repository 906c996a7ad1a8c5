//! Explains a name that has no value.

use crate::names::suggestion;
use crate::object::{Definition, Linkage, Object, Provenance, SymbolEntry, SymbolId};
use crate::problem::{Problem, error};
use crate::source::Location;

pub fn undefined(id: SymbolId, used_at: Option<Location>, object: &Object) -> Box<Problem> {
    let (symbol, name) = (&object.symbols[id], object.symbol_name(id));
    if symbol.definition == Definition::Import {
        return match (object.needed_for.get(&id), symbol.provenance) {
            (Some(&wanted), _) => error(
                object.symbols[wanted].at,
                format!(
                    "the library's `{}` needs `{name}`, but no file exports it",
                    object.symbol_name(wanted)
                ),
            ),
            (None, Provenance::C) => undefined_in_c(id, used_at, object),
            (None, _) => not_exported(id, used_at, object),
        };
    }
    if name == ":" {
        return error(
            symbol.at,
            "there are not that many unnamed labels (`:`) after this",
        );
    }
    error(symbol.at, format!("`{name}` is not defined")).maybe_help(object.nearest_symbol(id))
}

fn defined(object: &Object) -> impl Iterator<Item = &SymbolEntry> {
    (object.symbols.entries.iter()).filter(|symbol| symbol.is_defined())
}

fn exported(object: &Object) -> impl Iterator<Item = &SymbolEntry> {
    defined(object).filter(|symbol| symbol.linkage == Linkage::Export)
}

fn not_exported(id: SymbolId, used_at: Option<Location>, object: &Object) -> Box<Problem> {
    let (symbol, name) = (&object.symbols[id], object.symbol_name(id));
    let problem = error(
        used_at.unwrap_or(symbol.at),
        format!("`{name}` is imported, but no file exports it"),
    );
    match defined(object).find(|other| other.name == symbol.name) {
        Some(private) if private.provenance == Provenance::C => {
            problem.see("this one is `static`", private.at)
        }
        Some(private) => problem.see(format!("this file could `.export {name}`"), private.at),
        None => {
            let exports = exported(object).map(|other| object.names.text(other.name));
            problem.maybe_help(suggestion(&name, exports))
        }
    }
}

fn undefined_in_c(id: SymbolId, used_at: Option<Location>, object: &Object) -> Box<Problem> {
    let (symbol, name) = (&object.symbols[id], object.symbol_name(id));
    let in_c = used_at.filter(|&at| object.sources.is_in_c(at));
    let problem = error(
        in_c.unwrap_or(symbol.at),
        format!("`{name}` is declared, but no file defines and exports it"),
    );
    let text = |other: &SymbolEntry| object.names.text(other.name);
    let namesake = defined(object).find(|other| other.name == symbol.name);
    match namesake.or_else(|| exported(object).find(|other| text(other) == name)) {
        Some(other) if other.provenance == Provenance::C => {
            problem.see("this one is `static`", other.at)
        }
        Some(other) => problem.see(
            format!("for C to use this, its file must export it as `_{name}`"),
            other.at,
        ),
        None => {
            let in_c = |other| Some(text(other).strip_prefix('_')?.to_owned());
            problem.maybe_help(suggestion(&name, exported(object).filter_map(in_c)))
        }
    }
}
