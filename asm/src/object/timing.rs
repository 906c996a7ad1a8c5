//! What a program claims about its timing. The claims are checked once it is linked.

use super::{Emitter, SectionId, Value};
use crate::builder::Expr;
use crate::names::Name;
use crate::problem::{Outcome, error};
use crate::source::Location;

/// A fact about one instruction that the cycle counter cannot work out, and takes on trust.
#[derive(Clone, Debug)]
pub enum Assumption<V = Expr> {
    /// This branch or `jmp` closes a loop whose first instruction runs from so many to so many times.
    Loop(V, V),
    /// This branch is always taken.
    Taken,
    /// This branch is never taken.
    NotTaken,
    /// The index never carries into the next page.
    SamePage,
    /// The index register holds from so much to so much.
    Index(V, V),
    /// It takes from so many to so many cycles, with any routine that it calls.
    Cycles(V, V),
    /// This `jmp`, `jsr` or `rts` goes to one of these addresses.
    Targets(Vec<V>),
}

impl<V> Assumption<V> {
    pub(crate) fn map<W>(&self, mut convert: impl FnMut(&V) -> W) -> Assumption<W> {
        use Assumption::*;
        match self {
            Loop(least, most) => Loop(convert(least), convert(most)),
            Taken => Taken,
            NotTaken => NotTaken,
            SamePage => SamePage,
            Index(least, most) => Index(convert(least), convert(most)),
            Cycles(least, most) => Cycles(convert(least), convert(most)),
            Targets(targets) => Targets(targets.iter().map(convert).collect()),
        }
    }
}

/// A point between two statements.
#[derive(Clone, Copy)]
pub struct Mark {
    pub section: SectionId,
    pub address: Value,
    pub at: Location,
}

/// The code from `.cycles` to `.endcycles`.
pub struct TimedBlock {
    pub start: Mark,
    pub end: Mark,
    pub purpose: Purpose,
}

/// What becomes of a block's count.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// It must lie from the first of these to the second.
    Check([Value; 2]),
    /// The finished program gives it under this name.
    Report(Name),
}

impl Emitter<'_> {
    fn mark(&self) -> Mark {
        Mark {
            section: self.section,
            address: self.here(),
            at: self.at,
        }
    }

    pub fn open_timed_block(&mut self, purpose: Purpose) {
        self.open_timed_blocks.push((self.mark(), purpose));
    }

    pub fn close_timed_block(&mut self) -> Outcome {
        let Some((start, purpose)) = self.open_timed_blocks.pop() else {
            return Err(error(self.at, "there is no `.cycles` for this to close"));
        };
        let end = self.mark();
        self.object.timed_blocks.push(TimedBlock {
            start,
            end,
            purpose,
        });
        Ok(())
    }

    pub(super) fn report_open_timed_blocks(&mut self) {
        for (start, _) in self.open_timed_blocks.drain(..) {
            self.object
                .problems
                .report(error(start.at, "this has no `.endcycles`"));
        }
    }

    /// States a fact about the next instruction.
    pub fn assume(&mut self, assumption: Assumption<Value>) {
        let mark = self.mark();
        self.object.assumptions.push((mark, assumption));
    }
}
