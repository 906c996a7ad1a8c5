//! Gives each segment its addresses, area by area, by ld65's rules.

use rustc_hash::FxHashMap;

use super::evaluate::Evaluator;
use super::exports::LayoutSymbols;
use super::overflow;
use crate::layout::{Board, Contents, MemoryMap, Output, Position};
use crate::object::{Definition, Object, SectionId, Value};
use crate::problem::{error, warning};
use crate::source::Location;

/// ca65 opens these in every file, so their rules apply even if nothing is in them.
const ALWAYS_PRESENT: [&str; 5] = ["CODE", "RODATA", "DATA", "BSS", "ZEROPAGE"];
/// The part of the address space that an MMC3 maps at power-on starts here.
const MMC3_FIXED_START: i64 = 0xE000;

/// Its areas and segments have the same indices as the memory map's.
#[derive(Default)]
pub struct Placement {
    pub areas: Vec<PlacedArea>,
    pub segments: Vec<PlacedSegment>,
    pub sections: Vec<PlacedSection>,
    pub overflowed: bool,
}

pub struct PlacedArea {
    pub start: i64,
    pub size: i64,
    pub bank: Option<i64>,
    /// Whether it puts anything in an output file.
    pub is_rom: bool,
    pub slots: Vec<Slot>,
}

/// The room that a segment takes in an area, to be stored or to run there.
#[derive(Clone, Copy)]
pub struct Slot {
    pub segment: usize,
    pub address: i64,
    pub size: i64,
}

#[derive(Default)]
pub struct PlacedSegment {
    pub sections: Vec<SectionId>,
    pub size: i64,
    pub alignment: i64,
    pub run_area: usize,
    pub address: i64,
    /// Where it is in the main output file, once that is written.
    pub file_offset: Option<usize>,
}

#[derive(Clone, Default)]
pub struct PlacedSection {
    pub segment: Option<usize>,
    /// From the start of its segment.
    pub offset: i64,
    pub address: i64,
    pub is_settled: bool,
}

impl Placement {
    pub fn area_of(&self, section: SectionId) -> Option<usize> {
        Some(self.segments[self.sections[section.0].segment?].run_area)
    }

    pub fn bank(&self, section: SectionId) -> Option<i64> {
        self.areas.get(self.area_of(section)?)?.bank
    }

    pub fn file_offset(&self, section: SectionId) -> Option<usize> {
        let placed = &self.sections[section.0];
        Some(self.segments[placed.segment?].file_offset? + placed.offset as usize)
    }
}

pub fn place(
    object: &mut Object,
    map: &MemoryMap,
    symbols: &LayoutSymbols,
    evaluator: &mut Evaluator,
) -> Option<Placement> {
    let placement = gather_sections(object, map);
    let mut residents = vec![Vec::new(); map.areas.len()];
    for (index, rule) in map.segments.iter().enumerate() {
        residents[rule.run].push(index);
        if rule.load != rule.run {
            residents[rule.load].push(index);
        }
    }
    let mut placer = Placer {
        object,
        map,
        symbols,
        evaluator,
        placement,
    };
    let mut file_lengths = FxHashMap::<&Output, i64>::default();
    for (index, (rule, residents)) in map.areas.iter().zip(&residents).enumerate() {
        let file_length = file_lengths.entry(&rule.output).or_default();
        placer.define(&rule.name, "FILEOFFS", *file_length);
        *file_length += placer.place_area(index, residents)?;
    }
    Some(placer.placement)
}

/// Joins each segment's sections, in the order of the units.
fn gather_sections(object: &mut Object, map: &MemoryMap) -> Placement {
    let rules = map.segments.iter().enumerate();
    let by_name: FxHashMap<_, _> = rules
        .map(|(index, rule)| (object.names.intern(&rule.name), index))
        .collect();
    let empty = |run_area| PlacedSegment {
        alignment: 1,
        run_area,
        ..PlacedSegment::default()
    };
    let mut placement = Placement {
        segments: map.segments.iter().map(|rule| empty(rule.run)).collect(),
        ..Placement::default()
    };
    for (id, section) in object.sections.iter().enumerate() {
        let Some(&index) = by_name.get(&section.segment) else {
            if !section.bytes.is_empty() && !object.problems.stopped() {
                object.problems.report(overflow::homeless(
                    &object.names.text(section.segment),
                    section.opened_at,
                    map,
                ));
                placement.overflowed = true;
            }
            placement.sections.push(PlacedSection {
                is_settled: true,
                ..PlacedSection::default()
            });
            continue;
        };
        let segment = &mut placement.segments[index];
        let offset = align(segment.size, section.alignment.into());
        segment.sections.push(SectionId(id));
        segment.size = offset + section.bytes.len() as i64;
        segment.alignment =
            crate::least_common_multiple(segment.alignment, section.alignment.into())
                .min(u32::MAX.into());
        placement.sections.push(PlacedSection {
            segment: Some(index),
            offset,
            ..PlacedSection::default()
        });
    }
    placement
}

fn align(address: i64, alignment: i64) -> i64 {
    address + (-address).rem_euclid(alignment)
}

struct Placer<'a> {
    object: &'a mut Object,
    map: &'a MemoryMap,
    symbols: &'a LayoutSymbols,
    evaluator: &'a mut Evaluator,
    placement: Placement,
}

impl Placer<'_> {
    fn number(&mut self, value: Value, at: Option<Location>) -> Option<i64> {
        let number = self
            .evaluator
            .value_or_report(value, at, self.object, &self.placement)?
            .number;
        if u32::try_from(number).is_err() {
            self.object.problems.report(error(
                at,
                format!("{number} cannot be an area's start, size or bank"),
            ));
            return None;
        }
        Some(number)
    }

    fn define(&mut self, owner: &str, fact: &str, number: i64) {
        if let Some(&id) = self.symbols.get(&format!("__{owner}_{fact}__")) {
            self.object.symbols[id].definition = Definition::Value(Value::Number(number));
        }
    }

    /// Gives how many bytes the area takes in its file.
    fn place_area(&mut self, index: usize, residents: &[usize]) -> Option<i64> {
        let rule = &self.map.areas[index];
        let start = self.number(rule.start, rule.at)?;
        self.define(&rule.name, "START", start);
        let size = self.number(rule.size, rule.at)?;
        self.define(&rule.name, "SIZE", size);
        let bank = match rule.bank {
            Some(bank) => Some(self.number(bank, rule.at)?),
            None => None,
        };
        let mut area = PlacedArea {
            start,
            size,
            bank,
            is_rom: false,
            slots: Vec::new(),
        };
        let (mut next, mut excess, mut stored) = (start, 0, 0);
        for &segment in residents {
            let slot = self.place_segment(segment, index, start, next);
            let is_patch = self.map.segments[segment].contents == Contents::Patch;
            excess = excess.max(if is_patch { start } else { next } - slot.address);
            let end = next.max(slot.address + slot.size);
            if self.map.segments[segment].is_stored_in(index) {
                stored += end - next;
            }
            next = end;
            area.slots.push(slot);
        }
        self.define(&rule.name, "LAST", next);
        excess = excess.max(next - start - size);
        if excess > 0 {
            let problem =
                overflow::full(&area, rule, excess, self.map, &self.placement, self.object);
            self.object.problems.report(problem);
            self.placement.overflowed = true;
        }
        area.is_rom = rule.output != Output::Nowhere && (rule.fill || stored > 0);
        self.placement.areas.push(area);
        Some(if rule.fill { size } else { stored })
    }

    fn place_segment(&mut self, index: usize, area: usize, area_start: i64, next: i64) -> Slot {
        let (rule, segment) = (&self.map.segments[index], &self.placement.segments[index]);
        let size = segment.size;
        // Only a board's layout follows the code's own alignment. ld65 would give other bytes.
        let own_alignment = if self.map.cartridge.is_some() {
            segment.alignment
        } else {
            1
        };
        let address = match rule.position {
            _ if segment.sections.is_empty() && !ALWAYS_PRESENT.contains(&rule.name.as_str()) => {
                next
            }
            _ if area != rule.run => align(next, rule.load_alignment),
            Position::Aligned(alignment) => align(next, alignment.max(own_alignment)),
            Position::Start(address) => address,
            Position::Offset(offset) => area_start + offset,
            Position::EndingAt(end) => end - size - (end - size).rem_euclid(own_alignment),
        };
        if area == rule.load {
            self.define(&rule.name, "LOAD", address);
        }
        if area == rule.run {
            self.define(&rule.name, "RUN", address);
            self.define(&rule.name, "SIZE", size);
            self.settle(index, address);
        }
        Slot {
            segment: index,
            address,
            size,
        }
    }

    fn settle(&mut self, index: usize, address: i64) {
        let (rule, segment) = (
            &self.map.segments[index],
            &mut self.placement.segments[index],
        );
        segment.address = address;
        for id in &segment.sections {
            let placed = &mut self.placement.sections[id.0];
            (placed.address, placed.is_settled) = (address + placed.offset, true);
        }
        if address % segment.alignment != 0 {
            let message = format!(
                "the segment \"{}\" starts at ${address:04X}, so its `.align` does not align",
                rule.name
            );
            self.object.problems.report(
                warning(rule.at, message).help(format!("give it `align = {}`", segment.alignment)),
            );
        }
        if matches!(self.map.cartridge, Some((Board::Mmc3, _)))
            && rule.name == "STARTUP"
            && address < MMC3_FIXED_START
            && segment.size > 0
        {
            let excess = crate::count((MMC3_FIXED_START - address) as u64, "byte");
            let message = format!(
                "\"STARTUP\" is {excess} too large for $E000-$FFF9, which is all that an MMC3 maps at power-on"
            );
            self.object.problems.report(error(
                self.object.section(segment.sections[0]).opened_at,
                message,
            ));
        }
    }
}
