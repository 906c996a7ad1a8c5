//! Chooses an instruction's mode and emits it.

use super::{AddressSize, BinaryOp, Emitter, Field, Instruction, ItemKind, Value};
use crate::isa::{Mnemonic, Mode, Opcode};
use crate::problem::{Outcome, Problem, error};
use crate::source::Location;

pub const LEADING_PARENTHESIS: &str =
    "an operand that starts with `(` is indirect; write `0+(...)` if the parentheses only group";

/// Which size of address was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Zero page if the address is known to be there.
    Shortest,
    /// `z:` or `a:`.
    Forced(AddressSize),
}

/// An operand as it was written.
#[derive(Clone, Copy)]
pub struct Argument {
    /// A plain address has one of the absolute modes here, even for a branch or in zero page.
    pub mode: Mode,
    pub width: Width,
    pub value: Value,
    pub at: Location,
}

impl Emitter<'_> {
    pub fn instruction(&mut self, mnemonic: Mnemonic, argument: Argument) -> Outcome {
        if mnemonic == Mnemonic::Brk && matches!(argument.mode, Mode::Immediate | Mode::Absolute) {
            return self.break_with_signature(argument);
        }
        let Some((opcode, size_was_guessed)) = self.choose_opcode(mnemonic, argument) else {
            return Err(wrong_mode(mnemonic, argument));
        };
        let Argument { mut value, at, .. } = argument;
        let kind = ItemKind::Instruction(Instruction {
            opcode,
            operand: value,
            first_symbol: self.first_reference,
            width: argument.width,
            size_was_guessed,
        });
        self.grow(kind, 1 + opcode.mode.operand_len())?[0] = opcode.byte;
        let field = match opcode.mode {
            Mode::Implied | Mode::Accumulator => return Ok(()),
            Mode::Immediate => Field::Data(1),
            Mode::Relative => {
                value = self.object.binary(BinaryOp::Subtract, value, self.here());
                Field::Branch(opcode)
            }
            _ => Field::Address(opcode),
        };
        self.fill_last_field(field, value, at);
        Ok(())
    }

    /// `brk` returns to the second byte after it, so the first can tell its handler what to do.
    fn break_with_signature(&mut self, signature: Argument) -> Outcome {
        let implied = Argument {
            mode: Mode::Implied,
            width: Width::Shortest,
            ..signature
        };
        self.instruction(Mnemonic::Brk, implied)?;
        self.data(1, signature.value, signature.at)
    }

    /// The opcode, and whether it is absolute only for want of knowing better.
    fn choose_opcode(&self, mnemonic: Mnemonic, argument: Argument) -> Option<(Opcode, bool)> {
        let as_written = mnemonic.opcode(argument.mode);
        let short = argument
            .mode
            .in_zero_page()
            .and_then(|mode| mnemonic.opcode(mode));
        let opcode = match (argument.width, as_written, short) {
            (Width::Forced(AddressSize::ZeroPage), ..) => short,
            (Width::Forced(AddressSize::Absolute), ..) => as_written,
            (_, Some(long), Some(short)) => match self.estimate(argument.value).address_size {
                Some(AddressSize::ZeroPage) => Some(short),
                size => return Some((long, size.is_none())),
            },
            (_, None, None) if argument.mode == Mode::Implied => mnemonic.opcode(Mode::Accumulator),
            (_, None, None) if argument.mode == Mode::Absolute => mnemonic.opcode(Mode::Relative),
            _ => as_written.or(short),
        };
        Some((opcode?, false))
    }
}

fn wrong_mode(mnemonic: Mnemonic, argument: Argument) -> Box<Problem> {
    let form = |mode: Mode| format!("`{}`", format!("{mnemonic} {mode}").trim_end());
    let message = match (argument.mode, argument.width) {
        (Mode::Implied, _) => format!("`{mnemonic}` needs an operand"),
        (mode, Width::Forced(AddressSize::ZeroPage)) => format!(
            "the 6502 has no {}",
            form(mode.in_zero_page().unwrap_or(mode))
        ),
        (mode, _) => format!("the 6502 has no {}", form(mode)),
    };
    let forms: Vec<_> = mnemonic.opcodes().map(|opcode| form(opcode.mode)).collect();
    let parentheses = (argument.mode == Mode::Indirect).then(|| LEADING_PARENTHESIS.to_owned());
    error(argument.at, message)
        .help(format!("it has {}", forms.join(", ")))
        .maybe_help(parentheses)
}
