//! Directives that share symbols between units.

use crate::object::{AddressSize, SymbolId, SymbolKind, Table, TableEntry};
use crate::problem::Outcome;
use crate::source::Location;
use crate::text::Parser;
use crate::text::token::{Kind, Punct};

impl Parser<'_, '_> {
    /// A name, and its address size: the one given, else the current segment's.
    fn declaration(
        &mut self,
        size: Option<AddressSize>,
    ) -> Outcome<(SymbolId, Location, AddressSize)> {
        let at = self.token.at;
        let name = self.name()?;
        let size = self.optional_address_size()?.or(size);
        let of_segment = self.out.object.section(self.out.section).address_size;
        Ok((
            self.out.own_symbol(name, at),
            at,
            size.unwrap_or(of_segment),
        ))
    }

    pub(super) fn import(&mut self, size: Option<AddressSize>) -> Outcome<SymbolId> {
        let (id, at, size) = self.declaration(size)?;
        self.out.import(id, size, at).map(|()| id)
    }

    /// An import that some unit must export even if nothing uses it.
    pub(super) fn forced_import(&mut self) -> Outcome {
        self.import(None)
            .map(|id| self.out.require(id, self.previous))
    }

    pub(super) fn export(&mut self) -> Outcome {
        let (id, at, _) = self.declaration(None)?;
        if self.eat(Punct::Equal) {
            self.assign(id, SymbolKind::Constant, at)?;
        } else if self.eat(Punct::ColonEqual) {
            self.assign(id, SymbolKind::Label, at)?;
        }
        self.out.export(id, at)
    }

    /// `routine[, priority]`, which is exported too. `.condes` names its table after the routine.
    pub(super) fn table_entry(&mut self, table: Option<Table>) -> Outcome {
        const USUAL_PRIORITY: u8 = 7;
        let (routine, at, _) = self.declaration(None)?;
        let table = match table {
            Some(table) => table,
            None => self.comma().and_then(|()| self.table())?,
        };
        let priority = match self.eat(Punct::Comma) {
            true => self.constant_in(1..=32, "a priority")? as u8,
            false => USUAL_PRIORITY,
        };
        self.out.object.table_entries.push(TableEntry {
            table,
            priority,
            routine,
        });
        self.out.export(routine, at)
    }

    fn table(&mut self) -> Outcome<Table> {
        match self.token.kind {
            Kind::Name(_) => self.choice("a table", &Table::NAMED),
            _ => Ok(Table(
                self.constant_in(0..=Table::LAST.0.into(), "a table's number")? as u8,
            )),
        }
    }

    pub(super) fn global(&mut self, size: Option<AddressSize>) -> Outcome {
        self.declaration(size)
            .map(|(id, _, size)| self.out.global(id, size))
    }
}
