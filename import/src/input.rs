//! The files that a project is read from, and messages that point into them.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{fmt, fs, io};

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// An error or warning about a place in an input file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    pub file: PathBuf,
    /// Counted from 1. Binary files have none.
    pub line: Option<usize>,
    pub cause: String,
}

impl Problem {
    pub(crate) fn in_file(file: &Path, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            cause: cause.to_string(),
        }
    }

    pub(crate) fn at_line(file: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(file, cause)
        }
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
#[derive(Default)]
pub(crate) struct Inputs<'a> {
    /// Stands in for the disk.
    embedded: Option<&'a [(&'a str, &'a [u8])]>,
    /// Every file asked for from the disk, found or not, and its stamp just before it was read.
    pub files: Vec<(PathBuf, Option<Stamp>)>,
    pub warnings: Vec<Problem>,
}

impl<'a> Inputs<'a> {
    pub fn embedded(files: &'a [(&'a str, &'a [u8])]) -> Self {
        Self {
            embedded: Some(files),
            ..Self::default()
        }
    }

    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(files) = self.embedded {
            let file = files.iter().find(|(name, _)| Path::new(name) == path);
            return Ok(file.ok_or(io::ErrorKind::NotFound)?.1.to_vec());
        }
        if !self.files.iter().any(|(known, _)| known == path) {
            self.files.push((path.to_owned(), stamp(path)));
        }
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!(
                "it holds {} MiB, and the limit is {} MiB",
                metadata.len().div_ceil(1 << 20),
                MAX_FILE_BYTES >> 20
            )));
        }
        fs::read(path)
    }

    /// A file on the disk whose name differs from this one's at most in case.
    pub fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        if self.embedded.is_some() {
            return None;
        }
        let wanted = path.file_name()?;
        let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
        let names = entries.flatten().map(|entry| entry.file_name());
        Some(
            path.with_file_name(
                names
                    .filter(|name| name.eq_ignore_ascii_case(wanted))
                    .min()?,
            ),
        )
    }

    pub fn warn(&mut self, warning: Problem) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// When a file was last written, and its length.
pub(crate) type Stamp = (SystemTime, u64);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The file that `referrer` means by `name`, which may have Windows's separators.
pub(crate) fn beside(referrer: &Path, name: &str) -> PathBuf {
    let folder = referrer.parent().unwrap_or(Path::new(""));
    let path = folder.join(name.replace('\\', "/"));
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// A file that is not part of a project, such as a ROM.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let bytes = Inputs::default().read(path);
    bytes.map_err(|error| Problem::in_file(path, format!("cannot read it: {error}")))
}

pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    Ok(text(&read(path)?).into_owned())
}

/// In any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &[u8], offset: usize) -> usize {
    let before = &text[..offset.min(text.len())];
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
}

/// Words from a file, made short for a message, with whatever is invisible spelt out.
pub(crate) fn quoted(words: &str) -> String {
    let spell = |letter: char| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    format!(
        "`{}`",
        words.chars().take(60).map(spell).collect::<String>()
    )
}
