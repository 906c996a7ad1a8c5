//! The files that debuggers and people read beside a ROM.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use polycart_asm::{Program, Source};

/// The debug files for `program` saved as `rom`, each with its path, for [`crate::output::write_all`].
///
/// For `game.nes` they are `game.dbg`, `game.lst`, `game.map` and `game.nes.*.nl`. A source that is
/// not among `inputs`, such as generated code, is put in `game.src/` for the debugger to show.
pub fn beside(rom: &Path, program: &Program, inputs: &[PathBuf]) -> Vec<(PathBuf, Vec<u8>)> {
    let copies = rom.with_extension("src");
    let copy_of = |source: Source| {
        let name = source.path;
        let is_on_disk =
            !source.is_generated && inputs.iter().any(|input| input == Path::new(name));
        (!is_on_disk || name.contains(|c: char| c == '"' || c.is_control()))
            .then(|| copies.join(copy_name(source)))
    };
    let path_of = |source: Source| {
        from_folder_of(rom, &copy_of(source).unwrap_or_else(|| source.path.into()))
    };
    let rom_name = rom.file_name().unwrap_or_default().to_string_lossy();

    let mut texts = vec![
        (
            rom.with_extension("dbg"),
            program.debug_info(&rom_name, path_of),
        ),
        (rom.with_extension("lst"), program.listing()),
        (rom.with_extension("map"), program.map()),
    ];
    for (ending, text) in program.name_lists() {
        texts.push((
            rom.with_added_extension(ending.trim_start_matches('.')),
            text,
        ));
    }
    let sources = program.sources().filter(|source| !source.text.is_empty());
    let copied = sources.filter_map(|source| Some((copy_of(source)?, source.text.to_vec())));
    texts
        .into_iter()
        .map(|(path, text)| (path, text.into_bytes()))
        .chain(copied)
        .collect()
}

/// A file name that is unique, and leads out of no folder.
fn copy_name(source: Source) -> String {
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

/// The way to `file` from the folder that holds `rom`.
fn from_folder_of(rom: &Path, file: &Path) -> String {
    let absolute = |path: &Path| {
        std::path::absolute(path)
            .unwrap_or_else(|_| path.into())
            .clean()
    };
    let (rom, file) = (absolute(rom), absolute(file));
    let relative = rom
        .parent()
        .and_then(|folder| pathdiff::diff_paths(&file, folder));
    relative
        .unwrap_or(file)
        .to_string_lossy()
        .replace('\\', "/")
}
