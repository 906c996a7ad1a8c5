//! Errors, warnings and faults, each with the line of source that it is about.

use std::fmt::{self, Display};
use std::path::Path;

use polycart_asm::{Diagnostic, Excerpt, Program, Severity};
use polycart_emulator as emulator;
use polycart_engine as engine;
use polycart_import::{Files, Problem, input};
use serde::Serialize;

/// The most characters that are shown of a line.
const LONGEST_LINE: usize = 300;
/// The most errors, or warnings, that are shown of one build.
pub const MOST_NOTES: usize = 50;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Note {
    /// `file:line`, or `file`.
    place: Option<String>,
    message: String,
    source: Option<SourceLine>,
    /// Advice, and other places that matter.
    details: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct SourceLine {
    number: usize,
    /// What comes before the part at fault, that part, and the rest.
    parts: [String; 3],
}

impl Note {
    pub fn plain(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }

    pub fn of_problem(problem: &Problem, files: &dyn Files) -> Self {
        let file = problem.file.display().to_string();
        match problem.line {
            Some(line) => {
                let text = files.read(&problem.file).ok();
                Self::plain(&problem.cause).at(&file, line, text.as_deref())
            }
            None => Self {
                place: Some(file),
                ..Self::plain(&problem.cause)
            },
        }
    }

    pub fn of_compile_error(error: &engine::Error, files: &dyn Files) -> Vec<Self> {
        use engine::Error::{Assembly, HasMain, NeedsKey, NotItsBank};
        let message = error.to_string();
        let placed = |place: &str| {
            let (file, line) = place.rsplit_once(':')?;
            let cause = message.strip_prefix(place)?.trim_start_matches([':', ' ']);
            let problem = Problem::at_line(Path::new(file), line.parse().ok()?, cause);
            Some(Self::of_problem(&problem, files))
        };
        match error {
            Assembly(diagnostics) => (diagnostics.iter())
                .filter(|diagnostic| diagnostic.severity == Severity::Error)
                .take(MOST_NOTES)
                .map(Self::from)
                .collect(),
            NeedsKey { place, .. } | NotItsBank { place, .. } | HasMain { place } => {
                vec![placed(place).unwrap_or_else(|| Self::plain(&message))]
            }
            _ => vec![Self::plain(&message)],
        }
    }

    /// The line comes from the program, since its file may have changed since.
    pub fn of_fault(error: &emulator::Error, program: &Program) -> Self {
        let emulator::Error::Fault(fault) = error else {
            return Self::plain(error);
        };
        // After its first line, the fault's own text gives the calls that led to it.
        let text = fault.to_string();
        let calls = text.lines().skip(1).map(|line| line.trim().to_owned());
        let (place, region) = (fault.location.without_callers(), fault.region);
        let when = format!("{place} ({region}, frame {})", fault.frame);
        let note = Self {
            details: [when].into_iter().chain(calls).collect(),
            ..Self::plain(&fault.detail)
        };
        let Some((file, line)) = &fault.location.source else {
            return note;
        };
        let source = program.sources().find(|source| source.path == file);
        note.at(file, *line, source.map(|source| source.text))
    }

    fn at(self, file: &str, number: usize, text: Option<&[u8]>) -> Self {
        let line = |text: &[u8]| {
            let line = text.split(|&it| it == b'\n').nth(number.checked_sub(1)?)?;
            let line = input::text(line);
            let line = String::from_iter(line.trim_end().chars().take(LONGEST_LINE));
            let parts = [line, String::new(), String::new()];
            Some(SourceLine { number, parts })
        };
        Self {
            place: Some(format!("{file}:{number}")),
            source: text.and_then(line),
            ..self
        }
    }
}

impl From<&Diagnostic> for Note {
    fn from(diagnostic: &Diagnostic) -> Self {
        let place = |excerpt: &Excerpt| format!("{}:{}", excerpt.file, excerpt.line);
        let notes = (diagnostic.notes.iter()).map(|(note, at)| format!("{}: {note}", place(at)));
        Self {
            place: diagnostic.place.as_ref().map(place),
            message: diagnostic.message.clone(),
            source: diagnostic.place.as_ref().map(SourceLine::from),
            details: diagnostic.help.iter().cloned().chain(notes).collect(),
        }
    }
}

impl From<&Excerpt> for SourceLine {
    fn from(excerpt: &Excerpt) -> Self {
        let Excerpt { text, marked, .. } = excerpt;
        let marked_parts = || {
            let (before, rest) = text.split_at_checked(marked.start)?;
            let (marked, after) = rest.split_at_checked(marked.len())?;
            Some([before, marked, after])
        };
        Self {
            number: excerpt.line,
            parts: marked_parts().unwrap_or([text, "", ""]).map(str::to_owned),
        }
    }
}

/// One line for the terminal.
impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = match &self.place {
            Some(place) => format!("{place}: {}", self.message),
            None => self.message.clone(),
        };
        f.write_str(&line.replace(char::is_control, " "))
    }
}
