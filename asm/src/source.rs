//! The text of every file in a build, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::names::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A run of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MacroCallId(u32);

/// A span, and the macro call that was being expanded when it was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub span: Span,
    pub call: Option<MacroCallId>,
}

pub struct MacroCall {
    pub name: Name,
    pub at: Location,
    /// The call in ordinary text that led to this one.
    outermost: Span,
}

pub struct File {
    pub path: String,
    pub text: Arc<[u8]>,
    /// Whether the text was made in memory, so that no file on disk holds it.
    pub generated: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends_line = |&i: &usize| match self.text[i] {
                b'\r' => self.text.get(i + 1) != Some(&b'\n'),
                byte => byte == b'\n',
            };
            let later = (0..self.text.len()).filter(ends_line).map(|i| i as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The number, from 1, of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// Where a line's text is, without the blanks at its end.
    pub fn line_range(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts[number - 1] as usize;
        let end = starts
            .get(number)
            .map_or(self.text.len(), |&next| next as usize);
        start..start + self.text[start..end].trim_ascii_end().len()
    }
}

#[derive(Default)]
pub struct Sources {
    pub files: Vec<File>,
    calls: Vec<MacroCall>,
}

impl Sources {
    pub fn add(&mut self, path: &str, text: &[u8], generated: bool) -> FileId {
        let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
        self.files.push(File {
            path: path.to_owned(),
            text: text.into(),
            generated,
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.file(span.file).text[span.start as usize..span.end as usize]
    }

    pub fn line_number(&self, span: Span) -> usize {
        self.file(span.file).line_number(span.start)
    }

    pub fn add_call(&mut self, name: Name, at: Location) -> MacroCallId {
        let outermost = self.outermost(at);
        self.calls.push(MacroCall {
            name,
            at,
            outermost,
        });
        MacroCallId(self.calls.len() as u32 - 1)
    }

    /// The macro calls that led to `location`, innermost first.
    pub fn trail(&self, location: Location) -> impl Iterator<Item = &MacroCall> {
        let call = |id: Option<MacroCallId>| id.map(|id| &self.calls[id.0 as usize]);
        std::iter::successors(call(location.call), move |inner| call(inner.at.call))
    }

    /// The span outside every macro that `location` came from.
    pub fn outermost(&self, location: Location) -> Span {
        self.trail(location)
            .next()
            .map_or(location.span, |call| call.outermost)
    }
}

impl Location {
    pub fn start_of(file: FileId) -> Location {
        Location {
            span: Span {
                file,
                start: 0,
                end: 0,
            },
            call: None,
        }
    }
}
