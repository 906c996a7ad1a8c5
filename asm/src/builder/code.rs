//! A list of statements, and the methods that add to it.

use super::expr::{Expr, Label};
use super::operand::{Operand, at};
use crate::isa::{Mnemonic, Mode};
use crate::object::{AddressSize, Assumption, Width};

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Comment(String),
    Segment(String),
    Align(usize),
    Label(String),
    Place(Label),
    Constant(String, Expr),
    Export(String),
    Import(String),
    Proc(String),
    EndProc,
    Bytes(Vec<u8>),
    Byte(Expr),
    Word(Expr),
    Reserve(usize),
    Assert(Expr, String),
    Cycles(Expr, Expr),
    NamedCycles(String),
    EndCycles,
    Assume(Assumption),
    Instruction(Mnemonic, Operand),
}

/// Generated 6502 code and data. Each method adds what the like-named line of text would.
///
/// Mistakes, such as a mode that an instruction lacks, are reported when the program is linked.
/// `Display` shows the code as text, which is what errors and the listing quote.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub(super) statements: Vec<Statement>,
}

impl Code {
    /// Starts with no statements.
    pub fn new() -> Code {
        Code::default()
    }

    fn add(&mut self, statement: Statement) -> &mut Self {
        self.statements.push(statement);
        self
    }

    /// Adds a comment for the listing. It may have several lines.
    pub fn comment(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.statements.extend(
            text.as_ref()
                .lines()
                .map(|line| Statement::Comment(line.to_owned())),
        );
        self
    }

    /// Puts what follows in the segment `name`.
    pub fn segment(&mut self, name: impl Into<String>) -> &mut Self {
        self.add(Statement::Segment(name.into()))
    }

    /// Pads until the address is a multiple of `alignment`.
    pub fn align(&mut self, alignment: usize) -> &mut Self {
        self.add(Statement::Align(alignment))
    }

    /// Names the next address.
    pub fn label(&mut self, name: impl Into<String>) -> &mut Self {
        self.add(Statement::Label(name.into()))
    }

    /// Makes a label to [`place`](Code::place) later. `hint` is what the listing calls it.
    pub fn fresh_label(&self, hint: impl AsRef<str>) -> Label {
        Label::new(hint.as_ref())
    }

    /// Puts a fresh label at the next address. Each is placed once.
    pub fn place(&mut self, label: &Label) -> &mut Self {
        self.add(Statement::Place(label.clone()))
    }

    /// `name = value`
    pub fn constant(&mut self, name: impl Into<String>, value: impl Into<Expr>) -> &mut Self {
        self.add(Statement::Constant(name.into(), value.into()))
    }

    /// Lets other units import `name`.
    pub fn export(&mut self, name: impl Into<String>) -> &mut Self {
        self.add(Statement::Export(name.into()))
    }

    /// Declares that another unit exports `name`.
    pub fn import(&mut self, name: impl Into<String>) -> &mut Self {
        self.add(Statement::Import(name.into()))
    }

    /// Adds a routine: a label, and a scope around what `body` adds.
    pub fn proc(&mut self, name: impl Into<String>, body: impl FnOnce(&mut Code)) -> &mut Self {
        body(self.add(Statement::Proc(name.into())));
        self.add(Statement::EndProc)
    }

    /// Adds all of `other`.
    pub fn append(&mut self, other: Code) -> &mut Self {
        self.statements.extend(other.statements);
        self
    }

    /// Adds bytes that are already known.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.statements
            .extend(bytes.chunks(16).map(|row| Statement::Bytes(row.to_vec())));
        self
    }

    /// Adds one byte.
    pub fn byte(&mut self, value: impl Into<Expr>) -> &mut Self {
        self.add(Statement::Byte(value.into()))
    }

    /// Adds two bytes, the low one first.
    pub fn word(&mut self, value: impl Into<Expr>) -> &mut Self {
        self.add(Statement::Word(value.into()))
    }

    /// Sets `len` bytes aside.
    pub fn reserve(&mut self, len: usize) -> &mut Self {
        self.add(Statement::Reserve(len))
    }

    /// Fails the build with `message` if `condition` is 0 once everything is linked.
    pub fn assert(&mut self, condition: impl Into<Expr>, message: impl Into<String>) -> &mut Self {
        self.add(Statement::Assert(condition.into(), message.into()))
    }

    /// Fails the build unless every path through what `body` adds takes exactly `cycles`.
    pub fn cycles_exactly(
        &mut self,
        cycles: impl Into<Expr>,
        body: impl FnOnce(&mut Code),
    ) -> &mut Self {
        let cycles = cycles.into();
        self.cycles_between(&cycles, &cycles, body)
    }

    /// Fails the build if any path through what `body` adds takes more than `most` cycles.
    pub fn cycles_at_most(
        &mut self,
        most: impl Into<Expr>,
        body: impl FnOnce(&mut Code),
    ) -> &mut Self {
        self.cycles_between(0, most, body)
    }

    /// Fails the build unless every path through what `body` adds takes from `least` to `most` cycles.
    pub fn cycles_between(
        &mut self,
        least: impl Into<Expr>,
        most: impl Into<Expr>,
        body: impl FnOnce(&mut Code),
    ) -> &mut Self {
        body(self.add(Statement::Cycles(least.into(), most.into())));
        self.add(Statement::EndCycles)
    }

    /// Counts the cycles of what `body` adds, for [`Program::cycles`](crate::Program::cycles).
    pub fn count_cycles(
        &mut self,
        name: impl Into<String>,
        body: impl FnOnce(&mut Code),
    ) -> &mut Self {
        body(self.add(Statement::NamedCycles(name.into())));
        self.add(Statement::EndCycles)
    }

    /// Says that the next branch or `jmp` closes a loop that runs `passes` times.
    pub fn loop_count(&mut self, passes: impl Into<Expr>) -> &mut Self {
        let passes = passes.into();
        self.assume(Assumption::Loop(passes.clone(), passes))
    }

    /// Tells the cycle counter something about the next instruction.
    pub fn assume(&mut self, assumption: Assumption) -> &mut Self {
        self.add(Statement::Assume(assumption))
    }

    /// Adds any instruction.
    pub fn op(&mut self, mnemonic: Mnemonic, operand: Operand) -> &mut Self {
        self.add(Statement::Instruction(mnemonic, operand))
    }

    /// Adds any branch.
    pub fn branch(&mut self, mnemonic: Mnemonic, target: impl Into<Expr>) -> &mut Self {
        self.op(mnemonic, at(target))
    }

    /// Adds a branch that reaches any address: the opposite branch over a `jmp`.
    ///
    /// # Panics
    /// If `mnemonic` is not a branch.
    pub fn branch_far(&mut self, mnemonic: Mnemonic, target: impl Into<Expr>) -> &mut Self {
        let opposite = mnemonic
            .opposite_branch()
            .expect("branch_far takes a branch's mnemonic");
        self.branch(opposite, Expr::here() + 5).jmp(at(target))
    }

    /// The most bytes that the code can come to, in all its segments together.
    pub fn max_len(&self) -> usize {
        self.statements
            .iter()
            .map(Statement::max_len)
            .fold(0, usize::saturating_add)
    }
}

impl Statement {
    fn max_len(&self) -> usize {
        match self {
            Statement::Align(alignment) => alignment.saturating_sub(1),
            Statement::Bytes(bytes) => bytes.len(),
            Statement::Byte(_) => 1,
            Statement::Word(_) => 2,
            Statement::Reserve(len) => *len,
            Statement::Instruction(mnemonic, _) if mnemonic.opcode(Mode::Relative).is_some() => 2,
            Statement::Instruction(
                _,
                Operand {
                    width: Width::Forced(AddressSize::ZeroPage),
                    ..
                },
            ) => 2,
            Statement::Instruction(_, operand) => 1 + operand.mode.operand_len(),
            _ => 0,
        }
    }
}
