//! A mapper's registers are undefined until they are written.

use super::may_ignore_operand;
use crate::fault::{Breach, Verdict};
use crate::{Access, Rule, Site, Step};

/// The mappers whose registers are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chip {
    Mmc1,
    Mmc3,
    Other,
}

/// Each register is `None` until the program writes it.
pub enum Board {
    Mmc1(Mmc1),
    Mmc3(Mmc3),
    Other,
}

#[derive(Default)]
pub struct Mmc1 {
    /// On SNROM, the top bit of the CHR bank is a second switch for the PRG-RAM.
    is_snrom: bool,
    shifted: u8,
    shifted_bits: u8,
    chr: Option<u8>,
    prg: Option<u8>,
}

#[derive(Default)]
pub struct Mmc3 {
    select: Option<u8>,
    banks: [Option<u8>; 8],
    ram_control: Option<u8>,
    latch: Option<u8>,
    irq_enabled: bool,
}

impl Board {
    pub fn new(chip: Chip, image: &[u8]) -> Self {
        match chip {
            Chip::Mmc1 => Self::Mmc1(Mmc1 {
                // At most 256 KiB of PRG-ROM, and no CHR-ROM.
                is_snrom: matches!(image.get(4..6), Some([..=16, 0])),
                ..Mmc1::default()
            }),
            Chip::Mmc3 => Self::Mmc3(Mmc3::default()),
            Chip::Other => Self::Other,
        }
    }

    pub fn check_fetch(&self, step: &Step) -> Verdict {
        self.check_use(step.site, step.site.address, false)
    }

    pub fn check_access(&mut self, step: &Step, access: Access) -> Verdict {
        match (access.address, access.written(), &mut *self) {
            (0x8000.., Some(value), Self::Mmc1(chip)) => chip.write(access.address, value),
            (0x8000.., Some(value), Self::Mmc3(chip)) => {
                chip.write(access.address, value);
                if chip.irq_enabled && chip.latch == Some(0) {
                    let detail = "the MMC3's IRQ is enabled with a latch of 0, \
                                  on which its revisions differ";
                    return Err(Breach::new(Rule::IrqLatchZero, step.site, detail));
                }
            }
            _ if may_ignore_operand(step) => {}
            (address, written, _) => self.check_use(step.site, address, written.is_some())?,
        }
        Ok(())
    }

    fn check_use(&self, site: Site, address: u16, writes: bool) -> Verdict {
        let (rule, remedy) = match (self, address) {
            (Self::Mmc1(chip), 0x6000..0x8000) if !chip.ram_is_enabled() => (
                Rule::PrgRamDisabled,
                "clear bit 4 of the MMC1's PRG bank, and on SNROM of its CHR bank too",
            ),
            (Self::Mmc3(chip), 0x6000..0x8000) if !chip.ram_allows(writes) => {
                (Rule::PrgRamDisabled, "write $80 to $A001")
            }
            (Self::Mmc1(chip), 0x8000..0xC000) if chip.prg.is_none() => {
                (Rule::BankNotSet, "set the MMC1's PRG bank")
            }
            (Self::Mmc3(chip), 0x8000..0xE000) if !chip.bank_is_set(address) => (
                Rule::BankNotSet,
                "from $E000 or above, set the MMC3's mode and its registers 6 and 7",
            ),
            _ => return Ok(()),
        };
        let state = match rule {
            Rule::PrgRamDisabled => "the PRG-RAM is enabled",
            _ => "its bank is chosen",
        };
        let detail = format!("${address:04X} is used before {state}; first {remedy}");
        Err(Breach::new(rule, site, detail))
    }
}

impl Mmc1 {
    const RAM_DISABLED: u8 = 0x10;

    fn write(&mut self, address: u16, value: u8) {
        if value & 0x80 == 0 {
            self.shifted |= (value & 1) << self.shifted_bits;
            self.shifted_bits += 1;
            match (self.shifted_bits, address) {
                (..5, _) => return,
                (_, 0xA000..0xC000) => self.chr = Some(self.shifted),
                (_, 0xE000..) => self.prg = Some(self.shifted),
                _ => {}
            }
        }
        (self.shifted, self.shifted_bits) = (0, 0);
    }

    fn ram_is_enabled(&self) -> bool {
        let enables = |register: Option<u8>| register.is_some_and(|v| v & Self::RAM_DISABLED == 0);
        enables(self.prg) && (enables(self.chr) || !self.is_snrom)
    }
}

impl Mmc3 {
    const SWAPS_WINDOWS: u8 = 0x40;
    const RAM_ENABLED: u8 = 0x80;
    const RAM_READ_ONLY: u8 = 0x40;

    fn write(&mut self, address: u16, value: u8) {
        match (address & 0xE001, self.select) {
            (0x8000, _) => self.select = Some(value),
            (0x8001, Some(select)) => self.banks[usize::from(select & 7)] = Some(value),
            (0xA001, _) => self.ram_control = Some(value),
            (0xC000, _) => self.latch = Some(value),
            (0xE000, _) => self.irq_enabled = false,
            (0xE001, _) => self.irq_enabled = true,
            _ => {}
        }
    }

    fn ram_allows(&self, writes: bool) -> bool {
        let control = self.ram_control.unwrap_or(0);
        control & Self::RAM_ENABLED != 0 && !(writes && control & Self::RAM_READ_ONLY != 0)
    }

    fn bank_is_set(&self, address: u16) -> bool {
        let swapped = self.select.map(|select| select & Self::SWAPS_WINDOWS != 0);
        match (address, swapped) {
            (0xA000..0xC000, _) => self.banks[7].is_some(),
            (..0xA000, Some(true)) | (0xC000.., Some(false)) => true,
            _ => self.banks[6].is_some(),
        }
    }
}
