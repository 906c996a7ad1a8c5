//! Strict mode: the console's rules that emulators forgive, checked after every instruction.

mod board;
mod c_stack;
mod forced_blank;
mod oam;
mod ppu;
mod ram;
mod stack;

pub use board::Chip;

use super::fault::Verdict;
use super::{Cartridge, Region, Step};

/// What the PPU and APU hold after an instruction.
pub struct Video<'a> {
    /// The frame, as far as it has been drawn.
    pub pixels: &'a [u16],
    pub backdrop: u16,
    pub background_table: u16,
    pub oam: &'a [u8],
    pub sprite_height: u16,
    /// Where the DMC fetches its next byte.
    pub sample_address: u16,
}

pub struct Strict<'a> {
    region: Region,
    board: board::Board,
    ram: ram::Ram<'a>,
    stack: stack::Stack,
    c_stack: Option<c_stack::CStack>,
    oam: oam::Oam,
    forced_blank: forced_blank::ForcedBlank,
}

impl<'a> Strict<'a> {
    pub fn new(cartridge: Cartridge<'a>, chip: Chip, has_battery: bool, region: Region) -> Self {
        Self {
            region,
            board: board::Board::new(chip, cartridge.image),
            ram: ram::Ram::new(cartridge, has_battery),
            stack: stack::Stack::new(cartridge),
            c_stack: c_stack::CStack::new(cartridge),
            oam: oam::Oam::new(region),
            forced_blank: forced_blank::ForcedBlank::new(region, chip),
        }
    }

    pub fn check(&mut self, step: &Step, video: &Video) -> Verdict {
        self.board.check_fetch(step)?;
        self.ram.check_instruction(step)?;
        self.stack.check(step)?;
        self.oam.pass_time(step)?;
        self.oam.follow_mask(step, video);
        self.forced_blank.check(step, video)?;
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
        if let Some(c_stack) = &mut self.c_stack {
            c_stack.check(step, access)?;
        }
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
