//! Adds one unit's bytes to the object.

use rustc_hash::FxHashMap;

use super::scoping::Scoping;
use super::{
    AddressSize, Field, Fixup, Item, ItemKind, Mark, Object, Provenance, Purpose, Section,
    SectionId, SymbolId, UnaryOp, Value,
};
use crate::limits;
use crate::names::Name;
use crate::problem::{Outcome, Problem, error, warning};
use crate::source::Location;

/// The state of the unit being assembled. Text and the builder both act through it.
pub struct Emitter<'a> {
    pub object: &'a mut Object,
    /// The statement being assembled.
    pub at: Location,
    pub section: SectionId,
    /// `.feature force_range`: values are cut to fit, not checked.
    pub force_range: bool,
    /// `.feature org_per_seg`: `.org` applies to the current segment alone.
    pub org_per_segment: bool,
    /// Whether the layout is a board's, and so the program need not give what ca65 and ld65 would.
    pub is_for_board: bool,
    /// The first symbol that was used since this was cleared, as it is before each operand.
    pub first_reference: Option<SymbolId>,
    pub(super) scoping: Scoping,
    sections: FxHashMap<Name, SectionId>,
    /// The address after `.org`, for one section or, under `None`, for all.
    origins: FxHashMap<Option<SectionId>, i64>,
    /// The last ordinary label of each section.
    pub(super) last_labels: FxHashMap<SectionId, SymbolId>,
    pub(super) open_timed_blocks: Vec<(Mark, Purpose)>,
}

impl<'a> Emitter<'a> {
    /// Starts a unit, in the segment "CODE".
    pub fn new(object: &'a mut Object, at: Location) -> Emitter<'a> {
        let code = object.names.intern("CODE");
        let mut emitter = Emitter {
            scoping: Scoping::new(object, at),
            object,
            at,
            section: SectionId(0),
            first_reference: None,
            force_range: false,
            org_per_segment: false,
            is_for_board: false,
            sections: FxHashMap::default(),
            origins: FxHashMap::default(),
            last_labels: FxHashMap::default(),
            open_timed_blocks: Vec::new(),
        };
        emitter.section = emitter.add_section(code, AddressSize::Absolute);
        emitter
    }

    /// Stops the build, and gives the error that unwinds the current statement.
    pub fn fatal(&mut self, at: Location, message: String) -> Box<Problem> {
        self.object.problems.stop(error(at, message.clone()));
        error(at, message)
    }

    fn add_section(&mut self, segment: Name, address_size: AddressSize) -> SectionId {
        let id = SectionId(self.object.sections.len());
        self.object.sections.push(Section {
            segment,
            provenance: Provenance::Assembly,
            bytes: Vec::new(),
            alignment: 1,
            address_size,
            opened_at: self.at,
        });
        self.sections.insert(segment, id);
        id
    }

    pub fn switch_segment(&mut self, name: Name, size: Option<AddressSize>) -> Outcome {
        let Some(&section) = self.sections.get(&name) else {
            if self.sections.len() >= limits::LAYOUT_ENTRIES {
                return Err(self.fatal(
                    self.at,
                    format!(
                        "there are more than the limit of {} segments",
                        limits::LAYOUT_ENTRIES
                    ),
                ));
            }
            let text = self.object.names.bytes(name);
            let in_zero_page =
                text == b"ZEROPAGE" || (self.is_for_board && text.starts_with(b"ZEROPAGE_"));
            let default = if in_zero_page {
                AddressSize::ZeroPage
            } else {
                AddressSize::Absolute
            };
            self.section = self.add_section(name, size.unwrap_or(default));
            return Ok(());
        };
        self.section = section;
        let section = self.object.section(section);
        if size.is_some_and(|size| size != section.address_size) {
            return Err(
                error(self.at, "this segment already has another address size")
                    .see("it was opened here", section.opened_at),
            );
        }
        Ok(())
    }

    /// The bytes in the current section so far.
    pub fn offset(&self) -> u32 {
        self.object.section(self.section).bytes.len() as u32
    }

    fn origin_key(&self) -> Option<SectionId> {
        self.org_per_segment.then_some(self.section)
    }

    /// `.org address`, or `.reloc` for `None`.
    pub fn set_origin(&mut self, address: Option<i64>) {
        match address {
            Some(address) => self.origins.insert(self.origin_key(), address),
            None => self.origins.remove(&self.origin_key()),
        };
    }

    /// The address of the next byte: `*`.
    pub fn here(&self) -> Value {
        match self.origins.get(&self.origin_key()) {
            Some(&address) => Value::Number(address),
            None => Value::Offset(self.section, self.offset()),
        }
    }

    /// Appends `len` zeros as an item, or as more of the last one, and returns them to be filled in.
    pub(super) fn grow(&mut self, kind: ItemKind, len: usize) -> Outcome<&mut [u8]> {
        if len > limits::OUTPUT_BYTES - self.object.output_bytes {
            return Err(self.fatal(
                self.at,
                format!(
                    "the program is larger than the limit of {} MiB",
                    limits::OUTPUT_BYTES >> 20
                ),
            ));
        }
        if self.object.items.len() >= limits::STATEMENTS {
            return Err(self.fatal(
                self.at,
                format!(
                    "the program has more than the limit of {} million statements",
                    limits::STATEMENTS / 1_000_000
                ),
            ));
        }
        self.object.output_bytes += len;
        let key = self.origin_key();
        let origin = self
            .origins
            .get_mut(&key)
            .map(|address| std::mem::replace(address, *address + len as i64) as u32);
        let (section, offset, at) = (self.section, self.offset(), self.at);
        match self.object.items.last_mut() {
            Some(last)
                if matches!(
                    (last.kind, kind),
                    (ItemKind::Data, ItemKind::Data) | (ItemKind::Prebuilt, ItemKind::Prebuilt)
                ) && (last.at, last.section) == (at, section) =>
            {
                last.len += len as u32;
            }
            _ => {
                let routine = self
                    .scoping
                    .procedure()
                    .or_else(|| self.last_labels.get(&section).copied());
                self.object.items.push(Item {
                    kind,
                    section,
                    offset,
                    len: len as u32,
                    origin,
                    at,
                    routine,
                });
            }
        }
        let bytes = &mut self.object.sections[section.0].bytes;
        bytes.resize(offset as usize + len, 0);
        Ok(&mut bytes[offset as usize..])
    }

    /// Makes the listing show the text up to `at` before whatever comes next.
    pub fn bookmark(&mut self, at: Location) {
        let (section, offset) = (self.section, self.offset());
        self.object.items.push(Item {
            kind: ItemKind::Bookmark,
            section,
            offset,
            len: 0,
            origin: None,
            at,
            routine: None,
        });
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Outcome {
        self.grow(ItemKind::Data, bytes.len())?
            .copy_from_slice(bytes);
        Ok(())
    }

    /// Appends a value as `len` bytes, the lowest first.
    pub fn data(&mut self, len: u8, value: Value, at: Location) -> Outcome {
        self.grow(ItemKind::Data, len.into())?;
        self.fill_last_field(Field::Data(len), value, at);
        Ok(())
    }

    pub fn prebuilt_bytes(&mut self, bytes: &[u8]) -> Outcome {
        self.grow(ItemKind::Prebuilt, bytes.len())?
            .copy_from_slice(bytes);
        Ok(())
    }

    pub fn prebuilt_field(&mut self, field: Field, value: Value) -> Outcome {
        self.grow(ItemKind::Prebuilt, field.len())?;
        self.fill_last_field(field, value, self.at);
        Ok(())
    }

    /// Says what kind of unit this is. It applies to the sections and symbols that there are so far.
    pub fn set_provenance(&mut self, provenance: Provenance) {
        for section in self.sections.values() {
            self.object.sections[section.0].provenance = provenance;
        }
        for id in self.own_symbols() {
            self.object.symbols[id].provenance = provenance;
        }
    }

    /// Writes `value` into the last bytes of the section, now if possible and else when linking.
    pub(super) fn fill_last_field(&mut self, field: Field, mut value: Value, at: Location) {
        if self.force_range && !matches!(field, Field::Branch(_)) && field.len() <= 2 {
            let cut = if field.len() == 1 {
                UnaryOp::LowByte
            } else {
                UnaryOp::LowWord
            };
            value = self.object.unary(cut, value);
        }
        let (section, offset) = (self.section, self.offset() - field.len() as u32);
        match self.object.plain_number(value) {
            Some(number) if field.holds(number) => {
                field.write(
                    number,
                    &mut self.object.sections[section.0].bytes[offset as usize..],
                );
            }
            _ => self.object.fixups.push(Fixup {
                section,
                offset,
                field,
                value,
                at,
            }),
        }
    }

    /// Appends `len` bytes of `fill`, or of the layout's fill value.
    pub fn reserve(&mut self, len: usize, fill: Option<u8>) -> Outcome {
        let kind = if fill.is_some() {
            ItemKind::Data
        } else {
            ItemKind::Reserved
        };
        self.grow(kind, len)?.fill(fill.unwrap_or(0));
        Ok(())
    }

    pub fn align(&mut self, alignment: i64, fill: Option<u8>) -> Outcome {
        let out_of_range = |at| {
            error(
                at,
                format!("an alignment must be from 1 to {}", limits::ALIGNMENT),
            )
        };
        if !(1..=limits::ALIGNMENT).contains(&alignment) {
            return Err(out_of_range(self.at));
        }
        let section = &mut self.object.sections[self.section.0];
        let combined = crate::least_common_multiple(section.alignment.into(), alignment);
        if combined > limits::ALIGNMENT {
            return Err(out_of_range(self.at).help(format!(
                "with the segment's other alignments it comes to {combined}"
            )));
        }
        section.alignment = combined as u32;
        self.reserve(
            (-i64::from(self.offset())).rem_euclid(alignment) as usize,
            fill,
        )?;
        if let Value::Number(address) = self.here()
            && address % alignment != 0
        {
            let message = format!(
                "as in ca65, this aligns within the segment and ignores `.org`, so the address is ${address:04X}"
            );
            let remedy = format!(
                "`.res ({alignment} - * .mod {alignment}) .mod {alignment}` aligns the address that `.org` set"
            );
            self.object
                .problems
                .report(warning(self.at, message).help(remedy));
        }
        Ok(())
    }
}
