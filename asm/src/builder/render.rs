//! Shows built code as text, one line for each statement. The text is for people: it is never parsed.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::code::{Code, Statement};
use super::expr::{Expr, Label, Term};
use super::operand::Operand;
use crate::diagnostic::printable;
use crate::isa::Mode;
use crate::object::{AddressSize, Assumption, BinaryOp, UnaryOp, Width};

/// Tells fresh labels apart by numbering them as they are met.
#[derive(Default)]
pub struct LabelNames(FxHashMap<u64, usize>);

impl LabelNames {
    pub fn name(&mut self, label: &Label) -> String {
        let next = self.0.len() + 1;
        format!(
            "{}__{}",
            label.hint,
            self.0.entry(label.identity).or_insert(next)
        )
    }
}

pub struct Renderer<'a> {
    pub text: String,
    pub labels: &'a mut LabelNames,
}

impl Renderer<'_> {
    /// Adds a statement's line, without its newline.
    pub(super) fn line(&mut self, statement: &Statement) {
        let start = self.text.len();
        self.statement(statement)
            .expect("writing to a string cannot fail");
        if self.text.as_bytes()[start..]
            .iter()
            .any(|byte| !(b' '..=b'~').contains(byte))
        {
            let line = self.text.split_off(start);
            self.text += &printable(&line);
        }
    }

    fn statement(&mut self, statement: &Statement) -> fmt::Result {
        let text = &mut self.text;
        match statement {
            Statement::Comment(comment) => write!(text, "; {comment}"),
            Statement::Segment(name) => write!(text, ".segment \"{name}\""),
            Statement::Align(alignment) => write!(text, ".align {alignment}"),
            Statement::Label(name) => write!(text, "{name}:"),
            Statement::Place(label) => write!(text, "{}:", self.labels.name(label)),
            Statement::Constant(name, value) => self.after(&format!("{name} = "), value),
            Statement::Export(name) => write!(text, ".export {name}"),
            Statement::Import(name) => write!(text, ".import {name}"),
            Statement::Proc(name) => write!(text, ".proc {name}"),
            Statement::EndProc => write!(text, ".endproc"),
            Statement::Bytes(bytes) => bytes.iter().enumerate().try_for_each(|(index, byte)| {
                write!(
                    text,
                    "{}${byte:02X}",
                    if index == 0 { "    .byte " } else { "," }
                )
            }),
            Statement::Byte(value) => self.after("    .byte ", value),
            Statement::Word(value) => self.after("    .word ", value),
            Statement::Reserve(len) => write!(text, "    .res {len}"),
            Statement::Assert(condition, message) => {
                self.after(".assert ", condition)?;
                write!(self.text, ", error, \"{}\"", message.replace('"', "'"))
            }
            Statement::Cycles(least, most) => self.list(".cycles ", [least, most]),
            Statement::NamedCycles(name) => write!(text, ".cycles \"{name}\""),
            Statement::EndCycles => write!(text, ".endcycles"),
            Statement::Assume(assumption) => match assumption {
                Assumption::Loop(least, most) => self.list("    .loop ", [least, most]),
                Assumption::Taken => write!(text, "    .assume taken"),
                Assumption::NotTaken => write!(text, "    .assume not_taken"),
                Assumption::SamePage => write!(text, "    .assume same_page"),
                Assumption::Index(least, most) => self.list("    .assume index ", [least, most]),
                Assumption::Cycles(least, most) => self.list("    .assume cycles ", [least, most]),
                Assumption::Targets(targets) => self.list("    .assume targets ", targets),
            },
            Statement::Instruction(mnemonic, operand) => {
                text.extend(["    ", mnemonic.name()]);
                self.operand(operand)
            }
        }
    }

    fn operand(&mut self, Operand { mode, width, value }: &Operand) -> fmt::Result {
        let (before, after) = mode.punctuation();
        let prefix = match width {
            _ if *mode == Mode::Implied => return Ok(()),
            Width::Shortest => " ",
            Width::Forced(AddressSize::ZeroPage) => " z:",
            Width::Forced(AddressSize::Absolute) => " a:",
        };
        self.text.extend([prefix, before]);
        if *mode != Mode::Accumulator {
            let start = self.text.len();
            self.expression(value)?;
            // An address that starts with a parenthesis would read as indirect.
            if before.is_empty() && self.text[start..].starts_with('(') {
                self.text.insert(start, '+');
            }
        }
        self.text.write_str(after)
    }

    fn list<'e>(
        &mut self,
        prefix: &str,
        values: impl IntoIterator<Item = &'e Expr>,
    ) -> fmt::Result {
        let separators = std::iter::once(prefix).chain(std::iter::repeat(", "));
        separators
            .zip(values)
            .try_for_each(|(separator, value)| self.after(separator, value))
    }

    fn after(&mut self, prefix: &str, value: &Expr) -> fmt::Result {
        self.text += prefix;
        self.expression(value)
    }

    fn expression(&mut self, Expr(term): &Expr) -> fmt::Result {
        match term {
            Term::Number(number @ ..16) => write!(self.text, "{number}"),
            Term::Number(number @ ..256) => write!(self.text, "${number:02X}"),
            Term::Number(number) => write!(self.text, "${number:04X}"),
            Term::Symbol(name) => self.text.write_str(name),
            Term::Label(label) => self.text.write_str(&self.labels.name(label)),
            Term::Here => self.text.write_str("*"),
            Term::Unary(op, operand) => {
                self.text
                    .push(if *op == UnaryOp::LowByte { '<' } else { '>' });
                self.grouped(operand)
            }
            Term::Binary(op, operands) => {
                self.grouped(&operands.0)?;
                self.text.extend([" ", spelling(*op), " "]);
                self.grouped(&operands.1)
            }
        }
    }

    fn grouped(&mut self, value: &Expr) -> fmt::Result {
        match value.0 {
            Term::Binary(..) | Term::Unary(..) => self
                .after("(", value)
                .and_then(|()| self.text.write_char(')')),
            _ => self.expression(value),
        }
    }
}

fn spelling(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::Modulo => ".mod",
        BinaryOp::BitAnd => "&",
        BinaryOp::BitOr => "|",
        BinaryOp::BitXor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::Equal => "=",
        BinaryOp::Less => "<",
        other => unreachable!("the builder has no way to make {other:?}"),
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut renderer = Renderer {
            text: String::new(),
            labels: &mut LabelNames::default(),
        };
        for statement in &self.statements {
            renderer.line(statement);
            renderer.text.push('\n');
        }
        f.write_str(&renderer.text)
    }
}
