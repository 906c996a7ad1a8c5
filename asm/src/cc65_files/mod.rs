//! Reads the object files that ca65 writes, and the libraries that ar65 makes of them.
//!
//! cc65 2.19 and its main branch write the same formats. Numbers are little-endian or else varints, and names are
//! indices into a pool of strings. Nothing in a file is trusted: each index is checked, and no count
//! is believed further than there are bytes.

mod cursor;
mod library;
mod load;
mod module;

pub use library::Libraries;
pub use load::load_object;

use crate::problem::{Problem, error};

#[derive(Clone, Copy)]
pub enum Kind {
    Object,
    Library,
}

impl Kind {
    /// The magic number, and after it the version's low byte, which no text has there.
    pub fn of(bytes: &[u8]) -> Option<Kind> {
        match bytes {
            [b'U', b'z', b'n', b'a', ..0x20, 0, ..] => Some(Kind::Object),
            [b'n', b'a', b'U', b'z', ..0x20, 0, ..] => Some(Kind::Library),
            _ => None,
        }
    }
}

/// Why a file cannot be linked.
enum Fault {
    /// What is wrong with its bytes.
    Damaged(&'static str),
    Version(u16),
    /// Something that text could cause too, such as passing a limit.
    Other(Box<Problem>),
}

type Reading<T = ()> = Result<T, Fault>;

impl From<Box<Problem>> for Fault {
    fn from(problem: Box<Problem>) -> Fault {
        Fault::Other(problem)
    }
}

impl Fault {
    fn in_file(self, path: &str) -> Box<Problem> {
        match self {
            Fault::Damaged(cause) => error(None, format!("`{path}` is damaged: {cause}"))
                .help("build it again from its source"),
            Fault::Version(version) => error(
                None,
                format!("`{path}` has version {version} of cc65's format, which is not supported"),
            )
            .help("build it again with cc65 2.19 or later"),
            Fault::Other(problem) => problem,
        }
    }
}
