//! Writes the placed segments into the output files.

use super::Placement;
use crate::layout::{Contents, MemoryMap, Output};
use crate::limits;
use crate::object::{ItemKind, Object};
use crate::problem::{error, warning};

type NamedFile = (String, Vec<u8>);

/// The main file and any others. Records where each segment went in `placement`.
pub fn write(
    object: &mut Object,
    map: &MemoryMap,
    placement: &mut Placement,
) -> Option<(Vec<u8>, Vec<NamedFile>)> {
    check_size(object, map, placement)?;
    fill_reserved_space(object, map, placement);
    let (mut main, mut others) = (Vec::new(), Vec::<NamedFile>::new());
    for (index, rule) in map.areas.iter().enumerate() {
        match &rule.output {
            Output::Nowhere => {}
            Output::Main => write_area(index, &mut main, object, map, placement),
            Output::Other(name) => {
                let file = others
                    .iter()
                    .position(|(other, _)| other == name)
                    .unwrap_or_else(|| {
                        others.push((name.clone(), Vec::new()));
                        others.len() - 1
                    });
                write_area(index, &mut others[file].1, object, map, placement);
            }
        }
    }
    Some((main, others))
}

fn check_size(object: &mut Object, map: &MemoryMap, placement: &Placement) -> Option<()> {
    let mut total = 0;
    for (rule, area) in map
        .areas
        .iter()
        .zip(&placement.areas)
        .filter(|(rule, _)| rule.output != Output::Nowhere)
    {
        let used = area
            .slots
            .iter()
            .map(|slot| slot.address + slot.size - area.start)
            .max();
        total += if rule.fill {
            area.size
        } else {
            used.unwrap_or(0)
        };
        if total > limits::OUTPUT_BYTES as i64 {
            let message = format!(
                "this takes the output past the limit of {} MiB",
                limits::OUTPUT_BYTES >> 20
            );
            object.problems.report(error(rule.at, message));
            return None;
        }
    }
    Some(())
}

fn fill_value(map: &MemoryMap, segment: usize) -> u8 {
    let rule = &map.segments[segment];
    rule.fill_value.unwrap_or(map.areas[rule.load].fill_value)
}

fn fill_reserved_space(object: &mut Object, map: &MemoryMap, placement: &Placement) {
    let mut warned = vec![false; map.segments.len()];
    for item in &object.items {
        let Some(segment) = placement.sections[item.section.0].segment else {
            continue;
        };
        let bytes =
            &mut object.sections[item.section.0].bytes[item.offset as usize..][..item.len as usize];
        let rule = &map.segments[segment];
        if matches!(item.kind, ItemKind::Reserved) {
            bytes.fill(fill_value(map, segment));
        } else if rule.contents == Contents::Uninitialized
            && bytes.iter().any(|&byte| byte != 0)
            && !std::mem::replace(&mut warned[segment], true)
        {
            let message = format!(
                "these bytes are lost, because the segment \"{}\" only reserves RAM",
                rule.name
            );
            object.problems.report(
                warning(item.at, message)
                    .help("use `.res` here, and give variables their values at run time"),
            );
        }
    }
}

/// As in ld65, a segment that is not stored here takes no room in the file unless the area is filled.
fn write_area(
    index: usize,
    file: &mut Vec<u8>,
    object: &Object,
    map: &MemoryMap,
    placement: &mut Placement,
) {
    let (rule, area) = (&map.areas[index], &placement.areas[index]);
    let (file_start, mut next) = (file.len(), area.start);
    for slot in &area.slots {
        let contents = map.segments[slot.segment].contents;
        let is_stored = map.segments[slot.segment].is_stored_in(index);
        let gap = (slot.address - next).max(0) as usize;
        next = next.max(slot.address + slot.size);
        if !is_stored && !rule.fill {
            continue;
        }
        file.resize(file.len() + gap, rule.fill_value);
        let start = if contents == Contents::Patch {
            file_start + (slot.address - area.start) as usize
        } else {
            file.len()
        };
        file.resize(
            file.len().max(start + slot.size as usize),
            fill_value(map, slot.segment),
        );
        if is_stored {
            let segment = &mut placement.segments[slot.segment];
            segment.file_offset = (rule.output == Output::Main).then_some(start);
            for &id in &segment.sections {
                let bytes = &object.section(id).bytes;
                file[start + placement.sections[id.0].offset as usize..][..bytes.len()]
                    .copy_from_slice(bytes);
            }
        }
    }
    if rule.fill {
        file.resize(file_start + area.size as usize, rule.fill_value);
    }
}
