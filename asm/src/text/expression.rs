//! Expressions, with ca65's precedence.

use std::ops::RangeInclusive;

use super::Parser;
use super::token::{Kind, Punct};
use crate::names::Name;
use crate::object::{BinaryOp, Path, SymbolId, UnaryOp, Value};
use crate::problem::{Outcome, error};
use crate::source::Location;

/// A binary operator, and how tightly it binds.
fn binary_operator(kind: Kind) -> Option<(BinaryOp, u8)> {
    let Kind::Punct(punct) = kind else {
        return None;
    };
    Some(match punct {
        Punct::Or => (BinaryOp::Or, 1),
        Punct::And => (BinaryOp::And, 2),
        Punct::Xor => (BinaryOp::Xor, 2),
        Punct::Equal => (BinaryOp::Equal, 3),
        Punct::NotEqual => (BinaryOp::NotEqual, 3),
        Punct::Less => (BinaryOp::Less, 3),
        Punct::Greater => (BinaryOp::Greater, 3),
        Punct::LessOrEqual => (BinaryOp::LessOrEqual, 3),
        Punct::GreaterOrEqual => (BinaryOp::GreaterOrEqual, 3),
        Punct::Plus => (BinaryOp::Add, 4),
        Punct::Minus => (BinaryOp::Subtract, 4),
        Punct::Bar => (BinaryOp::BitOr, 4),
        Punct::Star => (BinaryOp::Multiply, 5),
        Punct::Slash => (BinaryOp::Divide, 5),
        Punct::Modulo => (BinaryOp::Modulo, 5),
        Punct::Ampersand => (BinaryOp::BitAnd, 5),
        Punct::Caret => (BinaryOp::BitXor, 5),
        Punct::ShiftLeft => (BinaryOp::ShiftLeft, 5),
        Punct::ShiftRight => (BinaryOp::ShiftRight, 5),
        _ => return None,
    })
}

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Outcome<Value> {
        self.operators_above(0)
    }

    pub(super) fn located_expression(&mut self) -> Outcome<(Value, Location)> {
        let start = self.token.at;
        Ok((self.expression()?, self.since(start)))
    }

    /// An expression whose value is needed now.
    pub(super) fn constant(&mut self) -> Outcome<i64> {
        let (value, at) = self.located_expression()?;
        self.out.constant(value, at)
    }

    pub(super) fn constant_in(&mut self, range: RangeInclusive<i64>, what: &str) -> Outcome<i64> {
        let start = self.token.at;
        let number = self.constant()?;
        if !range.contains(&number) {
            let (low, high) = range.into_inner();
            return Err(error(
                self.since(start),
                format!("{what} must be from {low} to {high}, and this is {number}"),
            ));
        }
        Ok(number)
    }

    /// A constant that counts something.
    pub(super) fn count(&mut self, what: &str) -> Outcome<usize> {
        self.constant_in(0..=u32::MAX.into(), what)
            .map(|count| count as usize)
    }

    fn operators_above(&mut self, floor: u8) -> Outcome<Value> {
        let mut left = self.factor()?;
        while let Some((op, precedence)) = binary_operator(self.token.kind)
            && precedence > floor
        {
            self.advance();
            let right = self.operators_above(precedence)?;
            left = self.out.object.binary(op, left, right);
        }
        Ok(left)
    }

    fn factor(&mut self) -> Outcome<Value> {
        let at = self.token.at;
        let value = match self.token.kind {
            Kind::Number(number) => Value::Number(number),
            Kind::Character(byte) => self.character(byte),
            Kind::String(string)
                if self.dialect.features.loose_char_term
                    && self.out.object.names.bytes(string).len() == 1 =>
            {
                self.character(self.out.object.names.bytes(string)[0])
            }
            Kind::Punct(Punct::Star) => self.out.here(),
            Kind::Punct(Punct::Dollar) if self.dialect.features.dollar_is_pc => self.out.here(),
            Kind::Unnamed(distance) if distance != 0 => {
                Value::Symbol(self.out.unnamed_symbol(distance, at)?)
            }
            Kind::Name(_) | Kind::CheapName(_) | Kind::Punct(Punct::DoubleColon) => {
                let symbol = self.symbol()?;
                return Ok(self.out.refer_to(symbol));
            }
            Kind::Function(function) => return self.nested(|parser| parser.function(function)),
            Kind::Punct(punct) => return self.nested(|parser| parser.prefixed(punct)),
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(value)
    }

    pub(super) fn character(&self, byte: u8) -> Value {
        Value::Number(self.char_map[usize::from(byte)].into())
    }

    fn prefixed(&mut self, prefix: Punct) -> Outcome<Value> {
        let op = match prefix {
            Punct::OpenParen => return self.parenthesized(Self::expression),
            Punct::Plus => None,
            Punct::Minus => Some(UnaryOp::Negate),
            Punct::Tilde => Some(UnaryOp::Complement),
            Punct::Less => Some(UnaryOp::LowByte),
            Punct::Greater => Some(UnaryOp::HighByte),
            Punct::Caret => Some(UnaryOp::BankByte),
            Punct::Not => Some(UnaryOp::Not),
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        // `!` binds least of all: `!a && b` is `!(a && b)`.
        let operand = if prefix == Punct::Not {
            self.expression()?
        } else {
            self.factor()?
        };
        Ok(op.map_or(operand, |op| self.out.object.unary(op, operand)))
    }

    pub(super) fn parenthesized<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.expect(Punct::OpenParen, "`(`")?;
        let result = inside(self)?;
        self.expect(Punct::CloseParen, "`)`")?;
        Ok(result)
    }

    /// A name of any kind, as the symbol that it means here.
    pub(super) fn symbol(&mut self) -> Outcome<SymbolId> {
        let start = self.token.at;
        if let Kind::CheapName(name) = self.token.kind {
            self.advance();
            return Ok(self.out.cheap_symbol(name, start));
        }
        let path = self.path()?;
        Ok(self.out.symbol(&path, self.since(start)))
    }

    pub(super) fn path(&mut self) -> Outcome<Path> {
        let from_root = self.eat(Punct::DoubleColon);
        let first = self.name()?;
        Ok(Path {
            from_root,
            ..self.path_after(first)?
        })
    }

    pub(super) fn path_after(&mut self, first: Name) -> Outcome<Path> {
        let mut path = Path {
            from_root: false,
            scopes: Vec::new(),
            name: first,
        };
        while self.eat(Punct::DoubleColon) {
            path.scopes.push(path.name);
            path.name = self.name()?;
        }
        Ok(path)
    }
}
