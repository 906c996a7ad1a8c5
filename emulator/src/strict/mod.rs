//! Strict mode: the console's rules that emulators forgive, checked after every instruction.

mod board;
mod oam;
mod ppu;
mod ram;
mod stack;

pub use board::Chip;

use super::fault::Verdict;
use super::{Cartridge, Region, Step};

pub struct Strict<'a> {
    region: Region,
    board: board::Board,
    ram: ram::Ram<'a>,
    stack: stack::Stack,
    oam: oam::Oam,
}

impl<'a> Strict<'a> {
    pub fn new(cartridge: Cartridge<'a>, chip: Chip, has_battery: bool, region: Region) -> Self {
        Self {
            region,
            board: board::Board::new(chip, cartridge.image),
            ram: ram::Ram::new(cartridge, has_battery),
            stack: stack::Stack::new(cartridge),
            oam: oam::Oam::new(region),
        }
    }

    pub fn check(&mut self, step: &Step) -> Verdict {
        self.board.check_fetch(step)?;
        self.ram.check_instruction(step)?;
        self.stack.check(step)?;
        self.oam.pass_time(step)?;
        self.check_access(step)
    }

    pub fn is_written(&self, address: u16) -> bool {
        self.ram.is_written(address)
    }

    /// Checks only what the instruction did with its operand.
    pub fn check_access(&mut self, step: &Step) -> Verdict {
        let Some(access) = step.access else {
            return Ok(());
        };
        match access.address {
            0x0000..0x2000 => self.ram.check_access(step, access)?,
            0x2000..0x6000 => self.oam.follow_access(step, &self.ram),
            0x6000..0x8000 => {
                self.board.check_access(step, access)?;
                self.ram.check_access(step, access)?;
            }
            0x8000.. => self.board.check_access(step, access)?,
        }
        ppu::check_access(step, access, self.region)
    }
}

/// Whether the instruction may be reading only to take time, or to hide another instruction in its
/// operand.
fn may_ignore_operand(step: &Step) -> bool {
    use polycart_asm::Mnemonic::{Bit, Nop};
    matches!(step.opcode.mnemonic, Bit | Nop)
}
