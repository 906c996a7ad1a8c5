//! RAM holds noise until it is written.

use polycart_asm::Mnemonic::*;

use super::stack::{pulled, pushed};
use crate::fault::{Breach, Verdict};
use crate::step::unmirrored;
use crate::{Access, Cartridge, Registers, Rule, Site, Step};

const PRG_RAM: usize = 0x6000;
const SIGN_AND_ZERO: u8 = Registers::NEGATIVE | Registers::ZERO;

/// Flags that `bit` took from unwritten RAM. That is no fault until a branch depends on one.
#[derive(Clone, Copy, Default)]
struct NoisyFlags {
    flags: u8,
    site: Site,
    address: u16,
}

pub struct Ram<'a> {
    cartridge: Cartridge<'a>,
    /// For each address, whether it has been written. Whatever is not RAM counts as written.
    unwritten: Box<[bool; 0x10000]>,
    noisy: NoisyFlags,
}

impl<'a> Ram<'a> {
    pub fn new(cartridge: Cartridge<'a>, has_battery: bool) -> Self {
        let mut unwritten = Box::new([false; 0x10000]);
        unwritten[..0x800].fill(true);
        unwritten[PRG_RAM..0x8000].fill(!has_battery);
        Self {
            cartridge,
            unwritten,
            noisy: NoisyFlags::default(),
        }
    }

    pub fn is_written(&self, address: u16) -> bool {
        !self.unwritten[usize::from(address)]
    }

    pub fn page_is_written(&self, page: u8) -> bool {
        let start = usize::from(unmirrored(u16::from(page) << 8));
        !self.unwritten[start..start + 0x100].contains(&true)
    }

    /// Checks all but the operand: the instruction's own bytes, its pointer, its flags and the stack.
    pub fn check_instruction(&mut self, step: &Step) -> Verdict {
        let site = step.site;
        if site.prg_offset.is_none() {
            for index in 0..=step.opcode.mode.operand_len() as u16 {
                self.check_read(site, unmirrored(site.address.wrapping_add(index)))?;
            }
        }
        if let Some([low, high]) = step.pointer {
            self.check_read(site, low)?;
            self.check_read(site, high)?;
        }
        if self.noisy.flags != 0 {
            self.follow_noisy_flags(step)?;
        }
        for address in pulled(step) {
            self.check_read(site, address)?;
        }
        for address in pushed(step) {
            self.unwritten[usize::from(address)] = false;
        }
        Ok(())
    }

    pub fn check_access(&mut self, step: &Step, access: Access) -> Verdict {
        let (site, address) = (step.site, access.address);
        if self.is_written(address) {
            return Ok(());
        }
        match step.opcode.mnemonic {
            Nop => {}
            Bit => {
                self.noisy = NoisyFlags {
                    flags: SIGN_AND_ZERO | Registers::OVERFLOW,
                    site,
                    address,
                }
            }
            _ if access.reads() => self.check_read(site, address)?,
            _ => self.unwritten[usize::from(address)] = false,
        }
        Ok(())
    }

    fn follow_noisy_flags(&mut self, step: &Step) -> Verdict {
        let (tested, replaced) = match step.opcode.mnemonic {
            Bmi | Bpl => (Registers::NEGATIVE, 0),
            Beq | Bne => (Registers::ZERO, 0),
            Bvc | Bvs => (Registers::OVERFLOW, 0),
            Clv => (0, Registers::OVERFLOW),
            Adc | Sbc | Bit | Plp | Rti | Isc | Rra | Arr => (0, u8::MAX),
            Bcc | Bcs | Clc | Sec | Cli | Sei | Cld | Sed | Jmp | Jsr | Rts | Nop | Pha | Php
            | Txs | Sta | Stx | Sty | Sax => (0, 0),
            _ => (0, SIGN_AND_ZERO),
        };
        if self.noisy.flags & tested != 0 {
            return Err(self.breach(self.noisy.site, self.noisy.address));
        }
        self.noisy.flags &= !replaced;
        Ok(())
    }

    fn check_read(&self, site: Site, address: u16) -> Verdict {
        if !self.is_written(address) {
            return Err(self.breach(site, address));
        }
        Ok(())
    }

    fn breach(&self, site: Site, address: u16) -> Box<Breach> {
        let place = self.cartridge.describe_ram(address);
        let detail = format!("{place} is read before it was written, so it holds noise");
        Breach::new(Rule::RamNotWritten, site, detail)
    }
}
