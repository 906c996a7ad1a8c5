//! Errors and warnings as the assembler collects them, before their places are looked up.

use rustc_hash::FxHashSet;

use crate::diagnostic::Severity;
use crate::limits;
use crate::source::{Location, Span};

const REPEATED_ERRORS: usize = 500;

pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub at: Option<Location>,
    pub related: Vec<(String, Location)>,
    pub help: Vec<String>,
}

/// Boxed, because the hot paths return a `Result` and nearly always succeed.
pub type Outcome<T = ()> = Result<T, Box<Problem>>;

pub fn error(at: impl Into<Option<Location>>, message: impl Into<String>) -> Box<Problem> {
    Box::new(Problem {
        severity: Severity::Error,
        message: message.into(),
        at: at.into(),
        related: Vec::new(),
        help: Vec::new(),
    })
}

pub fn warning(at: impl Into<Option<Location>>, message: impl Into<String>) -> Box<Problem> {
    let mut problem = error(at, message);
    problem.severity = Severity::Warning;
    problem
}

impl Problem {
    pub fn help(self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.maybe_help(Some(help.into()))
    }

    pub fn maybe_help(mut self: Box<Self>, help: Option<String>) -> Box<Self> {
        self.help.extend(help);
        self
    }

    /// Points at a second place.
    pub fn see(mut self: Box<Self>, note: impl Into<String>, at: Location) -> Box<Self> {
        self.related.push((note.into(), at));
        self
    }
}

#[derive(Default)]
pub struct Problems {
    pub list: Vec<Problem>,
    /// A mistake in a macro or a repeat is reported once, however often it is expanded.
    seen: FxHashSet<(Span, Severity)>,
    errors: usize,
    repeated_errors: usize,
    warnings: usize,
    stopped: bool,
}

#[expect(
    clippy::boxed_local,
    reason = "problems arrive boxed, from an `Outcome`"
)]
impl Problems {
    pub fn report(&mut self, problem: Box<Problem>) {
        let is_repeat = |at: Location| !self.seen.insert((at.span, problem.severity));
        if self.stopped || problem.at.is_some_and(is_repeat) {
            // Explaining an error is slow, and a repeat can make the same one millions of times.
            self.repeated_errors += usize::from(problem.severity == Severity::Error);
            self.stopped |= self.repeated_errors > REPEATED_ERRORS;
            return;
        }
        let count = match problem.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= limits::DIAGNOSTICS {
            self.list.push(*problem);
        } else if problem.severity == Severity::Error {
            self.stop(error(
                None,
                format!("stopped after {} errors", limits::DIAGNOSTICS),
            ));
        } else if *count == limits::DIAGNOSTICS + 1 {
            self.list
                .push(*warning(None, "there are more warnings than these"));
        }
    }

    /// Reports an error after which nothing else that the build says could be trusted.
    pub fn stop(&mut self, problem: Box<Problem>) {
        if !self.stopped {
            self.list.push(*problem);
            self.errors += 1;
            self.stopped = true;
        }
    }

    pub fn stopped(&self) -> bool {
        self.stopped
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }
}
