//! Where the next token comes from: a stack of files, macro expansions and repeats.

use super::Parser;
use super::lexer::Lexer;
use super::token::{Kind, Token};
use crate::limits;
use crate::names::Name;
use crate::problem::{Outcome, Problem, error};
use crate::source::{FileId, Location};

pub enum Input {
    File(Lexer),
    Replay(Replay),
}

/// Tokens that were recorded, or made by a macro or a token function.
pub struct Replay {
    tokens: Vec<Token>,
    next: usize,
    role: Role,
}

pub enum Role {
    Fragment,
    /// `.exitmacro` closes the conditionals that were opened after the first `conditionals`.
    Macro {
        conditionals: usize,
    },
    Repeat {
        counter: Option<Name>,
        pass: i64,
        passes: i64,
    },
}

impl Replay {
    fn next(&mut self) -> Option<Token> {
        if let Role::Repeat { pass, passes, .. } = &mut self.role
            && self.next == self.tokens.len()
            && *pass + 1 < *passes
        {
            *pass += 1;
            self.next = 0;
        }
        let mut token = *self.tokens.get(self.next)?;
        self.next += 1;
        if let Role::Repeat {
            counter: Some(counter),
            pass,
            ..
        } = self.role
            && token.kind == Kind::Name(counter)
        {
            token.kind = Kind::Number(pass);
        }
        Some(token)
    }
}

#[derive(Default)]
pub struct Stream {
    inputs: Vec<Input>,
    /// The tokens in all the replays on the stack.
    held_tokens: usize,
    /// While a body is recorded, its token functions are left for when it is replayed.
    pub recording: bool,
    /// While `.undefine` reads a name, the name must stay a name.
    pub keep_defines: bool,
}

impl Stream {
    /// The files that are open, innermost first.
    pub fn open_files(&self) -> impl Iterator<Item = FileId> {
        self.inputs.iter().rev().filter_map(|input| match input {
            Input::File(lexer) => Some(lexer.file),
            Input::Replay(_) => None,
        })
    }

    fn pop(&mut self) -> Option<Input> {
        let input = self.inputs.pop()?;
        if let Input::Replay(replay) = &input {
            self.held_tokens -= replay.tokens.len();
        }
        Some(input)
    }

    /// Drops the rest of the innermost macro, and tells how many conditionals were open when it began.
    pub fn exit_macro(&mut self) -> Option<usize> {
        let (depth, conditionals) =
            self.inputs
                .iter()
                .enumerate()
                .rev()
                .find_map(|(depth, input)| match input {
                    Input::Replay(Replay {
                        role: Role::Macro { conditionals },
                        ..
                    }) => Some((depth, *conditionals)),
                    _ => None,
                })?;
        while self.inputs.len() > depth {
            self.pop();
        }
        Some(conditionals)
    }

    pub fn end(&mut self) {
        while self.pop().is_some() {}
    }
}

impl Parser<'_, '_> {
    /// Moves to the next token, with defines and token functions expanded.
    pub(super) fn advance(&mut self) {
        let previous = self.token.at;
        loop {
            self.token = self.next_raw();
            let expanded = match self.token.kind {
                Kind::Name(name) if !self.stream.keep_defines => match self.defines.get(&name) {
                    Some(define) => self.expand_define(&define.clone()).map(|()| None),
                    None => break,
                },
                Kind::TokenFunction(function) if !self.stream.recording && self.assembling() => {
                    self.nested(|parser| parser.token_function(function))
                }
                _ => break,
            };
            match expanded {
                Ok(None) => continue,
                Ok(Some(token)) => self.token = token,
                Err(problem) => self.fail_line(problem),
            }
            break;
        }
        self.previous = previous;
    }

    fn next_raw(&mut self) -> Token {
        while let Some(input) = self.stream.inputs.last_mut()
            && !self.out.object.problems.stopped()
        {
            let token = match input {
                Input::File(lexer) => {
                    let mut token = lexer.next(&self.dialect, &mut self.out.object.names);
                    if let Some(token) = &mut token {
                        token.at.call = self.c_source.line;
                    }
                    token
                }
                Input::Replay(replay) => replay.next(),
            };
            if let Some(token) = token {
                return token;
            }
            if let Some(Input::File(lexer)) = self.stream.pop() {
                self.out.bookmark(lexer.end());
            }
        }
        Token {
            kind: Kind::End,
            ..self.token
        }
    }

    pub(super) fn push_file(&mut self, file: FileId) {
        let text = self.out.object.sources.file(file).text.clone();
        self.push(Input::File(Lexer::new(file, text)), self.out.at);
    }

    /// Makes `tokens` follow the current token. `at` is blamed if they are too many.
    pub(super) fn push_tokens(&mut self, tokens: Vec<Token>, role: Role, at: Location) {
        let passes = match role {
            Role::Repeat { passes, .. } => passes as usize,
            _ => 1,
        };
        if tokens.is_empty() || passes == 0 || !self.can_hold(tokens.len(), at) {
            return;
        }
        let weight = |token: &Token| match token.kind {
            Kind::Name(text) | Kind::CheapName(text) | Kind::String(text) => {
                1 + self.out.object.names.bytes(text).len() / limits::BYTES_PER_TOKEN
            }
            _ => 1,
        };
        let each_pass: usize = tokens.iter().map(weight).sum();
        let expanded = &mut self.files.expanded_tokens;
        *expanded = expanded.saturating_add(each_pass.saturating_mul(passes));
        if *expanded > limits::EXPANDED_TOKENS {
            let limit = limits::EXPANDED_TOKENS / 1_000_000;
            self.stop(error(
                at,
                format!(
                    "macros and repeats expand to more than the limit of {limit} million tokens"
                ),
            ));
            return;
        }
        self.stream.held_tokens += tokens.len();
        self.push(
            Input::Replay(Replay {
                tokens,
                next: 0,
                role,
            }),
            at,
        );
    }

    /// Whether `more` tokens may be kept in memory. If not, the build stops.
    pub(super) fn can_hold(&mut self, more: usize, at: Location) -> bool {
        let fits = self.stream.held_tokens + more <= limits::HELD_TOKENS;
        if !fits {
            let limit = limits::HELD_TOKENS / 1_000_000;
            self.stop(error(
                at,
                format!("this expands to more than the limit of {limit} million tokens at once"),
            ));
        }
        fits
    }

    fn push(&mut self, input: Input, at: Location) {
        if self.stream.inputs.len() >= limits::INPUT_DEPTH {
            let (what, cause) = match input {
                Input::File(_) => ("includes", "does a file include itself?"),
                Input::Replay(_) => ("macros", "does a macro use itself with nothing to end it?"),
            };
            self.stop(
                error(
                    at,
                    format!("{what} are nested more than {} deep", limits::INPUT_DEPTH),
                )
                .help(cause),
            );
        }
        self.stream.inputs.push(input);
    }

    /// Runs a step that may call itself, unless that would risk the stack.
    pub(super) fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.nesting >= limits::NESTING {
            return Err(self.out.fatal(
                self.token.at,
                format!("this is nested more than {} deep", limits::NESTING),
            ));
        }
        self.nesting += 1;
        let outcome = step(self);
        self.nesting -= 1;
        outcome
    }

    pub(super) fn fail_line(&mut self, problem: Box<Problem>) {
        if !std::mem::replace(&mut self.line_failed, true) {
            self.out.object.problems.report(problem);
        }
    }

    pub(super) fn stop(&mut self, problem: Box<Problem>) {
        self.out.object.problems.stop(problem);
    }
}
