//! What can be said about a value in mid-assembly: whether it is constant, and whether it is in zero page.
//!
//! The sizes are ca65's, since they decide an instruction's bytes. A size follows what went into a
//! value, not only the result: the distance between two labels in ROM is absolute however small it is.

use super::linear::{Base, Linear};
use super::{
    AddressSize, BinaryOp, Definition, Emitter, Linkage, Node, Object, ScopeId, SymbolId, UnaryOp,
    Value,
};

/// An estimate gives up past these, which also ends circular definitions. The linker has no such limit.
const MAX_DEPTH: usize = 400;
const MAX_STEPS: usize = 2000;

pub struct Estimate {
    /// The same value as a number or a place in a section, if it is one.
    pub simplified: Option<Value>,
    /// `None` if it depends on a symbol that is not defined yet.
    pub address_size: Option<AddressSize>,
}

impl Estimate {
    pub fn constant(&self) -> Option<i64> {
        match self.simplified? {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// What to make of a name that only an outer scope has defined so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    /// Take only its address size, since the inner scope may yet define its own.
    Cautious,
    /// Take its value, because a constant is needed now.
    Eager,
}

impl Emitter<'_> {
    pub fn estimate(&self, value: Value) -> Estimate {
        self.estimate_with(value, Lookup::Cautious).0
    }

    pub fn estimate_with(&self, value: Value, lookup: Lookup) -> (Estimate, Findings) {
        let mut estimator = Estimator {
            object: self.object,
            scope: self.scope(),
            lookup,
            steps: 0,
            findings: Findings::default(),
        };
        let part = estimator.value(value, 0);
        let constant = part.constant();
        let address_size = match (constant, &part.sum) {
            (Some(number), _) => part.size.max(Some(AddressSize::of(number))),
            (None, Some(sum)) => sum.bases().map(|base| self.object.size_of_base(base)).max(),
            (None, None) => part.size,
        };
        (
            Estimate {
                simplified: part.sum.and_then(|sum| sum.as_value()),
                address_size,
            },
            estimator.findings,
        )
    }
}

impl Object {
    fn size_of_base(&self, base: Base) -> AddressSize {
        match base {
            Base::Section(id) => self.section(id).address_size,
            Base::Import(id) => self.symbols[id]
                .address_size
                .unwrap_or(AddressSize::Absolute),
        }
    }
}

/// What an estimate met on its way.
#[derive(Default)]
pub struct Findings {
    /// Undefined names, each with the outer scope's symbol that it was taken to mean.
    pub borrowed: Vec<(SymbolId, SymbolId)>,
    pub undefined: Option<SymbolId>,
    pub divides_by_zero: bool,
    pub gave_up: bool,
}

/// What is known of part of an expression.
struct Part {
    sum: Option<Linear>,
    size: Option<AddressSize>,
}

impl Part {
    fn number(number: i64) -> Part {
        // A negative number is a mask or a step back, and so widens no address.
        Part {
            sum: Some(Linear::number(number)),
            size: Some(AddressSize::of(number.max(0))),
        }
    }

    fn constant(&self) -> Option<i64> {
        self.sum.as_ref()?.constant()
    }
}

struct Estimator<'a> {
    object: &'a Object,
    scope: ScopeId,
    lookup: Lookup,
    steps: usize,
    findings: Findings,
}

impl Estimator<'_> {
    fn value(&mut self, value: Value, depth: usize) -> Part {
        self.steps += 1;
        match value {
            Value::Number(number) => Part::number(number),
            Value::Offset(section, offset) => self.address(Base::Section(section), offset.into()),
            _ if depth > MAX_DEPTH || self.steps > MAX_STEPS => {
                self.findings.gave_up = true;
                Part {
                    sum: None,
                    size: None,
                }
            }
            Value::Symbol(id) => self.symbol(id, depth + 1),
            Value::Node(id) => match self.object.node(id) {
                Node::Inverted(number) => Part::number(!number),
                Node::Unary(op, operand) => unary(op, self.value(operand, depth + 1)),
                Node::Binary(op, left, right) => {
                    let (left, right) = (self.value(left, depth + 1), self.value(right, depth + 1));
                    self.findings.divides_by_zero |= right
                        .constant()
                        .is_some_and(|right| op.apply(0, right).is_none());
                    binary(op, left, right)
                }
                Node::Bank(address) => Part {
                    sum: None,
                    ..self.value(address, depth + 1)
                },
            },
        }
    }

    fn address(&self, base: Base, offset: i64) -> Part {
        Part {
            sum: Some(Linear::address(base, offset)),
            size: Some(self.object.size_of_base(base)),
        }
    }

    fn symbol(&mut self, id: SymbolId, depth: usize) -> Part {
        let symbols = &self.object.symbols;
        let symbol = &symbols[id];
        match symbol.definition {
            _ if symbol.linkage == Linkage::Weak && self.lookup == Lookup::Cautious => {
                self.address(Base::Import(id), 0)
            }
            Definition::Value(value) => {
                let part = self.value(value, depth);
                let is_negative = part.constant().is_some_and(i64::is_negative);
                Part {
                    size: symbol.address_size.filter(|_| !is_negative).or(part.size),
                    ..part
                }
            }
            Definition::Alias(target) => self.symbol(target, depth),
            Definition::Import => self.address(Base::Import(id), 0),
            Definition::Broken => Part::number(1),
            Definition::Missing | Definition::Later(_) => {
                if self.lookup == Lookup::Eager
                    && symbol.address_size.is_none()
                    && let Some(outer) = symbols.outer_namesake(id)
                {
                    self.findings.borrowed.push((id, outer));
                    return self.symbol(outer, depth);
                }
                self.findings.undefined.get_or_insert(id);
                // A name in another scope cannot turn out to be an outer one.
                let outer = symbols
                    .outer_mention(id)
                    .filter(|_| symbol.scope == self.scope);
                let size = symbol.address_size.or_else(|| symbols[outer?].address_size);
                Part { sum: None, size }
            }
        }
    }
}

fn unary(op: UnaryOp, operand: Part) -> Part {
    let size = match op {
        UnaryOp::Negate | UnaryOp::Complement => operand.size,
        UnaryOp::LowWord | UnaryOp::HighWord => Some(AddressSize::Absolute),
        _ => Some(AddressSize::ZeroPage),
    };
    let sum = match op {
        UnaryOp::Negate => operand.sum.map(|sum| sum.times(-1)),
        _ => operand
            .constant()
            .map(|number| Linear::number(op.apply(number))),
    };
    Part { sum, size }
}

fn binary(op: BinaryOp, left: Part, right: Part) -> Part {
    use BinaryOp::*;
    let constants = (left.constant(), right.constant());
    let size = match (op, constants) {
        (Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual | And | Or | Xor, _) => {
            Some(AddressSize::ZeroPage)
        }
        (_, (Some(_), Some(_))) if !matches!(op, Add | Subtract | Multiply) => left.size,
        // A mask can only make a value smaller.
        (BitAnd, (Some(mask), None)) => masked_size(right.size, mask),
        (BitAnd, (None, Some(mask))) => masked_size(left.size, mask),
        (BitAnd, _) => (left.size.zip(right.size)).map(|(left, right)| left.min(right)),
        _ => left
            .size
            .zip(right.size)
            .map(|(left, right)| left.max(right)),
    };
    let sum = match (op, constants, left.sum, right.sum) {
        (_, (Some(left), Some(right)), ..) => op.apply(left, right).map(Linear::number),
        (And | Or, (Some(left), _), ..) => op.short_circuit(left).map(Linear::number),
        (Add, _, Some(left), Some(right)) => Some(left.plus(right)),
        (Subtract, _, Some(left), Some(right)) => Some(left.plus(right.times(-1))),
        (Multiply, (Some(factor), _), _, Some(sum))
        | (Multiply, (_, Some(factor)), Some(sum), _) => Some(sum.times(factor)),
        _ => None,
    };
    Part { sum, size }
}

fn masked_size(size: Option<AddressSize>, mask: i64) -> Option<AddressSize> {
    match AddressSize::of(mask) {
        AddressSize::ZeroPage => Some(AddressSize::ZeroPage),
        AddressSize::Absolute => size,
    }
}
