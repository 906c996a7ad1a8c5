//! The builder's expressions and labels.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::object::{BinaryOp, UnaryOp};

/// A label that no other can clash with. [`Code::fresh_label`](crate::Code::fresh_label) makes one.
#[derive(Clone, Debug)]
pub struct Label {
    /// Only ever compared, so the output does not depend on how many labels came before.
    pub(super) identity: u64,
    pub(super) hint: Arc<str>,
}

impl Label {
    pub(super) fn new(hint: &str) -> Label {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Label {
            identity: NEXT.fetch_add(1, Ordering::Relaxed),
            hint: hint.into(),
        }
    }
}

/// A value that may depend on symbols. Integers, symbols' names and labels convert into one.
#[derive(Clone, Debug)]
pub struct Expr(pub(super) Term);

#[derive(Clone, Debug)]
pub(super) enum Term {
    Number(i64),
    Symbol(Arc<str>),
    Label(Label),
    Here,
    Unary(UnaryOp, Arc<Expr>),
    Binary(BinaryOp, Arc<(Expr, Expr)>),
}

/// The symbol called `name`, or `scope::name`.
pub fn sym(name: impl AsRef<str>) -> Expr {
    Expr(Term::Symbol(name.as_ref().into()))
}

impl Expr {
    /// The address of the statement that it is used in: `*`.
    pub fn here() -> Expr {
        Expr(Term::Here)
    }

    /// The low byte: `<value`.
    pub fn lo(&self) -> Expr {
        Expr(Term::Unary(UnaryOp::LowByte, Arc::new(self.clone())))
    }

    /// The high byte: `>value`.
    pub fn hi(&self) -> Expr {
        Expr(Term::Unary(UnaryOp::HighByte, Arc::new(self.clone())))
    }

    /// 1 if the two are equal, else 0.
    pub fn equals(&self, other: impl Into<Expr>) -> Expr {
        self.clone().combine(BinaryOp::Equal, other)
    }

    /// 1 if this is less than `other`, else 0.
    pub fn less_than(&self, other: impl Into<Expr>) -> Expr {
        self.clone().combine(BinaryOp::Less, other)
    }

    fn combine(self, op: BinaryOp, right: impl Into<Expr>) -> Expr {
        Expr(Term::Binary(op, Arc::new((self, right.into()))))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<Right: Into<Expr>> std::ops::$trait<Right> for Expr {
            type Output = Expr;

            fn $method(self, right: Right) -> Expr {
                self.combine(BinaryOp::$op, right)
            }
        }

        impl<Right: Into<Expr>> std::ops::$trait<Right> for &Expr {
            type Output = Expr;

            fn $method(self, right: Right) -> Expr {
                self.clone().combine(BinaryOp::$op, right)
            }
        }
    )*};
}

operators! {
    Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Modulo, BitAnd bitand BitAnd,
    BitOr bitor BitOr, BitXor bitxor BitXor, Shl shl ShiftLeft, Shr shr ShiftRight
}

macro_rules! conversions {
    ($($($source:ty),+ => |$value:ident| $expr:expr;)*) => {$($(
        impl From<$source> for Expr {
            fn from($value: $source) -> Expr {
                $expr
            }
        }
    )+)*};
}

conversions! {
    u8, i8, u16, i16, u32, i32 => |number| Expr(Term::Number(number.into()));
    i64 => |number| Expr(Term::Number(number));
    u64, usize, isize => |number| Expr(Term::Number(i64::try_from(number).unwrap_or(i64::MAX)));
    &str, String, &String => |name| sym(name);
    Label => |label| Expr(Term::Label(label));
    &Label => |label| Expr(Term::Label(label.clone()));
    &Expr => |expr| expr.clone();
}
