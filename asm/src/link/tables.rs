//! Makes the tables of routines that `.constructor` and its relatives ask for.

use crate::layout::TableRule;
use crate::names::Name;
use crate::object::{Definition, Emitter, Linkage, Object, SymbolKind, Value};
use crate::problem::Outcome;
use crate::source::Location;

pub fn make_tables(rules: &[TableRule], object: &mut Object) -> Outcome {
    for rule in rules {
        let label = object.names.intern(&rule.label);
        if let Some(imported_at) = unmet_import(label, object) {
            let mut out = Emitter::new(object, rule.at.unwrap_or(imported_at));
            make_table(rule, &mut out)?;
        }
    }
    Ok(())
}

/// Where a name is imported, if it is and nothing exports it.
fn unmet_import(name: Name, object: &Object) -> Option<Location> {
    let named = || (object.symbols.entries.iter()).filter(|symbol| symbol.name == name);
    let import = named().find(|symbol| symbol.definition == Definition::Import)?;
    let is_exported = named().any(|symbol| symbol.linkage == Linkage::Export);
    (!is_exported).then_some(import.at)
}

fn make_table(rule: &TableRule, out: &mut Emitter) -> Outcome {
    let Object {
        table_entries,
        symbols,
        names,
        ..
    } = &*out.object;
    let mut entries = table_entries.clone();
    entries.retain(|entry| entry.table == rule.table);
    entries.sort_by_key(|entry| (entry.priority, names.bytes(symbols[entry.routine].name)));
    if rule.highest_priority_first {
        entries.reverse();
    }

    let segment = out.object.names.intern(&rule.segment);
    out.switch_segment(segment, None)?;
    export(&rule.label, out.here(), out)?;
    if let Some(count) = &rule.count {
        export(count, Value::Number(entries.len() as i64), out)?;
    }
    (entries.iter()).try_for_each(|entry| out.data(2, Value::Symbol(entry.routine), out.at))
}

fn export(name: &str, value: Value, out: &mut Emitter) -> Outcome {
    let name = out.object.names.intern(name);
    let id = out.own_symbol(name, out.at);
    out.define(id, value, SymbolKind::Constant, out.at)?;
    out.export(id, out.at)
}
