//! Matches each import with its export.

use rustc_hash::FxHashMap;

use crate::layout::MemoryMap;
use crate::names::Name;
use crate::object::{Definition, Linkage, Object, Owner, Scope, ScopeKind, SymbolId, Value};
use crate::problem::error;
use crate::source::Location;

/// The symbols that `define = yes` asks for, by name. They get values as their segments are placed.
pub type LayoutSymbols = FxHashMap<String, SymbolId>;

pub fn bind_imports(object: &mut Object, map: &MemoryMap) -> LayoutSymbols {
    let mut exports = collect_exports(object);
    for id in object.symbols.ids() {
        if object.symbols[id].linkage != Linkage::Weak {
            continue;
        }
        let name = object.symbols[id].name;
        match exports.get(&name) {
            Some(&strong) => object.symbols[id].definition = Definition::Alias(strong),
            None => _ = exports.insert(name, id),
        }
    }
    let defined_by_layout = add_layout_symbols(object, map, &mut exports);
    for id in object.symbols.ids() {
        if object.symbols[id].definition != Definition::Import {
            continue;
        }
        let name = object.symbols[id].name;
        if let Some(&export) = exports.get(&name) {
            // An export can be an alias of this very import, when an inner scope exports it.
            if object.symbols.follow_aliases(export) != id {
                object.symbols[id].definition = Definition::Alias(export);
            }
        } else if let Some(constant) = object
            .predefined
            .iter()
            .find(|constant| constant.name == name)
        {
            object.symbols[id].definition = Definition::Value(Value::Number(constant.value));
        }
    }
    defined_by_layout
}

fn collect_exports(object: &mut Object) -> FxHashMap<Name, SymbolId> {
    let mut exports = FxHashMap::default();
    for id in object.symbols.ids() {
        let symbol = &object.symbols[id];
        if symbol.linkage != Linkage::Export {
            continue;
        }
        let first = *exports.entry(symbol.name).or_insert(id);
        if object.symbols.follow_aliases(first) != object.symbols.follow_aliases(id)
            && !object.is_predefined(id)
        {
            let problem = error(
                symbol.at,
                format!("`{}` is exported twice", object.symbol_name(id)),
            );
            object
                .problems
                .report(problem.see("this one is exported too", object.symbols[first].at));
        }
    }
    exports
}

/// Only those that something imports are made.
fn add_layout_symbols(
    object: &mut Object,
    map: &MemoryMap,
    exports: &mut FxHashMap<Name, SymbolId>,
) -> LayoutSymbols {
    let of_areas = map
        .areas
        .iter()
        .filter(|area| area.define)
        .flat_map(|area| {
            ["START", "SIZE", "LAST", "FILEOFFS"].map(|fact| format!("__{}_{fact}__", area.name))
        });
    let of_segments = map
        .segments
        .iter()
        .filter(|segment| segment.define)
        .flat_map(|segment| {
            ["LOAD", "RUN", "SIZE"].map(|fact| format!("__{}_{fact}__", segment.name))
        });
    let imports = object
        .symbols
        .entries
        .iter()
        .filter(|symbol| symbol.definition == Definition::Import);
    let imports: FxHashMap<_, _> = imports.map(|symbol| (symbol.name, symbol.at)).collect();
    let scope = Scope {
        name: None,
        parent: None,
        kind: ScopeKind::Unit,
        size: None,
        at: Location::default(),
    };
    let scope = object.symbols.add_scope(scope);
    let mut defined = LayoutSymbols::default();
    for text in of_areas.chain(of_segments) {
        let name = object.names.intern(&text);
        if let Some(&at) = imports.get(&name)
            && !exports.contains_key(&name)
        {
            let id = object
                .symbols
                .find_or_add(Owner::Scope(scope), scope, name, at);
            exports.insert(name, id);
            defined.insert(text, id);
        }
    }
    defined
}
