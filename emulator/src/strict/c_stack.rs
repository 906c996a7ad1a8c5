//! C keeps its arguments and local variables on a stack of its own, which must not overflow either.

use std::ops::Range;

use polycart_asm::Mode;

use crate::fault::{Breach, Verdict};
use crate::{Access, Cartridge, Rule, Step};

pub struct CStack {
    /// The address of C's stack pointer.
    pointer: u16,
    main: Range<u16>,
    of_frame_hooks: Range<u16>,
    /// Written as the frame hooks start, and read as they end.
    saved_registers: u16,
    is_in_frame_hooks: bool,
}

impl CStack {
    /// `None` unless the cartridge is a game in C.
    pub fn new(cartridge: Cartridge) -> Option<Self> {
        let program = cartridge.program?;
        let extent = |name| {
            let symbol = program.symbol(name)?;
            Some(symbol.address()..symbol.address().checked_add(symbol.size? as u16)?)
        };
        Some(Self {
            of_frame_hooks: extent("c_frame_stack")?,
            main: extent("c_stack")?,
            pointer: extent("c_sp")?.start,
            saved_registers: extent("saved_c_registers")?.start,
            is_in_frame_hooks: false,
        })
    }

    pub fn check(&mut self, step: &Step, access: Access) -> Verdict {
        if step.pointer.is_none_or(|[low, _]| low != self.pointer) {
            if access.address == self.saved_registers {
                // The loop that clears RAM at Reset writes it too, but with an index.
                self.is_in_frame_hooks = !access.reads() && step.opcode.mode == Mode::Absolute;
            }
            return Ok(());
        }
        let (stack, remedy) = match self.is_in_frame_hooks {
            true => (
                &self.of_frame_hooks,
                "those are all that frame hooks have, so make large variables `static`",
            ),
            false => (
                &self.main,
                "raise `c_stack` under [game], or make large variables `static`",
            ),
        };
        // The bottom of a large variable may be out of the stack though the byte in use is not.
        let top_of_stack = match step.opcode.mode {
            Mode::IndirectY => access.address.wrapping_sub(step.registers.y.into()),
            _ => access.address,
        };
        if top_of_stack >= stack.start {
            return Ok(());
        }
        let detail = format!("C's stack overflows its {} bytes; {remedy}", stack.len());
        Err(Breach::new(Rule::StackOverflow, step.site, detail))
    }
}
