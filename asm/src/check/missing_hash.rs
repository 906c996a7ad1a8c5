//! Warns of a number that is read as an address where `#` was probably meant.
//!
//! Programs do name zero page by number, so a read is suspect only if the rest of the program
//! does not treat that number as a variable.

use rustc_hash::FxHashSet;

use super::{Use, uses};
use crate::isa::{Access, Mnemonic, Mode};
use crate::link::Linked;
use crate::object::{Instruction, Node, Object, SymbolId, SymbolKind, UnaryOp, Value, Width};
use crate::problem::{Problems, warning};

/// How far an indexed store is taken to reach.
const ARRAY_BYTES: usize = 16;

/// What the program does with plain numbers and the constants that name them.
struct Habits {
    is_written: [bool; 256],
    addresses: FxHashSet<SymbolId>,
    immediates: FxHashSet<SymbolId>,
}

impl Habits {
    fn of(object: &Object, linked: &Linked) -> Habits {
        let mut habits = Habits {
            is_written: [false; 256],
            addresses: FxHashSet::default(),
            immediates: FxHashSet::default(),
        };
        for found in uses(object, linked, |it| {
            it.opcode.mode.operand_len() > 0 && !could_be_immediate(it)
        }) {
            let (opcode, Ok(address @ ..=0xFF), None) = (
                found.instruction.opcode,
                usize::try_from(found.operand.number),
                found.operand.section,
            ) else {
                continue;
            };
            if opcode.mode == Mode::Immediate {
                let is_bare = matches!(found.instruction.operand, Value::Symbol(_));
                habits
                    .immediates
                    .extend(found.symbol(object).filter(|_| is_bare));
                continue;
            }
            habits.addresses.extend(found.symbol(object));
            let len = match opcode.mode {
                Mode::Indirect | Mode::IndirectX | Mode::IndirectY => 2,
                _ if opcode.mnemonic.access() == Access::Read => 0,
                Mode::ZeroPage | Mode::Absolute => 1,
                // A store from address 0 is the loop that clears all of RAM.
                _ if address == 0 => 0,
                _ => ARRAY_BYTES,
            };
            habits.is_written[address..(address + len).min(256)].fill(true);
        }
        habits
    }
}

fn could_be_immediate(Instruction { opcode, width, .. }: &Instruction) -> bool {
    let mnemonic = opcode.mnemonic;
    matches!(
        (opcode.mode, width),
        (Mode::ZeroPage | Mode::Absolute, Width::Shortest)
    ) && mnemonic.opcode(Mode::Immediate).is_some()
        && mnemonic.is_official()
        && mnemonic != Mnemonic::Nop
}

pub fn check(object: &Object, linked: &Linked, problems: &mut Problems) {
    let habits = Habits::of(object, linked);
    for read in uses(object, linked, could_be_immediate) {
        if read.operand.number <= 0xFF
            && read.operand.section.is_none()
            && read.is_handwritten(object)
            && is_suspect(&read, &habits, object, linked)
        {
            let (mnemonic, number) = (read.instruction.opcode.mnemonic, read.operand.number);
            let message = format!(
                "is a `#` missing? this `{mnemonic}` reads the address ${number:02X}, not the value {number}"
            );
            problems.report(
                warning(read.item.at, message)
                    .help("`z:` before the operand says that the address is meant"),
            );
        }
    }
}

fn is_suspect(read: &Use, habits: &Habits, object: &Object, linked: &Linked) -> bool {
    if let Value::Node(id) = read.instruction.operand
        && let Node::Unary(UnaryOp::LowByte | UnaryOp::HighByte, whole) = object.node(id)
    {
        return linked.value(whole).is_some_and(|whole| whole.number > 0xFF);
    }
    let is_written = habits.is_written[read.operand.number as usize];
    match read.symbol(object) {
        Some(id)
            if object.symbols[id].kind == SymbolKind::Label || habits.addresses.contains(&id) =>
        {
            false
        }
        Some(id) => !is_written || habits.immediates.contains(&id),
        None => !is_written && matches!(read.instruction.operand, Value::Number(_)),
    }
}
