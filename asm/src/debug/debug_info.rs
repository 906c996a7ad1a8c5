//! ld65's debug file, version 2.0, with which Mesen steps through the source.
//!
//! Each line is a record: its kind, a tab, then `key=value` pairs. Records name each other by `id`.
//! Mesen matches some with patterns, so keys keep ld65's order, and a file comes before its lines.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::plain_name;
use crate::object::{
    AddressSize, Item, ItemKind, Owner, ScopeId, ScopeKind, SymbolId, SymbolKind, Value,
};
use crate::program::{Program, Source};
use crate::source::{FileId, Span};

/// Mesen shows the last line that claims a byte, so the lines of macros sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    is_ordinary: bool,
    file: FileId,
    number: usize,
}

struct Writer<'a> {
    program: &'a Program,
    /// A span's id is its index here.
    spans: Vec<&'a Item>,
    /// The spans of each line.
    lines: BTreeMap<Line, Vec<usize>>,
    line_ids: BTreeMap<Line, usize>,
    symbols: Vec<SymbolId>,
    symbol_ids: FxHashMap<SymbolId, usize>,
    /// The outermost scope of each unit.
    modules: Vec<ScopeId>,
}

impl Program {
    /// ld65's `.dbg` file for a ROM called `rom_name`. `path_of` gives the path, from the ROM's
    /// folder, at which a debugger will find each source.
    pub fn debug_info(&self, rom_name: &str, path_of: impl Fn(Source) -> String) -> String {
        let writer = Writer::new(self);
        let tables = [
            (
                "file",
                self.sources()
                    .map(|source| file(&path_of(source), source))
                    .collect(),
            ),
            ("line", writer.lines()),
            ("mod", writer.modules()),
            ("seg", writer.segments(rom_name)),
            ("span", writer.spans()),
            ("scope", writer.scopes()),
            ("sym", writer.symbols()),
            // A span that has a type is data. This one is "byte".
            ("type", vec!["val=\"20\"".to_owned()]),
        ];
        let mut text = "version\tmajor=2,minor=0\ninfo\tcsym=0,lib=0".to_owned();
        text.extend(
            tables
                .iter()
                .map(|(kind, records)| format!(",{kind}={}", records.len())),
        );
        text.push('\n');
        for (kind, records) in tables {
            text.extend(
                records
                    .iter()
                    .enumerate()
                    .map(|(id, record)| format!("{kind}\tid={id},{record}\n")),
            );
        }
        text
    }
}

/// The format has no escapes.
fn quoted(path: &str) -> String {
    format!(
        "\"{}\"",
        path.replace(|c: char| c == '"' || c.is_control(), "_")
    )
}

fn file(path: &str, source: Source) -> String {
    format!(
        "name={},size={},mtime=0x00000000,mod=0",
        quoted(path),
        source.text.len()
    )
}

/// `,key=1+2+3`, or nothing for no ids.
fn list(key: &str, ids: impl IntoIterator<Item = usize>) -> String {
    let ids: Vec<_> = ids.into_iter().map(|id| id.to_string()).collect();
    if ids.is_empty() {
        String::new()
    } else {
        format!(",{key}={}", ids.join("+"))
    }
}

fn address_size(value: i64) -> &'static str {
    match AddressSize::of(value) {
        AddressSize::ZeroPage => "zeropage",
        AddressSize::Absolute => "absolute",
    }
}

impl<'a> Writer<'a> {
    fn new(program: &'a Program) -> Writer<'a> {
        let object = &program.object;
        let symbols: Vec<_> = program
            .named_symbols()
            .filter(|&id| program.describe(id).is_some())
            .collect();
        let scopes = object.symbols.scopes.iter().zip(0..);
        let mut writer = Writer {
            program,
            spans: object.items.iter().filter(|item| item.len > 0).collect(),
            lines: BTreeMap::new(),
            line_ids: BTreeMap::new(),
            symbol_ids: symbols.iter().copied().zip(0..).collect(),
            symbols,
            modules: scopes
                .filter(|(scope, _)| scope.parent.is_none())
                .map(|(_, id)| ScopeId(id))
                .collect(),
        };
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (span, item) in writer.spans.iter().enumerate() {
            lines
                .entry(writer.line(object.sources.outermost(item.at), true))
                .or_default()
                .push(span);
            if item.at.call.is_some() {
                lines
                    .entry(writer.line(item.at.span, false))
                    .or_default()
                    .push(span);
            }
        }
        for &id in &writer.symbols {
            lines.entry(writer.definition(id)).or_default();
        }
        writer.line_ids = lines.keys().copied().zip(0..).collect();
        Writer { lines, ..writer }
    }

    fn line(&self, span: Span, is_ordinary: bool) -> Line {
        Line {
            is_ordinary,
            file: span.file,
            number: self.program.object.sources.line_number(span),
        }
    }

    fn definition(&self, id: SymbolId) -> Line {
        let object = &self.program.object;
        self.line(object.sources.outermost(object.symbols[id].at), true)
    }

    /// A line's spans are listed last first, as ld65 does and Mesen expects.
    fn lines(&self) -> Vec<String> {
        let record = |(line, spans): (&Line, &Vec<usize>)| {
            let kind = if line.is_ordinary {
                ""
            } else {
                ",type=2,count=1"
            };
            format!(
                "file={},line={}{kind}{}",
                line.file.0,
                line.number,
                list("span", spans.iter().rev().copied())
            )
        };
        self.lines.iter().map(record).collect()
    }

    fn modules(&self) -> Vec<String> {
        let object = &self.program.object;
        let record = |&scope: &ScopeId| {
            let file = object.symbols[scope].at.span.file;
            format!(
                "name=\"{}\",file={}",
                plain_name(&object.sources.file(file).path, "./-"),
                file.0
            )
        };
        self.modules.iter().map(record).collect()
    }

    /// A segment that is copied to RAM gets no place in the file, so that its labels are RAM's.
    fn segments(&self, rom_name: &str) -> Vec<String> {
        let linked = &self.program.linked;
        let segments = linked.map.segments.iter().zip(&linked.placement.segments);
        segments
            .map(|(rule, placed)| {
                let storage = match placed.file_offset.filter(|_| linked.placement.areas[rule.run].is_rom) {
                    Some(offset) => format!("ro,oname={},ooffs={offset}", quoted(rom_name)),
                    None => "rw".to_owned(),
                };
                let (name, start, size) = (plain_name(&rule.name, ""), placed.address, placed.size);
                let last = start + (size - 1).max(0);
                format!("name=\"{name}\",start=0x{start:06X},size=0x{size:04X},addrsize={},type={storage}", address_size(last))
            })
            .collect()
    }

    fn spans(&self) -> Vec<String> {
        let record = |item: &&Item| {
            let section = &self.program.linked.placement.sections[item.section.0];
            let segment = section
                .segment
                .expect("every byte of a linked program is in a segment");
            let kind = if matches!(item.kind, ItemKind::Instruction(_)) {
                ""
            } else {
                ",type=0"
            };
            format!(
                "seg={segment},start={},size={}{kind}",
                section.offset + i64::from(item.offset),
                item.len
            )
        };
        self.spans.iter().map(record).collect()
    }

    fn scopes(&self) -> Vec<String> {
        let object = &self.program.object;
        let record = |id: ScopeId| {
            let scope = &object.symbols[id];
            let name = scope
                .name
                .map(|name| plain_name(&object.names.text(name), ""))
                .unwrap_or_default();
            // A unit's scopes all come before the next unit's.
            let module = self.modules.partition_point(|&root| root <= id) - 1;
            let (kind, label) = match scope.kind {
                ScopeKind::Unit => ("", None),
                ScopeKind::Proc(label) => (",type=scope", self.symbol_ids.get(&label).copied()),
                ScopeKind::Plain => (",type=scope", None),
                ScopeKind::Struct => (",type=struct", None),
                ScopeKind::Enum => (",type=enum", None),
            };
            let size = list("size", scope.size.map(|size| size as usize));
            let parent = list("parent", scope.parent.map(|parent| parent.0 as usize));
            format!(
                "name=\"{name}\",mod={module}{kind}{size}{parent}{}",
                list("sym", label)
            )
        };
        (0..object.symbols.scopes.len() as u32)
            .map(ScopeId)
            .map(record)
            .collect()
    }

    /// The lines whose instructions use each symbol.
    fn references(&self) -> FxHashMap<SymbolId, BTreeSet<usize>> {
        let object = &self.program.object;
        let mut references = FxHashMap::<_, BTreeSet<_>>::default();
        for item in &self.spans {
            if let ItemKind::Instruction(instruction) = item.kind
                && let Some(id) = instruction.first_symbol
            {
                let line = self.line_ids[&self.line(object.sources.outermost(item.at), true)];
                references
                    .entry(object.symbols.follow_aliases(id))
                    .or_default()
                    .insert(line);
            }
        }
        references
    }

    fn symbols(&self) -> Vec<String> {
        let Program { object, linked, .. } = self.program;
        let mut references = self.references();
        let record = |&id: &SymbolId| {
            let (symbol, value) = (&object.symbols[id], linked.value(Value::Symbol(id))?);
            // After `.org`, a label belongs to its segment only if the two agree on its address.
            let position = symbol.position.filter(|&(section, offset)| {
                linked.placement.sections[section.0].address + i64::from(offset) == value.number
            });
            let section = value.section.or(position.map(|(section, _)| section));
            let owner = match symbol.owner {
                Owner::Symbol(label) if let Some(label) = self.symbol_ids.get(&label) => {
                    format!("parent={label}")
                }
                _ => format!("scope={}", symbol.scope.0),
            };
            Some(format!(
                "name=\"{}\",addrsize={}{},{owner},def={}{},val=0x{:X}{},type={}",
                plain_name(&object.symbol_name(id), ""),
                address_size(value.number),
                list(
                    "size",
                    symbol
                        .size
                        .filter(|&size| size > 0)
                        .map(|size| size as usize)
                ),
                self.line_ids[&self.definition(id)],
                list("ref", references.remove(&id).unwrap_or_default()),
                value.number as u32,
                list(
                    "seg",
                    section.and_then(|section| linked.placement.sections[section.0].segment)
                ),
                if symbol.kind == SymbolKind::Label {
                    "lab"
                } else {
                    "equ"
                },
            ))
        };
        self.symbols.iter().filter_map(record).collect()
    }
}
