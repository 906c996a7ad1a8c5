//! `.struct`, `.union` and `.enum`, whose lines define constants and emit nothing.

use super::Parser;
use super::keyword::Directive;
use super::token::{Kind, Punct};
use crate::object::{BinaryOp, Node, ScopeId, ScopeKind, SymbolId, SymbolKind, Value};
use crate::problem::{Outcome, error};
use crate::source::Location;

pub struct Aggregate {
    shape: Shape,
    closer: Directive,
    /// Without a name it has no scope, and its members belong to the scope around it.
    scope: Option<ScopeId>,
    at: Location,
}

#[derive(Clone, Copy)]
enum Shape {
    Record(Record),
    /// The next member is `steps` past the last value that was given.
    Enum {
        base: Value,
        steps: i64,
    },
}

/// A struct or a union.
#[derive(Clone, Copy)]
struct Record {
    overlaps: bool,
    next_offset: i64,
    size: u32,
    /// The member of an outer record that this one is.
    member: Option<SymbolId>,
}

impl Parser<'_, '_> {
    pub(super) fn open_aggregate(&mut self, opener: Directive) -> Outcome {
        self.open_aggregate_at(opener, 0, None)
    }

    fn open_aggregate_at(
        &mut self,
        opener: Directive,
        next_offset: i64,
        member: Option<SymbolId>,
    ) -> Outcome {
        let name = self.optional_name();
        let next_offset = if name.is_some() { 0 } else { next_offset };
        let record = |overlaps| {
            Shape::Record(Record {
                overlaps,
                next_offset,
                size: 0,
                member,
            })
        };
        let (shape, closer, kind) = match opener {
            Directive::Struct => (record(false), Directive::EndStruct, ScopeKind::Struct),
            Directive::Union => (record(true), Directive::EndUnion, ScopeKind::Struct),
            _ => (
                Shape::Enum {
                    base: Value::Number(0),
                    steps: 0,
                },
                Directive::EndEnum,
                ScopeKind::Enum,
            ),
        };
        let opened = name.map_or(Ok(()), |name| self.out.open_scope(Some(name), kind));
        self.aggregates.push(Aggregate {
            shape,
            closer,
            scope: name.map(|_| self.out.scope()),
            at: self.out.at,
        });
        opened
    }

    pub(super) fn aggregate_line(&mut self) -> Outcome {
        let Some(&Aggregate { shape, closer, .. }) = self.aggregates.last() else {
            return Ok(());
        };
        let at = self.token.at;
        self.out.at = at;
        let member = match self.token.kind {
            Kind::Newline | Kind::End => return Ok(()),
            Kind::Condition(condition) => return self.condition(condition),
            Kind::Directive(directive) if directive == closer => return self.close_aggregate(),
            Kind::Name(name) => {
                self.advance();
                if let Some(definition) = self.macros.get(&name) {
                    return self.expand_macro(name, &definition.clone(), at);
                }
                Some(self.out.own_symbol(name, at))
            }
            _ => None,
        };
        match (shape, member) {
            (Shape::Record(record), _) => self.record_member(record, member),
            (Shape::Enum { base, steps }, Some(member)) => self.enum_member(base, steps, member),
            (Shape::Enum { .. }, None) => Err(self.expected("a name or `.endenum`")),
        }
    }

    fn set_shape(&mut self, shape: Shape) {
        if let Some(innermost) = self.aggregates.last_mut() {
            innermost.shape = shape;
        }
    }

    fn enum_member(&mut self, mut base: Value, mut steps: i64, member: SymbolId) -> Outcome {
        if self.eat(Punct::Equal) {
            (base, steps) = (self.expression()?, 0);
        }
        self.set_shape(Shape::Enum {
            base,
            steps: steps + 1,
        });
        let value = match (base, steps) {
            (_, 0) => base,
            (Value::Number(0), _) => Value::Number(steps),
            // Not folded, because in ca65 the member keeps the address size of its base.
            _ => self
                .out
                .object
                .add_node(Node::Binary(BinaryOp::Add, base, Value::Number(steps))),
        };
        self.out
            .define(member, value, SymbolKind::Constant, self.out.at)
    }

    fn record_member(&mut self, record: Record, member: Option<SymbolId>) -> Outcome {
        const WANTED: &str = "a member's storage, such as `.byte`, `.word`, `.res` or `.tag`";
        if let Some(member) = member {
            self.out.define(
                member,
                Value::Number(record.next_offset),
                SymbolKind::Constant,
                self.out.at,
            )?;
        }
        let Kind::Directive(directive) = self.token.kind else {
            return Err(self.expected(WANTED));
        };
        let unexpected = self.expected(WANTED);
        self.advance();
        let unit = match directive {
            Directive::Struct | Directive::Union => {
                return self.open_aggregate_at(directive, record.next_offset, member);
            }
            Directive::Org => {
                let next_offset = self.count("an address")? as i64;
                self.set_shape(Shape::Record(Record {
                    next_offset,
                    ..record
                }));
                return Ok(());
            }
            Directive::Res if self.at_line_end() => return Err(self.expected("a size")),
            Directive::Byte | Directive::Res => 1,
            Directive::Word | Directive::Addr | Directive::Dbyt => 2,
            Directive::FarAddr => 3,
            Directive::Dword => 4,
            Directive::Tag => self.size_of()?,
            _ => return Err(unexpected),
        };
        let count = if self.at_line_end() {
            1
        } else {
            self.count("a member's size")? as u32
        };
        self.add_member(member, unit.saturating_mul(count))
    }

    fn add_member(&mut self, member: Option<SymbolId>, size: u32) -> Outcome {
        if let Some(member) = member {
            self.out.object.symbols[member].size = Some(size);
        }
        let Some(Aggregate {
            shape: Shape::Record(record),
            ..
        }) = self.aggregates.last_mut()
        else {
            return Ok(());
        };
        if record.overlaps {
            record.size = record.size.max(size);
        } else {
            record.size = record.size.saturating_add(size);
            record.next_offset += i64::from(size);
        }
        match record.size {
            0..=0xFF_FFFF => Ok(()),
            _ => Err(error(
                self.out.at,
                "this makes the struct larger than 16 MiB",
            )),
        }
    }

    fn close_aggregate(&mut self) -> Outcome {
        self.advance();
        let Some(Aggregate { shape, scope, .. }) = self.aggregates.pop() else {
            return Ok(());
        };
        if scope.is_some() {
            self.out.close_scope();
        }
        let Shape::Record(Record { size, member, .. }) = shape else {
            return Ok(());
        };
        if let Some(scope) = scope {
            self.out.object.symbols[scope].size = Some(size);
        }
        self.add_member(member, size)
    }

    pub(super) fn report_open_aggregates(&mut self) {
        for open in std::mem::take(&mut self.aggregates) {
            let closer = format!("{:?}", open.closer).to_lowercase();
            self.out
                .object
                .problems
                .report(error(open.at, format!("this has no `.{closer}`")));
        }
    }
}
