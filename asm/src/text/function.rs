//! The functions that give a value in an expression.

use super::keyword::Function;
use super::token::{Kind, Punct};
use super::{Cpu, Parser};
use crate::object::{
    AddressSize, BinaryOp, Definition, Node, Owner, Path, SymbolId, UnaryOp, Value,
};
use crate::problem::{Outcome, error};

/// Version 2.19, with a byte for each part.
const CA65_VERSION: i64 = 0x213;

impl Parser<'_, '_> {
    pub(super) fn function(&mut self, function: Function) -> Outcome<Value> {
        let at = self.take().at;
        let number = match function {
            Function::LoByte => return self.unary_function(UnaryOp::LowByte),
            Function::HiByte => return self.unary_function(UnaryOp::HighByte),
            Function::BankByte => return self.unary_function(UnaryOp::BankByte),
            Function::LoWord => return self.unary_function(UnaryOp::LowWord),
            Function::HiWord => return self.unary_function(UnaryOp::HighWord),
            Function::Min => return self.binary_function(BinaryOp::Min),
            Function::Max => return self.binary_function(BinaryOp::Max),
            Function::Bank => {
                let address = self.parenthesized(Self::expression)?;
                return Ok(self.out.object.add_node(Node::Bank(address)));
            }
            Function::StrAt => return self.parenthesized(Self::character_at),
            Function::StrLen => {
                let string = self.parenthesized(Self::string)?;
                self.out.object.names.bytes(string).len() as i64
            }
            Function::SizeOf => self.parenthesized(Self::size_of)?.into(),
            Function::AddrSize => self.parenthesized(Self::address_size_of)?,
            Function::Capability => self.parenthesized(Self::has_capabilities)?.into(),
            Function::Const => self.parenthesized(Self::is_constant)?.into(),
            Function::Defined => self.parenthesized(Self::is_defined)?.into(),
            Function::Referenced => self.parenthesized(Self::is_referenced)?.into(),
            Function::DefinedMacro => {
                let name = self.parenthesized(Self::name)?;
                self.macros.contains_key(&name).into()
            }
            Function::IsMnemonic => {
                let name = self.parenthesized(Self::name)?;
                let is_known = self
                    .mnemonic(name)
                    .is_some_and(|it| it.is_official() || self.cpu == Cpu::WithUnofficial);
                (is_known && !self.macros.contains_key(&name)).into()
            }
            Function::Blank => (self.token_count()? == 0).into(),
            Function::TokenCount => self.token_count()? as i64,
            Function::Match => self.lists_match(Kind::is_like)?.into(),
            Function::ExactMatch => self.lists_match(|left, right| left == right)?.into(),
            Function::Cpu => match self.cpu {
                Cpu::None => 0b001,
                Cpu::Official => 0b010,
                Cpu::WithUnofficial => 0b110,
            },
            Function::RegisterBits => 8,
            Function::Time => self.files.time,
            Function::Version => CA65_VERSION,
            Function::ParamCount => {
                return Err(error(at, "`.paramcount` has a value only inside a macro"));
            }
        };
        Ok(Value::Number(number))
    }

    fn unary_function(&mut self, op: UnaryOp) -> Outcome<Value> {
        let operand = self.parenthesized(Self::expression)?;
        Ok(self.out.object.unary(op, operand))
    }

    fn binary_function(&mut self, op: BinaryOp) -> Outcome<Value> {
        self.parenthesized(|parser| {
            let left = parser.expression()?;
            parser.comma()?;
            let right = parser.expression()?;
            Ok(parser.out.object.binary(op, left, right))
        })
    }

    fn character_at(&mut self) -> Outcome<Value> {
        let string = self.string()?;
        self.comma()?;
        let len = self.out.object.names.bytes(string).len() as i64;
        let index = self.constant_in(0..=len - 1, "an index into this string")?;
        Ok(self.character(self.out.object.names.bytes(string)[index as usize]))
    }

    /// Each capability that ca65 knows is one that a later processor added, so the 6502 has none.
    fn has_capabilities(&mut self) -> Outcome<bool> {
        const CAPABILITIES: [(&str, ()); 6] = [
            ("cpu_has_bitimm", ()),
            ("cpu_has_bra8", ()),
            ("cpu_has_ina", ()),
            ("cpu_has_pushxy", ()),
            ("cpu_has_stz", ()),
            ("cpu_has_zpind", ()),
        ];
        self.list(|parser| parser.choice("a capability", &CAPABILITIES))?;
        Ok(false)
    }

    fn token_count(&mut self) -> Outcome<usize> {
        self.parenthesized(|parser| parser.token_list(Punct::CloseParen))
            .map(|tokens| tokens.len())
    }

    fn lists_match(&mut self, alike: fn(Kind, Kind) -> bool) -> Outcome<bool> {
        self.parenthesized(|parser| {
            let left = parser.token_list(Punct::Comma)?;
            parser.comma()?;
            let right = parser.token_list(Punct::CloseParen)?;
            Ok(left.len() == right.len()
                && left
                    .iter()
                    .zip(&right)
                    .all(|(left, right)| alike(left.kind, right.kind)))
        })
    }

    pub(super) fn is_constant(&mut self) -> Outcome<bool> {
        let value = self.expression()?;
        Ok(self.out.estimate(value).constant().is_some())
    }

    pub(super) fn is_defined(&mut self) -> Outcome<bool> {
        Ok(self
            .existing_symbol()?
            .is_some_and(|id| self.out.object.symbols[id].is_defined()))
    }

    pub(super) fn is_referenced(&mut self) -> Outcome<bool> {
        Ok(self
            .existing_symbol()?
            .is_some_and(|id| self.out.object.symbols[id].referenced))
    }

    /// A name of any kind, as the nearest symbol that has been mentioned so far.
    fn existing_symbol(&mut self) -> Outcome<Option<SymbolId>> {
        if let Kind::CheapName(name) = self.token.kind {
            self.advance();
            return Ok(self.out.object.symbols.find(self.out.cheap_owner(), name));
        }
        let path = self.path()?;
        Ok(self.find_mentioned(&path))
    }

    fn find_mentioned(&self, path: &Path) -> Option<SymbolId> {
        let symbols = &self.out.object.symbols;
        let reach = if path.is_plain() { usize::MAX } else { 1 };
        let mut scopes = symbols
            .outward(self.out.scope_of(path, self.out.scope())?)
            .take(reach);
        scopes
            .find_map(|scope| symbols.find(Owner::Scope(scope), path.name))
            .map(|id| symbols.follow_aliases(id))
    }

    fn address_size_of(&mut self) -> Outcome<i64> {
        let start = self.token.at;
        let Some(id) = self.existing_symbol()? else {
            return Err(error(
                self.since(start),
                "this symbol has not been mentioned yet, so it has no address size",
            ));
        };
        Ok(match self.out.object.symbols[id].address_size {
            None => 0,
            Some(AddressSize::ZeroPage) => 1,
            Some(AddressSize::Absolute) => 2,
        })
    }

    /// The size of a struct, scope or label. A scope is preferred to a symbol of the same name.
    pub(super) fn size_of(&mut self) -> Outcome<u32> {
        let start = self.token.at;
        let (scope, symbol) = if let Kind::CheapName(_) = self.token.kind {
            (None, self.existing_symbol()?)
        } else {
            let mut path = self.path()?;
            let mut symbol = self.find_mentioned(&path);
            let symbols = &self.out.object.symbols;
            if symbol.is_some_and(|id| symbols[id].definition == Definition::Missing) {
                symbol = symbol.and_then(|id| symbols.outer_namesake(id));
            }
            path.scopes.push(path.name);
            (self.out.scope_of(&path, self.out.scope()), symbol)
        };
        let symbols = &self.out.object.symbols;
        let size = match scope {
            Some(scope) => symbols[scope].size,
            None => symbol.and_then(|id| symbols[id].size),
        };
        let at = self.since(start);
        size.ok_or_else(|| {
            error(
                at,
                format!("the size of `{}` is not known here", self.source_text(at)),
            )
            .help("a struct, a scope or a label has a size once it has ended")
        })
    }
}
