//! Lines: labels and assignments, then an instruction, a macro or a directive.

use super::Parser;
use super::keyword::Directive;
use super::token::{Kind, Punct, Token};
use crate::isa::Mnemonic;
use crate::names::{Name, suggestion};
use crate::object::{Definition, SymbolId, SymbolKind};
use crate::problem::{Outcome, Problem, error};
use crate::source::Location;

impl Parser<'_, '_> {
    /// Assembles every line. A statement leaves its newline as the current token, so that
    /// whatever it includes or expands comes next.
    pub(super) fn lines(&mut self) {
        while !self.is(Kind::End) {
            self.line_failed = false;
            self.advance();
            if !self.assembling() {
                self.skip_to_condition();
            }
            let outcome = if self.aggregates.is_empty() {
                self.line()
            } else {
                self.aggregate_line()
            };
            if let Err(problem) = outcome.and_then(|()| self.require_line_end()) {
                self.fail_line(problem);
                self.skip_line();
            }
        }
    }

    fn line(&mut self) -> Outcome {
        let (section, start) = (self.out.section, self.out.offset());
        let mut last_label = None;
        while let Some(label) = self.label_or_statement()? {
            last_label = Some(label);
        }
        if let Some(label) = last_label {
            let size = if self.out.section == section {
                self.out.offset() - start
            } else {
                0
            };
            self.out.object.symbols[label].size = Some(size);
        }
        Ok(())
    }

    /// Gives the label if there was one, in which case the line goes on.
    fn label_or_statement(&mut self) -> Outcome<Option<SymbolId>> {
        let first = self.token;
        self.out.at = first.at;
        match first.kind {
            Kind::Newline | Kind::End => {}
            Kind::Name(name) => return self.named_statement(name),
            Kind::CheapName(_) | Kind::Punct(Punct::DoubleColon) => {
                let symbol = self.symbol()?;
                return self.definition(symbol, first);
            }
            Kind::Punct(Punct::Colon) => {
                self.advance();
                return self.out.unnamed_label(first.at).map(Some);
            }
            Kind::Unnamed(0) => {
                self.advance();
                if !self.eat(Punct::Colon) && !self.dialect.features.labels_without_colons {
                    return Err(self.expected("a name or `:`"));
                }
                return self.out.unnamed_label(first.at).map(Some);
            }
            Kind::Condition(condition) => self.condition(condition)?,
            Kind::Directive(directive) => self.directive(directive)?,
            Kind::Punct(Punct::Star | Punct::Dollar) => self.assign_address()?,
            Kind::Size(_) | Kind::Register(_) => {
                return Err(self
                    .expected("a label, an instruction or a directive")
                    .help("a symbol cannot be called `a`, `x` or `y`, nor a label `z` or `f`"));
            }
            _ => return Err(self.expected("a label, an instruction or a directive")),
        }
        Ok(None)
    }

    fn named_statement(&mut self, name: Name) -> Outcome<Option<SymbolId>> {
        let first = self.take();
        if let Some(definition) = self.macros.get(&name)
            && !self.is_reserved(name)
        {
            return self
                .expand_macro(name, &definition.clone(), first.at)
                .map(|()| None);
        }
        if let Some(mnemonic) = self.mnemonic(name)
            && !self.mnemonic_is_being_defined(mnemonic, first)?
        {
            return self.instruction(mnemonic).map(|()| None);
        }
        let may_lack_colon = self.dialect.features.labels_without_colons && !first.spaced;
        let has_scope = self.is(Punct::DoubleColon) && !self.token.spaced;
        if !self.at_definition() && !has_scope && !may_lack_colon {
            return Err(self.unknown_instruction(name, first.at));
        }
        let path = self.path_after(name)?;
        let symbol = self.out.symbol(&path, self.since(first.at));
        self.definition(symbol, first)
    }

    pub(super) fn mnemonic(&self, name: Name) -> Option<Mnemonic> {
        Mnemonic::from_name(self.out.object.names.bytes(name))
            .filter(|_| self.cpu != super::Cpu::None)
    }

    /// Whether only an instruction may have this name.
    pub(super) fn is_reserved(&self, name: Name) -> bool {
        !self.dialect.features.ubiquitous_idents
            && self.mnemonic(name).is_some_and(Mnemonic::is_official)
    }

    fn at_definition(&self) -> bool {
        matches!(
            self.token.kind,
            Kind::Punct(Punct::Colon | Punct::Equal | Punct::ColonEqual)
                | Kind::Directive(Directive::Set)
        )
    }

    /// ca65 knows the unofficial mnemonics only on request, so programs may use them as names.
    fn mnemonic_is_being_defined(&self, mnemonic: Mnemonic, first: Token) -> Outcome<bool> {
        let features = &self.dialect.features;
        match (self.at_definition(), mnemonic.is_official()) {
            (true, true) if !features.ubiquitous_idents => Err(error(
                first.at,
                format!("`{mnemonic}` is an instruction, so a symbol cannot have that name"),
            )),
            (false, false) => Ok(features.labels_without_colons
                && !first.spaced
                && self.cpu == super::Cpu::Official),
            (defined, _) => Ok(defined),
        }
    }

    fn unknown_instruction(&self, name: Name, at: Location) -> Box<Problem> {
        const OF_LATER_CPUS: &str = "bra brl cop jml jsl mvn mvp pea pei per phb phd phk phx phy plb pld plx ply rep rtl sep stp stz tcd tcs tdc trb tsb tsc txy tyx wai xba xce";
        let word = self.text(name);
        if OF_LATER_CPUS
            .split(' ')
            .any(|later| later.eq_ignore_ascii_case(&word))
        {
            return error(
                at,
                format!(
                    "`{word}` is a 65C02 or 65816 instruction, and only the NMOS 6502 is supported"
                ),
            );
        }
        let mnemonics = Mnemonic::ALL
            .iter()
            .filter(|mnemonic| mnemonic.is_official())
            .map(|mnemonic| mnemonic.to_string());
        let macros = self.macros.keys().map(|&name| self.text(name));
        let is_directive = super::keyword::lookup(format!(".{word}").as_bytes()).is_some();
        let nearest = if is_directive {
            Some(format!("did you mean `.{word}`?"))
        } else {
            suggestion(&word, mnemonics.chain(macros))
        };
        let label = (self.at_line_end() || nearest.is_none())
            .then(|| format!("a label needs a colon: `{word}:`"));
        error(at, format!("`{word}` is not an instruction or a macro"))
            .maybe_help(nearest)
            .maybe_help(label)
    }

    /// What follows a symbol at the start of a statement. Gives the symbol if it is a label.
    fn definition(&mut self, symbol: SymbolId, first: Token) -> Outcome<Option<SymbolId>> {
        let at = self.since(first.at);
        let kind = match self.token.kind {
            Kind::Punct(Punct::Equal) => SymbolKind::Constant,
            Kind::Punct(Punct::ColonEqual) => SymbolKind::Label,
            Kind::Directive(Directive::Set) => SymbolKind::Variable,
            _ => {
                if !self.eat(Punct::Colon) && !self.dialect.features.labels_without_colons {
                    return Err(self.expected("`:` or `=`"));
                }
                return self.out.label(symbol, at).map(|()| Some(symbol));
            }
        };
        self.advance();
        self.assign(symbol, kind, at).map(|()| None)
    }

    /// Defines `symbol` as the expression that comes next.
    pub(super) fn assign(&mut self, symbol: SymbolId, kind: SymbolKind, at: Location) -> Outcome {
        match self.expression() {
            Ok(value) => self.out.define(symbol, value, kind, at),
            Err(problem) => {
                let definition = &mut self.out.object.symbols[symbol].definition;
                if *definition == Definition::Missing {
                    *definition = Definition::Broken;
                }
                Err(problem)
            }
        }
    }

    /// `* = address`
    fn assign_address(&mut self) -> Outcome {
        if !self.dialect.features.pc_assignment {
            return Err(self
                .expected("a label, an instruction or a directive")
                .help(
                    "`* = address` needs `.feature pc_assignment`; `.org address` does the same",
                ));
        }
        self.advance();
        self.expect(Punct::Equal, "`=`")?;
        self.origin()
    }
}
