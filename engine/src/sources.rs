//! The engine's 6502 source, embedded so that an installed `polycart` needs no files.

use include_dir::{Dir, include_dir};

use crate::Mapper;

/// What starts the path of each of the engine's files, which no real folder is likely to be called.
pub const FOLDER: &str = "(engine)/";

/// Where a game finds `polycart.inc` and `polycart.h`.
pub const INCLUDE_FOLDER: &str = "(engine)/include";

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/6502");

pub(crate) fn is_engine_file(path: &str) -> bool {
    path.starts_with(FOLDER) || path.starts_with("generated/")
}

/// An engine file as the assembler reads it. `chosen_board.s` is made here, and includes the board's.
pub(crate) fn load(path: &str, mapper: Mapper) -> Option<Vec<u8>> {
    match path.strip_prefix(FOLDER)? {
        "chosen_board.s" => {
            Some(format!(".include \"board/{}\"\n", mapper.descriptor().source).into())
        }
        _ => source(path).map(Vec::from),
    }
}

/// The text of one of the engine's files, by the path that errors and profiles give.
pub fn source(path: &str) -> Option<&'static str> {
    let file = SOURCES.get_file(path.strip_prefix(FOLDER)?)?;
    file.contents_utf8()
}
