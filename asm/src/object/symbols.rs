//! The tables of symbols and scopes.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{AddressSize, Path, Provenance, SectionId, Value};
use crate::names::{Name, Names};
use crate::source::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(pub u32);

/// Where a name is unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Scope(ScopeId),
    /// A cheap local (`@name`) belongs to the symbol that was defined before it.
    Symbol(SymbolId),
    /// Unnamed labels and the builder's fresh ones are never looked up by name.
    Nobody,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    Missing,
    Value(Value),
    Import,
    /// It turned out to be a symbol of an outer scope or of another unit.
    Alias(SymbolId),
    /// `scope::name`, used before the scope was opened.
    Later(Box<Path>),
    /// Its definition had an error, which has been reported.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Label,
    Constant,
    /// Assigned by `.set`, so each use takes the value of the moment.
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    Private,
    Export,
    /// `.global`: an export if this unit defines it, else an import.
    Global,
    /// An export of the linker configuration, unless a unit exports the same name.
    Weak,
}

pub struct SymbolEntry {
    pub name: Name,
    pub owner: Owner,
    pub scope: ScopeId,
    pub definition: Definition,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub provenance: Provenance,
    pub address_size: Option<AddressSize>,
    /// Its value, if numbers alone went into it.
    pub plain_number: Option<i64>,
    /// The bytes that it names, for `.sizeof`.
    pub size: Option<u32>,
    /// For a label, the section and offset of the byte after it, whatever `.org` calls that.
    pub position: Option<(SectionId, u32)>,
    pub referenced: bool,
    /// Its definition, or else its first mention.
    pub at: Location,
}

impl SymbolEntry {
    /// Its name, or that of a scope around it, without the underscore that cc65 puts before C's names.
    pub fn as_written<'a>(&self, name: &'a str) -> &'a str {
        match name.strip_prefix('_') {
            Some(in_c) if self.provenance != Provenance::Assembly && !in_c.starts_with('_') => in_c,
            _ => name,
        }
    }

    pub fn is_defined(&self) -> bool {
        matches!(self.definition, Definition::Value(_) | Definition::Broken)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Unit,
    Proc(SymbolId),
    Plain,
    Struct,
    Enum,
}

pub struct Scope {
    pub name: Option<Name>,
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    /// Known once the scope is closed.
    pub size: Option<u32>,
    pub at: Location,
}

#[derive(Default)]
pub struct Symbols {
    pub entries: Vec<SymbolEntry>,
    pub scopes: Vec<Scope>,
    by_name: FxHashMap<(Owner, Name), SymbolId>,
    scopes_by_name: FxHashMap<(ScopeId, Name), ScopeId>,
}

impl Symbols {
    pub fn ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.entries.len() as u32).map(SymbolId)
    }

    pub fn find(&self, owner: Owner, name: Name) -> Option<SymbolId> {
        self.by_name.get(&(owner, name)).copied()
    }

    pub fn find_or_add(
        &mut self,
        owner: Owner,
        scope: ScopeId,
        name: Name,
        at: Location,
    ) -> SymbolId {
        if let Some(id) = self.find(owner, name) {
            return id;
        }
        let id = SymbolId(self.entries.len() as u32);
        if owner != Owner::Nobody {
            self.by_name.insert((owner, name), id);
        }
        self.entries.push(SymbolEntry {
            name,
            owner,
            scope,
            definition: Definition::Missing,
            kind: SymbolKind::Constant,
            linkage: Linkage::Private,
            provenance: Provenance::Assembly,
            address_size: None,
            plain_number: None,
            size: None,
            position: None,
            referenced: false,
            at,
        });
        id
    }

    /// `scope` and the scopes around it, innermost first.
    pub fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The nearest symbol called `name` that is defined or declared, from `scope` outward.
    pub fn find_visible(&self, scope: ScopeId, name: Name) -> Option<SymbolId> {
        self.outward(scope)
            .filter_map(|scope| self.find(Owner::Scope(scope), name))
            .find(|&id| {
                let symbol = &self[id];
                symbol.is_defined()
                    || symbol.definition == Definition::Import
                    || symbol.linkage == Linkage::Global
            })
    }

    /// The symbol that an undefined name will stand for, unless its own scope defines it later.
    pub fn outer_namesake(&self, id: SymbolId) -> Option<SymbolId> {
        let Owner::Scope(scope) = self[id].owner else {
            return None;
        };
        self.find_visible(self[scope].parent?, self[id].name)
    }

    /// The nearest outer symbol of the same name, even if its scope has only used it.
    pub fn outer_mention(&self, id: SymbolId) -> Option<SymbolId> {
        let Owner::Scope(scope) = self[id].owner else {
            return None;
        };
        let mut outer = self.outward(scope).skip(1);
        let found = outer.find_map(|scope| self.find(Owner::Scope(scope), self[id].name))?;
        Some(self.follow_aliases(found))
    }

    /// Gives a symbol's name to a new symbol. What has used the old one keeps it.
    pub fn supersede(&mut self, id: SymbolId) -> SymbolId {
        let SymbolEntry {
            owner,
            scope,
            name,
            at,
            ..
        } = self[id];
        self[id].owner = Owner::Nobody;
        self.by_name.remove(&(owner, name));
        self.find_or_add(owner, scope, name, at)
    }

    /// An undefined symbol that no name leads to, which messages take for the symbol `id`.
    pub fn add_twin(&mut self, id: SymbolId) -> SymbolId {
        let SymbolEntry {
            scope,
            name,
            provenance,
            at,
            ..
        } = self[id];
        let twin = self.find_or_add(Owner::Nobody, scope, name, at);
        self[twin].provenance = provenance;
        twin
    }

    pub fn follow_aliases(&self, mut id: SymbolId) -> SymbolId {
        while let Definition::Alias(target) = self[id].definition {
            id = target;
        }
        id
    }

    pub fn child_scope(&self, parent: ScopeId, name: Name) -> Option<ScopeId> {
        self.scopes_by_name.get(&(parent, name)).copied()
    }

    pub fn add_scope(&mut self, scope: Scope) -> ScopeId {
        let id = ScopeId(self.scopes.len() as u32);
        if let Some(key) = scope.parent.zip(scope.name) {
            self.scopes_by_name.insert(key, id);
        }
        self.scopes.push(scope);
        id
    }

    /// `outer::inner::name`, or `label@local`.
    pub fn full_name(&self, id: SymbolId, names: &Names) -> String {
        let symbol = &self[id];
        let mut full = String::with_capacity(32);
        match symbol.owner {
            Owner::Symbol(label) => full = self.full_name(label, names),
            _ => {
                let scopes = self
                    .outward(symbol.scope)
                    .filter_map(|scope| self[scope].name);
                for scope in scopes.collect::<SmallVec<[_; 4]>>().into_iter().rev() {
                    full.extend([symbol.as_written(&names.text(scope)), "::"]);
                }
            }
        }
        full + symbol.as_written(&names.text(symbol.name))
    }
}

impl Index<SymbolId> for Symbols {
    type Output = SymbolEntry;

    fn index(&self, id: SymbolId) -> &SymbolEntry {
        &self.entries[id.0 as usize]
    }
}

impl IndexMut<SymbolId> for Symbols {
    fn index_mut(&mut self, id: SymbolId) -> &mut SymbolEntry {
        &mut self.entries[id.0 as usize]
    }
}

impl Index<ScopeId> for Symbols {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }
}

impl IndexMut<ScopeId> for Symbols {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.scopes[id.0 as usize]
    }
}
