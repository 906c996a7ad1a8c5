//! Warns of addressing that does not do what it seems to.

use rustc_hash::FxHashSet;

use super::{Use, uses};
use crate::isa::Mode;
use crate::link::Linked;
use crate::object::{AddressSize, Instruction, Object, Value, Width};
use crate::problem::{Problems, warning};

pub fn check(object: &Object, linked: &Linked, problems: &mut Problems) {
    for Use { item, operand, .. } in uses(object, linked, |it| it.opcode.mode == Mode::Indirect) {
        let pointer = operand.number;
        if pointer & 0xFF == 0xFF {
            let message = format!(
                "this `jmp` reads its pointer across a page, from ${pointer:04X} and ${:04X}, not ${:04X}",
                pointer & !0xFF,
                pointer + 1
            );
            problems.report(warning(item.at, message).help(
                "the 6502 does not carry into the high byte; put `.align 2` before the pointer",
            ));
        }
    }
    needlessly_absolute(object, linked, problems);
}

fn could_be_shorter(Instruction { opcode, width, .. }: &Instruction) -> bool {
    *width == Width::Shortest
        && opcode
            .mode
            .in_zero_page()
            .is_some_and(|mode| opcode.mnemonic.opcode(mode).is_some())
}

/// Each variable is reported once.
fn needlessly_absolute(object: &Object, linked: &Linked, problems: &mut Problems) {
    let mut reported = FxHashSet::default();
    for found in uses(object, linked, could_be_shorter).filter(|found| found.operand.number <= 0xFF)
    {
        let Some(id) = found
            .symbol(object)
            .filter(|_| found.is_handwritten(object))
        else {
            continue;
        };
        let symbol = &object.symbols[id];
        let is_in_zero_page = linked
            .value(Value::Symbol(id))
            .is_some_and(|value| value.number <= 0xFF);
        let section = found.operand.section.map(|section| object.section(section));
        let was_guessed = found.instruction.size_was_guessed;
        if !is_in_zero_page || (section.is_none() && !was_guessed) || !reported.insert(id) {
            continue;
        }
        let name = object.symbol_name(id);
        let written = found.instruction.first_symbol;
        let remedy = match section {
            Some(section) if section.address_size == AddressSize::Absolute => {
                format!(
                    "open its segment with `.segment \"{}\": zeropage`",
                    object.names.text(section.segment)
                )
            }
            _ if !was_guessed => "declare it with `.importzp` or `.globalzp`".to_owned(),
            _ if written.is_some_and(|written| id < written) => {
                format!(
                    "write `z:{name}`: a scope around this one has used the name too, which hides its size"
                )
            }
            _ => format!("define it above this line, or write `z:{name}`"),
        };
        let problem = warning(
            found.item.at,
            format!("`{name}` is in zero page, but this reaches it with an absolute address"),
        );
        problems.report(
            problem
                .help(remedy)
                .help(format!("`a:{name}` says that the extra byte is meant"))
                .see("it is defined here", symbol.at),
        );
    }
}
