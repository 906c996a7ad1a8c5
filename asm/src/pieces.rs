//! What a program is made of, for a debugger that must know whose each byte is.

use crate::object::{Item, ItemKind, Linkage, Provenance};
use crate::{Program, Symbol};

/// What one statement put in ROM, or reserved in RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where the CPU finds it.
    pub address: usize,
    /// Its bytes, of which there is at least one.
    pub len: usize,
    /// How far into the PRG-ROM it is stored, if it is there.
    pub prg_offset: Option<usize>,
    /// Who wrote it.
    pub author: Author,
    /// False for an instruction, and for bytes from an object file, which may be instructions.
    pub is_data: bool,
    /// For an instruction in assembly whose operand is a label in assembly, the PRG-ROM offset of
    /// the start of that label's section. It tells which bank was meant.
    pub operand_section: Option<usize>,
}

/// Who wrote a [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// It is from a file that was given to [`Assembly::add_runtime`](crate::Assembly::add_runtime).
    Runtime,
    /// It is from a member of a library, or is a stub that the linker made.
    Library,
    /// It is from any other unit.
    User,
}

impl Program {
    /// Everything that takes memory.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let items = self.object.items.iter().filter(|item| item.len > 0);
        items.map(|item| Piece {
            address: self.linked.address(item) as usize,
            len: item.len as usize,
            prg_offset: self.linked.prg_offset(item.section, item.offset),
            author: match self.object.section(item.section).provenance {
                _ if self.object.runtime_sections.contains(&item.section) => Author::Runtime,
                Provenance::Library => Author::Library,
                Provenance::Assembly | Provenance::C => Author::User,
            },
            is_data: matches!(item.kind, ItemKind::Data | ItemKind::Reserved),
            operand_section: self.operand_section(item),
        })
    }

    /// The symbols that units share, by the names under which they are exported.
    pub fn exports(&self) -> impl Iterator<Item = (String, Symbol)> {
        let (symbols, names) = (&self.object.symbols, &self.object.names);
        let exported = (self.named_symbols()).filter(|&id| symbols[id].linkage == Linkage::Export);
        exported.filter_map(|id| Some((names.text(symbols[id].name).into(), self.describe(id)?)))
    }

    /// C is left out, since the linker sends its calls through stubs and copies its constants.
    fn operand_section(&self, item: &Item) -> Option<usize> {
        let ItemKind::Instruction(instruction) = item.kind else {
            return None;
        };
        let target = self.linked.value(instruction.operand)?.section?;
        let is_assembly = |id| self.object.section(id).provenance == Provenance::Assembly;
        (self.linked.prg_offset(target, 0))
            .filter(|_| is_assembly(item.section) && is_assembly(target))
    }
}
