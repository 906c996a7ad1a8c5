//! `.macro`, `.define` and `.repeat`: recording tokens and playing them back.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Parser;
use super::keyword::{Directive, Function};
use super::stream::Role;
use super::token::{Kind, Punct, Token};
use crate::names::Name;
use crate::object::Object;
use crate::problem::{Outcome, error};
use crate::source::Location;

pub struct Macro {
    parameters: usize,
    locals: FxHashSet<Name>,
    body: Vec<Token>,
    at: Location,
}

/// The names of a macro's parameters, each with its index.
type Parameters = FxHashMap<Name, usize>;

impl Parser<'_, '_> {
    pub(super) fn define_macro(&mut self) -> Outcome {
        let at = self.token.at;
        // The body is recorded even after a bad heading, or it would be assembled as plain lines.
        let heading = self.macro_heading();
        self.stream.recording = true;
        self.skip_line();
        let none = Parameters::default();
        let definition = self.macro_body(
            heading.as_ref().map_or(&none, |(_, parameters)| parameters),
            at,
        );
        self.stream.recording = false;
        let ((name, _), definition) = (heading?, definition?);
        self.advance();
        if self.is_reserved(name) {
            return Err(error(
                at,
                format!(
                    "`{}` is an instruction, so a macro cannot have that name",
                    self.text(name)
                ),
            )
            .help("`.feature ubiquitous_idents` allows it"));
        }
        match self.macros.insert(name, Rc::new(definition)) {
            Some(earlier) => Err(error(
                at,
                format!("the macro `{}` is already defined", self.text(name)),
            )
            .see("it was first defined here", earlier.at)),
            None => Ok(()),
        }
    }

    fn macro_heading(&mut self) -> Outcome<(Name, Parameters)> {
        let name = self.name()?;
        let parameters = self.parameters()?;
        self.require_line_end()?;
        Ok((name, parameters))
    }

    fn parameters(&mut self) -> Outcome<Parameters> {
        let mut parameters = Parameters::default();
        while let Some(name) = self.optional_name() {
            if parameters.insert(name, parameters.len()).is_some() {
                return Err(error(self.previous, "two parameters have this name"));
            }
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        Ok(parameters)
    }

    /// Records from the heading's newline up to `.endmacro`, which is left as the current token.
    fn macro_body(&mut self, parameters: &Parameters, at: Location) -> Outcome<Macro> {
        let mut definition = Macro {
            parameters: parameters.len(),
            locals: FxHashSet::default(),
            body: Vec::new(),
            at,
        };
        self.advance();
        while self.can_hold(definition.body.len(), at) {
            match self.token.kind {
                Kind::End => break,
                Kind::Directive(Directive::EndMacro) => return Ok(definition),
                // An `.endmacro` here is part of what is being defined.
                Kind::Directive(Directive::Define) => {
                    while !self.at_line_end() && self.can_hold(definition.body.len(), at) {
                        definition.body.push(as_parameter(self.take(), parameters));
                    }
                }
                Kind::Directive(Directive::Local) => {
                    self.advance();
                    if let Err(problem) =
                        self.list(|parser| parser.local_name(&mut definition.locals))
                    {
                        self.out.object.problems.report(problem);
                    }
                }
                _ => definition.body.push(as_parameter(self.take(), parameters)),
            }
        }
        Err(error(at, "this macro has no `.endmacro`"))
    }

    fn local_name(&mut self, locals: &mut FxHashSet<Name>) -> Outcome {
        let (Kind::Name(name) | Kind::CheapName(name)) = self.token.kind else {
            return Err(self.expected("a name"));
        };
        locals.insert(name);
        self.advance();
        Ok(())
    }

    pub(super) fn expand_macro(&mut self, name: Name, definition: &Macro, at: Location) -> Outcome {
        let mut arguments = Vec::new();
        if !self.at_line_end() {
            self.list(|parser| {
                parser
                    .token_list(Punct::Comma)
                    .map(|argument| arguments.push(argument))
            })?;
            self.require_line_end()?;
        }
        let at = self.since(at);
        if arguments.len() > definition.parameters {
            let takes = crate::count(definition.parameters as u64, "argument");
            return Err(error(
                at,
                format!(
                    "`{}` takes {takes}, but has {} here",
                    self.text(name),
                    arguments.len()
                ),
            )
            .help("put an argument that holds a comma in braces: `{table,x}`")
            .see("it is defined here", definition.at));
        }
        let call = Some(self.out.object.sources.add_call(Some(name), at));
        let tokens = self.substitute(definition, &arguments, |body| Location { call, ..body });
        self.push_tokens(
            tokens,
            Role::Macro {
                conditionals: self.conditionals.len(),
            },
            at,
        );
        Ok(())
    }

    /// The body with its arguments filled in. `place` tells where each token of the body is said to be.
    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        place: impl Fn(Location) -> Location,
    ) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(definition.body.len());
        self.files.expansions += 1;
        for token in &definition.body {
            let at = place(token.at);
            let kind = match token.kind {
                Kind::Parameter(index) => {
                    let argument = arguments.get(index).map_or(&[][..], Vec::as_slice);
                    if !self.can_hold(tokens.len() + argument.len(), at) {
                        return Vec::new();
                    }
                    tokens.extend(argument.iter().map(|given| Token {
                        kind: given.kind,
                        at,
                        spaced: token.spaced,
                    }));
                    continue;
                }
                Kind::Function(Function::ParamCount) => Kind::Number(arguments.len() as i64),
                Kind::Name(name) if definition.locals.contains(&name) => {
                    Kind::Name(self.unique_name(name))
                }
                Kind::CheapName(name) if definition.locals.contains(&name) => {
                    Kind::CheapName(self.unique_name(name))
                }
                kind => kind,
            };
            tokens.push(Token { kind, at, ..*token });
        }
        tokens
    }

    fn unique_name(&mut self, local: Name) -> Name {
        let names = &mut self.out.object.names;
        names.intern(format!(
            "{}{}{}",
            names.text(local),
            Object::LOCAL_MARK,
            self.files.expansions
        ))
    }

    pub(super) fn exit_macro(&mut self) -> Outcome {
        self.require_line_end()?;
        let open = self
            .stream
            .exit_macro()
            .ok_or_else(|| error(self.out.at, "`.exitmacro` is outside any macro"))?;
        self.conditionals.truncate(open);
        Ok(())
    }

    pub(super) fn delete_macro(&mut self) -> Outcome {
        let name = self.name()?;
        let removed = self.macros.remove(&name);
        removed.map(drop).ok_or_else(|| {
            error(
                self.previous,
                format!("there is no macro `{}`", self.text(name)),
            )
        })
    }

    pub(super) fn define(&mut self) -> Outcome {
        let at = self.token.at;
        self.stream.recording = true;
        let outcome = self.define_rest(at);
        self.stream.recording = false;
        outcome
    }

    fn define_rest(&mut self, at: Location) -> Outcome {
        let name = self
            .name()
            .map_err(|problem| problem.help("to define a name again, `.undefine` it first"))?;
        let parameters = match self.is(Punct::OpenParen) {
            true => self.parenthesized(Self::parameters)?,
            false => Parameters::default(),
        };
        let mut body = Vec::new();
        while !self.at_line_end() && self.can_hold(body.len(), at) {
            body.push(as_parameter(self.take(), &parameters));
        }
        let definition = Macro {
            parameters: parameters.len(),
            locals: FxHashSet::default(),
            body,
            at,
        };
        self.defines.insert(name, Rc::new(definition));
        Ok(())
    }

    /// Starts at the `.undefine` itself, since the name after it must not be expanded.
    pub(super) fn undefine(&mut self) -> Outcome {
        self.stream.keep_defines = true;
        self.advance();
        self.stream.keep_defines = false;
        let Kind::Name(name) = self.token.kind else {
            return Err(self.expected("a name"));
        };
        let removed = self.defines.remove(&name);
        let at = self.take().at;
        removed
            .map(drop)
            .ok_or_else(|| error(at, format!("`{}` has no `.define`", self.text(name))))
    }

    /// Replaces the current token, a define's name, and its arguments. They have no parentheses of
    /// their own: the last one runs to a comma or the end of the line.
    pub(super) fn expand_define(&mut self, definition: &Macro) -> Outcome {
        let name = self.token;
        let mut arguments = Vec::new();
        for index in 0..definition.parameters {
            arguments.push(self.nested(|parser| {
                if index > 0 {
                    parser.require(Punct::Comma, "`,` and another argument")?;
                }
                parser.advance();
                match parser.at_line_end() {
                    true => Err(parser.expected("an argument")),
                    false => parser.token_list(Punct::Comma),
                }
            })?);
        }
        let mut tokens = self.substitute(definition, &arguments, |_| name.at);
        if let Some(first) = tokens.first_mut() {
            first.spaced = name.spaced;
        }
        if definition.parameters > 0 {
            tokens.push(self.token);
        }
        self.push_tokens(tokens, Role::Fragment, name.at);
        Ok(())
    }

    pub(super) fn repeat(&mut self) -> Outcome {
        let at = self.out.at;
        let heading = self.repeat_heading();
        self.stream.recording = true;
        self.skip_line();
        let body = self.repeat_body(at);
        self.stream.recording = false;
        let body = body?;
        self.advance();
        let (passes, counter) = heading?;
        self.require_line_end()?;
        self.push_tokens(
            body,
            Role::Repeat {
                counter,
                pass: 0,
                passes,
            },
            at,
        );
        Ok(())
    }

    fn repeat_heading(&mut self) -> Outcome<(i64, Option<Name>)> {
        let passes = self.count("a repeat count")? as i64;
        let counter = if self.eat(Punct::Comma) {
            Some(self.name()?)
        } else {
            None
        };
        self.require_line_end()?;
        Ok((passes, counter))
    }

    /// Records from the heading's newline up to the matching `.endrepeat`, which is left as the current token.
    fn repeat_body(&mut self, at: Location) -> Outcome<Vec<Token>> {
        let (mut body, mut depth) = (Vec::new(), 0);
        self.advance();
        while !self.is(Kind::End) && self.can_hold(body.len(), at) {
            match self.token.kind {
                Kind::Directive(Directive::EndRepeat) if depth == 0 => return Ok(body),
                Kind::Directive(Directive::EndRepeat) => depth -= 1,
                Kind::Directive(Directive::Repeat) => depth += 1,
                _ => {}
            }
            body.push(self.take());
        }
        Err(error(at, "this `.repeat` has no `.endrepeat`"))
    }
}

fn as_parameter(token: Token, parameters: &Parameters) -> Token {
    match token.kind {
        Kind::Name(name) if parameters.contains_key(&name) => Token {
            kind: Kind::Parameter(parameters[&name]),
            ..token
        },
        _ => token,
    }
}
