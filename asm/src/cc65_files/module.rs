//! The parts of one object file, each read when it is asked for.

use smallvec::SmallVec;

use super::cursor::{Cursor, entry};
use super::{Fault, Reading};
use crate::limits;
use crate::object::{AddressSize, BinaryOp, Field, Table, UnaryOp};

const MAGIC: &[u8; 4] = b"Uzna";
const VERSION: u16 = 0x11;

/// In the order in which the header gives each one's offset and size.
#[derive(Clone, Copy)]
enum Part {
    Files = 1,
    Sections,
    Imports,
    Exports,
    DebugSymbols,
    Lines,
    Strings,
    Assertions,
    Scopes,
}

pub struct Module<'a> {
    bytes: &'a [u8],
    offsets: [usize; 11],
    strings: Vec<&'a [u8]>,
}

/// Indices into [`Module::lines`]: a line of C, a line of assembly and those of macros, in any order.
pub type LineList = SmallVec<[usize; 4]>;

/// In prefix notation.
pub type Expression = SmallVec<[Term; 4]>;

#[derive(Clone, Copy)]
pub enum Term {
    Number(i64),
    Import(usize),
    /// The address at which this module's section starts.
    Section(usize),
    /// Applied in turn to the operand.
    Unary(&'static [UnaryOp]),
    Masked(i64),
    Bank,
    Binary(BinaryOp),
}

pub struct SourceFile<'a> {
    pub path: &'a [u8],
    pub size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineKind {
    Macro,
    Assembly,
    C,
}

pub struct Line {
    pub file: usize,
    pub number: u32,
    pub kind: LineKind,
}

pub struct Import<'a> {
    pub name: &'a [u8],
    pub address_size: AddressSize,
    pub lines: LineList,
}

/// An export, or a debug symbol.
pub struct Symbol<'a> {
    pub name: &'a [u8],
    pub is_label: bool,
    pub value: Expression,
    pub size: Option<u32>,
    pub lines: LineList,
}

pub struct Export<'a> {
    pub symbol: Symbol<'a>,
    /// The tables that it is in, with its priority in each.
    pub tables: Vec<(Table, u8)>,
}

pub enum DebugSymbol<'a> {
    Import,
    InScope(usize, Symbol<'a>),
    /// A cheap local, with the debug symbol that it belongs to.
    AfterLabel(usize, Symbol<'a>),
}

pub struct Scope<'a> {
    pub parent: usize,
    pub name: &'a [u8],
    /// For a `.proc`, its debug symbol.
    pub label: Option<usize>,
}

pub struct Section<'a> {
    pub segment: &'a [u8],
    pub alignment: usize,
    pub address_size: AddressSize,
    pub fragments: Vec<(Fragment<'a>, LineList)>,
}

pub enum Fragment<'a> {
    Bytes(&'a [u8]),
    Field(Field, Expression),
    Reserved(usize),
}

pub struct Assertion<'a> {
    pub condition: Expression,
    pub is_error: bool,
    pub message: &'a [u8],
    pub lines: LineList,
}

/// The flags of an export or a debug symbol.
mod flag {
    pub const TABLE_COUNT: usize = 0x07;
    pub const HAS_SIZE: usize = 0x08;
    pub const HAS_EXPRESSION: usize = 0x10;
    pub const IS_LABEL: usize = 0x20;
    pub const IS_CHEAP_LOCAL: usize = 0x40;
    pub const IS_EXPORT: usize = 0x80;
    pub const IS_IMPORT: usize = 0x100;
}

impl<'a> Module<'a> {
    pub fn open(bytes: &'a [u8]) -> Reading<Module<'a>> {
        let mut header = Cursor::at(bytes, 0)?;
        header.heading(MAGIC, VERSION)?;
        let mut offsets = [0; 11];
        for offset in &mut offsets {
            *offset = header.u32()? as usize;
            let size = header.u32()? as usize;
            Cursor::at(bytes, *offset)?.take(size)?;
        }
        Ok(Module {
            bytes,
            offsets,
            strings: Cursor::at(bytes, offsets[Part::Strings as usize])?.list(Cursor::string)?,
        })
    }

    fn list<T>(
        &self,
        part: Part,
        item: impl FnMut(&mut Cursor<'a>) -> Reading<T>,
    ) -> Reading<Vec<T>> {
        Cursor::at(self.bytes, self.offsets[part as usize])?.list(item)
    }

    fn name(&self, cursor: &mut Cursor) -> Reading<&'a [u8]> {
        match entry(&self.strings, cursor.varint()?)? {
            name if name.len() <= limits::OBJECT_NAME_BYTES => Ok(name),
            _ => Err(Fault::Damaged("a name is too long")),
        }
    }

    pub fn files(&self) -> Reading<Vec<SourceFile<'a>>> {
        self.list(Part::Files, |cursor| {
            let (path, _modified) = (self.name(cursor)?, cursor.u32()?);
            let size = cursor.varint()?;
            Ok(SourceFile { path, size })
        })
    }

    pub fn lines(&self) -> Reading<Vec<Line>> {
        self.list(Part::Lines, |cursor| {
            let (number, _column) = (cursor.varint()? as u32, cursor.varint()?);
            let file = cursor.varint()?;
            let kind = match cursor.varint()? & 3 {
                0 => LineKind::Assembly,
                1 => LineKind::C,
                _ => LineKind::Macro,
            };
            let _spans = indices(cursor)?;
            Ok(Line { file, number, kind })
        })
    }

    pub fn imports(&self) -> Reading<Vec<Import<'a>>> {
        self.list(Part::Imports, |cursor| {
            let (address_size, name) = (address_size(cursor)?, self.name(cursor)?);
            let (declared, used) = (indices(cursor)?, indices(cursor)?);
            let lines = if used.is_empty() { declared } else { used };
            Ok(Import {
                name,
                address_size,
                lines,
            })
        })
    }

    pub fn exports(&self) -> Reading<Vec<Export<'a>>> {
        self.list(Part::Exports, |cursor| {
            let (flags, _) = (cursor.varint()?, address_size(cursor)?);
            let tables = cursor.take(flags & flag::TABLE_COUNT)?.iter();
            let tables = tables.map(|byte| (Table(byte >> 5), (byte & 0x1F) + 1));
            Ok(Export {
                tables: tables.collect(),
                symbol: self.symbol(cursor, flags, 0)?,
            })
        })
    }

    /// There are none unless ca65 was given `-g`.
    pub fn debug_symbols(&self) -> Reading<Vec<DebugSymbol<'a>>> {
        self.list(Part::DebugSymbols, |cursor| {
            let (flags, _, owner) = (cursor.varint()?, address_size(cursor)?, cursor.varint()?);
            let links = (flags & (flag::IS_IMPORT | flag::IS_EXPORT)).count_ones();
            let symbol = self.symbol(cursor, flags, links)?;
            Ok(if flags & flag::IS_IMPORT != 0 {
                DebugSymbol::Import
            } else if flags & flag::IS_CHEAP_LOCAL != 0 {
                DebugSymbol::AfterLabel(owner, symbol)
            } else {
                DebugSymbol::InScope(owner, symbol)
            })
        })
    }

    /// `links` is how many indices of imports and exports follow its size.
    fn symbol(&self, cursor: &mut Cursor, flags: usize, links: u32) -> Reading<Symbol<'a>> {
        let name = self.name(cursor)?;
        let value = match flags & flag::HAS_EXPRESSION {
            0 => smallvec::smallvec![Term::Number(cursor.u32()?.into())],
            // An import's expression is a zero byte.
            _ if flags & flag::IS_IMPORT != 0 => {
                smallvec::smallvec![Term::Number(cursor.u8()?.into())]
            }
            _ => expression(cursor)?,
        };
        let size = match flags & flag::HAS_SIZE {
            0 => None,
            _ => Some(cursor.varint()? as u32),
        };
        for _ in 0..links {
            cursor.varint()?;
        }
        let (lines, _uses) = (indices(cursor)?, indices(cursor)?);
        let is_label = flags & flag::IS_LABEL != 0;
        Ok(Symbol {
            name,
            is_label,
            value,
            size,
            lines,
        })
    }

    /// The first is the file's own. There are none unless ca65 was given `-g`.
    pub fn scopes(&self) -> Reading<Vec<Scope<'a>>> {
        const HAS_SIZE: usize = 1;
        const HAS_LABEL: usize = 2;
        self.list(Part::Scopes, |cursor| {
            let (parent, _depth) = (cursor.varint()?, cursor.varint()?);
            let (flags, _kind) = (cursor.varint()?, cursor.varint()?);
            let name = self.name(cursor)?;
            let mut optional = |flag| (flags & flag != 0).then(|| cursor.varint()).transpose();
            let (_size, label) = (optional(HAS_SIZE)?, optional(HAS_LABEL)?);
            let _spans = indices(cursor)?;
            Ok(Scope {
                parent,
                name,
                label,
            })
        })
    }

    pub fn sections(&self) -> Reading<Vec<Section<'a>>> {
        self.list(Part::Sections, |cursor| {
            let (_len, segment, _flags) = (cursor.u32()?, self.name(cursor)?, cursor.varint()?);
            let (size, alignment) = (cursor.varint()?, cursor.varint()?);
            let address_size = address_size(cursor)?;
            let fragments = cursor.list(|cursor| Ok((fragment(cursor)?, indices(cursor)?)))?;
            let total: u64 = fragments.iter().map(|(it, _)| it.len() as u64).sum();
            if total != size as u64 || !(1..=limits::ALIGNMENT as usize).contains(&alignment) {
                return Err(Fault::Damaged("a segment has the wrong size or alignment"));
            }
            Ok(Section {
                segment,
                alignment,
                address_size,
                fragments,
            })
        })
    }

    pub fn assertions(&self) -> Reading<Vec<Assertion<'a>>> {
        self.list(Part::Assertions, |cursor| {
            let (condition, action) = (expression(cursor)?, cursor.varint()?);
            let message = entry(&self.strings, cursor.varint()?)?;
            Ok(Assertion {
                condition,
                is_error: action & 1 != 0,
                message: &message[..message.len().min(limits::OBJECT_NAME_BYTES)],
                lines: indices(cursor)?,
            })
        })
    }
}

impl Fragment<'_> {
    fn len(&self) -> usize {
        match self {
            Fragment::Bytes(bytes) => bytes.len(),
            Fragment::Field(field, _) => field.len(),
            Fragment::Reserved(len) => *len,
        }
    }
}

fn indices(cursor: &mut Cursor) -> Reading<LineList> {
    (0..cursor.varint()?).map(|_| cursor.varint()).collect()
}

fn address_size(cursor: &mut Cursor) -> Reading<AddressSize> {
    Ok(match cursor.u8()? {
        1 => AddressSize::ZeroPage,
        _ => AddressSize::Absolute,
    })
}

fn fragment<'a>(cursor: &mut Cursor<'a>) -> Reading<Fragment<'a>> {
    Ok(match cursor.u8()? {
        0x00 => Fragment::Bytes(cursor.string()?),
        kind @ 0x09..=0x0C => Fragment::Field(Field::Data(kind & 7), expression(cursor)?),
        kind @ 0x11..=0x14 => Fragment::Field(Field::Signed(kind & 7), expression(cursor)?),
        0x20 => Fragment::Reserved(cursor.varint()?),
        _ => return Err(Fault::Damaged("a segment holds something unknown")),
    })
}

/// An operator is followed by two operands, and the second of a unary one is a zero byte.
/// They are counted, not recursed into, so an expression may have any depth.
fn expression(cursor: &mut Cursor) -> Reading<Expression> {
    const MALFORMED: Fault = Fault::Damaged("an expression is malformed");
    let mut terms = Expression::new();
    // For each operand that is still to come, the last first, whether it is such a zero.
    let mut awaited: SmallVec<[bool; 16]> = smallvec::smallvec![false];
    while let Some(is_zero) = awaited.pop() {
        let term = match cursor.u8()? {
            0 if is_zero => continue,
            _ if is_zero => return Err(MALFORMED),
            0x81 => Term::Number(cursor.u32()?.cast_signed().into()),
            0x82 => Term::Import(cursor.varint()?),
            0x83 => Term::Section(cursor.varint()?),
            code => {
                let operator = operator(code).ok_or(MALFORMED)?;
                awaited.extend([!matches!(operator, Term::Binary(_)), false]);
                operator
            }
        };
        terms.push(term);
    }
    Ok(terms)
}

fn operator(code: u8) -> Option<Term> {
    use {BinaryOp::*, UnaryOp::*};
    const BINARY: [BinaryOp; 21] = [
        Add,
        Subtract,
        Multiply,
        Divide,
        Modulo,
        BitOr,
        BitXor,
        BitAnd,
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
        Max,
        Min,
    ];
    Some(match code {
        0x01..=0x15 => Term::Binary(BINARY[usize::from(code) - 1]),
        0x41 => Term::Unary(&[Negate]),
        0x42 => Term::Unary(&[Complement]),
        0x44 => Term::Unary(&[Not]),
        0x45 => Term::Bank,
        0x48 => Term::Unary(&[LowByte]),
        0x49 => Term::Unary(&[HighByte]),
        0x4A => Term::Unary(&[BankByte]),
        0x4B => Term::Unary(&[HighWord, HighByte]),
        0x4C | 0x50 => Term::Unary(&[LowWord]),
        0x4D => Term::Unary(&[HighWord]),
        0x4E => Term::Masked(0xFF_FFFF),
        0x4F => Term::Masked(0xFFFF_FFFF),
        _ => return None,
    })
}
