//! The syntax of an ld65 configuration: blocks of `NAME: attribute = value, ...;`.

use std::sync::Arc;

use crate::limits;
use crate::names::suggestion;
use crate::object::{BinaryOp, Emitter, Node, UnaryOp, Value};
use crate::problem::{Outcome, Problem, error};
use crate::source::{FileId, Location, Span};

#[derive(Clone, PartialEq)]
enum Token {
    Word(String),
    Number(i64),
    String(String),
    Punct(u8),
    End,
}

pub struct Reader<'a> {
    /// The configuration's symbols are those of a unit.
    pub out: Emitter<'a>,
    text: Arc<[u8]>,
    token: Token,
    /// Where the current token is.
    pub at: Location,
    nesting: usize,
    /// What `%S` gives.
    pub start_address: i64,
}

impl<'a> Reader<'a> {
    pub fn new(out: Emitter<'a>, file: FileId) -> Reader<'a> {
        let text = out.object.sources.file(file).text.clone();
        Reader {
            out,
            text,
            token: Token::End,
            at: Location::start_of(file),
            nesting: 0,
            start_address: 0x200,
        }
    }

    pub fn advance(&mut self) -> Outcome {
        let run = |from: usize, wanted: fn(&u8) -> bool| {
            from + self.text[from..].iter().copied().take_while(wanted).count()
        };
        let mut start = self.at.span.end as usize;
        loop {
            start = run(start, |&byte| byte.is_ascii_whitespace() || byte == 0x1A);
            match self.text.get(start) {
                Some(b'#') => start = run(start, |byte| !b"\r\n".contains(byte)),
                _ => break,
            }
        }
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let text = |from, to| String::from_utf8_lossy(&self.text[from..to]).into_owned();
        let number = |from, radix| {
            let end = run(from, in_word);
            let number = u32::from_str_radix(&text(from, end), radix);
            (
                number
                    .map(|number| Token::Number(number.into()))
                    .map_err(|_| "this is not a 32-bit number, such as 42 or $2A"),
                end,
            )
        };
        let (token, end) = match self.text[start..] {
            [] => (Ok(Token::End), start),
            [b'$', ..] => number(start + 1, 16),
            [b'0'..=b'9', ..] => number(start, 10),
            [b'%', b'O', ..] => (Ok(Token::String("%O".into())), start + 2),
            [b'%', b'S', ..] => (Ok(Token::Number(self.start_address)), start + 2),
            [b'"', ..] => match run(start + 1, |byte| !b"\"\r\n".contains(byte)) {
                end if self.text.get(end) == Some(&b'"') => {
                    (Ok(Token::String(text(start + 1, end))), end + 1)
                }
                end => (Err("this string has no closing quote"), end),
            },
            [first, ..] if in_word(&first) => (
                Ok(Token::Word(text(start, run(start, in_word)))),
                run(start, in_word),
            ),
            [first, ..] if first.is_ascii_punctuation() => (Ok(Token::Punct(first)), start + 1),
            _ => (
                Err("this character has no meaning here; the file must be ASCII or UTF-8"),
                run(start + 1, |byte| !byte.is_ascii()),
            ),
        };
        self.at.span = Span {
            start: start as u32,
            end: end as u32,
            ..self.at.span
        };
        self.token = token.map_err(|message| error(self.at, message))?;
        Ok(())
    }

    pub fn at_end(&self) -> bool {
        self.token == Token::End
    }

    pub fn at_number(&self) -> bool {
        matches!(self.token, Token::Number(_))
    }

    fn expected(&self, wanted: &str) -> Box<Problem> {
        let text = self.out.object.sources.bytes(self.at.span);
        error(
            self.at,
            match self.token {
                Token::End => format!("expected {wanted} before the end of the file"),
                _ => format!(
                    "expected {wanted}, found `{}`",
                    String::from_utf8_lossy(&text[..text.len().min(60)])
                ),
            },
        )
    }

    pub fn eat(&mut self, punct: u8) -> Outcome<bool> {
        let found = self.token == Token::Punct(punct);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub fn expect(&mut self, punct: u8) -> Outcome {
        match self.eat(punct)? {
            true => Ok(()),
            false => Err(self.expected(&format!("`{}`", char::from(punct)))),
        }
    }

    pub fn name(&mut self) -> Outcome<String> {
        let Token::Word(word) = self.token.clone() else {
            return Err(self.expected("a name"));
        };
        self.advance().map(|()| word)
    }

    pub fn string(&mut self) -> Outcome<String> {
        let Token::String(string) = self.token.clone() else {
            return Err(self.expected("a file's name in quotes, or %O"));
        };
        self.advance().map(|()| string)
    }

    /// One of the words in `choices`, which has spaces between them, in any case.
    pub fn choice(&mut self, what: &str, choices: &'static str) -> Outcome<&'static str> {
        let word = if let Token::Word(word) = &self.token {
            word
        } else {
            ""
        };
        match choices
            .split(' ')
            .find(|choice| choice.eq_ignore_ascii_case(word))
        {
            Some(choice) => self.advance().map(|()| choice),
            None => {
                let all = || format!("there are: {}", choices.replace(' ', ", "));
                Err(self
                    .expected(what)
                    .help(suggestion(word, choices.split(' ')).unwrap_or_else(all)))
            }
        }
    }

    pub fn yes_or_no(&mut self) -> Outcome<bool> {
        match self.token {
            Token::Number(number) => self.advance().map(|()| number != 0),
            _ => Ok(matches!(
                self.choice("`yes` or `no`", "yes no true false")?,
                "yes" | "true"
            )),
        }
    }

    /// Reads from an entry's colon to its semicolon. `read_value` is given each attribute's name.
    pub fn attributes(
        &mut self,
        names: &'static str,
        mut read_value: impl FnMut(&mut Self, &str) -> Outcome,
    ) -> Outcome {
        self.expect(b':')?;
        let mut seen = Vec::new();
        while !self.eat(b';')? {
            let at = self.at;
            let name = self.choice("an attribute or `;`", names)?;
            if seen.contains(&name) {
                return Err(error(at, format!("`{name}` is given twice")));
            }
            seen.push(name);
            self.eat(b'=')?;
            read_value(self, name)?;
            self.eat(b',')?;
        }
        Ok(())
    }

    pub fn constant_in(&mut self, range: std::ops::RangeInclusive<i64>) -> Outcome<i64> {
        let at = self.at;
        let value = self.expression()?;
        match self.out.constant(value, at)? {
            number if range.contains(&number) => Ok(number),
            number => Err(error(
                at,
                format!(
                    "this must be from {} to {}, and it is {number}",
                    range.start(),
                    range.end()
                ),
            )),
        }
    }

    pub fn expression(&mut self) -> Outcome<Value> {
        self.chain(
            [(b'+', BinaryOp::Add), (b'-', BinaryOp::Subtract)],
            |reader| {
                reader.chain(
                    [(b'*', BinaryOp::Multiply), (b'/', BinaryOp::Divide)],
                    Self::factor,
                )
            },
        )
    }

    fn chain(
        &mut self,
        operators: [(u8, BinaryOp); 2],
        operand: fn(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let mut left = operand(self)?;
        while let Some((_, op)) = operators
            .into_iter()
            .find(|&(punct, _)| self.token == Token::Punct(punct))
        {
            self.advance()?;
            let right = operand(self)?;
            left = self.out.object.binary(op, left, right);
        }
        Ok(left)
    }

    fn factor(&mut self) -> Outcome<Value> {
        let (token, at) = (self.token.clone(), self.at);
        let value = match token {
            Token::Number(number) => Value::Number(number),
            Token::Word(word) => {
                let name = self.out.object.names.intern(word);
                Value::Symbol(self.out.own_symbol(name, at))
            }
            Token::Punct(b'+' | b'-' | b'(') if self.nesting >= limits::NESTING => {
                return Err(error(
                    at,
                    format!("this is nested more than {} deep", limits::NESTING),
                ));
            }
            Token::Punct(prefix @ (b'+' | b'-' | b'(')) => {
                self.advance()?;
                self.nesting += 1;
                let inner = if prefix == b'(' {
                    self.expression()?
                } else {
                    self.factor()?
                };
                self.nesting -= 1;
                return match prefix {
                    b'(' => self.expect(b')').map(|()| inner),
                    b'-' => Ok(self
                        .out
                        .object
                        .add_node(Node::Unary(UnaryOp::Negate, inner))),
                    _ => Ok(inner),
                };
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance().map(|()| value)
    }
}
