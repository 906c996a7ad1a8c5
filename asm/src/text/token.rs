//! The words of the language.

use super::keyword::{Condition, Directive, Function, TokenFunction};
use crate::names::Name;
use crate::object::AddressSize;
use crate::source::Location;

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    pub at: Location,
    /// Whether a blank comes before it, which tells an instruction from a label without a colon.
    pub spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name(Name),
    /// `@name`
    CheapName(Name),
    /// `:+` is 1 and `:--` is -2. A lone `@` is 0, and defines one.
    Unnamed(i32),
    Number(i64),
    Character(u8),
    String(Name),
    Register(Register),
    /// `z:` or `a:`
    Size(AddressSize),
    Directive(Directive),
    Condition(Condition),
    Function(Function),
    TokenFunction(TokenFunction),
    Punct(Punct),
    /// In a macro's body, its parameter with this index.
    Parameter(usize),
    /// Text that is not a token. It is an error only if it is assembled.
    Invalid(Flaw),
    Newline,
    End,
}

impl Kind {
    pub fn ends_line(self) -> bool {
        matches!(self, Kind::Newline | Kind::End)
    }

    /// `.match`: whether two tokens are alike, whatever name, number or string they hold.
    pub fn is_like(self, other: Kind) -> bool {
        match self {
            Kind::Name(_)
            | Kind::CheapName(_)
            | Kind::Unnamed(_)
            | Kind::Number(_)
            | Kind::Character(_)
            | Kind::String(_) => std::mem::discriminant(&self) == std::mem::discriminant(&other),
            _ => self == other,
        }
    }
}

impl From<Punct> for Kind {
    fn from(punct: Punct) -> Kind {
        Kind::Punct(punct)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Punct {
    Plus,
    Minus,
    Star,
    Slash,
    Modulo,
    Ampersand,
    Bar,
    Caret,
    Tilde,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    And,
    Or,
    Xor,
    Not,
    Comma,
    Colon,
    DoubleColon,
    ColonEqual,
    Hash,
    Dollar,
    Dot,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    StrayCharacter,
    UnknownKeyword,
    BadNumber,
    HugeNumber,
    BadCharacterConstant,
    BadEscape,
    OpenString,
    OpenComment,
    TooLong,
    FarPrefix,
}
