//! Shorthands for building small programs.

use std::io;

use polycart_asm::*;

/// Links `assembly` with these files and no others.
pub fn link_files(assembly: &Assembly, files: &[(&str, &[u8])]) -> Result<Program, Diagnostics> {
    assembly.link(
        &|path: &str| match files.iter().find(|(name, _)| *name == path) {
            Some((_, bytes)) => Ok(bytes.to_vec()),
            None => Err(io::ErrorKind::NotFound.into()),
        },
    )
}

/// Builds `main.s`.
pub fn build_for(layout: Layout, source: &str) -> Result<Program, Diagnostics> {
    link_files(
        Assembly::new(layout).add_file("main.s"),
        &[("main.s", source.as_bytes())],
    )
}

/// The messages of a build's errors.
pub fn errors(outcome: Result<Program, Diagnostics>) -> Vec<String> {
    let diagnostics = outcome.err();
    let all = diagnostics.iter().flat_map(Diagnostics::iter);
    all.filter(|it| it.severity == Severity::Error)
        .map(|it| it.message.clone())
        .collect()
}

/// Plain output with no header: `CODE` from $8000, then `RODATA`.
pub const FLAT: &str = include_str!("../cases/flat.cfg");

/// Builds files called `0.s`, `1.s` and so on by a linker configuration.
pub fn build_with_config(config: &str, sources: &[&str]) -> Result<Program, Diagnostics> {
    let names: Vec<_> = (0..sources.len())
        .map(|index| format!("{index}.s"))
        .collect();
    let mut assembly = Assembly::new(Layout::from_config("layout.cfg"));
    let mut files = vec![("layout.cfg", config.as_bytes())];
    for (name, source) in names.iter().zip(sources) {
        assembly.add_file(name);
        files.push((name, source.as_bytes()));
    }
    link_files(&assembly, &files)
}

pub fn warnings(program: &Program) -> Vec<&str> {
    program
        .warnings()
        .iter()
        .map(|it| it.message.as_str())
        .collect()
}

/// The cases in the files of a folder under `cases`, each with its title. A line `;--- title` starts one.
#[expect(clippy::disallowed_methods, reason = "the cases are on the disk")]
pub fn cases(folder: &str) -> Vec<(String, String)> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(folder);
    let mut cases = Vec::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let titled = text
            .split(";--- ")
            .skip(1)
            .map(|case| case.split_once('\n').unwrap());
        cases.extend(titled.map(|(title, source)| (title.to_owned(), source.to_owned())));
    }
    assert!(!cases.is_empty());
    cases.sort();
    cases
}
