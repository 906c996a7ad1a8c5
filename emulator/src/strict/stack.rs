//! The stack must stay in its page, and out of any variables at the bottom of it.

use polycart_asm::Mnemonic::*;

use crate::fault::{Breach, Verdict};
use crate::{Cartridge, Rule, Step};

const PAGE: u16 = 0x0100;

pub struct Stack {
    /// The lowest address that it may use.
    floor: u16,
}

impl Stack {
    pub fn new(cartridge: Cartridge) -> Self {
        let areas = cartridge.program.map(|program| program.areas());
        let ram = areas.iter().flatten().filter(|area| !area.is_rom());
        let top_gap = ram.flat_map(|area| &area.free).find(|gap| gap.end == 0x200);
        Self {
            floor: top_gap.map_or(PAGE, |gap| PAGE.max(gap.start as u16)),
        }
    }

    pub fn check(&self, step: &Step) -> Verdict {
        let (start, count) = pushes(step);
        let start = PAGE + u16::from(start);
        // A stack that `txs` has put among the variables is there on purpose.
        let floor = if start + 1 >= self.floor {
            self.floor
        } else {
            PAGE
        };
        let detail = match start - u16::from(count) {
            ..PAGE => "the stack overflows its page".to_owned(),
            next if next + 1 < floor => {
                format!("the stack overflows into the variables below ${floor:04X}")
            }
            _ => return Ok(()),
        };
        Err(Breach::new(Rule::StackOverflow, step.site, detail))
    }
}

fn pull_count(step: &Step) -> u8 {
    match step.opcode.mnemonic {
        Pla | Plp => 1,
        Rts => 2,
        Rti => 3,
        _ => 0,
    }
}

/// The stack pointer before the pushes of the instruction and its interrupt, and their number.
fn pushes(step: &Step) -> (u8, u8) {
    let own = match step.opcode.mnemonic {
        Pha | Php => 1,
        Jsr => 2,
        Brk => 3,
        _ => 0,
    };
    let start = match step.opcode.mnemonic {
        Txs => step.registers.x,
        _ => step.registers.stack.wrapping_add(pull_count(step)),
    };
    (start, own + step.interrupt.map_or(0, |_| 3))
}

/// The stack pointer after the instruction, before any interrupt.
pub fn pointer_after(step: &Step) -> u8 {
    let (start, count) = pushes(step);
    start.wrapping_sub(count - step.interrupt.map_or(0, |_| 3))
}

pub fn pulled(step: &Step) -> impl Iterator<Item = u16> {
    let start = step.registers.stack.wrapping_add(1);
    (0..pull_count(step)).map(move |index| PAGE + u16::from(start.wrapping_add(index)))
}

pub fn pushed(step: &Step) -> impl Iterator<Item = u16> {
    let (start, count) = pushes(step);
    (0..count).map(move |index| PAGE + u16::from(start.wrapping_sub(index)))
}
