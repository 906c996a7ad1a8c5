//! ld65's debug file, version 2.0, with which Mesen steps through the source.
//!
//! Each line is a record: its kind, a tab, then `key=value` pairs. Records name each other by `id`.
//! Mesen matches some with patterns, so keys keep ld65's order, and a file comes before its lines.

use super::text::Text;
use crate::object::{
    AddressSize, Item, ItemKind, Linkage, Owner, Provenance, ScopeId, ScopeKind, SymbolId,
    SymbolKind, Value,
};
use crate::program::{Program, Source};
use crate::source::{FileId, Location, Sources, Span};

/// The values of the `type` records. A span that has one is data, and a C symbol must have one.
const TYPES: [&str; 2] = ["20", "00"];
const BYTE_TYPE: usize = 0;
const UNKNOWN_TYPE: usize = 1;

/// Mesen shows the last line that claims a byte, so they sort from the least telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineKind {
    Macro,
    Assembly,
    C,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    kind: LineKind,
    file: FileId,
    number: u32,
}

/// What a line has on it, by the id of that record.
#[derive(Clone, Copy)]
enum Content {
    Span(u32),
    /// A span whose outermost line is another.
    InnerSpan(u32),
    Definition(u32),
}

struct Writer<'a> {
    program: &'a Program,
    text: Text,
    /// A record's id is its index in these.
    spans: Vec<&'a Item>,
    symbols: Vec<SymbolId>,
    /// The outermost scope of each unit.
    modules: Vec<ScopeId>,
    /// For each of the program's symbols, its record if it has one.
    symbol_ids: Vec<Option<u32>>,
    /// The line of each span and of each symbol, once the lines are written.
    span_lines: Vec<u32>,
    symbol_lines: Vec<u32>,
}

impl Program {
    /// ld65's `.dbg` file for a ROM called `rom_name`. `path_of` gives the path, from the ROM's
    /// folder, at which a debugger will find each source.
    pub fn debug_info(&self, rom_name: &str, path_of: impl Fn(Source) -> String) -> String {
        let mut writer = Writer::new(self);
        let (contents, c_symbols) = (writer.line_contents(), writer.c_symbols());
        let lines = || contents.chunk_by(|one, other| one.0 == other.0);
        let counts = [
            ("csym", c_symbols.len()),
            ("lib", 0),
            ("file", self.object.sources.files.len()),
            ("line", lines().count()),
            ("mod", writer.modules.len()),
            ("seg", self.linked.map.segments.len()),
            ("span", writer.spans.len()),
            ("scope", self.object.symbols.scopes.len()),
            ("sym", writer.symbols.len()),
            ("type", TYPES.len()),
        ];
        let counts = counts
            .map(|(kind, count)| format!("{kind}={count}"))
            .join(",");
        writer
            .text
            .put("version\tmajor=2,minor=0\ninfo\t")
            .put(&counts);
        for source in self.sources() {
            let file = writer
                .text
                .record("file", source.index)
                .quoted("name", &path_of(source));
            file.number("size", source.text.len())
                .put(",mtime=0x00000000,mod=0");
        }
        (lines().zip(0..)).for_each(|(contents, id)| writer.line(id, contents));
        writer.modules();
        writer.segments(rom_name);
        writer.spans();
        writer.scopes();
        writer.symbols();
        (c_symbols.into_iter().enumerate()).for_each(|(id, symbol)| writer.c_symbol(id, symbol));
        for (id, value) in TYPES.into_iter().enumerate() {
            writer.text.record("type", id).quoted("val", value);
        }
        writer.text.0 + "\n"
    }
}

impl Text {
    /// Ends the last record, and starts one.
    fn record(&mut self, kind: &str, id: impl itoa::Integer) -> &mut Text {
        self.put("\n").put(kind).put("\tid=").decimal(id)
    }

    fn key(&mut self, key: &str) -> &mut Text {
        self.put(",").put(key).put("=")
    }

    fn number(&mut self, key: &str, number: impl itoa::Integer) -> &mut Text {
        self.key(key).decimal(number)
    }

    /// `,key=1+2+3`, or nothing for no numbers.
    fn list(&mut self, key: &str, numbers: impl IntoIterator<Item: itoa::Integer>) -> &mut Text {
        for (index, number) in numbers.into_iter().enumerate() {
            match index {
                0 => self.number(key, number),
                _ => self.put("+").decimal(number),
            };
        }
        self
    }

    /// The format has no escapes.
    fn quoted(&mut self, key: &str, text: &str) -> &mut Text {
        let text = text.replace(|c: char| c == '"' || c.is_control(), "_");
        self.key(key).put("\"").put(&text).put("\"")
    }

    fn named(&mut self, name: &[u8], also_allowed: &[u8]) -> &mut Text {
        self.put(",name=\"").name(name, also_allowed).put("\"")
    }

    fn address_size(&mut self, value: i64) -> &mut Text {
        self.key("addrsize").put(match AddressSize::of(value) {
            AddressSize::ZeroPage => "zeropage",
            AddressSize::Absolute => "absolute",
        })
    }
}

impl Line {
    fn new(kind: LineKind, span: Span, sources: &Sources) -> Line {
        Line {
            kind,
            file: span.file,
            number: sources.line_number(span) as u32,
        }
    }

    /// The line that a person wrote.
    fn outermost(at: Location, sources: &Sources) -> Line {
        let kind = if sources.is_in_c(at) {
            LineKind::C
        } else {
            LineKind::Assembly
        };
        Line::new(kind, sources.outermost(at), sources)
    }

    /// The line of a macro or of a compiler's output, if `at` is on one.
    fn innermost(at: Location, sources: &Sources) -> Option<Line> {
        let call = sources
            .trail(at)
            .next()
            .filter(|call| call.at.span != at.span)?;
        let kind = if call.name.is_some() {
            LineKind::Macro
        } else {
            LineKind::Assembly
        };
        Some(Line::new(kind, at.span, sources))
    }
}

impl<'a> Writer<'a> {
    fn new(program: &'a Program) -> Writer<'a> {
        let Program { object, linked, .. } = program;
        let has_value = |&id: &SymbolId| linked.value(Value::Symbol(id)).is_some();
        let symbols: Vec<_> = program.named_symbols().filter(has_value).collect();
        let mut symbol_ids = vec![None; object.symbols.entries.len()];
        for (symbol, id) in symbols.iter().zip(0..) {
            symbol_ids[symbol.0 as usize] = Some(id);
        }
        let spans: Vec<_> = object.items.iter().filter(|item| item.len > 0).collect();
        let scopes = object.symbols.scopes.iter().zip(0..);
        Writer {
            program,
            text: Text::default(),
            span_lines: vec![0; spans.len()],
            symbol_lines: vec![0; symbols.len()],
            spans,
            symbols,
            symbol_ids,
            modules: scopes
                .filter(|(scope, _)| scope.parent.is_none())
                .map(|(_, id)| ScopeId(id))
                .collect(),
        }
    }

    /// In the order of the lines.
    fn line_contents(&self) -> Vec<(Line, Content)> {
        let object = &self.program.object;
        let (sources, spans) = (&object.sources, || self.spans.iter().zip(0..));
        let inner = spans().filter_map(|(item, id)| {
            Some((Line::innermost(item.at, sources)?, Content::InnerSpan(id)))
        });
        let outer =
            spans().map(|(item, id)| (Line::outermost(item.at, sources), Content::Span(id)));
        let definitions = (self.symbols.iter().zip(0..)).map(|(&symbol, id)| {
            (
                Line::outermost(object.symbols[symbol].at, sources),
                Content::Definition(id),
            )
        });
        let mut contents: Vec<_> = inner.chain(outer).chain(definitions).collect();
        contents.sort_by_key(|&(line, _)| line);
        contents
    }

    /// A line's spans are listed last first, as ld65 does and Mesen expects.
    fn line(&mut self, id: u32, contents: &[(Line, Content)]) {
        let Line { kind, file, number } = contents[0].0;
        let spans = contents
            .iter()
            .rev()
            .filter_map(|&(_, content)| match content {
                Content::Span(span) | Content::InnerSpan(span) => Some(span),
                Content::Definition(_) => None,
            });
        let kind = match kind {
            LineKind::Macro => ",type=2,count=1",
            LineKind::Assembly => "",
            LineKind::C => ",type=1",
        };
        let record = self.text.record("line", id).number("file", file.0);
        record.number("line", number).put(kind).list("span", spans);
        for &(_, content) in contents {
            match content {
                Content::Span(span) => self.span_lines[span as usize] = id,
                Content::Definition(symbol) => self.symbol_lines[symbol as usize] = id,
                Content::InnerSpan(_) => {}
            }
        }
    }

    fn modules(&mut self) {
        let object = &self.program.object;
        for (id, &scope) in self.modules.iter().enumerate() {
            let file = object.symbols[scope].at.span.file;
            let path = object.sources.file(file).path.as_bytes();
            self.text
                .record("mod", id)
                .named(path, b"./-")
                .number("file", file.0);
        }
    }

    /// A segment that is copied to RAM gets no place in the file, so that its labels are RAM's.
    fn segments(&mut self, rom_name: &str) {
        let linked = &self.program.linked;
        let segments = linked.map.segments.iter().zip(&linked.placement.segments);
        for (id, (rule, placed)) in segments.enumerate() {
            let record = self.text.record("seg", id).named(rule.name.as_bytes(), b"");
            record.put(",start=0x").hex(placed.address as u32, 6);
            record.put(",size=0x").hex(placed.size as u32, 4);
            record.address_size(placed.address + (placed.size - 1).max(0));
            match placed
                .file_offset
                .filter(|_| linked.placement.areas[rule.run].is_rom)
            {
                Some(offset) => record
                    .put(",type=ro")
                    .quoted("oname", rom_name)
                    .number("ooffs", offset),
                None => record.put(",type=rw"),
            };
        }
    }

    fn spans(&mut self) {
        for (id, item) in self.spans.iter().enumerate() {
            let section = &self.program.linked.placement.sections[item.section.0];
            let segment = section
                .segment
                .expect("every byte of a linked program is in a segment");
            let is_data = matches!(item.kind, ItemKind::Data | ItemKind::Reserved);
            let record = self.text.record("span", id).number("seg", segment);
            record.number("start", section.offset + i64::from(item.offset));
            record
                .number("size", item.len)
                .list("type", is_data.then_some(BYTE_TYPE));
        }
    }

    fn scopes(&mut self) {
        let object = &self.program.object;
        for (scope, id) in object.symbols.scopes.iter().zip(0..) {
            let name = scope.name.map_or(&[][..], |name| object.names.bytes(name));
            // A unit's scopes all come before the next unit's.
            let module = self.modules.partition_point(|root| root.0 <= id) - 1;
            let (kind, label) = match scope.kind {
                ScopeKind::Unit => ("", None),
                ScopeKind::Proc(label) => (",type=scope", self.symbol_ids[label.0 as usize]),
                ScopeKind::Plain => (",type=scope", None),
                ScopeKind::Struct => (",type=struct", None),
                ScopeKind::Enum => (",type=enum", None),
            };
            let record = self.text.record("scope", id).named(name, b"");
            record
                .number("mod", module)
                .put(kind)
                .list("size", scope.size);
            record
                .list("parent", scope.parent.map(|parent| parent.0))
                .list("sym", label);
        }
    }

    /// Each symbol's record with each line whose instruction uses it, in order.
    fn references(&self) -> Vec<(u32, u32)> {
        let symbols = &self.program.object.symbols;
        let reference = |(item, &line): (&&Item, &u32)| match item.kind {
            ItemKind::Instruction(instruction) => {
                let symbol = symbols.follow_aliases(instruction.first_symbol?);
                Some((self.symbol_ids[symbol.0 as usize]?, line))
            }
            _ => None,
        };
        let spans = self.spans.iter().zip(&self.span_lines);
        let mut references: Vec<_> = spans.filter_map(reference).collect();
        references.sort_unstable();
        references.dedup();
        references
    }

    fn symbols(&mut self) {
        let Program { object, linked, .. } = self.program;
        let mut references = self.references().into_iter().peekable();
        for (&symbol, id) in self.symbols.iter().zip(0..) {
            let value = linked.value(Value::Symbol(symbol));
            let (symbol, value) = (
                &object.symbols[symbol],
                value.expect("only those with values are listed"),
            );
            // After `.org`, a label belongs to its segment only if the two agree on its address.
            let position = symbol.position.filter(|&(section, offset)| {
                linked.placement.sections[section.0].address + i64::from(offset) == value.number
            });
            let section = value.section.or(position.map(|(section, _)| section));
            let record = self
                .text
                .record("sym", id)
                .named(object.names.bytes(symbol.name), b"");
            record
                .address_size(value.number)
                .list("size", symbol.size.filter(|&size| size > 0));
            match symbol.owner {
                Owner::Symbol(label) if let Some(label) = self.symbol_ids[label.0 as usize] => {
                    record.number("parent", label)
                }
                _ => record.number("scope", symbol.scope.0),
            };
            let uses = std::iter::from_fn(|| Some(references.next_if(|it| it.0 == id)?.1));
            record
                .number("def", self.symbol_lines[id as usize])
                .list("ref", uses);
            record.put(",val=0x").hex(value.number as u32, 1);
            record.list(
                "seg",
                section.and_then(|section| linked.placement.sections[section.0].segment),
            );
            record.key("type").put(if symbol.kind == SymbolKind::Label {
                "lab"
            } else {
                "equ"
            });
        }
    }

    /// The symbols that have other names in C.
    fn c_symbols(&self) -> Vec<SymbolId> {
        let object = &self.program.object;
        let is_c = |&id: &SymbolId| {
            let symbol = &object.symbols[id];
            let name = object.names.text(symbol.name);
            symbol.provenance == Provenance::C && symbol.as_written(&name) != name
        };
        self.symbols.iter().copied().filter(is_c).collect()
    }

    fn c_symbol(&mut self, id: usize, symbol: SymbolId) {
        let object = &self.program.object;
        let entry = &object.symbols[symbol];
        let record = self
            .text
            .record("csym", id)
            .named(&object.names.bytes(entry.name)[1..], b"");
        record
            .number("scope", entry.scope.0)
            .number("type", UNKNOWN_TYPE);
        record.key("sc").put(if entry.linkage == Linkage::Export {
            "ext"
        } else {
            "static"
        });
        record.list("sym", self.symbol_ids[symbol.0 as usize]);
    }
}
