//! `.if` and its relatives.

use super::keyword::Condition;
use super::token::Kind;
use super::{Cpu, Parser};
use crate::problem::{Outcome, error, warning};
use crate::source::Location;

pub struct Conditional {
    state: State,
    had_else: bool,
    at: Location,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Assembling,
    /// No branch has been chosen yet.
    Seeking,
    /// A branch has been assembled, or the whole conditional is inside a skipped one.
    Finished,
}

impl Parser<'_, '_> {
    pub(super) fn assembling(&self) -> bool {
        self.conditionals
            .last()
            .is_none_or(|innermost| innermost.state == State::Assembling)
    }

    pub(super) fn skip_to_condition(&mut self) {
        while !matches!(self.token.kind, Kind::Condition(_) | Kind::End) {
            self.advance();
        }
    }

    pub(super) fn condition(&mut self, condition: Condition) -> Outcome {
        let at = self.token.at;
        if !matches!(
            condition,
            Condition::ElseIf | Condition::Else | Condition::EndIf
        ) {
            let state = if self.assembling() {
                State::Seeking
            } else {
                State::Finished
            };
            self.conditionals.push(Conditional {
                state,
                had_else: false,
                at,
            });
        }
        let Some(innermost) = self.conditionals.last_mut() else {
            return Err(error(
                at,
                format!("this `{}` has no `.if`", self.source_text(at)),
            ));
        };
        if condition == Condition::EndIf {
            self.conditionals.pop();
            self.advance();
            return Ok(());
        }
        if std::mem::replace(&mut innermost.had_else, condition == Condition::Else) {
            return Err(error(at, "this comes after the `.else`")
                .see("the conditional began here", innermost.at));
        }
        if innermost.state != State::Seeking {
            innermost.state = State::Finished;
            self.skip_line();
            return Ok(());
        }
        // Token functions run only while assembling, and the test may use them.
        innermost.state = State::Assembling;
        self.advance();
        let holds = self.test(condition);
        if let Some(innermost) = self.conditionals.last_mut() {
            innermost.state = match holds {
                Ok(true) => State::Assembling,
                Ok(false) => State::Seeking,
                Err(_) => State::Finished,
            };
        }
        if condition == Condition::IfDefined && matches!(holds, Ok(false)) && !self.at_line_end() {
            let problem = warning(self.token.at, "`.ifdef` tests one name, and ignores this");
            self.out.object.problems.report(
                problem.help("combine tests with `.if .defined(first) || .defined(second)`"),
            );
            self.skip_line();
        }
        holds.map(drop)
    }

    fn test(&mut self, condition: Condition) -> Outcome<bool> {
        Ok(match condition {
            Condition::If | Condition::ElseIf => self.constant()? != 0,
            Condition::IfBlank => self.is_blank(),
            Condition::IfNotBlank => !self.is_blank(),
            Condition::IfConst => self.is_constant()?,
            Condition::IfNotConst => !self.is_constant()?,
            Condition::IfDefined => self.is_defined()?,
            Condition::IfNotDefined => !self.is_defined()?,
            Condition::IfReferenced => self.is_referenced()?,
            Condition::IfNotReferenced => !self.is_referenced()?,
            Condition::If6502 => self.cpu == Cpu::Official,
            Condition::If6502X => self.cpu == Cpu::WithUnofficial,
            Condition::IfOtherCpu => false,
            Condition::Else | Condition::EndIf => true,
        })
    }

    fn is_blank(&mut self) -> bool {
        let blank = self.at_line_end();
        self.skip_line();
        blank
    }

    pub(super) fn report_open_conditionals(&mut self) {
        for open in self.conditionals.drain(..) {
            self.out
                .object
                .problems
                .report(error(open.at, "this conditional has no `.endif`"));
        }
    }
}
