//! The files that a project is read from, and messages that point into them.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

use crate::{Files, Progress};

/// The largest file that is read, and the most that a compressed one may unpack to.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// An error or warning about a place in an input file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    pub file: PathBuf,
    /// Counted from 1. Binary files have none.
    pub line: Option<usize>,
    pub cause: String,
}

impl Problem {
    pub fn in_file(file: &Path, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            cause: cause.to_string(),
        }
    }

    pub fn at_line(file: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(file, cause)
        }
    }

    pub fn unreadable(file: &Path, error: io::Error) -> Self {
        Self::in_file(file, format!("cannot read it: {error}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Reads a project's files, and keeps note of their names and of warnings about them.
pub struct Inputs<'a> {
    files: &'a dyn Files,
    pub(crate) progress: &'a dyn Fn(Progress),
    /// Every file asked for, whether or not it was found.
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

impl<'a> Inputs<'a> {
    pub fn new(files: &'a dyn Files, progress: &'a dyn Fn(Progress)) -> Self {
        Self {
            files,
            progress,
            paths: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.to_owned());
        }
        self.files.read(path)
    }

    /// A file whose name differs from this one's at most in case.
    pub(crate) fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        let wanted = path.file_name()?;
        let names = self.files.names_in(path.parent()?).into_iter();
        let name = names
            .filter(|name| name.eq_ignore_ascii_case(wanted))
            .min()?;
        Some(path.with_file_name(name))
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        !self.files.names_in(path).is_empty()
    }

    pub fn warn(&mut self, warning: Problem) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// The file that `referrer` means by `name`, which may have Windows's separators.
pub fn beside(referrer: &Path, name: &str) -> PathBuf {
    let folder = referrer.parent().unwrap_or(Path::new(""));
    let path = folder.join(name.replace('\\', "/"));
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// Reads a file that is not part of a project, such as a ROM.
pub fn read(path: &Path, files: &dyn Files) -> Result<Vec<u8>, Problem> {
    files
        .read(path)
        .map_err(|error| Problem::unreadable(path, error))
}

pub fn read_text(path: &Path, files: &dyn Files) -> Result<String, Problem> {
    Ok(text(&read(path, files)?).into_owned())
}

/// Ignores the case of the extension.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    let before = &text[..offset.min(text.len())];
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
}

/// Words from a file, made short for a message, with whatever is invisible spelt out.
pub fn quoted(words: &str) -> String {
    let spell = |letter: char| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    format!(
        "`{}`",
        words.chars().take(60).map(spell).collect::<String>()
    )
}
