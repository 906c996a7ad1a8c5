//! A typed builder, for code that a Rust program generates.

mod code;
mod expr;
mod instructions;
mod lower;
mod operand;
mod render;

pub use code::Code;
pub use expr::{Expr, Label, sym};
pub use lower::{FreshLabels, lower};
pub use operand::{A, Operand, at, at_x, at_y, imm, ind, ind_x, ind_y};
