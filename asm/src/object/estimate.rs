//! What can be said about a value in mid-assembly: whether it is constant, and whether it is in zero page.

use super::{AddressSize, BinaryOp, Definition, Node, Object, SectionId, SymbolId, UnaryOp, Value};

/// An estimate gives up past these, which also ends circular definitions. The linker has no such limit.
const MAX_DEPTH: usize = 400;
const MAX_STEPS: usize = 2000;

/// Something whose address only the linker knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Section(SectionId),
    Import(SymbolId),
}

#[derive(Clone, Copy)]
pub enum Estimate {
    Constant(i64),
    /// `count * base + offset`. Two labels in one section differ by a constant, because their bases cancel.
    Relative {
        base: Base,
        count: i64,
        offset: i64,
        size: AddressSize,
    },
    Unknown(Option<AddressSize>),
}

impl Estimate {
    pub fn constant(self) -> Option<i64> {
        match self {
            Estimate::Constant(number) => Some(number),
            _ => None,
        }
    }

    pub fn address_size(self) -> Option<AddressSize> {
        match self {
            Estimate::Constant(number) => Some(AddressSize::of(number)),
            Estimate::Relative { size, .. } => Some(size),
            Estimate::Unknown(size) => size,
        }
    }

    fn times(self, factor: i64) -> Estimate {
        match self {
            Estimate::Constant(number) => Estimate::Constant(number.wrapping_mul(factor)),
            Estimate::Relative {
                base,
                count,
                offset,
                size,
            } => Estimate::relative(
                base,
                count.wrapping_mul(factor),
                offset.wrapping_mul(factor),
                size,
            ),
            unknown => unknown,
        }
    }

    fn plus(self, other: Estimate) -> Option<Estimate> {
        use Estimate::{Constant, Relative};
        match (self, other) {
            (
                Relative {
                    base,
                    count,
                    offset,
                    size,
                },
                Constant(number),
            )
            | (
                Constant(number),
                Relative {
                    base,
                    count,
                    offset,
                    size,
                },
            ) => Some(Estimate::relative(
                base,
                count,
                offset.wrapping_add(number),
                size,
            )),
            (
                Relative {
                    base,
                    count,
                    offset,
                    size,
                },
                Relative {
                    base: same,
                    count: more,
                    offset: further,
                    ..
                },
            ) if base == same => Some(Estimate::relative(
                base,
                count.wrapping_add(more),
                offset.wrapping_add(further),
                size,
            )),
            _ => None,
        }
    }

    fn relative(base: Base, count: i64, offset: i64, size: AddressSize) -> Estimate {
        match count {
            0 => Estimate::Constant(offset),
            _ => Estimate::Relative {
                base,
                count,
                offset,
                size,
            },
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

impl Object {
    pub fn estimate(&self, value: Value) -> Estimate {
        self.estimate_with(value, Lookup::Cautious).0
    }

    pub fn estimate_with(&self, value: Value, lookup: Lookup) -> (Estimate, Findings) {
        let mut estimator = Estimator {
            object: self,
            lookup,
            steps: 0,
            findings: Findings::default(),
        };
        (estimator.value(value, 0), estimator.findings)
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

struct Estimator<'a> {
    object: &'a Object,
    lookup: Lookup,
    steps: usize,
    findings: Findings,
}

impl Estimator<'_> {
    fn value(&mut self, value: Value, depth: usize) -> Estimate {
        self.steps += 1;
        match value {
            Value::Number(number) => Estimate::Constant(number),
            Value::Offset(section, offset) => {
                let size = self.object.section(section).address_size;
                Estimate::relative(Base::Section(section), 1, offset.into(), size)
            }
            _ if depth > MAX_DEPTH || self.steps > MAX_STEPS => {
                self.findings.gave_up = true;
                Estimate::Unknown(None)
            }
            Value::Symbol(id) => self.symbol(id, depth + 1),
            Value::Node(id) => match self.object.node(id) {
                Node::Unary(op, operand) => unary(op, self.value(operand, depth + 1)),
                Node::Binary(op, left, right) => {
                    let (left, right) = (self.value(left, depth + 1), self.value(right, depth + 1));
                    self.findings.divides_by_zero |= right
                        .constant()
                        .is_some_and(|right| op.apply(0, right).is_none());
                    binary(op, left, right)
                }
                Node::Bank(_) => Estimate::Unknown(None),
            },
        }
    }

    fn symbol(&mut self, id: SymbolId, depth: usize) -> Estimate {
        let symbols = &self.object.symbols;
        let symbol = &symbols[id];
        match symbol.definition {
            Definition::Value(value) => match self.value(value, depth) {
                Estimate::Unknown(size) => Estimate::Unknown(symbol.address_size.or(size)),
                known => known,
            },
            Definition::Alias(target) => self.symbol(target, depth),
            Definition::Import => Estimate::relative(
                Base::Import(id),
                1,
                0,
                symbol.address_size.unwrap_or(AddressSize::Absolute),
            ),
            Definition::Broken => Estimate::Constant(1),
            Definition::Missing | Definition::Later(_) => {
                let outer = symbols
                    .outer_namesake(id)
                    .filter(|_| symbol.address_size.is_none());
                if let (Some(outer), Lookup::Eager) = (outer, self.lookup) {
                    self.findings.borrowed.push((id, outer));
                    return self.symbol(outer, depth);
                }
                self.findings.undefined.get_or_insert(id);
                Estimate::Unknown(symbols[outer.unwrap_or(id)].address_size)
            }
        }
    }
}

fn unary(op: UnaryOp, operand: Estimate) -> Estimate {
    match (op, operand) {
        (_, Estimate::Constant(number)) => Estimate::Constant(op.apply(number)),
        (UnaryOp::Negate, _) => operand.times(-1),
        (UnaryOp::Complement, _) => Estimate::Unknown(operand.address_size()),
        (UnaryOp::LowWord | UnaryOp::HighWord, _) => Estimate::Unknown(Some(AddressSize::Absolute)),
        _ => Estimate::Unknown(Some(AddressSize::ZeroPage)),
    }
}

fn binary(op: BinaryOp, left: Estimate, right: Estimate) -> Estimate {
    use BinaryOp::*;
    let exact = match (op, left.constant(), right.constant()) {
        (_, Some(left), Some(right)) => op.apply(left, right).map(Estimate::Constant),
        (And | Or, Some(left), _) => op.short_circuit(left).map(Estimate::Constant),
        (Add, ..) => left.plus(right),
        (Subtract, ..) => left.plus(right.times(-1)),
        (Multiply, Some(factor), _) => Some(right.times(factor)),
        (Multiply, _, Some(factor)) => Some(left.times(factor)),
        _ => None,
    };
    if let Some(known @ (Estimate::Constant(_) | Estimate::Relative { .. })) = exact {
        return known;
    }
    let sizes = left.address_size().zip(right.address_size());
    Estimate::Unknown(match op {
        Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual | And | Or | Xor => {
            Some(AddressSize::ZeroPage)
        }
        _ => sizes.map(|(left, right)| left.max(right)),
    })
}
