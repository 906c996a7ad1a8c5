//! Errors and warnings as users see them.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::names::Names;
use crate::problem::Problem;
use crate::source::{Location, Sources, Span};

/// How many macro calls are shown at each end of a long trail.
const TRAIL_END: usize = 3;
/// How many bytes of a giant line are shown on each side of the place.
const CONTEXT: usize = 200;

/// Whether a diagnostic fails the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// No program is produced.
    Error,
    /// The program is produced, but is probably not what was meant.
    Warning,
}

/// A line of source, with part of it marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The file's path, as the loader was given it.
    pub file: String,
    /// The line's number, from 1.
    pub line: usize,
    /// The line's text.
    pub text: String,
    /// The bytes of `text` that the caret marks.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// For compiled code it shows the C, since that is what its author can change.
    fn at(sources: &Sources, at: Location) -> Excerpt {
        match sources.is_in_c(at) {
            true => Excerpt::new(sources, sources.outermost(at)),
            false => Excerpt::new(sources, at.span),
        }
    }

    fn new(sources: &Sources, span: Span) -> Excerpt {
        let file = sources.file(span.file);
        let line = file.line_number(span.start);
        let range = file.line_range(line);
        let start = (span.start as usize).min(range.end);
        let end = (span.end as usize)
            .clamp(start, range.end)
            .min(start + CONTEXT);
        let [before, marked, after] = [
            range.start.max(start.saturating_sub(CONTEXT))..start,
            start..end,
            end..range.end.min(end + CONTEXT),
        ]
        .map(|part| String::from_utf8_lossy(&file.text[part]));
        Excerpt {
            file: file.path.clone(),
            line,
            text: format!("{before}{marked}{after}"),
            marked: before.len()..before.len() + marked.len(),
        }
    }

    fn add_to<'a>(&'a self, group: Group<'a>) -> Group<'a> {
        let caret = AnnotationKind::Primary.span(self.marked.clone());
        group.element(
            Snippet::source(&self.text)
                .path(&self.file)
                .line_start(self.line)
                .annotation(caret),
        )
    }
}

/// One error or warning. `Display` shows it with its source line and a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it fails the build.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// Where it is wrong, if one place is to blame.
    pub place: Option<Excerpt>,
    /// Other places that matter, such as the macro calls that led here.
    pub notes: Vec<(String, Excerpt)>,
    /// Advice on putting it right.
    pub help: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(problem: Problem, sources: &Sources, names: &Names) -> Diagnostic {
        let mut trail: Vec<_> = problem
            .at
            .iter()
            .filter(|&&at| !sources.is_in_c(at))
            .flat_map(|&at| sources.trail(at))
            .collect();
        trail.dedup_by_key(|call| call.at.span);
        if trail.len() > 2 * TRAIL_END {
            trail.drain(TRAIL_END..trail.len() - TRAIL_END);
        }
        let calls = trail.iter().filter_map(|call| {
            let name = names.text(call.name?);
            Some((format!("in the macro `{name}`, used here"), call.at))
        });
        Diagnostic {
            severity: problem.severity,
            message: problem.message,
            place: problem.at.map(|at| Excerpt::at(sources, at)),
            notes: calls
                .chain(problem.related)
                .map(|(note, at)| (note, Excerpt::at(sources, at)))
                .collect(),
            help: problem.help,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut main = Group::with_title(level.primary_title(&self.message));
        if let Some(place) = &self.place {
            main = place.add_to(main);
        }
        // Unlike a title, a message is printed as it is, and help can quote users' names.
        let help = self
            .help
            .iter()
            .map(|help| Level::HELP.message(printable(help)));
        let mut groups = vec![main.elements(help)];
        for (note, place) in &self.notes {
            groups.push(place.add_to(Group::with_title(Level::NOTE.primary_title(note))));
        }
        f.write_str(&Renderer::plain().render(&groups))
    }
}

/// `text` as one line with no control characters but tabs, safe for a terminal or a line-based file.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
}

/// Why a build failed: at least one error, and any warnings.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics {
    pub(crate) list: Vec<Diagnostic>,
    pub(crate) messages: Vec<String>,
}

impl Diagnostics {
    /// The errors and warnings, in the order in which they were found.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }

    /// The same, for a caller that has advice of its own to add.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Diagnostic> {
        self.list.iter_mut()
    }

    /// What `.out` printed before the build failed.
    pub fn messages(&self) -> &[String] {
        &self.messages
    }
}

/// For the errors of a step before assembly, such as a C compiler's.
impl From<Vec<Diagnostic>> for Diagnostics {
    fn from(list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics {
            list,
            messages: Vec::new(),
        }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let each: Vec<_> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&each.join("\n\n"))
    }
}

/// The same as `Display`, so that `unwrap` in a test shows the source.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
