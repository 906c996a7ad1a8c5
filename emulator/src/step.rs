//! What one instruction did, as strict mode and the profiler see it.

use std::sync::LazyLock;

use polycart_asm::{Mnemonic, Mode, Opcode};

use super::{Beam, Site};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    /// `NV--DIZC`.
    pub status: u8,
    pub stack: u8,
    pub pc: u16,
}

impl Registers {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const NO_IRQ: u8 = 0x04;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    Nmi,
    Irq,
}

impl Interrupt {
    /// From the end of the interrupted instruction to the start of the handler.
    pub const CYCLES: u32 = 7;
}

/// An instruction's use of its operand. Addresses are given with their mirrors folded away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u16,
    pub direction: Direction,
    /// Where an indexed instruction reads first, before the carry reaches the high byte.
    pub dummy_read: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write(u8),
    /// Reads this value, writes it back, then writes the result.
    Modify(u8),
}

impl Access {
    /// The first value written, if any is.
    pub fn written(self) -> Option<u8> {
        match self.direction {
            Direction::Read => None,
            Direction::Write(value) | Direction::Modify(value) => Some(value),
        }
    }

    pub fn reads(self) -> bool {
        !matches!(self.direction, Direction::Write(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub site: Site,
    /// An unofficial opcode that the assembler never writes counts as `nop`, unless it jams.
    pub opcode: Opcode,
    /// As they were before the instruction.
    pub registers: Registers,
    /// Where the two bytes of an indirect address came from.
    pub pointer: Option<[u16; 2]>,
    pub access: Option<Access>,
    /// The interrupt that was taken after the instruction.
    pub interrupt: Option<Interrupt>,
    /// With any DMA that held the instruction up, but without the interrupt.
    pub cycles: u32,
    /// On the instruction's last cycle.
    pub beam: Beam,
    /// The PPU's mask register before the instruction.
    pub mask: u8,
    /// The PPU's address before the instruction.
    pub vram_address: u16,
    /// Whether the PPU still ignores writes after power-on or Reset.
    pub warming_up: bool,
}

pub(super) const SHOW_SPRITES: u8 = 0x10;

/// Whether a value of the mask register has rendering on.
pub(super) fn renders(mask: u8) -> bool {
    const SHOW_BACKGROUND: u8 = 0x08;
    mask & (SHOW_BACKGROUND | SHOW_SPRITES) != 0
}

impl Step {
    pub fn rendering_is_on(&self) -> bool {
        renders(self.mask)
    }

    pub fn increments(&self, address: u16) -> bool {
        self.opcode.mnemonic == Mnemonic::Inc && self.wrote_to(address).is_some()
    }

    /// The value that the instruction wrote to `address`, if it wrote there.
    pub fn wrote_to(&self, address: u16) -> Option<u8> {
        match self.access {
            Some(access) if access.address == address => access.written(),
            _ => None,
        }
    }
}

static OPCODES: LazyLock<[Opcode; 256]> = LazyLock::new(|| {
    let mut table = std::array::from_fn(|byte| Opcode {
        mnemonic: match byte {
            0x82 | 0xC2 | 0xE2 => Mnemonic::Nop,
            _ if byte & 0x0F == 0x02 => Mnemonic::Jam,
            _ => Mnemonic::Nop,
        },
        mode: Mode::Implied,
        byte: byte as u8,
    });
    for opcode in Mnemonic::ALL.iter().flat_map(|mnemonic| mnemonic.opcodes()) {
        table[usize::from(opcode.byte)] = opcode;
    }
    table
});

/// Works out what the next instruction will touch: its opcode, pointer and operand.
///
/// The emulator's own log of the bus is slower, and leaves out the dummy reads.
pub(super) fn decode(
    registers: Registers,
    peek: impl Fn(u16) -> u8,
) -> (Opcode, Option<[u16; 2]>, Option<Access>) {
    use Mnemonic::*;

    let Registers { a, x, y, pc, .. } = registers;
    let opcode = OPCODES[usize::from(peek(pc))];
    let word_at = |[low, high]: [u16; 2]| u16::from_le_bytes([peek(low), peek(high)]);
    let byte = || peek(pc.wrapping_add(1));
    let word = || word_at([pc.wrapping_add(1), pc.wrapping_add(2)]);
    let within_page = |low: u16| [low, low & 0xFF00 | low.wrapping_add(1) & 0x00FF];
    let through = |low: u8, index| {
        let pointer = within_page(low.into());
        (Some(pointer), word_at(pointer), index)
    };

    let (pointer, base, index) = match opcode.mode {
        Mode::Implied | Mode::Accumulator | Mode::Immediate | Mode::Relative => {
            return (opcode, None, None);
        }
        Mode::Indirect => return (opcode, Some(within_page(word()).map(unmirrored)), None),
        Mode::Absolute if matches!(opcode.mnemonic, Jmp | Jsr) => return (opcode, None, None),
        Mode::ZeroPage => (None, byte().into(), None),
        Mode::ZeroPageX => (None, byte().wrapping_add(x).into(), None),
        Mode::ZeroPageY => (None, byte().wrapping_add(y).into(), None),
        Mode::Absolute => (None, word(), None),
        Mode::AbsoluteX => (None, word(), Some(x)),
        Mode::AbsoluteY => (None, word(), Some(y)),
        Mode::IndirectX => through(byte().wrapping_add(x), None),
        Mode::IndirectY => through(byte(), Some(y)),
    };
    let address = base.wrapping_add(index.unwrap_or(0).into());
    let direction = match opcode.mnemonic {
        Sta => Direction::Write(a),
        Stx | Shx => Direction::Write(x),
        Sty | Shy => Direction::Write(y),
        Sax | Sha | Tas => Direction::Write(a & x),
        Asl | Lsr | Rol | Ror | Inc | Dec | Slo | Sre | Rla | Rra | Isc | Dcp => {
            Direction::Modify(peek(address))
        }
        _ => Direction::Read,
    };
    let uncarried = base & 0xFF00 | address & 0x00FF;
    let reads_early = index.is_some() && (uncarried != address || direction != Direction::Read);
    let access = Access {
        address: unmirrored(address),
        direction,
        dummy_read: reads_early.then_some(unmirrored(uncarried)),
    };
    (opcode, pointer, Some(access))
}

pub(super) fn unmirrored(address: u16) -> u16 {
    match address {
        0x0000..0x2000 => address & 0x07FF,
        0x2000..0x4000 => address & 0x2007,
        _ => address,
    }
}
