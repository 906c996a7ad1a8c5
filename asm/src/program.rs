//! A linked program: its bytes, and what is where in them.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::layout::Header;
use crate::link::Linked;
use crate::object::{Linkage, Object, Owner, Provenance, SymbolId, SymbolKind, Value};

/// A label or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Its value: for a label, the address that the CPU uses.
    pub value: i64,
    /// How far into the PRG-ROM it points, if it does.
    pub prg_offset: Option<usize>,
    /// The bytes of its `.proc`, or those on its line.
    pub size: Option<usize>,
    /// Whether it names a place in memory, and not just a number.
    pub is_label: bool,
}

impl Symbol {
    /// The low 16 bits of the value.
    pub fn address(&self) -> u16 {
        self.value as u16
    }
}

/// Where a byte of the program came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place<'a> {
    /// The enclosing `.proc`, else the last ordinary label, else the segment's name.
    pub routine: &'a str,
    /// The file. For a byte from a macro, the one that used the macro.
    pub file: &'a str,
    /// The line in that file, from 1.
    pub line: usize,
    /// Whether that line is C.
    pub is_c: bool,
}

/// A text that went into a program: a file that the loader gave, or one that the assembler made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source<'a> {
    /// Its position in [`Program::sources`].
    pub index: usize,
    /// The path that the loader was given, or the name of built code.
    pub path: &'a str,
    /// Its bytes, without any byte order mark.
    pub text: &'a [u8],
    /// Whether the assembler made it.
    pub is_generated: bool,
    /// Whether an object file only names it, so that there is no text.
    pub is_absent: bool,
}

/// What a memory area is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// It is in the output file.
    Rom,
    /// It only has addresses.
    Ram,
}

/// A bank or a stretch of RAM, and how full it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its name in the layout.
    pub name: String,
    /// Its first address.
    pub start: usize,
    /// Its bytes in all.
    pub size: usize,
    /// The bytes that segments take.
    pub used: usize,
    /// Whether it is ROM or RAM.
    pub memory: Memory,
    /// The addresses that no segment takes.
    pub free: Vec<Range<usize>>,
}

impl Area {
    /// Whether it is in the output file.
    pub fn is_rom(&self) -> bool {
        self.memory == Memory::Rom
    }
}

/// The result of a build.
pub struct Program {
    pub(crate) object: Object,
    pub(crate) linked: Linked,
    warnings: Vec<Diagnostic>,
    /// These are made when first needed, since a plain build needs none of them.
    full_names: OnceLock<Vec<String>>,
    by_name: OnceLock<FxHashMap<String, SymbolId>>,
    items_by_prg_offset: OnceLock<Vec<(usize, usize)>>,
}

impl Program {
    pub(crate) fn new(mut object: Object, linked: Linked) -> Program {
        Program {
            warnings: object.take_diagnostics(),
            object,
            linked,
            full_names: OnceLock::new(),
            by_name: OnceLock::new(),
            items_by_prg_offset: OnceLock::new(),
        }
    }

    /// The output file: for a cartridge, the `.nes` file.
    pub fn image(&self) -> &[u8] {
        &self.linked.image
    }

    /// The further files that a linker configuration asks for, with their paths. Those may be
    /// made from `main_path`, the main file's.
    pub fn other_files(&self, main_path: &str) -> impl Iterator<Item = (String, &[u8])> {
        self.linked.other_files.iter().map(move |(name, bytes)| {
            let parts: Vec<_> = name
                .split("%%")
                .map(|part| part.replace("%O", main_path))
                .collect();
            (parts.join("%"), bytes.as_slice())
        })
    }

    /// Every text that went into the program.
    pub fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        let files = self.object.sources.files.iter().enumerate();
        files.map(|(index, file)| Source {
            index,
            path: &file.path,
            text: &file.text,
            is_generated: file.generated,
            is_absent: file.is_absent,
        })
    }

    /// What looked wrong without failing the build.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What `.out` printed.
    pub fn messages(&self) -> &[String] {
        &self.object.messages
    }

    /// A symbol, exported or not, by its full name: `name`, `scope::name` or `label@local`.
    /// If several units have the name, it is the exported one, or else the first.
    ///
    /// C's `score` is `_score`, and is `score` too unless some assembly has that name.
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        let by_name = self.by_name.get_or_init(|| {
            let symbols = &self.object.symbols;
            let rank = |id: SymbolId| {
                let symbol = &symbols[id];
                (
                    symbol.provenance == Provenance::Assembly,
                    symbol.linkage == Linkage::Export,
                )
            };
            let mut by_name = FxHashMap::default();
            let mut add = |name: String, id| {
                let chosen = by_name.entry(name).or_insert(id);
                if rank(id) > rank(*chosen) {
                    *chosen = id;
                }
            };
            for id in self.own_symbols() {
                let name = self.full_name(id);
                add(name.to_owned(), id);
                if symbols[id].provenance != Provenance::Assembly
                    && self.object.names.bytes(symbols[id].name).strip_prefix(b"_")
                        == Some(name.as_bytes())
                {
                    add(format!("_{name}"), id);
                }
            }
            by_name
        });
        self.describe(*by_name.get(name)?)
    }

    /// Every label and constant that has a name, in the order in which they were first mentioned.
    /// C's have their names in C, and of a library's there are only those that it exports.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, Symbol)> {
        self.own_symbols()
            .filter_map(|id| Some((self.full_name(id), self.describe(id)?)))
    }

    fn own_symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.named_symbols().filter(|&id| {
            let symbol = &self.object.symbols[id];
            symbol.provenance != Provenance::Library || symbol.linkage == Linkage::Export
        })
    }

    /// The fewest and the most cycles on any path through the `.cycles` blocks with this name.
    pub fn cycles(&self, name: &str) -> Option<RangeInclusive<u64>> {
        (self.object.reported_cycles.iter())
            .filter(|(block, _)| self.object.names.bytes(*block) == name.as_bytes())
            .map(|(_, cycles)| cycles.clone())
            .reduce(|one, other| *one.start().min(other.start())..=*one.end().max(other.end()))
    }

    pub(crate) fn named_symbols(&self) -> impl Iterator<Item = SymbolId> {
        let symbols = &self.object.symbols;
        symbols.ids().filter(|&id| {
            symbols[id].is_defined()
                && symbols[id].owner != Owner::Nobody
                && !self.object.is_macro_local(id)
        })
    }

    pub(crate) fn full_name(&self, id: SymbolId) -> &str {
        let Object { symbols, names, .. } = &self.object;
        &self.full_names.get_or_init(|| {
            symbols
                .ids()
                .map(|id| symbols.full_name(id, names))
                .collect()
        })[id.0 as usize]
    }

    pub(crate) fn describe(&self, id: SymbolId) -> Option<Symbol> {
        let (entry, value) = (
            &self.object.symbols[id],
            self.linked.value(Value::Symbol(id))?,
        );
        let position = entry.position.or_else(|| {
            let section = value.section?;
            let offset = value
                .number
                .checked_sub(self.linked.placement.sections[section.0].address)?;
            Some((section, u32::try_from(offset).ok()?))
        });
        Some(Symbol {
            value: value.number,
            prg_offset: position
                .and_then(|(section, offset)| self.linked.prg_offset(section, offset)),
            size: entry.size.map(|size| size as usize),
            is_label: match entry.kind {
                SymbolKind::Label => true,
                // Its last value says nothing of what is stored there.
                SymbolKind::Variable => false,
                _ => value.section.is_some(),
            },
        })
    }

    /// The routine and line that made the byte at this offset in the PRG-ROM.
    pub fn locate(&self, prg_offset: usize) -> Option<Place<'_>> {
        let index = self.items_by_prg_offset.get_or_init(|| {
            let items = self
                .object
                .items
                .iter()
                .enumerate()
                .filter(|(_, item)| item.len > 0);
            let mut index: Vec<_> = items
                .filter_map(|(number, item)| {
                    Some((self.linked.prg_offset(item.section, item.offset)?, number))
                })
                .collect();
            index.sort_unstable();
            index
        });
        let (start, number) = index[index
            .partition_point(|&(start, _)| start <= prg_offset)
            .checked_sub(1)?];
        let item = Some(&self.object.items[number])
            .filter(|item| prg_offset < start + item.len as usize)?;
        let routine = match item.routine {
            Some(id) => self.full_name(id),
            None => {
                &self.linked.map.segments[self.linked.placement.sections[item.section.0].segment?]
                    .name
            }
        };
        let sources = &self.object.sources;
        let span = sources.outermost(item.at);
        Some(Place {
            routine,
            file: &sources.file(span.file).path,
            line: sources.line_number(span),
            is_c: sources.is_in_c(item.at),
        })
    }

    /// The layout's memory areas, without a board's header.
    pub fn areas(&self) -> Vec<Area> {
        let is_header = |area: &Area| {
            self.linked.map.cartridge.is_some() && (area.start, area.size) == (0, Header::LEN)
        };
        (0..self.linked.map.areas.len())
            .map(|index| self.area(index))
            .filter(|area| !is_header(area))
            .collect()
    }

    pub(crate) fn area(&self, index: usize) -> Area {
        let (rule, placed) = (
            &self.linked.map.areas[index],
            &self.linked.placement.areas[index],
        );
        let (start, size) = (placed.start as usize, placed.size as usize);
        let (mut free, mut next) = (Vec::new(), start);
        for slot in placed.slots.iter().filter(|slot| slot.size > 0) {
            free.push(next..slot.address as usize);
            next = next.max((slot.address + slot.size) as usize);
        }
        free.push(next..start + size);
        free.retain(|range| !range.is_empty());
        Area {
            name: rule.name.clone(),
            start,
            size,
            used: size - free.iter().map(Range::len).sum::<usize>(),
            memory: if placed.is_rom {
                Memory::Rom
            } else {
                Memory::Ram
            },
            free,
        }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Program")
            .field("bytes", &self.image().len())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
