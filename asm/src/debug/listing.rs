//! The listing: the source, with each statement's address, bytes and cycles beside it.

use super::text::Text;
use crate::diagnostic::printable;
use crate::isa::{Mode, Opcode};
use crate::layout::Header;
use crate::object::{Item, ItemKind, Provenance};
use crate::program::Program;
use crate::source::FileId;

const HEADING: &str = "bank:addr  bytes         cycles    line  source\n";
/// Where the columns start, and where the line's number ends.
const CYCLES_COLUMN: usize = 25;
const LINE_END_COLUMN: usize = 39;
const BYTES_SHOWN: usize = 4;
/// A line is cut to this many bytes, since a repeat can show it very many times.
const LONGEST_LINE: usize = 400;

impl Program {
    /// The source, generated code included, with addresses, bytes and cycles.
    ///
    /// The bank is the PRG-ROM offset divided by 16 KiB. `4+` is a cycle more if the index crosses
    /// a page, `2/3` is a branch not taken and taken, and `>` marks a line of a macro, or one that
    /// was compiled from the C above it.
    pub fn listing(&self) -> String {
        let files = self.object.sources.files.len();
        let mut listing = Listing {
            program: self,
            text: Text(HEADING.to_owned()),
            file: None,
            lines_shown: vec![0; files],
        };
        for item in &self.object.items {
            listing.item(item);
        }
        listing.text.0
    }
}

struct Listing<'a> {
    program: &'a Program,
    text: Text,
    /// The file that the last heading named.
    file: Option<FileId>,
    /// For each file, the number of the last line that was shown.
    lines_shown: Vec<usize>,
}

impl Listing<'_> {
    fn item(&mut self, item: &Item) {
        let object = &self.program.object;
        let sources = &object.sources;
        let outer = sources.outermost(item.at);
        let (line, is_inner) = (sources.line_number(outer), outer != item.at.span);
        let is_bookmark = matches!(item.kind, ItemKind::Bookmark);
        // Compiled code is not in the order of its source, so only the lines that made it are shown.
        let is_in_order = object.section(item.section).provenance == Provenance::Assembly
            && !sources.file(outer.file).is_absent;
        let shown = &mut self.lines_shown[outer.file.0 as usize];
        let plain_lines = match is_in_order {
            true => *shown + 1..line + usize::from(is_bookmark || is_inner),
            false => line..line + usize::from(is_inner && line != *shown),
        };
        *shown = if is_in_order { line.max(*shown) } else { line };
        for line in plain_lines {
            let start = self.start_row(outer.file);
            self.end_row(start, outer.file, line, " ");
        }
        if is_bookmark {
            return;
        }
        let start = self.start_row(outer.file);
        self.facts(start, item);
        match is_inner {
            true => self.end_row(
                start,
                item.at.span.file,
                sources.line_number(item.at.span),
                ">",
            ),
            false => self.end_row(start, outer.file, line, " "),
        }
    }

    /// Gives where the row starts in the text.
    fn start_row(&mut self, file: FileId) -> usize {
        if self.file.replace(file) != Some(file) {
            let path = printable(&self.program.object.sources.file(file).path);
            self.text.put("\n==== ").put(&path).put("\n");
        }
        self.text.0.len()
    }

    fn end_row(&mut self, start: usize, file: FileId, line: usize, mark: &str) {
        let file = self.program.object.sources.file(file);
        let bytes = &file.text[file.line_range(line)];
        let source = &bytes[..bytes.len().min(LONGEST_LINE)];
        let digits = line.ilog10() as usize + 1;
        self.text
            .pad_to(start + LINE_END_COLUMN - digits)
            .decimal(line);
        if !source.is_empty() {
            self.text.put(mark).put(" ");
            let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\t');
            match str::from_utf8(source) {
                Ok(plain) if source.iter().all(is_plain) => self.text.put(plain),
                _ => self.text.put(&printable(&String::from_utf8_lossy(source))),
            };
        }
        self.text.put("\n");
    }

    fn facts(&mut self, start: usize, item: &Item) {
        let (Program { object, linked, .. }, text) = (self.program, &mut self.text);
        let address = linked.address(item);
        match linked.prg_offset(item.section, item.offset) {
            Some(offset) => text
                .put("  ")
                .hex((offset / Header::PRG_BANK) as u32, 2)
                .put(":"),
            None => text.put("     "),
        };
        text.hex(address as u32, 4).put(" ");
        if matches!(item.kind, ItemKind::Reserved) {
            text.put(" (")
                .put(&crate::count(item.len.into(), "byte"))
                .put(")");
            return;
        }
        let bytes =
            &object.section(item.section).bytes[item.offset as usize..][..item.len as usize];
        for &byte in bytes.iter().take(BYTES_SHOWN) {
            text.put(" ").hex(byte.into(), 2);
        }
        if let ItemKind::Instruction(instruction) = item.kind {
            cycles(
                text.pad_to(start + CYCLES_COLUMN),
                instruction.opcode,
                bytes,
                address,
            );
        } else if bytes.len() > BYTES_SHOWN {
            text.put(" +").decimal(bytes.len() - BYTES_SHOWN);
        }
    }
}

fn cycles(text: &mut Text, opcode: Opcode, bytes: &[u8], address: i64) {
    text.decimal(opcode.cycles());
    match opcode.mode {
        Mode::Relative => {
            let next = address + 2;
            let target = next + i64::from(bytes[1] as i8);
            text.put("/").decimal(opcode.cycles_if_taken(next, target));
        }
        Mode::AbsoluteX | Mode::AbsoluteY if bytes[1] == 0 => {}
        _ if opcode.pays_for_page_crossing() => _ = text.put("+"),
        _ => {}
    }
}
