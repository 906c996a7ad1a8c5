//! Reads cc65's errors and warnings, so that they are shown as the assembler's are.

use path_clean::PathClean;
use polycart_asm::{Diagnostic, Excerpt, Severity};
use polycart_engine::INCLUDE_FOLDER;
use polycart_import::input;
use polycart_project::CSources;

const KINDS: [(&str, Severity); 3] = [
    (": Error: ", Severity::Error),
    (": Fatal: ", Severity::Error),
    (": Warning: ", Severity::Warning),
];

pub fn parse(said: &str, sources: &CSources) -> Vec<Diagnostic> {
    let diagnostic = |line: &str| {
        let splits = KINDS
            .iter()
            .filter_map(|&(kind, severity)| Some((line.split_once(kind)?, severity)));
        let ((place, message), severity) = splits.min_by_key(|((place, _), _)| place.len())?;
        Some(Diagnostic {
            severity,
            message: message.to_owned(),
            place: excerpt(place, sources),
            notes: Vec::new(),
            help: Vec::new(),
        })
    };
    said.lines().filter_map(diagnostic).collect()
}

/// cc65 2.19 writes a place as `game.c(12)`, and later versions as `game.c:12`.
fn excerpt(place: &str, sources: &CSources) -> Option<Excerpt> {
    let (name, line) = place.trim_end_matches(')').rsplit_once(['(', ':'])?;
    let line = line.parse::<usize>().ok()?.max(1);
    let path = input::beside(&sources.path, name).clean();
    let text = String::from_utf8_lossy(sources.files.get(&path).map_or(&[], Vec::as_slice));
    let text = text.lines().nth(line - 1).unwrap_or_default().trim_end();
    Some(Excerpt {
        file: match name.starts_with(INCLUDE_FOLDER) {
            true => name.to_owned(),
            false => path.display().to_string(),
        },
        line,
        text: text.to_owned(),
        marked: text.len() - text.trim_start().len()..text.len(),
    })
}
