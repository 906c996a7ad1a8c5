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

/// A macro's use, or a line of C: the text that some assembly came from.
pub struct MacroCall {
    /// `None` for a line of C.
    pub name: Option<Name>,
    pub at: Location,
    /// The call in ordinary text that led to this one.
    outermost: Span,
    /// Whether `outermost` is C.
    is_in_c: bool,
}

pub struct File {
    pub path: String,
    pub text: Arc<[u8]>,
    /// Whether the text was made in memory, so that no file on disk holds it.
    pub generated: bool,
    /// Whether an object file names it and its text is not at hand. A span's `start` is then its line.
    pub is_absent: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends_line = |&i: &usize| match self.text[i] {
                b'\r' => self.text.get(i + 1) != Some(&b'\n'),
                byte => byte == b'\n',
            };
            let breaks = memchr::memchr2_iter(b'\r', b'\n', &self.text);
            let later = breaks.filter(ends_line).map(|i| i as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The number, from 1, of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: u32) -> usize {
        if self.is_absent {
            return offset.max(1) as usize;
        }
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// Where a line's text is, without the blanks at its end.
    pub fn line_range(&self, number: usize) -> Range<usize> {
        if self.is_absent {
            return 0..0;
        }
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
            is_absent: false,
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn add_absent(&mut self, path: &str) -> FileId {
        let id = self.add(path, b"", false);
        self.files[id.0 as usize].is_absent = true;
        id
    }

    /// The text of a line, counted from 1. If the file is shorter, that of its last.
    pub fn line(&self, id: FileId, number: u32) -> Location {
        let file = self.file(id);
        let range = match file.is_absent {
            true => number as usize..number as usize,
            false => {
                let line = file.line_range((number as usize).clamp(1, file.line_starts().len()));
                line.end - file.text[line.clone()].trim_ascii_start().len()..line.end
            }
        };
        Location::of(id, range)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        let text = &self.file(span.file).text;
        text.get(span.start as usize..span.end as usize)
            .unwrap_or_default()
    }

    pub fn line_number(&self, span: Span) -> usize {
        self.file(span.file).line_number(span.start)
    }

    pub fn add_call(&mut self, name: Option<Name>, at: Location) -> MacroCallId {
        let outermost = self.outermost(at);
        let is_in_c = name.is_none() || self.is_in_c(at);
        self.calls.push(MacroCall {
            is_in_c,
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

    /// Whether `location` was compiled from a line of C, which is then its outermost span.
    pub fn is_in_c(&self, location: Location) -> bool {
        self.trail(location).next().is_some_and(|call| call.is_in_c)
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
        Location::of(file, 0..0)
    }

    pub fn of(file: FileId, bytes: Range<usize>) -> Location {
        Location {
            span: Span {
                file,
                start: bytes.start as u32,
                end: bytes.end as u32,
            },
            call: None,
        }
    }
}
