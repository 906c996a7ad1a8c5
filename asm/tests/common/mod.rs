//! Shorthands for building small programs.

#![allow(dead_code, reason = "each test file uses some of them")]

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
