//! Expressions, kept as trees until the linker knows every address.

use super::{SectionId, SymbolId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i64),
    Symbol(SymbolId),
    /// An address that depends on where the linker puts a section.
    Offset(SectionId, u32),
    Node(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(pub u32);

#[derive(Clone, Copy, Debug)]
pub enum Node {
    /// `~number`. It stays in the tree, so that `#~$80` can be told from `#-129`.
    Inverted(i64),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    /// `.bank(address)`: the bank number of the memory area that holds an address.
    Bank(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Complement,
    Not,
    LowByte,
    HighByte,
    BankByte,
    LowWord,
    HighWord,
}

impl UnaryOp {
    pub fn apply(self, value: i64) -> i64 {
        match self {
            UnaryOp::Negate => value.wrapping_neg(),
            UnaryOp::Complement => !value,
            UnaryOp::Not => i64::from(value == 0),
            UnaryOp::LowByte => value & 0xFF,
            UnaryOp::HighByte => (value >> 8) & 0xFF,
            UnaryOp::BankByte => (value >> 16) & 0xFF,
            UnaryOp::LowWord => value & 0xFFFF,
            UnaryOp::HighWord => (value >> 16) & 0xFFFF,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    And,
    Or,
    Xor,
    Min,
    Max,
}

impl BinaryOp {
    /// The result, or `None` for a division by zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            BinaryOp::Divide | BinaryOp::Modulo if right == 0 => return None,
            BinaryOp::Add => left.wrapping_add(right),
            BinaryOp::Subtract => left.wrapping_sub(right),
            BinaryOp::Multiply => left.wrapping_mul(right),
            BinaryOp::Divide => left.wrapping_div(right),
            BinaryOp::Modulo => left.wrapping_rem(right),
            BinaryOp::BitAnd => left & right,
            BinaryOp::BitOr => left | right,
            BinaryOp::BitXor => left ^ right,
            BinaryOp::ShiftLeft => shift(left, right, u64::checked_shl),
            BinaryOp::ShiftRight => shift(left, right, u64::checked_shr),
            BinaryOp::Equal => i64::from(left == right),
            BinaryOp::NotEqual => i64::from(left != right),
            BinaryOp::Less => i64::from(left < right),
            BinaryOp::Greater => i64::from(left > right),
            BinaryOp::LessOrEqual => i64::from(left <= right),
            BinaryOp::GreaterOrEqual => i64::from(left >= right),
            BinaryOp::And => i64::from(left != 0 && right != 0),
            BinaryOp::Or => i64::from(left != 0 || right != 0),
            BinaryOp::Xor => i64::from((left != 0) != (right != 0)),
            BinaryOp::Min => left.min(right),
            BinaryOp::Max => left.max(right),
        })
    }

    /// The result of `&&` or `||`, if the left side alone decides it.
    pub fn short_circuit(self, left: i64) -> Option<i64> {
        match self {
            BinaryOp::And if left == 0 => Some(0),
            BinaryOp::Or if left != 0 => Some(1),
            _ => None,
        }
    }
}

/// Zeros are shifted in from either side, as in ca65.
fn shift(value: i64, count: i64, direction: fn(u64, u32) -> Option<u64>) -> i64 {
    let shifted = u32::try_from(count)
        .ok()
        .and_then(|count| direction(value as u64, count));
    shifted.unwrap_or(0) as i64
}

/// How many bytes an address needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AddressSize {
    ZeroPage,
    Absolute,
}

impl AddressSize {
    pub fn of(number: i64) -> AddressSize {
        match number {
            0..=0xFF => AddressSize::ZeroPage,
            _ => AddressSize::Absolute,
        }
    }
}
