//! Cuts a file's bytes into tokens, one at a time, since a `.feature` can change the rules in mid-file.

use std::sync::Arc;

use super::dialect::Dialect;
use super::keyword;
use super::token::{Flaw, Kind, Punct, Register, Token};
use crate::limits;
use crate::names::{Name, Names};
use crate::object::AddressSize;
use crate::source::{FileId, Location};

/// Some DOS editors end a file with this.
const CONTROL_Z: u8 = 0x1A;

pub struct Lexer {
    pub file: FileId,
    text: Arc<[u8]>,
    position: usize,
    gave_last_newline: bool,
}

impl Lexer {
    pub fn new(file: FileId, text: Arc<[u8]>) -> Lexer {
        Lexer {
            file,
            text,
            position: 0,
            gave_last_newline: false,
        }
    }

    /// The empty place after the last byte.
    pub fn end(&self) -> Location {
        self.location(self.text.len(), self.text.len())
    }

    fn location(&self, start: usize, end: usize) -> Location {
        Location::of(self.file, start..end)
    }

    /// The next token. The last is always a newline, whether or not the file ends in one.
    pub fn next(&mut self, dialect: &Dialect, names: &mut Names) -> Option<Token> {
        let after_previous = self.position;
        self.skip_blanks(dialect);
        let start = self.position;
        let kind = match self.take() {
            Some(first) => self.token(first, start, dialect, names),
            None if std::mem::replace(&mut self.gave_last_newline, true) => return None,
            None => Kind::Newline,
        };
        Some(Token {
            kind,
            at: self.location(start, self.position),
            spaced: start > after_previous,
        })
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    fn take(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.position += 1;
        Some(byte)
    }

    fn take_in_line(&mut self) -> Option<u8> {
        self.peek().filter(|byte| !matches!(byte, b'\r' | b'\n'))?;
        self.take()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.position += usize::from(found);
        found
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let len = self.text[self.position..]
            .iter()
            .take_while(|&&byte| wanted(byte))
            .count();
        self.position += len;
        len
    }

    fn skip_blanks(&mut self, dialect: &Dialect) {
        loop {
            self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0C' | CONTROL_Z));
            self.position += match &self.text[self.position..] {
                [b';', rest @ ..] => {
                    1 + rest
                        .iter()
                        .take_while(|byte| !matches!(byte, b'\r' | b'\n'))
                        .count()
                }
                [b'\\', rest @ ..] if dialect.features.line_continuations => {
                    let blanks = rest
                        .iter()
                        .take_while(|byte| matches!(byte, b' ' | b'\t'))
                        .count();
                    match rest[blanks..] {
                        [b'\r', b'\n', ..] => blanks + 3,
                        [b'\r' | b'\n', ..] => blanks + 2,
                        _ => return,
                    }
                }
                [b'/', b'*', rest @ ..] if dialect.features.c_comments => {
                    match rest.windows(2).position(|pair| pair == b"*/") {
                        Some(len) => len + 4,
                        None => return,
                    }
                }
                _ => return,
            };
        }
    }

    fn token(&mut self, first: u8, start: usize, dialect: &Dialect, names: &mut Names) -> Kind {
        let features = &dialect.features;
        match first {
            b'\r' | b'\n' => {
                if first == b'\r' {
                    self.eat(b'\n');
                }
                Kind::Newline
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(start, dialect, names),
            b'0'..=b'9' => self.number(start, 10, dialect),
            b'%' => self.number(start + 1, 2, dialect),
            b'$' if self.peek().is_some_and(|byte| byte.is_ascii_hexdigit()) => {
                self.number(start + 1, 16, dialect)
            }
            b'.' if self
                .peek()
                .is_some_and(|byte| byte.is_ascii_alphabetic() || byte == b'_') =>
            {
                self.take_name(dialect);
                match keyword::lookup(&self.text[start..self.position]) {
                    Some(keyword) if !keyword::is_extension(keyword) => keyword,
                    _ if features.leading_dot_in_identifiers => {
                        self.name(start, Kind::Name, dialect, names)
                    }
                    keyword => keyword.unwrap_or(Kind::Invalid(Flaw::UnknownKeyword)),
                }
            }
            _ if first == dialect.cheap_prefix => match self.take_name(dialect) {
                0 => Kind::Unnamed(self.unnamed_distance()),
                _ => self.name(start, Kind::CheapName, dialect, names),
            },
            b'"' => self.string(first, dialect, names),
            b'\'' if features.loose_string_term => self.string(first, dialect, names),
            b'\'' => self.character(dialect),
            b':' if matches!(self.peek(), Some(b'+' | b'>' | b'-' | b'<')) => {
                Kind::Unnamed(self.unnamed_distance())
            }
            b'/' if features.c_comments && self.eat(b'*') => {
                self.position = self.text.len();
                Kind::Invalid(Flaw::OpenComment)
            }
            _ => self
                .punctuation(first)
                .map_or_else(|| self.stray(), Kind::Punct),
        }
    }

    /// How many unnamed labels ahead a run of `+` or `>` counts, or back a run of `-` or `<`.
    fn unnamed_distance(&mut self) -> i32 {
        match self.peek() {
            Some(sign @ (b'+' | b'>')) => self.take_while(|byte| byte == sign) as i32,
            Some(sign @ (b'-' | b'<')) => -(self.take_while(|byte| byte == sign) as i32),
            _ => 0,
        }
    }

    fn stray(&mut self) -> Kind {
        self.take_while(|byte| !byte.is_ascii());
        Kind::Invalid(Flaw::StrayCharacter)
    }

    fn punctuation(&mut self, first: u8) -> Option<Punct> {
        Some(match first {
            b'<' if self.eat(b'<') => Punct::ShiftLeft,
            b'<' if self.eat(b'=') => Punct::LessOrEqual,
            b'<' if self.eat(b'>') => Punct::NotEqual,
            b'>' if self.eat(b'>') => Punct::ShiftRight,
            b'>' if self.eat(b'=') => Punct::GreaterOrEqual,
            b'&' if self.eat(b'&') => Punct::And,
            b'|' if self.eat(b'|') => Punct::Or,
            b':' if self.eat(b':') => Punct::DoubleColon,
            b':' if self.eat(b'=') => Punct::ColonEqual,
            b'<' => Punct::Less,
            b'>' => Punct::Greater,
            b'&' => Punct::Ampersand,
            b'|' => Punct::Bar,
            b':' => Punct::Colon,
            b'+' => Punct::Plus,
            b'-' => Punct::Minus,
            b'*' => Punct::Star,
            b'/' => Punct::Slash,
            b'^' => Punct::Caret,
            b'~' => Punct::Tilde,
            b'=' => Punct::Equal,
            b'!' => Punct::Not,
            b',' => Punct::Comma,
            b'#' => Punct::Hash,
            b'$' => Punct::Dollar,
            b'.' => Punct::Dot,
            b'(' => Punct::OpenParen,
            b')' => Punct::CloseParen,
            b'[' => Punct::OpenBracket,
            b']' => Punct::CloseBracket,
            b'{' => Punct::OpenBrace,
            b'}' => Punct::CloseBrace,
            _ => return None,
        })
    }

    fn take_name(&mut self, dialect: &Dialect) -> usize {
        self.take_while(|byte| continues_name(byte, dialect))
    }

    fn word(&mut self, start: usize, dialect: &Dialect, names: &mut Names) -> Kind {
        if self.take_name(dialect) == 0 {
            match self.text[start].to_ascii_lowercase() {
                b'a' if self.eat(b':') => return Kind::Size(AddressSize::Absolute),
                b'z' if self.eat(b':') => return Kind::Size(AddressSize::ZeroPage),
                b'f' if self.eat(b':') => return Kind::Invalid(Flaw::FarPrefix),
                b'a' => return Kind::Register(Register::A),
                b'x' => return Kind::Register(Register::X),
                b'y' => return Kind::Register(Register::Y),
                _ => {}
            }
        }
        self.name(start, Kind::Name, dialect, names)
    }

    fn name(
        &self,
        start: usize,
        kind: fn(Name) -> Kind,
        dialect: &Dialect,
        names: &mut Names,
    ) -> Kind {
        match &self.text[start..self.position] {
            text if text.len() > limits::STRING_BYTES => Kind::Invalid(Flaw::TooLong),
            text if dialect.ignore_case => kind(names.intern(text.to_ascii_uppercase())),
            text => kind(names.intern(text)),
        }
    }

    fn number(&mut self, start: usize, mut radix: u32, dialect: &Dialect) -> Kind {
        let underlines = dialect.features.underline_in_numbers;
        self.take_while(|byte| byte.is_ascii_hexdigit() || (underlines && byte == b'_'));
        let end = self.position;
        if radix == 10 && (self.eat(b'h') || self.eat(b'H')) {
            radix = 16;
        }
        if start == end {
            return Kind::Invalid(Flaw::BadNumber);
        }
        let mut value = 0;
        for &byte in self.text[start..end].iter().filter(|&&byte| byte != b'_') {
            let Some(digit) = char::from(byte).to_digit(radix) else {
                return Kind::Invalid(Flaw::BadNumber);
            };
            value = value * i64::from(radix) + i64::from(digit);
            if value > u32::MAX.into() {
                return Kind::Invalid(Flaw::HugeNumber);
            }
        }
        Kind::Number(value)
    }

    fn character(&mut self, dialect: &Dialect) -> Kind {
        let byte = match self.take_in_line() {
            // `'\'` is the backslash itself, even with escapes.
            Some(b'\\') if dialect.features.string_escapes && self.peek() != Some(b'\'') => {
                self.escape()
            }
            byte => byte,
        };
        match byte {
            Some(byte) if self.eat(b'\'') || dialect.features.missing_char_term => {
                Kind::Character(byte)
            }
            _ => Kind::Invalid(Flaw::BadCharacterConstant),
        }
    }

    fn string(&mut self, quote: u8, dialect: &Dialect, names: &mut Names) -> Kind {
        let (mut bytes, mut codes) = (Vec::new(), Vec::new());
        loop {
            match self.take_in_line() {
                None => return Kind::Invalid(Flaw::OpenString),
                Some(byte) if byte == quote => break,
                Some(b'\\') if dialect.features.string_escapes => {
                    if matches!(self.peek(), Some(b'x' | b'X' | b'0'..=b'7')) {
                        codes.push(bytes.len());
                    }
                    match self.escape() {
                        Some(byte) => bytes.push(byte),
                        None => return Kind::Invalid(Flaw::BadEscape),
                    }
                }
                Some(byte) => bytes.push(byte),
            }
        }
        match bytes[..] {
            [byte] if quote == b'\'' => Kind::Character(byte),
            _ if bytes.len() > limits::STRING_BYTES => Kind::Invalid(Flaw::TooLong),
            _ => Kind::String(names.intern_with_codes(&bytes, codes)),
        }
    }

    /// The byte that what follows a backslash stands for.
    fn escape(&mut self) -> Option<u8> {
        match self.take_in_line()? {
            b'a' => Some(0x07),
            b'b' => Some(0x08),
            b't' => Some(b'\t'),
            b'n' => Some(b'\n'),
            b'v' => Some(0x0B),
            b'f' => Some(0x0C),
            b'r' => Some(b'\r'),
            b'e' => Some(0x1B),
            b'x' | b'X' => {
                let mut digit = || char::from(self.take_in_line()?).to_digit(16);
                Some((digit()? * 16 + digit()?) as u8)
            }
            first @ b'0'..=b'7' => {
                let mut code = u32::from(first - b'0');
                for _ in 0..2 {
                    if let Some(digit @ b'0'..=b'7') = self.peek() {
                        code = code * 8 + u32::from(digit - b'0');
                        self.position += 1;
                    }
                }
                code.try_into().ok()
            }
            itself @ (b'\\' | b'\'' | b'"' | b'?') => Some(itself),
            _ => None,
        }
    }
}

pub fn continues_name(byte: u8, dialect: &Dialect) -> bool {
    match byte {
        b'@' => dialect.features.at_in_identifiers,
        b'$' => dialect.features.dollar_in_identifiers,
        _ => byte.is_ascii_alphanumeric() || byte == b'_',
    }
}
