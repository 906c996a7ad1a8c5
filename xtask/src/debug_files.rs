//! The files that debuggers and people read beside a ROM.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use polycart_asm::{Program, Source};
use polycart_engine::INCLUDE_FOLDER;

use crate::output::{Kind, Output};

/// Which debug files are wanted, and where.
#[derive(Default)]
pub struct DebugFiles {
    /// `game.dbg`. The sources that it names and that are not on the disk go in `game.src/`.
    pub debug_info: Option<PathBuf>,
    pub listing: Option<PathBuf>,
    pub map: Option<PathBuf>,
    pub labels: Option<PathBuf>,
    /// FCEUX's, which it looks for beside the ROM as `game.nes.*.nl`.
    pub name_lists: bool,
}

impl DebugFiles {
    /// Adds what `-g` writes: for `game.nes`, `game.dbg`, `game.lst`, `game.map` and the name lists.
    pub fn with_all_beside(self, rom: &Path) -> Self {
        let beside = |extension| Some(rom.with_extension(extension));
        Self {
            debug_info: self.debug_info.or(beside("dbg")),
            listing: self.listing.or(beside("lst")),
            map: self.map.or(beside("map")),
            labels: self.labels,
            name_lists: true,
        }
    }

    /// Makes them, for `program` saved as `rom`.
    pub fn make(self, rom: &Path, program: &Program, inputs: &[PathBuf]) -> Vec<Output> {
        let mut outputs = match self.debug_info {
            Some(path) => debug_info(path, rom, program, inputs),
            None => Vec::new(),
        };
        outputs.extend(
            self.listing
                .map(|path| Output::new(path, Kind::Listing, program.listing())),
        );
        outputs.extend(
            self.map
                .map(|path| Output::new(path, Kind::Map, program.map())),
        );
        outputs.extend(
            self.labels
                .map(|path| Output::new(path, Kind::Labels, program.label_file())),
        );
        if self.name_lists {
            outputs.extend(program.name_lists().into_iter().map(|(ending, text)| {
                let path = rom.with_added_extension(ending.trim_start_matches('.'));
                Output::new(path, Kind::NameList, text)
            }));
        }
        outputs
    }
}

/// The debug file, and a copy of each source that is not among `inputs`, such as generated code.
fn debug_info(path: PathBuf, rom: &Path, program: &Program, inputs: &[PathBuf]) -> Vec<Output> {
    let copies = rom.with_extension("src");
    let inputs: HashSet<_> = inputs.iter().map(PathBuf::as_path).collect();
    let copy_of = |source: Source| {
        let name = source.path;
        let is_on_disk = !source.is_generated && inputs.contains(Path::new(name));
        let is_nameable = !name.contains(|c: char| c == '"' || c.is_control());
        (!(source.is_absent || is_on_disk && is_nameable)).then(|| copies.join(copy_name(source)))
    };
    let folder = absolute(&path).with_file_name("");
    let path_of = |source: Source| match copy_of(source) {
        Some(copy) => relative(&copy, &folder),
        None if source.is_absent => source.path.to_owned(),
        None => relative(source.path.as_ref(), &folder),
    };
    let text = program.debug_info(&relative(rom, &folder), path_of);

    let sources = program.sources().filter(|source| !source.text.is_empty());
    let copied = sources
        .filter_map(|source| Some(Output::new(copy_of(source)?, Kind::SourceCopy, source.text)));
    [Output::new(path, Kind::DebugInfo, text)]
        .into_iter()
        .chain(copied)
        .collect()
}

/// A file name that is unique, and leads out of no folder. The engine's headers keep theirs, so that
/// an editor can find them.
fn copy_name(source: Source) -> String {
    let in_includes = source.path.strip_prefix(INCLUDE_FOLDER);
    if let Some(header @ ("/polycart.h" | "/polycart-cart.h")) = in_includes {
        return header[1..].to_owned();
    }
    let words = source
        .path
        .trim_end_matches(".s")
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    name.truncate(100);
    format!("{name}.{}.s", source.index)
}

fn absolute(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    absolute.clean()
}

/// The way to `file` from an absolute `folder`.
fn relative(file: &Path, folder: &Path) -> String {
    let file = absolute(file);
    let way = pathdiff::diff_paths(&file, folder).unwrap_or(file);
    way.to_string_lossy().replace('\\', "/")
}
