//! The listing: the source, with each statement's address, bytes and cycles beside it.

use std::fmt::{self, Write};

use crate::diagnostic::printable;
use crate::isa::{Mode, Opcode};
use crate::layout::Header;
use crate::object::{Item, ItemKind};
use crate::program::Program;
use crate::source::FileId;

const HEADING: &str = "bank:addr  bytes         cycles    line  source";
/// The width of the columns before the line number.
const FACTS: usize = 32;
const BYTES_SHOWN: usize = 4;
/// A line is cut to this many bytes, since a repeat can show it very many times.
const LONGEST_LINE: usize = 400;

impl Program {
    /// The source, generated code included, with addresses, bytes and cycles.
    ///
    /// The bank is the PRG-ROM offset divided by 16 KiB. `4+` is a cycle more if the index crosses
    /// a page, `2/3` is a branch not taken and taken, and `>` marks a line of a macro.
    pub fn listing(&self) -> String {
        let files = self.object.sources.files.len();
        let mut listing = Listing {
            program: self,
            text: format!("{HEADING}\n"),
            file: None,
            lines_shown: vec![0; files],
        };
        for item in &self.object.items {
            listing.item(item).expect("writing to a string cannot fail");
        }
        listing.text
    }
}

struct Listing<'a> {
    program: &'a Program,
    text: String,
    /// The file that the last heading named.
    file: Option<FileId>,
    /// For each file, the number of the last line that was shown.
    lines_shown: Vec<usize>,
}

impl Listing<'_> {
    fn item(&mut self, item: &Item) -> fmt::Result {
        let sources = &self.program.object.sources;
        let outer = sources.outermost(item.at);
        let line = sources.line_number(outer);
        let is_bookmark = matches!(item.kind, ItemKind::Bookmark);
        let in_macro = item.at.call.is_some();
        let last_plain_line = if is_bookmark || in_macro {
            line
        } else {
            line - 1
        };
        for line in self.lines_shown[outer.file.0 as usize] + 1..=last_plain_line {
            self.enter(outer.file)?;
            self.row("", outer.file, line, ' ')?;
        }
        let shown = &mut self.lines_shown[outer.file.0 as usize];
        *shown = line.max(*shown);
        if is_bookmark {
            return Ok(());
        }
        self.enter(outer.file)?;
        let span = item.at.span;
        self.row(
            &self.facts(item),
            span.file,
            sources.line_number(span),
            if in_macro { '>' } else { ' ' },
        )
    }

    fn enter(&mut self, file: FileId) -> fmt::Result {
        if self.file.replace(file) == Some(file) {
            return Ok(());
        }
        writeln!(
            self.text,
            "\n==== {}",
            printable(&self.program.object.sources.file(file).path)
        )
    }

    fn row(&mut self, facts: &str, file: FileId, line: usize, mark: char) -> fmt::Result {
        let file = self.program.object.sources.file(file);
        let bytes = &file.text[file.line_range(line)];
        let source = printable(&String::from_utf8_lossy(
            &bytes[..bytes.len().min(LONGEST_LINE)],
        ));
        writeln!(
            self.text,
            "{}",
            format!("{facts:FACTS$}{line:>7}{mark} {source}").trim_end()
        )
    }

    fn facts(&self, item: &Item) -> String {
        let Program { object, linked, .. } = self.program;
        let address = linked.address(item);
        let bank = linked
            .prg_offset(item.section, item.offset)
            .map(|offset| format!("{:02X}:", offset / Header::PRG_BANK));
        let bytes =
            &object.section(item.section).bytes[item.offset as usize..][..item.len as usize];
        let hex: Vec<_> = bytes
            .iter()
            .take(BYTES_SHOWN)
            .map(|byte| format!("{byte:02X}"))
            .collect();
        let detail = match item.kind {
            ItemKind::Instruction(instruction) => format!(
                "{:14}{}",
                hex.join(" "),
                cycles(instruction.opcode, bytes, address)
            ),
            ItemKind::Reserved => format!("({})", crate::count(item.len.into(), "byte")),
            _ if bytes.len() > BYTES_SHOWN => {
                format!("{} +{}", hex.join(" "), bytes.len() - BYTES_SHOWN)
            }
            _ => hex.join(" "),
        };
        format!("{:>5}{address:04X}  {detail}", bank.unwrap_or_default())
    }
}

fn cycles(opcode: Opcode, bytes: &[u8], address: i64) -> String {
    let least = opcode.cycles();
    match opcode.mode {
        Mode::Relative => {
            let next = address + 2;
            let target = next + i64::from(bytes[1] as i8);
            format!("{least}/{}", opcode.cycles_if_taken(next, target))
        }
        Mode::AbsoluteX | Mode::AbsoluteY if bytes[1] == 0 => least.to_string(),
        _ if opcode.pays_for_page_crossing() => format!("{least}+"),
        _ => least.to_string(),
    }
}
