//! Adds an object file to the program as a unit, just as assembling its source would.

use std::collections::BTreeMap;

use super::cursor::entry;
use super::module::{self, DebugSymbol, Fragment, LineKind, Module, Term};
use super::{Fault, Reading};
use crate::diagnostic::{Severity, printable};
use crate::limits;
use crate::object::{
    Assertion, BinaryOp, Definition, Emitter, Linkage, Node, Object, Owner, Provenance, Scope,
    ScopeId, ScopeKind, SectionId, SymbolId, SymbolKind, TableEntry, Value,
};
use crate::problem::Outcome;
use crate::source::Location;
use crate::text::Files;

pub fn load_object(path: &str, bytes: &[u8], object: &mut Object, files: &mut Files) -> Outcome {
    let loaded = Module::open(bytes).and_then(|module| load(path, &module, object, Some(files)));
    loaded.map(drop).map_err(|fault| fault.in_file(path))
}

/// Gives the unit's imports. With no `files` it is a library's member, whose source is not looked for.
pub(super) fn load(
    path: &str,
    module: &Module,
    object: &mut Object,
    files: Option<&mut Files>,
) -> Reading<Vec<SymbolId>> {
    let (is_member, first_item) = (files.is_none(), object.items.len());
    let start = Location::start_of(object.sources.add_absent(path));
    let mut unit = Unit {
        lines: lines(module, object, files)?,
        out: Emitter::new(object, start),
        start,
        imports: Vec::new(),
        sections: Vec::new(),
        routines: BTreeMap::new(),
    };
    unit.add_imports(module)?;
    unit.add_sections(module)?;
    unit.add_exports(module)?;
    unit.add_debug_symbols(module)?;
    unit.add_assertions(module)?;
    unit.name_items(first_item);
    if is_member {
        unit.out.set_provenance(Provenance::Library);
    } else if unit.lines.iter().any(|&(kind, _)| kind == LineKind::C) {
        unit.out.set_provenance(Provenance::C);
    }
    Ok(unit.imports)
}

fn lines(
    module: &Module,
    object: &mut Object,
    mut files: Option<&mut Files>,
) -> Reading<Vec<(LineKind, Location)>> {
    let mut ids = Vec::new();
    for file in module.files()? {
        let path = printable(&String::from_utf8_lossy(file.path));
        ids.push(match &mut files {
            Some(files) => files.add_object_source(&path, file.size, object)?,
            None => object.sources.add_absent(&path),
        });
    }
    let locate = |line: module::Line| {
        let mut at = object.sources.line(entry(&ids, line.file)?, line.number);
        if line.kind == LineKind::C {
            at.call = Some(object.sources.add_call(None, at));
        }
        Ok((line.kind, at))
    };
    module.lines()?.into_iter().map(locate).collect()
}

/// A module that is being added. Its lists are in the file's order, which its indices refer to.
struct Unit<'a> {
    out: Emitter<'a>,
    start: Location,
    lines: Vec<(LineKind, Location)>,
    imports: Vec<SymbolId>,
    sections: Vec<SectionId>,
    /// The labels that name the code after them, by their sections and offsets.
    routines: BTreeMap<(SectionId, u32), SymbolId>,
}

impl Unit<'_> {
    /// The first line that its author wrote: C before assembly, and that before a macro's.
    fn place(&self, indices: &[usize]) -> Reading<Location> {
        let mut best = None;
        for &index in indices {
            let (kind, at) = entry(&self.lines, index)?;
            if best.is_none_or(|(best_kind, _)| kind > best_kind) {
                best = Some((kind, at));
            }
        }
        Ok(best.map_or(self.start, |(_, at)| at))
    }

    fn value(&mut self, terms: &[Term]) -> Reading<Value> {
        const COUNTED: &str = "the operands were counted when they were read";
        let (object, mut operands) = (&mut *self.out.object, Vec::new());
        for &term in terms.iter().rev() {
            let mut operand = || operands.pop().expect(COUNTED);
            let value = match term {
                Term::Number(number) => Value::Number(number),
                Term::Import(index) => Value::Symbol(entry(&self.imports, index)?),
                Term::Section(index) => Value::Offset(entry(&self.sections, index)?, 0),
                Term::Unary(ops) => ops
                    .iter()
                    .fold(operand(), |value, &op| object.unary(op, value)),
                Term::Masked(mask) => {
                    object.binary(BinaryOp::BitAnd, operand(), Value::Number(mask))
                }
                Term::Bank => object.add_node(Node::Bank(operand())),
                Term::Binary(op) => match (op, operand(), operand()) {
                    (
                        BinaryOp::Add,
                        Value::Offset(section, 0),
                        Value::Number(offset @ 0..=0xFFFF_FFFF),
                    ) => Value::Offset(section, offset as u32),
                    (_, left, right) => object.binary(op, left, right),
                },
            };
            operands.push(value);
        }
        Ok(operands.pop().expect(COUNTED))
    }

    fn add_imports(&mut self, module: &Module) -> Reading {
        for import in module.imports()? {
            let (name, at) = (
                self.out.object.names.intern(import.name),
                self.place(&import.lines)?,
            );
            let id = self.out.anonymous_symbol(name, at);
            self.out.import(id, import.address_size, at)?;
            // ca65 lists only the imports that are used or forced.
            self.out.require(id, at);
            self.imports.push(id);
        }
        Ok(())
    }

    fn add_sections(&mut self, module: &Module) -> Reading {
        let sections = module.sections()?;
        for section in &sections {
            let segment = self.out.object.names.intern(section.segment);
            self.out
                .switch_segment(segment, Some(section.address_size))?;
            self.out.object.sections[self.out.section.0].alignment = section.alignment as u32;
            self.sections.push(self.out.section);
        }
        for (index, section) in sections.iter().enumerate() {
            self.out.section = self.sections[index];
            for (fragment, lines) in &section.fragments {
                self.out.at = self.place(lines)?;
                match fragment {
                    Fragment::Bytes(bytes) => self.out.prebuilt_bytes(bytes)?,
                    Fragment::Reserved(len) => self.out.reserve(*len, None)?,
                    Fragment::Field(field, terms) => {
                        let value = self.value(terms)?;
                        self.out.prebuilt_field(*field, value)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// If the owner has the name already, as it does an export's, that symbol is kept.
    fn define(
        &mut self,
        symbol: &module::Symbol,
        owner: Owner,
        scope: ScopeId,
    ) -> Reading<SymbolId> {
        let (value, at) = (self.value(&symbol.value)?, self.place(&symbol.lines)?);
        let object = &mut *self.out.object;
        let position = match value {
            Value::Offset(section, offset) if symbol.is_label => (offset as usize
                <= object.section(section).bytes.len())
            .then_some((section, offset)),
            _ => None,
        };
        let name = object.names.intern(symbol.name);
        let id = object.symbols.find_or_add(owner, scope, name, at);
        let entry = &mut object.symbols[id];
        if !entry.is_defined() {
            (entry.definition, entry.position) = (Definition::Value(value), position);
            entry.size = symbol.size;
            if symbol.is_label {
                entry.kind = SymbolKind::Label;
            }
        }
        Ok(id)
    }

    fn note_routine(&mut self, label: SymbolId) {
        if let Some(position) = self.out.object.symbols[label].position {
            self.routines.entry(position).or_insert(label);
        }
    }

    fn add_exports(&mut self, module: &Module) -> Reading {
        let root = self.out.scope();
        for export in module.exports()? {
            let routine = self.define(&export.symbol, Owner::Scope(root), root)?;
            self.out.object.symbols[routine].linkage = Linkage::Export;
            self.note_routine(routine);
            let entries = export.tables.into_iter();
            let entries = entries.map(|(table, priority)| TableEntry {
                table,
                priority,
                routine,
            });
            self.out.object.table_entries.extend(entries);
        }
        Ok(())
    }

    /// Gives each scope's id, and whether it is within a `.proc`.
    fn add_scopes(&mut self, scopes: &[module::Scope]) -> Reading<Vec<(ScopeId, bool)>> {
        let mut added = vec![(self.out.scope(), false)];
        for scope in scopes.iter().skip(1) {
            let (parent, is_in_procedure) = entry(&added, scope.parent)?;
            let object = &mut *self.out.object;
            if object.symbols.outward(parent).count() > limits::NESTING {
                return Err(Fault::Damaged("its scopes are nested too deeply"));
            }
            let id = object.symbols.add_scope(Scope {
                name: (!is_made_up(scope.name)).then(|| object.names.intern(scope.name)),
                parent: Some(parent),
                kind: ScopeKind::Plain,
                size: None,
                at: self.start,
            });
            added.push((id, is_in_procedure || scope.label.is_some()));
        }
        Ok(added)
    }

    fn add_debug_symbols(&mut self, module: &Module) -> Reading {
        let (scopes, symbols) = (module.scopes()?, module.debug_symbols()?);
        let added_scopes = self.add_scopes(&scopes)?;
        let mut labels = vec![None; symbols.len()];
        for (label, symbol) in labels.iter_mut().zip(&symbols) {
            if let DebugSymbol::InScope(scope, symbol) = symbol
                && !is_made_up(symbol.name)
            {
                let (scope, is_in_procedure) = entry(&added_scopes, *scope)?;
                let id = *label.insert(self.define(symbol, Owner::Scope(scope), scope)?);
                if !is_in_procedure {
                    self.note_routine(id);
                }
            }
        }
        for symbol in &symbols {
            if let DebugSymbol::AfterLabel(label, symbol) = symbol
                && let Some(&Some(label)) = labels.get(*label)
            {
                let scope = self.out.object.symbols[label].scope;
                self.define(symbol, Owner::Symbol(label), scope)?;
            }
        }
        for (scope, &(id, _)) in scopes.iter().zip(&added_scopes).skip(1) {
            if let Some(&Some(label)) = scope.label.and_then(|label| labels.get(label)) {
                self.out.object.symbols[id].kind = ScopeKind::Proc(label);
            }
        }
        Ok(())
    }

    fn add_assertions(&mut self, module: &Module) -> Reading {
        for assertion in module.assertions()? {
            let assertion = Assertion {
                condition: self.value(&assertion.condition)?,
                severity: match assertion.is_error {
                    true => Severity::Error,
                    false => Severity::Warning,
                },
                message: Some(self.out.object.names.intern(assertion.message)),
                at: self.place(&assertion.lines)?,
            };
            self.out.object.assertions.push(assertion);
        }
        Ok(())
    }

    fn name_items(&mut self, first: usize) {
        for item in &mut self.out.object.items[first..] {
            let mut earlier =
                (self.routines).range((item.section, 0)..=(item.section, item.offset));
            item.routine = earlier.next_back().map(|(_, &label)| label);
        }
    }
}

/// Whether ca65 invented the name, for a macro's `.local` or a scope without one.
fn is_made_up(name: &[u8]) -> bool {
    name.contains(&b'-')
}
