//! The slots in code and data that hold a value, and which values fit them.

use super::{Node, Object, UnaryOp, Value};
use crate::isa::Opcode;
use crate::problem::{Outcome, error};
use crate::source::Location;

#[derive(Clone, Copy)]
pub enum Field {
    /// Little-endian data of this many bytes, signed or unsigned.
    Data(u8),
    /// In an object file, a signed value of this many bytes, such as a branch's distance.
    Signed(u8),
    /// The address that an instruction uses.
    Address(Opcode),
    /// The distance from the end of a branch to its target.
    Branch(Opcode),
}

impl Field {
    pub fn len(self) -> usize {
        match self {
            Field::Data(len) | Field::Signed(len) => len.into(),
            Field::Address(opcode) | Field::Branch(opcode) => opcode.mode.operand_len(),
        }
    }

    pub fn holds(self, number: i64) -> bool {
        let values = 1 << (8 * self.len());
        match self {
            // ca65 keeps the low 32 bits of anything.
            Field::Data(4) => true,
            Field::Data(_) => (-values / 2..values).contains(&number),
            Field::Signed(_) => (-values / 2..values / 2).contains(&number),
            Field::Address(_) => (0..values).contains(&number),
            Field::Branch(_) => (-128..128).contains(&number),
        }
    }

    /// Explains why `number`, which `value` came to, does not fit.
    pub fn check(self, number: i64, value: Value, at: Location, object: &Object) -> Outcome {
        if self.holds(number) || self.is_inverted_mask(number, value, object) {
            return Ok(());
        }
        Err(match self {
            Field::Data(1) => error(at, format!("{} does not fit in a byte", show(number))).help(
                "a byte holds -128 to 255; `<` takes a value's low byte and `>` its high byte",
            ),
            Field::Data(len) => error(at, format!("{} does not fit in {len} bytes", show(number))),
            Field::Signed(_) => error(at, format!("a distance of {number} bytes is out of reach")),
            Field::Address(Opcode { mnemonic, mode, .. }) if self.len() == 1 => {
                let text = match value {
                    Value::Symbol(id) => object.symbol_name(id),
                    _ => String::from_utf8_lossy(object.sources.bytes(at.span)).into_owned(),
                };
                let message = format!("`{text}` is not in zero page: it is {}", show(number));
                error(at, message).help(format!(
                    "`{mnemonic} {mode}` needs an address from $00 to $FF, such as a variable in the segment \"ZEROPAGE\""
                ))
            }
            Field::Address(_) => error(
                at,
                format!("{} is not an address from $0000 to $FFFF", show(number)),
            ),
            Field::Branch(Opcode { mnemonic, .. }) => {
                let (direction, reach) = if number < 0 {
                    ("back", 128)
                } else {
                    ("ahead", 127)
                };
                let distance = number.unsigned_abs();
                let excess = crate::count(distance - reach, "byte");
                let opposite = mnemonic.opposite_branch().unwrap_or(mnemonic);
                error(at, format!("branch is too far by {excess}: its target is {distance} bytes {direction}, and it reaches {reach}"))
                    .help(format!(
                        "use `{opposite}` to skip over a `jmp`, or `j{}` from `.macpack longbranch`",
                        &mnemonic.name()[1..]
                    ))
            }
        })
    }

    /// `~$80` is -129, but it plainly means the byte `$7F`.
    fn is_inverted_mask(self, number: i64, value: Value, object: &Object) -> bool {
        let (Field::Data(_), Value::Node(id)) = (self, value) else {
            return false;
        };
        matches!(
            object.node(id),
            Node::Inverted(_) | Node::Unary(UnaryOp::Complement, _)
        ) && self.holds(!number)
    }

    pub fn write(self, number: i64, bytes: &mut [u8]) {
        bytes[..self.len()].copy_from_slice(&number.to_le_bytes()[..self.len()]);
    }
}

fn show(number: i64) -> String {
    match number {
        ..0 => number.to_string(),
        _ => format!("${number:04X} ({number})"),
    }
}
