//! Checks that need the finished program.

mod addressing;
mod banks;
mod cartridge;
mod missing_hash;
mod timing;

use crate::link::{Linked, Resolved};
use crate::object::{Instruction, Item, ItemKind, Object, Provenance, SymbolId};

pub fn check(object: &mut Object, linked: &Linked) {
    let mut problems = std::mem::take(&mut object.problems);
    object.reported_cycles = timing::check(object, linked, &mut problems);
    cartridge::check(object, linked, &mut problems);
    banks::check(object, linked, &mut problems);
    addressing::check(object, linked, &mut problems);
    missing_hash::check(object, linked, &mut problems);
    object.problems = problems;
}

/// An instruction, with what its operand came to.
struct Use<'a> {
    item: &'a Item,
    instruction: Instruction,
    operand: Resolved,
}

impl Use<'_> {
    /// Whether a person chose the instruction, and so could act on a warning about its form.
    fn is_handwritten(&self, object: &Object) -> bool {
        object.section(self.item.section).provenance == Provenance::Assembly
    }

    /// The operand's first symbol, where it is defined.
    fn symbol(&self, object: &Object) -> Option<SymbolId> {
        self.instruction
            .first_symbol
            .map(|id| object.symbols.follow_aliases(id))
    }
}

/// The instructions that are `wanted`, in the order of the source.
fn uses<'a>(
    object: &'a Object,
    linked: &Linked,
    wanted: impl Fn(&Instruction) -> bool,
) -> impl Iterator<Item = Use<'a>> {
    object.items.iter().filter_map(move |item| match item.kind {
        ItemKind::Instruction(instruction) if wanted(&instruction) => {
            let mut operand = linked.value(instruction.operand)?;
            // `.feature force_range` lets any number through.
            operand.number &= 0xFFFF;
            Some(Use {
                item,
                instruction,
                operand,
            })
        }
        _ => None,
    })
}
