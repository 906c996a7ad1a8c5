//! What the linker is told, whether by a board or by a configuration file.

use super::{Board, Header};
use crate::object::{Table, Value};
use crate::source::Location;

#[derive(Default)]
pub struct MemoryMap {
    /// In the order in which they are written.
    pub areas: Vec<AreaRule>,
    /// In the order in which they are placed within each area.
    pub segments: Vec<SegmentRule>,
    pub tables: Vec<TableRule>,
    /// The board and its header, if the map is a board's.
    pub cartridge: Option<(Board, Header)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Nowhere,
    Main,
    /// Another file. `%O` in its name stands for the main one's.
    Other(String),
}

pub struct AreaRule {
    pub name: String,
    pub start: Value,
    pub size: Value,
    pub output: Output,
    /// Whether all of it is written, and not only the part that is used.
    pub fill: bool,
    pub fill_value: u8,
    /// What `.bank` gives.
    pub bank: Option<Value>,
    /// Whether `__NAME_START__` and the like are exported.
    pub define: bool,
    pub at: Option<Location>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Bytes,
    /// Variables: only their addresses matter.
    Uninitialized,
    /// Bytes that replace those of an earlier segment.
    Patch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// At the next address that is a multiple of this.
    Aligned(i64),
    Start(i64),
    /// This far into the area.
    Offset(i64),
    /// As late as it can be while ending by this address.
    EndingAt(i64),
}

pub struct SegmentRule {
    pub name: String,
    /// The index of the area that stores it.
    pub load: usize,
    /// The index of the area whose addresses its labels have.
    pub run: usize,
    pub contents: Contents,
    pub position: Position,
    /// Its alignment in the load area, if that is not the run area.
    pub load_alignment: i64,
    /// What `.res` and `.align` leave in it, if not the load area's fill value.
    pub fill_value: Option<u8>,
    /// Whether `__NAME_LOAD__` and the like are exported.
    pub define: bool,
    pub at: Option<Location>,
}

impl SegmentRule {
    pub fn is_stored_in(&self, area: usize) -> bool {
        self.load == area && self.contents != Contents::Uninitialized
    }
}

/// `CONDES`: where a table of routines goes, such as the constructors of cc65's library.
#[derive(Clone)]
pub struct TableRule {
    pub table: Table,
    pub segment: String,
    /// The symbol for its address. The table is made only if something imports that.
    pub label: String,
    /// The symbol for its number of entries.
    pub count: Option<String>,
    /// A symbol that must be linked if the table has any entry.
    pub import: Option<String>,
    pub highest_priority_first: bool,
    pub at: Option<Location>,
}
