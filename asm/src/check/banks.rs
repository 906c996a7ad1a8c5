//! Warns of a jump from one bank to another that needs the same addresses.

use super::{Use, uses};
use crate::isa::{Access, Mnemonic, Mode, Opcode};
use crate::layout::Header;
use crate::link::Linked;
use crate::object::{Instruction, Item, Object};
use crate::problem::{Problems, warning};

/// These switch 16 KiB or more at a time. Others can show halves of two areas side by side.
const COARSE_MAPPERS: [u16; 9] = [1, 2, 7, 11, 30, 34, 66, 71, 180];
const WHOLE_ROM: i64 = 0x8000;
const FINE_BANK: i64 = 0x2000;
/// A target that starts with this many of the same bytes in both banks is a stub that each has.
const STUB_BYTES: usize = 6;

fn jumps(Instruction { opcode, .. }: &Instruction) -> bool {
    matches!(
        (opcode.mnemonic, opcode.mode),
        (Mnemonic::Jsr | Mnemonic::Jmp, Mode::Absolute) | (_, Mode::Relative)
    )
}

pub fn check(object: &Object, linked: &Linked, problems: &mut Problems) {
    let is_coarse =
        Header::read(&linked.image).is_some_and(|header| COARSE_MAPPERS.contains(&header.mapper));
    for jump in uses(object, linked, jumps) {
        let Some((from, to)) = clashing_areas(&jump, linked, is_coarse) else {
            continue;
        };
        if linked.placement.areas[from].size >= WHOLE_ROM && follows_bank_switch(jump.item, object)
        {
            continue;
        }
        let [from, to] = [from, to].map(|area| &linked.map.areas[area].name);
        let target = jump.symbol(object).map_or("the target".to_owned(), |id| {
            format!("`{}`", object.symbol_name(id))
        });
        let message = format!(
            "{target} is in the bank {to}, which cannot be mapped while this code in {from} runs"
        );
        problems.report(
            warning(jump.item.at, message)
                .help(format!(
                    "this goes to ${:04X} in {from}; switch banks from a routine in the fixed bank",
                    jump.operand.number
                ))
                .help("`.loword(target)` says that only the address is meant"),
        );
    }
}

/// With no fixed bank, the only way to another is to switch under the running code, then jump.
fn follows_bank_switch(jump: &Item, object: &Object) -> bool {
    match object.section(jump.section).bytes[..jump.offset as usize] {
        [.., first, _, 0x80..=0xFF] => {
            Opcode::decode(first).is_some_and(|opcode| opcode.mnemonic.access() != Access::Read)
        }
        _ => false,
    }
}

/// The jump's area and its target's, if the two cannot be seen at once.
fn clashing_areas(
    Use { item, operand, .. }: &Use,
    linked: &Linked,
    is_coarse: bool,
) -> Option<(usize, usize)> {
    let (placement, target_section) = (&linked.placement, operand.section?);
    let (from, to) = (
        placement.area_of(item.section)?,
        placement.area_of(target_section)?,
    );
    let (source, target) = (linked.address(item), operand.number);
    let holds = |area: usize, address: i64| {
        (0..placement.areas[area].size).contains(&(address - placement.areas[area].start))
    };
    let overlap = holds(from, target)
        && holds(to, source)
        && (is_coarse || source / FINE_BANK == target / FINE_BANK);
    if from == to || !overlap || !placement.areas[from].is_rom || !placement.areas[to].is_rom {
        return None;
    }
    let bytes_at_target = |section| {
        let start =
            placement.file_offset(section)? as i64 + target - placement.sections[section.0].address;
        linked
            .image
            .get(usize::try_from(start).ok()?..)?
            .first_chunk::<STUB_BYTES>()
    };
    let meant = bytes_at_target(target_section);
    (meant.is_none() || meant != bytes_at_target(item.section)).then_some((from, to))
}
