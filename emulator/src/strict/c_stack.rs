//! C keeps its arguments and local variables on a stack of its own, which must not overflow either.

use std::ops::Range;

use super::Machine;
use super::calls::Calls;
use crate::fault::{Breach, Verdict};
use crate::{Cartridge, Rule, Site, Step};

pub struct CStack {
    /// The address of C's stack pointer.
    pointer: u16,
    main: Range<u16>,
    of_frame_hooks: Range<u16>,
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
        })
    }

    /// The pointer is judged only as it is used, since it changes a byte at a time.
    pub fn check(&self, step: &Step, calls: &Calls, machine: &impl Machine) -> Verdict {
        match step.pointer {
            Some([low, _]) if low == self.pointer => self.check_pointer(step.site, calls, machine),
            _ => Ok(()),
        }
    }

    pub fn check_pointer(&self, site: Site, calls: &Calls, machine: &impl Machine) -> Verdict {
        let (stack, remedy) = match calls.is_in_interrupt() {
            true => (
                &self.of_frame_hooks,
                "those are all that frame hooks have, so make large variables `static`",
            ),
            false => (
                &self.main,
                "raise `c_stack` under [game], or make large variables `static`",
            ),
        };
        if machine.word(self.pointer) >= stack.start {
            return Ok(());
        }
        let detail = format!("C's stack overflows its {} bytes; {remedy}", stack.len());
        Err(Breach::new(Rule::StackOverflow, site, detail))
    }
}
