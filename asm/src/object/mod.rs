//! The one representation that text and the builder both produce, and that the linker reads.
//!
//! Assembly takes one pass, as in ca65: an instruction's size is settled when it is met, and
//! whatever is not yet known becomes a [`Fixup`] for the linker to fill in.

mod emitter;
mod encode;
mod estimate;
mod field;
mod linear;
mod predefined;
mod processors;
mod scoping;
mod sharing;
mod symbols;
mod timing;
mod value;

pub use emitter::Emitter;
pub use encode::{Argument, LEADING_PARENTHESIS, Width};
pub use estimate::Lookup;
pub use field::Field;
pub use scoping::Path;
pub use symbols::*;
pub use timing::{Assumption, Mark, Purpose, TimedBlock};
pub use value::*;

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostic, Severity};
use crate::isa::Opcode;
use crate::names::{Name, Names};
use crate::problem::Problems;
use crate::source::{Location, Sources};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SectionId(pub usize);

/// What kind of unit a section or a symbol belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Assembly,
    C,
    /// A member of a library, in whichever language.
    Library,
}

/// What one unit puts in one segment.
#[derive(Clone)]
pub struct Section {
    pub segment: Name,
    pub provenance: Provenance,
    pub bytes: Vec<u8>,
    pub alignment: u32,
    pub address_size: AddressSize,
    pub opened_at: Location,
}

/// What one statement put in a section.
#[derive(Clone, Copy)]
pub struct Item {
    pub kind: ItemKind,
    pub section: SectionId,
    pub offset: u32,
    pub len: u32,
    /// Its address, if `.org` set that.
    pub origin: Option<u32>,
    pub at: Location,
    /// The enclosing `.proc`, or else the last ordinary label.
    pub routine: Option<SymbolId>,
}

#[derive(Clone, Copy)]
pub enum ItemKind {
    Instruction(Instruction),
    Data,
    /// Bytes from an object file, which does not say whether they are code.
    Prebuilt,
    /// Space from `.res` or `.align`, which holds the layout's fill value.
    Reserved,
    /// No bytes: a point where the listing must catch up with the text, such as an include.
    Bookmark,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub opcode: Opcode,
    pub operand: Value,
    /// The first symbol in the operand, even if its value was folded into a number.
    pub first_symbol: Option<SymbolId>,
    pub width: Width,
    /// Whether it is absolute only because its operand was not yet defined.
    pub size_was_guessed: bool,
}

/// Bytes that cannot be written until the program is linked.
#[derive(Clone, Copy)]
pub struct Fixup {
    pub section: SectionId,
    pub offset: u32,
    pub field: Field,
    pub value: Value,
    pub at: Location,
}

pub struct Assertion {
    pub condition: Value,
    pub severity: Severity,
    pub message: Option<Name>,
    pub at: Location,
}

/// A routine that `.constructor` or one of its relatives has asked the linker to list in a table.
#[derive(Clone, Copy)]
pub struct TableEntry {
    pub table: Table,
    pub priority: u8,
    pub routine: SymbolId,
}

/// One of ld65's seven tables of routines, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table(pub u8);

impl Table {
    pub const CONSTRUCTORS: Table = Table(0);
    pub const DESTRUCTORS: Table = Table(1);
    pub const INTERRUPTORS: Table = Table(2);
    pub const LAST: Table = Table(6);
    pub const NAMED: [(&str, Table); 3] = [
        ("constructor", Table::CONSTRUCTORS),
        ("destructor", Table::DESTRUCTORS),
        ("interruptor", Table::INTERRUPTORS),
    ];
}

/// Everything that the units of one build have assembled.
#[derive(Default)]
pub struct Object {
    pub sources: Sources,
    pub names: Names,
    pub symbols: Symbols,
    pub nodes: Vec<Node>,
    pub sections: Vec<Section>,
    /// Those that the user did not write, and cannot change.
    pub runtime_sections: FxHashSet<SectionId>,
    /// In the order of the source.
    pub items: Vec<Item>,
    pub fixups: Vec<Fixup>,
    pub assertions: Vec<Assertion>,
    pub table_entries: Vec<TableEntry>,
    /// For each import of a library's member, the program's own import that brought the member in.
    pub needed_for: FxHashMap<SymbolId, SymbolId>,
    pub timed_blocks: Vec<TimedBlock>,
    /// The count for each block that has a name, once it is checked.
    pub reported_cycles: Vec<(Name, RangeInclusive<u64>)>,
    pub assumptions: Vec<(Mark, Assumption<Value>)>,
    pub predefined: Vec<predefined::Predefined>,
    pub problems: Problems,
    /// What `.out` printed.
    pub messages: Vec<String>,
    output_bytes: usize,
}

impl Object {
    pub fn section(&self, id: SectionId) -> &Section {
        &self.sections[id.0]
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id.0 as usize]
    }

    pub fn add_node(&mut self, node: Node) -> Value {
        self.nodes.push(node);
        Value::Node(NodeId(self.nodes.len() as u32 - 1))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        match self.plain_number(operand) {
            Some(number) if op == UnaryOp::Complement => self.add_node(Node::Inverted(number)),
            Some(number) => Value::Number(op.apply(number)),
            None => self.add_node(Node::Unary(op, operand)),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let numbers = self.plain_number(left).zip(self.plain_number(right));
        match numbers.and_then(|(left, right)| op.apply(left, right)) {
            Some(number) => Value::Number(number),
            None => self.add_node(Node::Binary(op, left, right)),
        }
    }

    /// The value, if it is a number or the name of one.
    fn plain_number(&self, value: Value) -> Option<i64> {
        match value {
            Value::Number(number) => Some(number),
            Value::Symbol(id) => self.symbols[id].plain_number,
            Value::Node(id) if let Node::Inverted(number) = self.node(id) => Some(!number),
            _ => None,
        }
    }

    /// The name as its author wrote it.
    pub fn symbol_name(&self, id: SymbolId) -> String {
        let symbol = &self.symbols[id];
        symbol.as_written(&self.names.text(symbol.name)).to_owned()
    }

    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let problems = std::mem::take(&mut self.problems.list);
        problems
            .into_iter()
            .map(|problem| Diagnostic::new(problem, &self.sources, &self.names))
            .collect()
    }
}
