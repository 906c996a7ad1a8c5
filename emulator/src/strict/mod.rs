//! Strict mode: the console's rules that emulators forgive, checked after every instruction.

mod board;
mod c_stack;
mod calls;
mod forced_blank;
mod game;
mod oam;
mod ppu;
mod ram;
mod stack;
mod trace;

pub use board::Chip;
pub use trace::Reach;

use super::fault::{Breach, Verdict};
use super::{Cartridge, Region, Rule, Site, Step};

/// The CPU's view after an instruction.
pub trait Machine {
    fn peek(&self, address: u16) -> u8;
    fn site(&self, address: u16) -> Site;
    fn program_counter(&self) -> u16;

    fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| self.peek(at)))
    }

    /// The word that would be pulled next with this stack pointer.
    fn stacked_word(&self, stack: u8) -> u16 {
        let stacked = |index| self.peek(0x100 + u16::from(stack.wrapping_add(index)));
        u16::from_le_bytes([1, 2].map(stacked))
    }

    /// Where the program goes on after `step`, and after any interrupt that it was followed by.
    fn next_address(&self, step: &Step) -> u16 {
        match step.interrupt {
            Some(_) => self.stacked_word(stack::pointer_after(step).wrapping_sub(2)),
            None => self.program_counter(),
        }
    }
}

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
    cartridge: Cartridge<'a>,
    region: Region,
    calls: calls::Calls,
    game: Option<game::Game<'a>>,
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
            cartridge,
            region,
            calls: calls::Calls::default(),
            game: game::Game::new(cartridge),
            board: board::Board::new(chip, cartridge.image),
            ram: ram::Ram::new(cartridge, has_battery),
            stack: stack::Stack::new(cartridge),
            c_stack: c_stack::CStack::new(cartridge),
            oam: oam::Oam::new(region),
            forced_blank: forced_blank::ForcedBlank::new(region, chip),
        }
    }

    pub fn check(&mut self, step: &Step, video: &Video, machine: &impl Machine) -> Verdict {
        if let Some(c_stack) = &self.c_stack {
            c_stack.check(step, &self.calls, machine)?;
        }
        if let Some(game) = &mut self.game {
            game.check(step, &mut self.calls, machine)?;
        }
        self.board.check_fetch(step)?;
        self.ram.check_instruction(step)?;
        self.stack.check(step)?;
        self.oam.pass_time(step)?;
        self.oam.follow_mask(step, video);
        self.forced_blank.check(step, video)?;
        self.check_access(step)?;
        self.calls.follow(step, machine);
        Ok(())
    }

    /// Gives an earlier mistake in place of `breach`, if that follows from one.
    pub fn find_cause(&self, breach: Breach, machine: &impl Machine) -> Breach {
        if let Some(c_stack) = &self.c_stack
            && breach.rule == Rule::EngineMemory
            && let Err(overflow) = c_stack.check_pointer(breach.site, &self.calls, machine)
        {
            return *overflow;
        }
        match &self.game {
            Some(game) => game.find_cause(breach),
            None => breach,
        }
    }

    /// For when the harness starts a routine itself, with a return address on the stack.
    pub fn begin_call(&mut self, stack: u8, machine: &impl Machine) {
        let returns_to = machine.stacked_word(stack).wrapping_add(1);
        self.calls = calls::Calls::default();
        (self.calls).enter(calls::Kind::Subroutine { returns_to }, None, stack);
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
