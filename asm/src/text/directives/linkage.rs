//! Directives that share symbols between units.

use crate::object::{AddressSize, SymbolId, SymbolKind};
use crate::problem::Outcome;
use crate::source::Location;
use crate::text::Parser;
use crate::text::token::Punct;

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

    pub(super) fn global(&mut self, size: Option<AddressSize>) -> Outcome {
        self.declaration(size)
            .map(|(id, _, size)| self.out.global(id, size))
    }
}
