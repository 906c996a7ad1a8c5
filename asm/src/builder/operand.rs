//! The builder's operands, one constructor for each way of writing one.

use super::expr::{Expr, Term};
use crate::isa::Mode;
use crate::object::{AddressSize, Width};

/// What an instruction acts on.
#[derive(Clone, Debug)]
pub struct Operand {
    pub(super) mode: Mode,
    pub(super) width: Width,
    pub(super) value: Expr,
}

/// The accumulator: `asl a`.
pub const A: Operand = Operand::without_value(Mode::Accumulator);

impl Operand {
    /// No operand, for [`Code::op`](crate::Code::op) with an instruction such as `inx`.
    pub const NONE: Operand = Operand::without_value(Mode::Implied);

    const fn without_value(mode: Mode) -> Operand {
        Operand {
            mode,
            width: Width::Shortest,
            value: Expr(Term::Number(0)),
        }
    }

    /// The operand in exactly this mode, for when the mode is a variable.
    pub fn in_mode(mode: Mode, value: impl Into<Expr>) -> Operand {
        match mode {
            Mode::Implied | Mode::Accumulator => Operand::without_value(mode),
            Mode::ZeroPage => at(value).zero_page(),
            Mode::ZeroPageX => at_x(value).zero_page(),
            Mode::ZeroPageY => at_y(value).zero_page(),
            Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY => operand(mode, value).absolute(),
            Mode::Relative => at(value),
            _ => operand(mode, value),
        }
    }

    /// Insists on a one-byte address, as `z:` does.
    pub fn zero_page(self) -> Operand {
        Operand {
            width: Width::Forced(AddressSize::ZeroPage),
            ..self
        }
    }

    /// Insists on a two-byte address, as `a:` does.
    pub fn absolute(self) -> Operand {
        Operand {
            width: Width::Forced(AddressSize::Absolute),
            ..self
        }
    }
}

fn operand(mode: Mode, value: impl Into<Expr>) -> Operand {
    Operand {
        mode,
        width: Width::Shortest,
        value: value.into(),
    }
}

/// `#value`
pub fn imm(value: impl Into<Expr>) -> Operand {
    operand(Mode::Immediate, value)
}

/// `address`, in zero page if it is known to be there.
pub fn at(address: impl Into<Expr>) -> Operand {
    operand(Mode::Absolute, address)
}

/// `address,x`, in zero page if it is known to be there.
pub fn at_x(address: impl Into<Expr>) -> Operand {
    operand(Mode::AbsoluteX, address)
}

/// `address,y`, in zero page if it is known to be there and the instruction allows it.
pub fn at_y(address: impl Into<Expr>) -> Operand {
    operand(Mode::AbsoluteY, address)
}

/// `(pointer)`, for `jmp`.
pub fn ind(pointer: impl Into<Expr>) -> Operand {
    operand(Mode::Indirect, pointer)
}

/// `(pointer,x)`
pub fn ind_x(pointer: impl Into<Expr>) -> Operand {
    operand(Mode::IndirectX, pointer)
}

/// `(pointer),y`
pub fn ind_y(pointer: impl Into<Expr>) -> Operand {
    operand(Mode::IndirectY, pointer)
}
