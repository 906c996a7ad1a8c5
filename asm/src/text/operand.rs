//! An instruction's operand.

use super::Parser;
use super::token::{Kind, Punct, Register};
use crate::isa::{Mnemonic, Mode};
use crate::object::{Argument, Value, Width};
use crate::problem::Outcome;

impl Parser<'_, '_> {
    pub(super) fn instruction(&mut self, mnemonic: Mnemonic) -> Outcome {
        self.out.first_reference = None;
        let argument = self.argument()?;
        self.require_line_end()?;
        self.out.at = self.since(self.out.at);
        self.out.instruction(mnemonic, argument)
    }

    fn argument(&mut self) -> Outcome<Argument> {
        let mut argument = Argument {
            mode: Mode::Implied,
            width: Width::Shortest,
            value: Value::Number(0),
            at: self.out.at,
        };
        if let Kind::Size(size) = self.token.kind {
            argument.width = Width::Forced(size);
            self.advance();
        }
        let (open, close, closer) = match self.dialect.features.bracket_as_indirect {
            true => (Punct::OpenBracket, Punct::CloseBracket, "`]`"),
            false => (Punct::OpenParen, Punct::CloseParen, "`)`"),
        };
        argument.mode = if self.at_line_end() {
            Mode::Implied
        } else if self.eat(Kind::Register(Register::A)) {
            Mode::Accumulator
        } else if self.eat(Punct::Hash) {
            (argument.value, argument.at) = self.located_expression()?;
            Mode::Immediate
        } else if self.eat(open) {
            (argument.value, argument.at) = self.located_expression()?;
            self.indirect_mode(close, closer)?
        } else {
            (argument.value, argument.at) = self.located_expression()?;
            self.indexed_mode()?
        };
        Ok(argument)
    }

    fn indexed_mode(&mut self) -> Outcome<Mode> {
        if !self.eat(Punct::Comma) {
            Ok(Mode::Absolute)
        } else if self.eat(Kind::Register(Register::X)) {
            Ok(Mode::AbsoluteX)
        } else {
            self.expect(Kind::Register(Register::Y), "`x` or `y`")
                .map(|()| Mode::AbsoluteY)
        }
    }

    fn indirect_mode(&mut self, close: Punct, closer: &str) -> Outcome<Mode> {
        const FORMS: &str = "the indexed indirect modes are `(zp,x)` and `(zp),y`";
        if self.eat(Punct::Comma) {
            self.expect(Kind::Register(Register::X), "`x`")
                .map_err(|problem| problem.help(FORMS))?;
            return self.expect(close, closer).map(|()| Mode::IndirectX);
        }
        self.expect(close, closer)?;
        if self.eat(Punct::Comma) {
            self.expect(Kind::Register(Register::Y), "`y`")
                .map_err(|problem| problem.help(FORMS))?;
            return Ok(Mode::IndirectY);
        }
        self.require_line_end()
            .map_err(|problem| problem.help(crate::object::LEADING_PARENTHESIS))?;
        Ok(Mode::Indirect)
    }
}
