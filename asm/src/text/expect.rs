//! The small steps that every statement is parsed with.

use super::Parser;
use super::keyword;
use super::token::{Flaw, Kind, Punct, Token};
use crate::limits;
use crate::names::{Name, suggestion};
use crate::object::AddressSize;
use crate::problem::{Outcome, Problem, error};
use crate::source::Location;

impl Parser<'_, '_> {
    pub(super) fn is(&self, kind: impl Into<Kind>) -> bool {
        self.token.kind == kind.into()
    }

    pub(super) fn at_line_end(&self) -> bool {
        self.token.kind.ends_line()
    }

    pub(super) fn take(&mut self) -> Token {
        let token = self.token;
        self.advance();
        token
    }

    pub(super) fn eat(&mut self, kind: impl Into<Kind>) -> bool {
        let found = self.is(kind);
        if found {
            self.advance();
        }
        found
    }

    /// Checks the current token without moving past it.
    pub(super) fn require(&self, kind: impl Into<Kind>, wanted: &str) -> Outcome {
        if self.is(kind) {
            Ok(())
        } else {
            Err(self.expected(wanted))
        }
    }

    pub(super) fn expect(&mut self, kind: impl Into<Kind>, wanted: &str) -> Outcome {
        self.require(kind, wanted)?;
        self.advance();
        Ok(())
    }

    pub(super) fn comma(&mut self) -> Outcome {
        self.expect(Punct::Comma, "`,`")
    }

    pub(super) fn require_line_end(&self) -> Outcome {
        if self.at_line_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    pub(super) fn skip_line(&mut self) {
        while !self.at_line_end() {
            self.advance();
        }
    }

    /// Parses one or more of something, with commas between.
    pub(super) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Outcome) -> Outcome {
        item(self)?;
        while self.eat(Punct::Comma) {
            item(self)?;
        }
        Ok(())
    }

    pub(super) fn optional_name(&mut self) -> Option<Name> {
        let Kind::Name(name) = self.token.kind else {
            return None;
        };
        self.advance();
        Some(name)
    }

    pub(super) fn name(&mut self) -> Outcome<Name> {
        self.optional_name().ok_or_else(|| self.expected("a name"))
    }

    /// One of a directive's own words, in any case.
    pub(super) fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Outcome<T> {
        let Kind::Name(name) = self.token.kind else {
            return Err(self.expected(what));
        };
        let word = self.text(name).to_ascii_lowercase();
        let Some(&(_, choice)) = choices.iter().find(|(name, _)| *name == word) else {
            let names = || choices.iter().map(|(name, _)| *name);
            let all = || format!("there are: {}", names().collect::<Vec<_>>().join(", "));
            return Err(self
                .expected(what)
                .help(suggestion(&word, names()).unwrap_or_else(all)));
        };
        self.advance();
        Ok(choice)
    }

    pub(super) fn string(&mut self) -> Outcome<Name> {
        let Kind::String(string) = self.token.kind else {
            return Err(self.expected("a string in quotes"));
        };
        self.advance();
        Ok(string)
    }

    pub(super) fn string_text(&mut self) -> Outcome<String> {
        self.string().map(|string| self.text(string))
    }

    /// The `: zeropage` that may follow a name.
    pub(super) fn optional_address_size(&mut self) -> Outcome<Option<AddressSize>> {
        use AddressSize::{Absolute, ZeroPage};
        if !self.eat(Punct::Colon) {
            return Ok(None);
        }
        let sizes = [
            ("zeropage", ZeroPage),
            ("zp", ZeroPage),
            ("direct", ZeroPage),
            ("absolute", Absolute),
            ("abs", Absolute),
            ("near", Absolute),
        ];
        self.choice("an address size of the 6502", &sizes).map(Some)
    }

    /// The `+`, `-`, `on` or `off` after a switch. Without one, it is turned on.
    pub(super) fn on_or_off(&mut self) -> Outcome<bool> {
        match self.token.kind {
            Kind::Name(_) => self.choice("`on` or `off`", &[("on", true), ("off", false)]),
            _ => Ok(self.eat(Punct::Plus) || !self.eat(Punct::Minus)),
        }
    }

    /// Tokens up to `end`, or all those in braces. It stops at `end`, or after the closing brace.
    pub(super) fn token_list(&mut self, end: Punct) -> Outcome<Vec<Token>> {
        let start = self.token.at;
        let braced = self.eat(Punct::OpenBrace);
        let end = if braced { Punct::CloseBrace } else { end };
        let mut tokens = Vec::new();
        while !self.is(end) && !self.at_line_end() && self.can_hold(tokens.len(), start) {
            tokens.push(self.take());
        }
        if braced {
            self.expect(end, "`}`")?;
        }
        Ok(tokens)
    }

    pub(super) fn text(&self, name: Name) -> String {
        self.out.object.names.text(name).into_owned()
    }

    pub(super) fn source_text(&self, at: Location) -> String {
        let bytes = self.out.object.sources.bytes(at.span);
        String::from_utf8_lossy(&bytes[..bytes.len().min(60)]).into_owned()
    }

    /// From `start` to the last token that was taken.
    pub(super) fn since(&self, start: Location) -> Location {
        through(start, self.previous)
    }

    /// The error for finding the current token where `wanted` should be.
    pub(super) fn expected(&self, wanted: &str) -> Box<Problem> {
        let at = self.token.at;
        let found = match self.token.kind {
            Kind::Invalid(flaw) => return explain(flaw, at, &self.source_text(at)),
            Kind::Newline | Kind::End => {
                let mut after = self.previous;
                after.span.start = after.span.end;
                return error(
                    after,
                    format!("expected {wanted} before the end of the line"),
                );
            }
            Kind::Name(name) | Kind::CheapName(name) => format!("`{}`", self.text(name)),
            Kind::Number(number) => format!("the number {number}"),
            Kind::String(_) => "a string".to_owned(),
            Kind::Register(register) => format!("the register {register:?}"),
            _ => format!("`{}`", self.source_text(at)),
        };
        error(at, format!("expected {wanted}, found {found}"))
    }
}

/// From the start of one place to the end of a later one.
pub fn through(mut start: Location, end: Location) -> Location {
    if (start.span.file, start.call) == (end.span.file, end.call) {
        start.span.end = start.span.end.max(end.span.end);
    }
    start
}

fn explain(flaw: Flaw, at: Location, text: &str) -> Box<Problem> {
    match flaw {
        Flaw::StrayCharacter if text == "\\" => error(at, "stray `\\`")
            .help("`.linecont +` lets a `\\` at the end of a line join it to the next"),
        Flaw::StrayCharacter if text.starts_with(['\0', '\u{FFFD}']) => {
            error(at, "this is not source text").help("save the file as ASCII or UTF-8")
        }
        Flaw::StrayCharacter => error(at, format!("stray `{}`", text.escape_debug())),
        Flaw::UnknownKeyword => {
            error(at, format!("there is no directive `{text}`")).maybe_help(keyword::nearest(text))
        }
        Flaw::BadNumber => error(at, format!("`{text}` is not a number"))
            .help("numbers are written as 42, $2A or %101010, and `.mod` gives a remainder"),
        Flaw::HugeNumber => error(at, "this number needs more than 32 bits"),
        Flaw::BadCharacterConstant => error(at, "expected one character between single quotes")
            .help("a string takes double quotes"),
        Flaw::BadEscape => error(at, "unknown escape in a string")
            .help(r#"there are \\ \' \" \? \a \b \e \f \n \r \t \v, \xNN, and octal up to \377"#),
        Flaw::OpenString => error(at, "this string has no closing quote"),
        Flaw::OpenComment => error(at, "this comment has no closing `*/`"),
        Flaw::TooLong => error(
            at,
            format!(
                "this is longer than the limit of {} bytes",
                limits::STRING_BYTES
            ),
        ),
        Flaw::FarPrefix => error(
            at,
            "`f:` asks for a 65816 far address, and only the NMOS 6502 is supported",
        )
        .help("a label cannot be called `f`"),
    }
}
