//! Gives every section an address, fills in what was unknown, and writes the image.

mod c_banks;
mod evaluate;
mod exports;
mod image;
mod overflow;
mod place;
mod tables;
mod undefined;

pub use c_banks::CBanks;
pub use evaluate::Resolved;
pub use place::Placement;
pub use tables::make_tables;

use std::ops::Range;

use evaluate::Evaluator;

use crate::diagnostic::Severity;
use crate::layout::{Header, MemoryMap};
use crate::object::{Item, Linkage, Object, Purpose, SectionId, Value};
use crate::problem::{error, warning};

pub struct Linked {
    pub map: MemoryMap,
    pub placement: Placement,
    evaluator: Evaluator,
    pub image: Vec<u8>,
    /// Where the PRG-ROM is in the image: all of it, if there is no header.
    pub prg_range: Range<usize>,
    /// Outputs besides the main one, each with its name in the configuration.
    pub other_files: Vec<(String, Vec<u8>)>,
}

/// Links as far as it can, to find as many errors as it can. They go in `object.problems`.
pub fn link(object: &mut Object, map: MemoryMap) -> Option<Linked> {
    if object.problems.stopped() {
        return None;
    }
    let defined_by_layout = exports::bind_imports(object, &map);
    let mut evaluator = Evaluator::new(object);
    let mut placement = place::place(object, &map, &defined_by_layout, &mut evaluator)?;
    apply_fixups(object, &placement, &mut evaluator);
    evaluate_symbols(object, &placement, &mut evaluator);
    evaluate_timing_claims(object, &placement, &mut evaluator);
    if placement.overflowed {
        return None;
    }
    check_assertions(object, &placement, &mut evaluator);
    let (image, other_files) = image::write(object, &map, &mut placement)?;
    let header = (map.cartridge.map(|(_, header)| header)).or_else(|| Header::read(&image));
    Some(Linked {
        prg_range: header.map_or(0..image.len(), |header| header.prg_range()),
        map,
        placement,
        evaluator,
        image,
        other_files,
    })
}

fn apply_fixups(object: &mut Object, placement: &Placement, evaluator: &mut Evaluator) {
    for fixup in std::mem::take(&mut object.fixups) {
        let Some(Resolved { number, .. }) =
            evaluator.value_or_report(fixup.value, Some(fixup.at), object, placement)
        else {
            continue;
        };
        match fixup.field.check(number, fixup.value, fixup.at, object) {
            Ok(()) => fixup.field.write(
                number,
                &mut object.sections[fixup.section.0].bytes[fixup.offset as usize..],
            ),
            // Addresses past the end of a full area are not the code's fault.
            Err(_) if placement.overflowed => {}
            Err(problem) => object.problems.report(problem),
        }
    }
}

fn evaluate_symbols(object: &mut Object, placement: &Placement, evaluator: &mut Evaluator) {
    for id in object.symbols.ids() {
        let symbol = &object.symbols[id];
        if symbol.is_defined() || symbol.linkage == Linkage::Export {
            evaluator.value_or_report(Value::Symbol(id), Some(symbol.at), object, placement);
        }
    }
}

fn evaluate_timing_claims(object: &mut Object, placement: &Placement, evaluator: &mut Evaluator) {
    let mut values = Vec::new();
    for block in &object.timed_blocks {
        if let Purpose::Check(allowed) = block.purpose {
            values.extend(allowed.map(|value| (value, block.start.at)));
        }
    }
    for (mark, assumption) in &object.assumptions {
        assumption.map(|&value| values.push((value, mark.at)));
    }
    for (value, at) in values {
        evaluator.value_or_report(value, Some(at), object, placement);
    }
}

fn check_assertions(object: &mut Object, placement: &Placement, evaluator: &mut Evaluator) {
    for assertion in std::mem::take(&mut object.assertions) {
        let value =
            evaluator.value_or_report(assertion.condition, Some(assertion.at), object, placement);
        if value.is_some_and(|value| value.number == 0) {
            let message = assertion
                .message
                .map_or("assertion failed".into(), |message| {
                    object.names.text(message)
                });
            let problem = if assertion.severity == Severity::Error {
                error
            } else {
                warning
            };
            object
                .problems
                .report(problem(assertion.at, message.into_owned()));
        }
    }
}

impl Linked {
    /// What a symbol, an operand or a claim about timing came to.
    pub fn value(&self, value: Value) -> Option<Resolved> {
        self.evaluator.result(value, &self.placement)
    }

    /// The address at which an item runs.
    pub fn address(&self, item: &Item) -> i64 {
        item.origin.map_or_else(
            || self.placement.sections[item.section.0].address + i64::from(item.offset),
            i64::from,
        )
    }

    /// How far into the PRG-ROM a byte of a section is stored, if it is there.
    pub fn prg_offset(&self, section: SectionId, offset: u32) -> Option<usize> {
        let in_file = self.placement.file_offset(section)? + offset as usize;
        let prg = &self.prg_range;
        prg.contains(&in_file).then(|| in_file - prg.start)
    }
}
