//! The calls and interrupts that have not returned, so that a fault can say how the program got there.

use polycart_asm::Mnemonic::*;

use super::Machine;
use super::stack::pointer_after;
use crate::{Site, Step};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Subroutine {
        returns_to: u16,
    },
    /// A jump to a routine, which will return in the jumper's place.
    Tail,
    Interrupt,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub kind: Kind,
    /// The instruction that made it, or that an interrupt will return to. There is none if the harness made it.
    pub site: Option<Site>,
    /// The stack pointer as the callee starts.
    pub stack: u8,
}

/// A call is over once the stack has been pulled past its return address, by whatever means.
#[derive(Default)]
pub struct Calls(Vec<Call>);

impl Calls {
    pub fn follow(&mut self, step: &Step, machine: &impl Machine) {
        match step.opcode.mnemonic {
            Jsr => {
                let returns_to = step.site.address.wrapping_add(3);
                self.enter(
                    Kind::Subroutine { returns_to },
                    Some(step.site),
                    pointer_after(step),
                );
            }
            Rts | Rti => self.end_while(|call| call.stack <= step.registers.stack),
            Txs => self.end_while(|call| call.stack < step.registers.x),
            _ => {}
        }
        if step.interrupt.is_some() {
            let resumes_at = machine.site(machine.next_address(step));
            self.enter(
                Kind::Interrupt,
                Some(resumes_at),
                pointer_after(step).wrapping_sub(3),
            );
        }
    }

    pub fn enter(&mut self, kind: Kind, site: Option<Site>, stack: u8) {
        // A tail call shares its stack pointer with the call that it ends.
        let replaces = |call: &Call| kind != Kind::Tail || call.kind == Kind::Tail;
        self.end_while(|call| call.stack < stack || call.stack == stack && replaces(call));
        self.0.push(Call { kind, site, stack });
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &Call> {
        self.0.iter().rev()
    }

    pub fn is_in_interrupt(&self) -> bool {
        self.0.iter().any(|call| call.kind == Kind::Interrupt)
    }

    fn end_while(&mut self, is_over: impl Fn(&Call) -> bool) {
        while self.0.pop_if(|call| is_over(call)).is_some() {}
    }
}
