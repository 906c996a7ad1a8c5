//! Spreads C over a board's switchable banks, so that its author need not think of them.
//!
//! ```text
//! $8000  +------------------+------------------+
//!        | library's code   | the same bytes   |   BANKn_C_SHARED
//!        | C's constants    | at the same      |
//!        | far-call stubs   | addresses        |
//!        +------------------+------------------+
//!        | assembly, and    | other C files    |   BANKn, BANKn_C
//!        | some C files     |                  |
//! $C000  +----- BANK0 ------+----- BANK1 ------+
//! ```
//!
//! What all C needs is in every bank that has any, so a pointer to a constant works in all of them.
//! So does a pointer to a function, which points at the function's stub.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::isa::{Mnemonic, Mode, Opcode};
use crate::layout::{Header, bank_of, c_shared_segment};
use crate::names::Name;
use crate::object::{
    Argument, Definition, Emitter, Field, Fixup, Item, ItemKind, Linkage, Node, Object, Provenance,
    ScopeKind, Section, SectionId, SymbolId, Value, Width,
};
use crate::problem::{Outcome, error};

/// A `jsr`, an address and a bank.
const STUB_BYTES: usize = 6;

/// What [`Assembly::bank_c_code`](crate::Assembly::bank_c_code) asked for.
#[derive(Clone, Debug)]
pub struct CBanks {
    pub banks: usize,
    pub far_call: String,
}

/// Where a section goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    /// The fixed bank, or RAM.
    Unbanked,
    Shared,
    Bank(usize),
    /// A C file's code, until a bank is chosen for it.
    AnyBank,
}

/// A label in a switchable bank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    section: SectionId,
    offset: u32,
}

struct Arranger<'a> {
    object: &'a mut Object,
    /// For each section.
    homes: Vec<Home>,
    /// For each symbol, the label that it comes to.
    targets: Vec<Option<Target>>,
    c_functions: BTreeSet<Target>,
}

impl CBanks {
    pub fn arrange(&self, object: &mut Object) -> Outcome {
        if object.problems.has_errors() {
            return Ok(());
        }
        let mut arranger = Arranger::new(object);
        arranger.choose_banks(self.banks);
        let c_banks = arranger.c_banks();
        arranger.refuse_unmapped_reads();
        let stubs = arranger.redirect_far_calls(c_banks.len() > 1);
        arranger.add_stubs(stubs, &self.far_call)?;
        for &bank in c_banks.range(1..self.banks.max(1)) {
            arranger.copy_shared_sections(bank);
        }
        Ok(())
    }
}

fn is_jump(opcode: Opcode) -> bool {
    matches!(opcode.mnemonic, Mnemonic::Jsr | Mnemonic::Jmp) && opcode.mode == Mode::Absolute
}

/// For each symbol, the label that it names or imports.
fn targets(object: &Object) -> Vec<Option<Target>> {
    let symbols = &object.symbols;
    let exported = symbols
        .ids()
        .filter(|&id| symbols[id].linkage == Linkage::Export);
    let exports: FxHashMap<Name, SymbolId> = exported.map(|id| (symbols[id].name, id)).collect();
    let target = |mut id: SymbolId| {
        // The bound ends a circle, which is reported when the symbols are evaluated.
        for _ in 0..crate::limits::NESTING {
            id = match symbols[id].definition {
                Definition::Value(Value::Offset(section, offset)) => {
                    return Some(Target { section, offset });
                }
                Definition::Value(Value::Symbol(next)) | Definition::Alias(next) => next,
                Definition::Import => *exports.get(&symbols[id].name)?,
                _ => break,
            };
        }
        None
    };
    symbols.ids().map(target).collect()
}

impl<'a> Arranger<'a> {
    fn new(object: &'a mut Object) -> Self {
        let shared = object.names.intern(c_shared_segment(0));
        let mut homes = Vec::new();
        for section in &mut object.sections {
            let segment = object.names.text(section.segment);
            homes.push(match (section.provenance, &*segment) {
                (Provenance::C, "CODE") => Home::AnyBank,
                (Provenance::C, "RODATA")
                | (Provenance::Library, "CODE" | "RODATA" | "ONCE" | "LOWCODE") => {
                    section.segment = shared;
                    Home::Shared
                }
                _ => bank_of(&segment).map_or(Home::Unbanked, Home::Bank),
            });
        }
        let mut targets = targets(object);
        for target in &mut targets {
            target.take_if(|it| matches!(homes[it.section.0], Home::Unbanked | Home::Shared));
        }
        let procedures = object
            .symbols
            .scopes
            .iter()
            .filter_map(|scope| match scope.kind {
                ScopeKind::Proc(label) if object.symbols[label].provenance == Provenance::C => {
                    targets[label.0 as usize]
                }
                _ => None,
            });
        Self {
            c_functions: procedures.collect(),
            object,
            homes,
            targets,
        }
    }

    fn target(&self, value: Value) -> Option<Target> {
        match value {
            Value::Symbol(id) => self.targets[id.0 as usize],
            _ => None,
        }
    }

    fn is_c(&self, section: SectionId) -> bool {
        self.object.section(section).provenance == Provenance::C
    }

    /// Each instruction of C that names a label in a bank, with its opcode and that label.
    fn uses_in_c(&self) -> impl Iterator<Item = (&Item, Opcode, SymbolId, Target)> {
        let items = self.object.items.iter();
        items.filter_map(|item| match item.kind {
            ItemKind::Instruction(instruction) if self.is_c(item.section) => {
                let label = instruction.first_symbol?;
                Some((
                    item,
                    instruction.opcode,
                    label,
                    self.targets[label.0 as usize]?,
                ))
            }
            _ => None,
        })
    }

    /// A C file goes beside the banked data that it names, or else in the first bank with room.
    fn choose_banks(&mut self, banks: usize) {
        let (mut beside, mut callees) = (FxHashMap::default(), self.c_functions.clone());
        for (item, opcode, _, target) in self.uses_in_c() {
            if is_jump(opcode) && target.section != item.section {
                callees.insert(target);
            } else if let Home::Bank(bank) = self.homes[target.section.0]
                && !self.c_functions.contains(&target)
                && bank < banks
            {
                beside.entry(item.section).or_insert(bank);
            }
        }

        let mut room = vec![Header::PRG_BANK as i64; banks];
        let (mut shared_bytes, mut files) = ((callees.len() * STUB_BYTES) as i64, Vec::new());
        for (index, section) in self.object.sections.iter().enumerate() {
            let bytes = section.bytes.len() as i64 + i64::from(section.alignment) - 1;
            match self.homes[index] {
                Home::Shared => shared_bytes += bytes,
                Home::Bank(bank) if bank < banks => room[bank] -= bytes,
                Home::AnyBank => files.push((SectionId(index), bytes)),
                _ => {}
            }
        }
        files.sort_by_key(|&(file, bytes)| (!beside.contains_key(&file), Reverse(bytes)));
        for (file, bytes) in files {
            let mut choices = beside.get(&file).copied().into_iter().chain(0..banks);
            let roomiest = (0..banks).max_by_key(|&bank| room[bank]).unwrap_or(0);
            let fitting = choices.find(|&bank| bytes == 0 || shared_bytes + bytes <= room[bank]);
            let bank = fitting.unwrap_or(roomiest);
            room[bank] -= bytes;
            self.homes[file.0] = Home::Bank(bank);
            self.object.sections[file.0].segment =
                self.object.names.intern(format!("BANK{bank}_C"));
        }
    }

    /// The banks in which C runs. The first always counts, since it has the shared segment itself.
    fn c_banks(&self) -> BTreeSet<usize> {
        let with_code = self.c_functions.iter().map(|function| self.bank(*function));
        with_code.chain([0]).collect()
    }

    fn bank(&self, target: Target) -> usize {
        match self.homes[target.section.0] {
            Home::Bank(bank) => bank,
            _ => unreachable!("a target is in a bank, once they are chosen"),
        }
    }

    fn refuse_unmapped_reads(&mut self) {
        let refusal = |(item, opcode, label, target): (&Item, Opcode, SymbolId, Target)| {
            let (Home::Bank(own), other) = (self.homes[item.section.0], self.bank(target)) else {
                return None;
            };
            (own != other && !is_jump(opcode) && opcode.mode != Mode::Immediate).then(|| {
                let name = self.object.symbol_name(label);
                let message = format!(
                    "`{name}` is in BANK{other}, which is not mapped while this code in BANK{own} runs"
                );
                error(item.at, message)
                    .help("make it a constant in C, or read it through a function in its own bank")
            })
        };
        let problems: Vec<_> = self.uses_in_c().filter_map(refusal).collect();
        for problem in problems {
            self.object.problems.report(problem);
        }
    }

    /// Points whatever may run with another bank mapped at a stub, and gives each stub's symbol.
    fn redirect_far_calls(&mut self, is_spread: bool) -> BTreeMap<Target, SymbolId> {
        // The program's own parts are taken out, so that they can change while it is consulted.
        let mut fixups = std::mem::take(&mut self.object.fixups);
        let mut items = std::mem::take(&mut self.object.items);
        let mut nodes = std::mem::take(&mut self.object.nodes);
        let mut stubs = BTreeMap::new();
        let mut redirect = |value: &mut Value, jump_from: Option<SectionId>| {
            if let (Value::Symbol(label), Some(target)) = (*value, self.target(*value))
                && self.needs_stub(target, jump_from, is_spread)
            {
                let symbols = &mut self.object.symbols;
                *value = Value::Symbol(
                    *stubs
                        .entry(target)
                        .or_insert_with(|| symbols.add_twin(label)),
                );
            }
        };
        for Fixup {
            field,
            section,
            value,
            ..
        } in &mut fixups
        {
            let jumps = matches!(*field, Field::Address(opcode) if is_jump(opcode));
            redirect(value, jumps.then_some(*section));
        }
        for item in &mut items {
            if let ItemKind::Instruction(instruction) = &mut item.kind
                && is_jump(instruction.opcode)
            {
                redirect(&mut instruction.operand, Some(item.section));
            }
        }
        for node in &mut nodes {
            if let Node::Unary(_, value)
            | Node::Bank(value)
            | Node::Binary(_, value, Value::Number(_)) = node
            {
                redirect(value, None);
            }
        }
        (self.object.fixups, self.object.items, self.object.nodes) = (fixups, items, nodes);
        stubs
    }

    /// `jump_from` is the section of a `jsr` or `jmp`, or `None` where the address is taken.
    /// `is_spread` tells whether C runs in any bank but the first.
    fn needs_stub(&self, target: Target, jump_from: Option<SectionId>, is_spread: bool) -> bool {
        let bank = self.bank(target);
        let is_near = jump_from.is_some_and(|from| self.homes[from.0] == Home::Bank(bank));
        let concerns_c =
            self.c_functions.contains(&target) || jump_from.is_some_and(|from| self.is_c(from));
        concerns_c && !is_near && (is_spread || bank != 0)
    }

    fn add_stubs(&mut self, stubs: BTreeMap<Target, SymbolId>, far_call: &str) -> Outcome {
        let Some(at) = stubs
            .values()
            .next()
            .map(|&first| self.object.symbols[first].at)
        else {
            return Ok(());
        };
        let banks: Vec<_> = stubs.keys().map(|&target| self.bank(target)).collect();
        let [segment, far_call, label] = [&c_shared_segment(0), far_call, "far_call_stubs"]
            .map(|name| self.object.names.intern(name));
        let mut out = Emitter::new(self.object, at);
        out.switch_segment(segment, None)?;
        let [far_call, label] = [far_call, label].map(|name| out.own_symbol(name, at));
        out.label(label, at)?;
        for ((Target { section, offset }, stub), bank) in stubs.into_iter().zip(banks) {
            out.at = out.object.symbols[stub].at;
            out.object.symbols[stub].definition = Definition::Value(out.here());
            let argument = Argument {
                mode: Mode::Absolute,
                width: Width::Shortest,
                value: out.refer_to(far_call),
                at: out.at,
            };
            out.instruction(Mnemonic::Jsr, argument)?;
            out.data(2, Value::Offset(section, offset), out.at)?;
            out.bytes(&[bank as u8])?;
        }
        // A stub serves every call of its function, and so belongs to no line of the C.
        out.set_provenance(Provenance::Library);
        out.finish(true);
        Ok(())
    }

    /// The copies' fixups keep their values, since the copies have the originals' addresses.
    fn copy_shared_sections(&mut self, bank: usize) {
        let [shared, copied] =
            [0, bank].map(|bank| self.object.names.intern(c_shared_segment(bank)));
        let object = &mut *self.object;
        let mut copies = FxHashMap::default();
        let mut bytes = 0;
        for index in 0..object.sections.len() {
            if object.sections[index].segment == shared {
                bytes += object.sections[index].bytes.len();
                if bytes > Header::PRG_BANK {
                    // The first bank overflows too, which is reported when it is laid out.
                    break;
                }
                copies.insert(SectionId(index), SectionId(object.sections.len()));
                object.sections.push(Section {
                    segment: copied,
                    ..object.sections[index].clone()
                });
            }
        }
        let copy = |section| copies.get(&section).copied();
        let items = object.items.iter().filter_map(|&item| {
            Some(Item {
                section: copy(item.section)?,
                ..item
            })
        });
        object.items.extend(items.collect::<Vec<_>>());
        let fixups = object.fixups.iter().filter_map(|&fixup| {
            Some(Fixup {
                section: copy(fixup.section)?,
                ..fixup
            })
        });
        object.fixups.extend(fixups.collect::<Vec<_>>());
    }
}
