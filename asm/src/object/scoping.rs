//! Defines and finds one unit's symbols, by ca65's rules of scope.
//!
//! A name that is used in a scope belongs to that scope, which may define it further down. Only
//! when the unit ends does a name that is still undefined become the nearest outer one.

use super::*;
use crate::limits;
use crate::names::suggestion;
use crate::problem::{Outcome, error};

/// A name with the scopes that lead to it: `name`, `outer::name` or `::name`.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub from_root: bool,
    pub scopes: Vec<Name>,
    pub name: Name,
}

impl Path {
    pub fn is_plain(&self) -> bool {
        !self.from_root && self.scopes.is_empty()
    }
}

struct OpenScope {
    id: ScopeId,
    section: SectionId,
    start: u32,
    first_item: usize,
    procedure: Option<SymbolId>,
}

pub struct Scoping {
    root: ScopeId,
    open: Vec<OpenScope>,
    first_symbol: usize,
    /// The symbol that cheap locals belong to.
    last_defined: Option<SymbolId>,
    unnamed: rustc_hash::FxHashMap<usize, SymbolId>,
    unnamed_defined: usize,
}

impl Scoping {
    pub fn new(object: &mut Object, at: Location) -> Scoping {
        let root = Scope {
            name: None,
            parent: None,
            kind: ScopeKind::Unit,
            size: None,
            at,
        };
        Scoping {
            root: object.symbols.add_scope(root),
            open: Vec::new(),
            first_symbol: object.symbols.entries.len(),
            last_defined: None,
            unnamed: Default::default(),
            unnamed_defined: 0,
        }
    }

    pub fn procedure(&self) -> Option<SymbolId> {
        self.open.last()?.procedure
    }
}

impl Emitter<'_> {
    pub fn scope(&self) -> ScopeId {
        self.scoping
            .open
            .last()
            .map_or(self.scoping.root, |open| open.id)
    }

    /// Every symbol that this unit has mentioned.
    pub fn own_symbols(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (self.scoping.first_symbol as u32..self.object.symbols.entries.len() as u32).map(SymbolId)
    }

    pub fn open_scope(&mut self, name: Option<Name>, kind: ScopeKind) -> Outcome {
        if self.scoping.open.len() >= limits::NESTING {
            self.object.problems.stop(error(
                self.at,
                format!("scopes are nested more than {} deep", limits::NESTING),
            ));
            return Ok(());
        }
        let parent = self.scope();
        let earlier = name.and_then(|name| self.object.symbols.child_scope(parent, name));
        let id = self.object.symbols.add_scope(Scope {
            name,
            parent: Some(parent),
            kind,
            size: None,
            at: self.at,
        });
        let procedure = match kind {
            ScopeKind::Proc(label) => Some(label),
            _ => self.scoping.procedure(),
        };
        self.scoping.open.push(OpenScope {
            id,
            section: self.section,
            start: self.offset(),
            first_item: self.object.items.len(),
            procedure,
        });
        match earlier {
            Some(earlier) => Err(error(self.at, "a scope of this name already exists")
                .see("it was opened here", self.object.symbols[earlier].at)),
            None => Ok(()),
        }
    }

    /// Closes the innermost scope. Its size is what it added to the segment in which it began,
    /// or else to the first that it added to.
    pub fn close_scope(&mut self) {
        let Some(open) = self.scoping.open.pop() else {
            return;
        };
        let len = |section| self.object.section(section).bytes.len() as u32;
        let size = match len(open.section) - open.start {
            0 => self.object.items[open.first_item..]
                .iter()
                .find(|item| item.len > 0)
                .map_or(0, |item| len(item.section) - item.offset),
            size => size,
        };
        let scope = &mut self.object.symbols[open.id];
        scope.size = Some(size);
        let (kind, name) = (scope.kind, scope.name);
        if let ScopeKind::Proc(label) = kind {
            self.object.symbols[label].size = Some(size);
        }
        // In ca65 a scope's size is a symbol, so it ends the life of cheap locals as any other does.
        if size > 0 || kind == ScopeKind::Struct {
            let name = name.unwrap_or_else(|| self.object.names.intern(""));
            self.scoping.last_defined = Some(self.anonymous_symbol(name, self.at));
        }
    }

    /// `.proc name`: a label and a scope. The scope opens even after an error, to match its `.endproc`.
    pub fn open_procedure(&mut self, name: Name) -> Outcome<SymbolId> {
        let label = self.own_symbol(name, self.at);
        let defined = self.label(label, self.at);
        defined
            .and(self.open_scope(Some(name), ScopeKind::Proc(label)))
            .map(|()| label)
    }

    /// The current scope's symbol of this name.
    pub fn own_symbol(&mut self, name: Name, at: Location) -> SymbolId {
        let scope = self.scope();
        self.object
            .symbols
            .find_or_add(Owner::Scope(scope), scope, name, at)
    }

    /// A symbol that no name leads to. `name` is only for messages and debuggers.
    pub fn anonymous_symbol(&mut self, name: Name, at: Location) -> SymbolId {
        let scope = self.scope();
        self.object
            .symbols
            .find_or_add(Owner::Nobody, scope, name, at)
    }

    pub fn cheap_owner(&self) -> Owner {
        self.scoping
            .last_defined
            .map_or(Owner::Scope(self.scoping.root), Owner::Symbol)
    }

    pub fn cheap_symbol(&mut self, name: Name, at: Location) -> SymbolId {
        let (owner, scope) = (self.cheap_owner(), self.scope());
        self.object.symbols.find_or_add(owner, scope, name, at)
    }

    /// `:+` for 1, `:--` for -2, and so on.
    pub fn unnamed_symbol(&mut self, distance: i32, at: Location) -> Outcome<SymbolId> {
        let steps = if distance > 0 { distance - 1 } else { distance };
        let Some(index) = self
            .scoping
            .unnamed_defined
            .checked_add_signed(steps as isize)
        else {
            return Err(error(
                at,
                "there are not that many unnamed labels (`:`) before this",
            ));
        };
        if let Some(&id) = self.scoping.unnamed.get(&index) {
            return Ok(id);
        }
        let name = self.object.names.intern(":");
        let id = self.anonymous_symbol(name, at);
        self.scoping.unnamed.insert(index, id);
        Ok(id)
    }

    pub fn unnamed_label(&mut self, at: Location) -> Outcome<SymbolId> {
        let id = self.unnamed_symbol(1, at)?;
        self.scoping.unnamed_defined += 1;
        self.label(id, at).map(|()| id)
    }

    /// The scope that a path's last name is in, seen from `from`, if it has been opened yet.
    pub fn scope_of(&self, path: &Path, from: ScopeId) -> Option<ScopeId> {
        let symbols = &self.object.symbols;
        let start = match path.scopes.first() {
            _ if path.from_root => self.scoping.root,
            Some(&first) => symbols
                .outward(from)
                .find(|&scope| symbols.child_scope(scope, first).is_some())?,
            None => from,
        };
        path.scopes
            .iter()
            .try_fold(start, |scope, &name| symbols.child_scope(scope, name))
    }

    pub fn symbol(&mut self, path: &Path, at: Location) -> SymbolId {
        if let Some(scope) = self.scope_of(path, self.scope()) {
            return self
                .object
                .symbols
                .find_or_add(Owner::Scope(scope), scope, path.name, at);
        }
        let parts: Vec<_> = path
            .scopes
            .iter()
            .chain([&path.name])
            .map(|&name| self.object.names.text(name))
            .collect();
        let name = self.object.names.intern(parts.join("::"));
        let id = self.anonymous_symbol(name, at);
        self.object.symbols[id].definition = Definition::Later(Box::new(path.clone()));
        id
    }

    /// Uses a symbol in an expression.
    pub fn refer_to(&mut self, id: SymbolId) -> Value {
        self.first_reference.get_or_insert(id);
        let symbol = &mut self.object.symbols[id];
        symbol.referenced = true;
        match (symbol.kind, &symbol.definition) {
            (SymbolKind::Variable, &Definition::Value(value)) => value,
            _ => Value::Symbol(id),
        }
    }

    /// The value, which must be known now. Names that only an outer scope defines are bound to it for good.
    pub fn constant(&mut self, value: Value, at: Location) -> Outcome<i64> {
        let (estimate, findings) = self.estimate_with(value, Lookup::Eager);
        for (inner, outer) in findings.borrowed {
            if self.object.symbols[outer].kind != SymbolKind::Variable {
                self.object.symbols[inner].definition = Definition::Alias(outer);
            }
        }
        match (estimate.constant(), findings.undefined) {
            (Some(number), _) => Ok(number),
            (None, Some(id)) if self.object.define_if_processor(id) => self.constant(value, at),
            (None, Some(id)) => {
                let name = self.object.symbol_name(id);
                Err(error(at, format!("a constant is needed here, but `{name}` is not defined yet"))
                    .help(self.object.nearest_symbol(id).unwrap_or_else(|| "define it above this line".to_owned())))
            }
            (None, None) if findings.divides_by_zero => Err(error(at, "division by zero")),
            (None, None) if findings.gave_up => Err(self.fatal(at, "this value is circular, or depends on too long a chain of later symbols".into())),
            (None, None) => Err(error(at, "a constant is needed here, but only the linker knows this value")
                .help("the distance between two labels in one segment is constant, and `.assert` can check any address")),
        }
    }

    pub fn label(&mut self, id: SymbolId, at: Location) -> Outcome {
        self.define(id, self.here(), SymbolKind::Label, at)?;
        self.object.symbols[id].position = Some((self.section, self.offset()));
        let symbol = &self.object.symbols[id];
        if matches!(symbol.owner, Owner::Scope(_)) && !self.object.is_macro_local(id) {
            self.last_labels.insert(self.section, id);
        }
        Ok(())
    }

    pub fn define(
        &mut self,
        id: SymbolId,
        value: Value,
        kind: SymbolKind,
        at: Location,
    ) -> Outcome {
        let symbol = &self.object.symbols[id];
        let clash = match symbol.definition {
            Definition::Missing | Definition::Broken => None,
            Definition::Value(_)
                if (kind, symbol.kind) == (SymbolKind::Variable, SymbolKind::Variable) =>
            {
                None
            }
            Definition::Value(_) => Some(("is already defined", "it was first defined here")),
            Definition::Import => Some((
                "is imported, so it cannot be defined too",
                "it was imported here",
            )),
            Definition::Alias(_) => Some((
                "was already used here with an outer scope's value",
                "it was used here",
            )),
            Definition::Later(_) => {
                Some(("is in a scope that does not exist", "it was named here"))
            }
        };
        if let Some((complaint, note)) = clash {
            return Err(
                error(at, format!("`{}` {complaint}", self.object.symbol_name(id)))
                    .see(note, symbol.at),
            );
        }
        // What used a variable before its first `.set` keeps that first value.
        if kind == SymbolKind::Variable
            && symbol.referenced
            && !symbol.is_defined()
            && symbol.linkage == Linkage::Private
        {
            self.define(id, value, SymbolKind::Constant, at)?;
            let successor = self.object.symbols.supersede(id);
            self.define(successor, value, kind, at)?;
            self.object.symbols[successor].referenced = true;
            return Ok(());
        }
        let is_first_value = !symbol.is_defined();
        let estimate = self.estimate(value);
        let value_now = estimate.simplified.unwrap_or(value);
        let is_variable = kind == SymbolKind::Variable;
        let plain_number = self
            .object
            .plain_number(if is_variable { value_now } else { value });
        let symbol = &mut self.object.symbols[id];
        symbol.definition = Definition::Value(value_now);
        symbol.address_size = plain_number.map(AddressSize::of).or(estimate.address_size);
        (symbol.kind, symbol.at, symbol.plain_number) = (kind, at, plain_number);
        if symbol.linkage == Linkage::Global {
            symbol.linkage = Linkage::Export;
        }
        if matches!(symbol.owner, Owner::Scope(_)) && is_first_value {
            self.scoping.last_defined = Some(id);
        }
        Ok(())
    }

    /// Ends the unit, binding each name that is still undefined to an outer scope's or to an import.
    pub fn finish(mut self, import_the_rest: bool) {
        self.report_open_timed_blocks();
        while let Some(open) = self.scoping.open.pop() {
            let scope = &self.object.symbols[open.id];
            let closer = if matches!(scope.kind, ScopeKind::Proc(_)) {
                ".endproc"
            } else {
                ".endscope"
            };
            self.object
                .problems
                .report(error(scope.at, format!("this has no `{closer}`")));
        }
        for id in self.own_symbols() {
            let symbols = &self.object.symbols;
            let symbol = &symbols[id];
            let target = match &symbol.definition {
                Definition::Missing if symbol.linkage == Linkage::Global => None,
                Definition::Missing => symbols.outer_namesake(id),
                Definition::Later(path) => self
                    .scope_of(path, symbol.scope)
                    .and_then(|scope| symbols.find_visible(scope, path.name)),
                _ => continue,
            };
            let can_import =
                matches!(symbol.owner, Owner::Scope(_)) && symbol.linkage != Linkage::Export;
            let is_global = symbol.linkage == Linkage::Global;
            if target.is_none() && self.object.define_if_processor(id) {
                continue;
            }
            let definition = match target {
                Some(target) => Definition::Alias(target),
                None if can_import && (import_the_rest || is_global) => Definition::Import,
                None => Definition::Missing,
            };
            self.object.symbols[id].definition = definition;
        }
    }
}

impl Object {
    /// Joins a `.local` name to the number that makes it unique. No name in source text can hold it.
    pub const LOCAL_MARK: char = '~';

    /// Advice for an undefined symbol: a name like it, or the scope that has it.
    pub fn nearest_symbol(&self, missing: SymbolId) -> Option<String> {
        let symbols = &self.symbols;
        let SymbolEntry {
            name, owner, scope, ..
        } = symbols[missing];
        let scopes: Vec<_> = symbols.outward(scope).collect();
        let is_visible = |other: Owner| {
            other == owner || matches!(other, Owner::Scope(scope) if scopes.contains(&scope))
        };
        let known = || {
            symbols.ids().filter(|&id| {
                symbols[id].is_defined() || symbols[id].definition == Definition::Import
            })
        };
        if let Some(namesake) = known().find(|&id| {
            symbols[id].name == name
                && symbols[id].is_defined()
                && symbols[id].owner != Owner::Nobody
        }) {
            let in_this_unit =
                symbols.outward(symbols[namesake].scope).last() == scopes.last().copied();
            return Some(match symbols[namesake].owner {
                _ if !in_this_unit => {
                    "another file defines it: `.export` it there and `.import` it here".to_owned()
                }
                Owner::Symbol(label) => format!(
                    "there is one after `{}`, but a cheap local lasts only until the next symbol is defined",
                    self.symbol_name(label)
                ),
                _ => format!(
                    "did you mean `{}`?",
                    symbols.full_name(namesake, &self.names)
                ),
            });
        }
        let visible = known().filter(|&id| is_visible(symbols[id].owner));
        suggestion(
            &self.names.text(name),
            visible.map(|id| self.names.text(symbols[id].name)),
        )
    }

    pub fn is_macro_local(&self, id: SymbolId) -> bool {
        self.names
            .bytes(self.symbols[id].name)
            .contains(&(Object::LOCAL_MARK as u8))
    }
}
