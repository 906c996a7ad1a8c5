//! The functions that make or pick tokens. Each is replaced before the parser sees it.

use super::Parser;
use super::expect::through;
use super::keyword::TokenFunction;
use super::lexer::continues_name;
use super::stream::Role;
use super::token::{Kind, Punct, Token};
use crate::limits;
use crate::names::Name;
use crate::problem::{Outcome, error};
use crate::source::Location;

impl Parser<'_, '_> {
    /// Reads as far as the closing parenthesis. Gives the token that replaces it all, or `None`
    /// if tokens were pushed instead.
    pub(super) fn token_function(&mut self, function: TokenFunction) -> Outcome<Option<Token>> {
        let first = self.take();
        self.expect(Punct::OpenParen, "`(`")?;
        let kind = match function {
            TokenFunction::Left | TokenFunction::Mid | TokenFunction::Right => {
                let tokens = self.slice(function)?;
                self.require(Punct::CloseParen, "`)`")?;
                self.push_tokens(tokens, Role::Fragment, first.at);
                return Ok(None);
            }
            TokenFunction::Ident => self.identifier()?,
            TokenFunction::Concat => self.concatenation(first.at)?,
            TokenFunction::Sprintf => self
                .sprintf()
                .and_then(|bytes| self.new_string(&bytes, Vec::new(), first.at))?,
            TokenFunction::String => self
                .spelling()
                .and_then(|bytes| self.new_string(&bytes, Vec::new(), first.at))?,
        };
        self.require(Punct::CloseParen, "`)`")?;
        Ok(Some(Token {
            kind,
            at: through(first.at, self.token.at),
            ..first
        }))
    }

    fn slice(&mut self, function: TokenFunction) -> Outcome<Vec<Token>> {
        let mut count = || -> Outcome<usize> {
            let count = self.constant()?;
            self.comma()?;
            Ok(count.max(0) as usize)
        };
        let skip = if function == TokenFunction::Mid {
            count()?
        } else {
            0
        };
        let keep = count()?;
        let tokens = self.token_list(Punct::CloseParen)?;
        let skip = if function == TokenFunction::Right {
            tokens.len().saturating_sub(keep)
        } else {
            skip
        };
        Ok(tokens.into_iter().skip(skip).take(keep).collect())
    }

    pub(super) fn string_bytes(&mut self) -> Outcome<Vec<u8>> {
        self.string()
            .map(|string| self.out.object.names.bytes(string).to_vec())
    }

    fn concatenation(&mut self, at: Location) -> Outcome<Kind> {
        let (mut bytes, mut codes) = (Vec::new(), Vec::new());
        self.list(|parser| {
            let (string, names) = (parser.string()?, &parser.out.object.names);
            codes.extend(
                names
                    .codes(string)
                    .iter()
                    .map(|position| bytes.len() + position),
            );
            bytes.extend(names.bytes(string));
            parser.check_string_len(bytes.len(), parser.previous)
        })?;
        self.new_string(&bytes, codes, at)
    }

    fn spelling(&mut self) -> Outcome<Vec<u8>> {
        let text = match self.token.kind {
            Kind::CheapName(name) => {
                self.advance();
                self.text(name)
            }
            Kind::Name(_) | Kind::Punct(Punct::DoubleColon) => {
                let path = self.path()?;
                let root = path.from_root.then(String::new);
                let names = path
                    .scopes
                    .iter()
                    .chain([&path.name])
                    .map(|&name| self.text(name));
                root.into_iter().chain(names).collect::<Vec<_>>().join("::")
            }
            _ => self.constant()?.to_string(),
        };
        Ok(text.into_bytes())
    }

    fn identifier(&mut self) -> Outcome<Kind> {
        let at = self.token.at;
        let mut bytes = self.string_bytes()?;
        if self.dialect.ignore_case {
            bytes.make_ascii_uppercase();
        }
        let (kind, rest): (fn(Name) -> Kind, _) = match &bytes[..] {
            [prefix, rest @ ..] if *prefix == self.dialect.cheap_prefix && !rest.is_empty() => {
                (Kind::CheapName, Some(rest))
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', rest @ ..] => (Kind::Name, Some(rest)),
            [b'.', rest @ ..] if self.dialect.features.leading_dot_in_identifiers => {
                (Kind::Name, Some(rest))
            }
            _ => (Kind::Name, None),
        };
        // The mark lets `.ident(.string(name))` work for a `.local` name.
        let is_allowed = |&byte: &u8| {
            continues_name(byte, &self.dialect) || byte == crate::object::Object::LOCAL_MARK as u8
        };
        if !rest.is_some_and(|rest| rest.iter().all(is_allowed)) {
            return Err(error(
                at,
                format!("`{}` is not a valid name", String::from_utf8_lossy(&bytes)),
            ));
        }
        Ok(kind(self.out.object.names.intern(bytes)))
    }

    pub(super) fn check_string_len(&mut self, len: usize, at: Location) -> Outcome {
        match len {
            0..=limits::STRING_BYTES => Ok(()),
            _ => Err(self.out.fatal(
                at,
                format!(
                    "this string is longer than the limit of {} bytes",
                    limits::STRING_BYTES
                ),
            )),
        }
    }

    fn new_string(&mut self, bytes: &[u8], codes: Vec<usize>, at: Location) -> Outcome<Kind> {
        self.check_string_len(bytes.len(), at)?;
        self.files.made_string_bytes += bytes.len();
        if self.files.made_string_bytes > limits::MADE_STRING_BYTES {
            let limit = limits::MADE_STRING_BYTES >> 20;
            return Err(self.out.fatal(
                at,
                format!("string functions have made more than the limit of {limit} MiB"),
            ));
        }
        Ok(Kind::String(
            self.out.object.names.intern_with_codes(bytes, codes),
        ))
    }
}
