//! A 6502 assembler and linker for NES cartridges.
//!
//! It takes text in ca65's syntax, cc65's object files and libraries, and code from a typed builder.
//! It lays them out for a board or by an ld65 configuration, and gives the `.nes` file with its
//! symbols. It opens no file itself.
//!
//! ```
//! use polycart_asm::{Assembly, Board, Code, at, imm};
//!
//! let mut code = Code::new();
//! code.proc("set_lives", |code| {
//!     code.lda(imm(3)).sta(at("lives")).rts();
//! });
//!
//! let mut assembly = Assembly::new(Board::Nrom.layout());
//! assembly.add_file("main.s").provide("lives.s", code);
//! let program = assembly.link(&|_path: &str| {
//!     Ok(br#"
//!         .zeropage
//!         lives:  .res 1
//!         .code
//!         .include "lives.s"
//!         reset:  jsr set_lives
//!                 jmp *
//!     "#
//!     .to_vec())
//! })?;
//!
//! assert_eq!(program.symbol("reset").unwrap().address(), 0x8005);
//! assert_eq!(program.image()[16..21], [0xA9, 3, 0x85, 0, 0x60]);
//! # Ok::<(), polycart_asm::Diagnostics>(())
//! ```
//!
//! Data flows one way:
//!
//! ```text
//! text -------+                layout
//! cc65 files -+--> object --> link --> checks --> Program --> debug files
//! builder ----+
//! ```

#![warn(missing_docs)]

mod assembly;
mod builder;
mod cc65_files;
mod check;
mod debug;
mod diagnostic;
mod isa;
mod layout;
pub mod limits;
mod link;
mod names;
mod object;
mod pieces;
mod problem;
mod program;
mod source;
mod text;

pub use assembly::{Assembly, Loader, UnknownFeature};
pub use builder::{A, Code, Expr, Label, Operand, at, at_x, at_y, imm, ind, ind_x, ind_y, sym};
pub use diagnostic::{Diagnostic, Diagnostics, Excerpt, Severity};
pub use isa::{Mnemonic, Mode, Opcode};
pub use layout::{Board, Layout, LayoutError, Mirroring};
pub use object::Assumption;
pub use pieces::{Author, Piece};
pub use program::{Area, Memory, Place, Program, Source, Symbol};
pub use text::Cpu;

/// "1 byte" or "2 bytes".
fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn least_common_multiple(first: i64, second: i64) -> i64 {
    let (mut divisor, mut remainder) = (first, second);
    while remainder != 0 {
        (divisor, remainder) = (remainder, divisor % remainder);
    }
    (first / divisor).saturating_mul(second)
}
