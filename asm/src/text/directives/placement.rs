//! Directives that choose the segment, the address and the scope of what follows.

use crate::object::ScopeKind;
use crate::problem::{Outcome, error};
use crate::text::Parser;

impl Parser<'_, '_> {
    pub(super) fn segment(&mut self) -> Outcome {
        let name = self.string()?;
        let size = self.optional_address_size()?;
        self.out.at = self.since(self.out.at);
        self.out.switch_segment(name, size)
    }

    pub(super) fn named_segment(&mut self, name: &str) -> Outcome {
        let name = self.out.object.names.intern(name);
        self.out.switch_segment(name, None)
    }

    pub(in crate::text) fn origin(&mut self) -> Outcome {
        let address = self.constant_in(0..=0xFF_FFFF, "an address")?;
        self.out.set_origin(Some(address));
        Ok(())
    }

    pub(super) fn procedure(&mut self) -> Outcome {
        let name = self.name()?;
        self.out.at = self.since(self.out.at);
        let label = self.out.open_procedure(name)?;
        if let Some(size) = self.optional_address_size()? {
            self.out.object.symbols[label].address_size = Some(size);
        }
        Ok(())
    }

    pub(super) fn scope(&mut self) -> Outcome {
        let name = self.optional_name();
        self.out.open_scope(name, ScopeKind::Plain)?;
        self.optional_address_size().map(drop)
    }

    pub(super) fn end_scope(&mut self, closes: fn(ScopeKind) -> bool, opener: &str) -> Outcome {
        let scope = &self.out.object.symbols[self.out.scope()];
        let (kind, opened_at) = (scope.kind, scope.at);
        self.out.close_scope();
        match kind {
            _ if closes(kind) => Ok(()),
            ScopeKind::Unit => Err(error(
                self.out.at,
                format!("there is no `{opener}` for this to close"),
            )),
            _ => Err(error(
                self.out.at,
                format!("the innermost scope is not a `{opener}`"),
            )
            .see("it was opened here", opened_at)),
        }
    }
}
