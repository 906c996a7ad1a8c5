//! Carries out built statements through the same emitter that text uses.

use rustc_hash::FxHashMap;

use super::code::{Code, Statement};
use super::expr::{Expr, Label, Term};
use super::render::{LabelNames, Renderer};
use crate::diagnostic::Severity;
use crate::object::{
    AddressSize, Argument, Assertion, Emitter, Path, Purpose, SymbolId, SymbolKind, Value,
};
use crate::problem::Outcome;
use crate::source::{FileId, Location, Span};

/// The fresh labels that one unit has met.
#[derive(Default)]
pub struct FreshLabels {
    names: LabelNames,
    symbols: FxHashMap<u64, SymbolId>,
}

/// Adds `code` to the unit, and its text to the sources as a file called `name`.
pub fn lower(code: &Code, name: &str, out: &mut Emitter, labels: &mut FreshLabels) {
    let file = FileId(out.object.sources.files.len() as u32);
    let mut renderer = Renderer {
        text: String::new(),
        labels: &mut labels.names,
    };
    let mut spans = Vec::with_capacity(code.statements.len());
    for statement in &code.statements {
        let line_start = renderer.text.len();
        renderer.line(statement);
        let end = renderer.text.len();
        let start = end - renderer.text[line_start..].trim_start().len();
        spans.push(Span {
            file,
            start: start as u32,
            end: end as u32,
        });
        renderer.text.push('\n');
    }
    out.object.sources.add(name, renderer.text.as_bytes(), true);

    let mut lowering = Lowering { out, labels };
    for (statement, span) in code.statements.iter().zip(spans) {
        lowering.out.at = Location { span, call: None };
        if let Err(problem) = lowering.statement(statement) {
            lowering.out.object.problems.report(problem);
        }
    }
    out.bookmark(out.at);
}

struct Lowering<'a, 'object> {
    out: &'a mut Emitter<'object>,
    labels: &'a mut FreshLabels,
}

impl Lowering<'_, '_> {
    fn statement(&mut self, statement: &Statement) -> Outcome {
        let at = self.out.at;
        match statement {
            Statement::Comment(_) => Ok(()),
            Statement::Segment(name) => {
                let name = self.out.object.names.intern(name);
                self.out.switch_segment(name, None)
            }
            Statement::Align(alignment) => self.out.align(*alignment as i64, None),
            Statement::Label(name) => {
                let symbol = self.symbol(name);
                self.out.label(symbol, at)
            }
            Statement::Place(label) => {
                let symbol = self.fresh(label);
                self.out.label(symbol, at)
            }
            Statement::Constant(name, value) => {
                let (symbol, value) = (self.symbol(name), self.value(value));
                self.out.define(symbol, value, SymbolKind::Constant, at)
            }
            Statement::Export(name) => {
                let symbol = self.symbol(name);
                self.out.export(symbol, at)
            }
            Statement::Import(name) => {
                let symbol = self.symbol(name);
                self.out.import(symbol, AddressSize::Absolute, at)
            }
            Statement::Proc(name) => {
                let name = self.out.object.names.intern(name);
                self.out.open_procedure(name).map(drop)
            }
            Statement::EndProc => {
                self.out.close_scope();
                Ok(())
            }
            Statement::Bytes(bytes) => self.out.bytes(bytes),
            Statement::Byte(value) => self.data(1, value),
            Statement::Word(value) => self.data(2, value),
            Statement::Reserve(len) => self.out.reserve(*len, None),
            Statement::Assert(condition, message) => {
                let (condition, message) = (
                    self.value(condition),
                    Some(self.out.object.names.intern(message)),
                );
                self.out.object.assertions.push(Assertion {
                    condition,
                    severity: Severity::Error,
                    message,
                    at,
                });
                Ok(())
            }
            Statement::Cycles(least, most) => {
                let allowed = [least, most].map(|bound| self.value(bound));
                self.out.open_timed_block(Purpose::Check(allowed));
                Ok(())
            }
            Statement::NamedCycles(name) => {
                let name = self.out.object.names.intern(name);
                self.out.open_timed_block(Purpose::Report(name));
                Ok(())
            }
            Statement::EndCycles => self.out.close_timed_block(),
            Statement::Assume(assumption) => {
                let assumption = assumption.map(|value| self.value(value));
                self.out.assume(assumption);
                Ok(())
            }
            Statement::Instruction(mnemonic, operand) => {
                self.out.first_reference = None;
                let value = self.value(&operand.value);
                self.out.instruction(
                    *mnemonic,
                    Argument {
                        mode: operand.mode,
                        width: operand.width,
                        value,
                        at,
                    },
                )
            }
        }
    }

    fn data(&mut self, len: u8, value: &Expr) -> Outcome {
        let value = self.value(value);
        self.out.data(len, value, self.out.at)
    }

    fn value(&mut self, Expr(term): &Expr) -> Value {
        match term {
            Term::Number(number) => Value::Number(*number),
            Term::Here => self.out.here(),
            Term::Label(label) => Value::Symbol(self.fresh(label)),
            Term::Symbol(name) => {
                let symbol = self.symbol(name);
                self.out.refer_to(symbol)
            }
            Term::Unary(op, operand) => {
                let operand = self.value(operand);
                self.out.object.unary(*op, operand)
            }
            Term::Binary(op, operands) => {
                let (left, right) = (self.value(&operands.0), self.value(&operands.1));
                self.out.object.binary(*op, left, right)
            }
        }
    }

    fn symbol(&mut self, text: &str) -> SymbolId {
        let (names, at) = (&mut self.out.object.names, self.out.at);
        let Some((scopes, name)) = text.rsplit_once("::") else {
            let name = names.intern(text);
            return if text.starts_with('@') {
                self.out.cheap_symbol(name, at)
            } else {
                self.out.own_symbol(name, at)
            };
        };
        let scopes = scopes
            .split("::")
            .filter(|scope| !scope.is_empty())
            .map(|scope| names.intern(scope))
            .collect();
        let path = Path {
            from_root: text.starts_with("::"),
            scopes,
            name: names.intern(name),
        };
        self.out.symbol(&path, at)
    }

    fn fresh(&mut self, label: &Label) -> SymbolId {
        *self
            .labels
            .symbols
            .entry(label.identity)
            .or_insert_with(|| {
                let name = self.out.object.names.intern(self.labels.names.name(label));
                self.out.anonymous_symbol(name, self.out.at)
            })
    }
}
