//! Works out values once addresses are known.
//!
//! Each symbol and node is evaluated once, from an explicit stack, so a chain of any length takes
//! linear time and a circle is found when it closes.

use rustc_hash::FxHashSet;

use super::Placement;
use super::undefined::undefined;
use crate::object::{BinaryOp, Definition, Node, Object, SectionId, SymbolId, Value};
use crate::problem::{Problem, error};
use crate::source::Location;

#[derive(Clone, Copy)]
pub struct Resolved {
    pub number: i64,
    /// The section that it points into, if it is a label plus or minus a number.
    pub section: Option<SectionId>,
}

impl From<i64> for Resolved {
    fn from(number: i64) -> Resolved {
        Resolved {
            number,
            section: None,
        }
    }
}

#[derive(Clone, Copy)]
enum Fault {
    Undefined(SymbolId),
    Circular(Option<SymbolId>),
    DivisionByZero,
    NoBank,
    NotPlacedYet,
    AlreadyReported,
}

#[derive(Clone, Copy)]
enum State {
    Untouched,
    InProgress,
    Done(Result<Resolved, Fault>),
}

enum Pause {
    Needs(Value),
    Failed(Fault),
}

pub struct Evaluator {
    symbols: Vec<State>,
    nodes: Vec<State>,
    stack: Vec<Value>,
    /// Each undefined name or circle is reported once.
    blamed: FxHashSet<SymbolId>,
}

impl Evaluator {
    pub fn new(object: &Object) -> Evaluator {
        Evaluator {
            symbols: vec![State::Untouched; object.symbols.entries.len()],
            nodes: vec![State::Untouched; object.nodes.len()],
            stack: Vec::new(),
            blamed: FxHashSet::default(),
        }
    }

    pub fn value_or_report(
        &mut self,
        value: Value,
        at: Option<Location>,
        object: &mut Object,
        placement: &Placement,
    ) -> Option<Resolved> {
        let result = self.value(value, object, placement);
        if let Err(fault) = result
            && !object.problems.stopped()
            && let Some(problem) = self.explain(fault, at, object)
        {
            object.problems.report(problem);
        }
        result.ok()
    }

    /// The value, if it has been worked out.
    pub fn result(&self, value: Value, placement: &Placement) -> Option<Resolved> {
        self.known(value, placement).ok()
    }

    fn value(
        &mut self,
        wanted: Value,
        object: &Object,
        placement: &Placement,
    ) -> Result<Resolved, Fault> {
        loop {
            let top = self.stack.last().copied();
            let step = match top {
                Some(top) => self.compute(top, object, placement),
                None => self.known(wanted, placement),
            };
            let result = match step {
                Ok(resolved) => Ok(resolved),
                Err(Pause::Failed(fault)) => Err(fault),
                Err(Pause::Needs(value)) => {
                    self.set(value, State::InProgress);
                    self.stack.push(value);
                    continue;
                }
            };
            match self.stack.pop() {
                Some(top) => self.set(top, State::Done(result)),
                None => return result,
            }
        }
    }

    fn set(&mut self, value: Value, state: State) {
        match value {
            Value::Symbol(id) => self.symbols[id.0 as usize] = state,
            Value::Node(id) => self.nodes[id.0 as usize] = state,
            Value::Number(_) | Value::Offset(..) => {}
        }
    }

    fn known(&self, value: Value, placement: &Placement) -> Result<Resolved, Pause> {
        let state = match value {
            Value::Number(number) => return Ok(number.into()),
            Value::Offset(section, offset) => {
                let placed = &placement.sections[section.0];
                let address = Resolved {
                    number: placed.address + i64::from(offset),
                    section: Some(section),
                };
                return if placed.is_settled {
                    Ok(address)
                } else {
                    Err(Pause::Failed(Fault::NotPlacedYet))
                };
            }
            Value::Symbol(id) => self.symbols[id.0 as usize],
            Value::Node(id) => self.nodes[id.0 as usize],
        };
        match state {
            State::Untouched => Err(Pause::Needs(value)),
            State::InProgress => Err(Pause::Failed(Fault::Circular(self.innermost_symbol()))),
            State::Done(result) => result.map_err(Pause::Failed),
        }
    }

    fn innermost_symbol(&self) -> Option<SymbolId> {
        self.stack.iter().rev().find_map(|&value| {
            if let Value::Symbol(id) = value {
                Some(id)
            } else {
                None
            }
        })
    }

    fn compute(
        &self,
        value: Value,
        object: &Object,
        placement: &Placement,
    ) -> Result<Resolved, Pause> {
        let known = |value| self.known(value, placement);
        let node = match value {
            Value::Number(_) | Value::Offset(..) => return known(value),
            Value::Node(id) => object.node(id),
            Value::Symbol(id) => {
                return match object.symbols[id].definition {
                    Definition::Value(value) => known(value),
                    Definition::Alias(target) => known(Value::Symbol(target)),
                    Definition::Broken => Err(Pause::Failed(Fault::AlreadyReported)),
                    _ => Err(Pause::Failed(Fault::Undefined(id))),
                };
            }
        };
        match node {
            Node::Inverted(number) => Ok((!number).into()),
            Node::Unary(op, operand) => Ok(op.apply(known(operand)?.number).into()),
            Node::Bank(address) => {
                let bank = known(address)?
                    .section
                    .and_then(|section| placement.bank(section));
                bank.map(Resolved::from).ok_or(Pause::Failed(Fault::NoBank))
            }
            Node::Binary(op, left, right) => {
                let left = known(left)?;
                if let Some(decided) = op.short_circuit(left.number) {
                    return Ok(decided.into());
                }
                let right = known(right)?;
                let section = match (op, left.section, right.section) {
                    (BinaryOp::Add | BinaryOp::Subtract, section, None)
                    | (BinaryOp::Add, None, section) => section,
                    _ => None,
                };
                let number = op
                    .apply(left.number, right.number)
                    .ok_or(Pause::Failed(Fault::DivisionByZero))?;
                Ok(Resolved { number, section })
            }
        }
    }

    fn explain(
        &mut self,
        fault: Fault,
        at: Option<Location>,
        object: &Object,
    ) -> Option<Box<Problem>> {
        Some(match fault {
            Fault::AlreadyReported => return None,
            Fault::Undefined(id) | Fault::Circular(Some(id)) if !self.blamed.insert(id) => {
                return None;
            }
            Fault::Undefined(id) => undefined(id, at, object),
            Fault::Circular(Some(id)) => error(
                object.symbols[id].at,
                format!(
                    "`{}` is circular: its value depends on itself",
                    object.symbol_name(id)
                ),
            ),
            Fault::Circular(None) => error(at, "this value is circular: it depends on itself"),
            Fault::DivisionByZero => error(at, "division by zero"),
            Fault::NoBank => error(
                at,
                "`.bank` needs a label whose memory area has a `bank` attribute",
            ),
            Fault::NotPlacedYet => error(
                at,
                "this depends on the address of a segment that is placed later",
            ),
        })
    }
}
