//! Explains why something has no room.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::place::{PlacedArea, Placement};
use crate::count;
use crate::layout::{AreaRule, MemoryMap};
use crate::names::suggestion;
use crate::object::{Item, Object, SymbolId};
use crate::problem::{Problem, error};
use crate::source::Location;

/// How many of the largest routines and tables are named.
const LARGEST: usize = 5;

pub fn homeless(segment: &str, at: Location, map: &MemoryMap) -> Box<Problem> {
    let names = || map.segments.iter().map(|rule| rule.name.as_str());
    let known = names().take(60).collect::<Vec<_>>().join(", ");
    let problem = match map.cartridge {
        Some((board, _)) => error(
            at,
            format!("the {board} layout has no place for the segment \"{segment}\""),
        )
        .help(format!("it has {known}"))
        .help("a name such as \"RODATA_MUSIC\" goes with the segment that it starts with"),
        None => error(
            at,
            format!("the linker configuration has no segment \"{segment}\""),
        )
        .help(format!("it has {known}")),
    };
    problem.maybe_help(suggestion(segment, names()))
}

pub fn full(
    area: &PlacedArea,
    rule: &AreaRule,
    excess: i64,
    map: &MemoryMap,
    placement: &Placement,
    object: &Object,
) -> Box<Problem> {
    let mut slots: Vec<_> = area.slots.iter().filter(|slot| slot.size > 0).collect();
    slots.sort_by_key(|slot| Reverse(slot.size));
    let segments = slots.iter().take(LARGEST).map(|slot| {
        format!(
            "\"{}\" {} at ${:04X}",
            map.segments[slot.segment].name,
            slot.size,
            slot.address.max(0)
        )
    });

    let sections: FxHashSet<_> = slots
        .iter()
        .flat_map(|slot| &placement.segments[slot.segment].sections)
        .collect();
    let items = object.items.iter();
    let mut items: Vec<_> = items
        .filter(|item| item.len > 0 && sections.contains(&item.section))
        .collect();
    let is_users = |item: &&Item| !object.runtime_sections.contains(&item.section);
    if items.iter().any(is_users) {
        items.retain(is_users);
    }
    // Each routine's bytes in each section, and its largest item there.
    let mut routines = FxHashMap::<_, (u64, &Item)>::default();
    for item in items {
        let (size, largest) = (routines.entry((item.routine, item.section))).or_insert((0, item));
        *size += u64::from(item.len);
        if item.len > largest.len {
            *largest = item;
        }
    }
    let mut routines: Vec<_> = routines.into_iter().collect();
    routines.sort_by_key(|&(key, (size, _))| (Reverse(size), key));
    // A label from another segment only happens to come before these bytes.
    let label = |item: &Item| {
        let is_here = |&id: &SymbolId| {
            object.symbols[id]
                .position
                .is_none_or(|at| at.0 == item.section)
        };
        item.routine.filter(is_here)
    };
    let largest = routines.iter().take(LARGEST).map(|&(_, (size, item))| {
        let name = label(item).map_or("(no label)".to_owned(), |id| {
            format!("`{}`", object.symbols.full_name(id, &object.names))
        });
        format!("{name} {size}")
    });

    let at = routines
        .first()
        .map(|&(_, (_, item))| label(item).map_or(item.at, |id| object.symbols[id].at));
    let message = format!(
        "the memory area {} is full: it is {} over its {}",
        rule.name,
        count(excess as u64, "byte"),
        area.size
    );
    error(at.or(rule.at), message)
        .help(format!(
            "largest, in bytes: {}",
            largest.collect::<Vec<_>>().join(", ")
        ))
        .help(format!(
            "segments, in bytes: {}",
            segments.collect::<Vec<_>>().join(", ")
        ))
}
