//! What a game's instructions may read and write.

use polycart_asm::Mode;

use super::Moment;
use super::map::bank_of;
use crate::fault::Verdict;
use crate::strict::{Machine, may_ignore_operand};
use crate::{Direction, Rule, Site};

const DMC_CONTROL: u16 = 0x4010;
const OAM_DMA: u16 = 0x4014;
const FRAME_COUNTER: u16 = 0x4017;

impl<M: Machine> Moment<'_, M> {
    pub fn check_access(&self) -> Verdict {
        let Some(access) = self.step.access else {
            return Ok(());
        };
        let address = access.address;
        match (address, access.written()) {
            (0x2000..0x4000, _) | (OAM_DMA, Some(_)) => self.breach(
                Rule::EngineHardware,
                format!(
                    "the game uses ${address:04X}, and the PPU is the engine's; draw through the API, \
                     or write to `sprites`"
                ),
            ),
            (DMC_CONTROL, Some(0x80..)) => self.enables_irq("keep bit 7 of $4010 clear"),
            (FRAME_COUNTER, Some(..0x40)) => self.enables_irq("keep bit 6 or 7 of $4017 set"),
            (0x4000..0x6000, _) => Ok(()),
            (0x8000.., Some(_)) => self.breach(
                Rule::EngineHardware,
                format!(
                    "the game writes to ${address:04X}, which is ROM, and the mapper is the engine's; \
                     a variable belongs in BSS, and CALL_FAR changes banks"
                ),
            ),
            (_, None) if may_ignore_operand(self.step) => Ok(()),
            (0x8000.., None) => self.check_bank(self.machine.site(address)),
            _ if self.map.point.contains(&address) && self.is_in_frame_hook() => self.breach(
                Rule::WrongHook,
                "a frame hook uses `point`, which the code that it interrupts may be using",
            ),
            (_, Some(_)) if !self.map.may_write(address) => self.writes_engine_memory(address),
            _ => match access.direction {
                Direction::Write(model) if self.map.object_models.contains(&address) => {
                    self.check_model("`object_model`", model)
                }
                _ => Ok(()),
            },
        }
    }

    /// The label in the instruction must be in the bank that is mapped at `reached`.
    pub fn check_bank(&self, reached: Site) -> Verdict {
        let mapped = (reached.prg_offset).filter(|_| reached.address < 0xC000);
        let mapped = mapped.map(|offset| bank_of(offset as usize));
        match self.map.operand_bank(self.step.site).zip(mapped) {
            Some((meant, mapped)) if meant != mapped => {
                let remedy = match self.step.access {
                    Some(_) => "put the data in the bank of the code that reads it, or in RODATA",
                    None => "call it with CALL_FAR",
                };
                let detail =
                    format!("this label is in BANK{meant}, and BANK{mapped} is mapped; {remedy}");
                self.breach(Rule::WrongBank, detail)
            }
            _ => Ok(()),
        }
    }

    fn enables_irq(&self, remedy: &str) -> Verdict {
        let detail = format!(
            "the game enables an IRQ of the APU, which the engine never acknowledges; {remedy}"
        );
        self.breach(Rule::EngineHardware, detail)
    }

    fn writes_engine_memory(&self, address: u16) -> Verdict {
        let place = match address {
            0x6000.. => format!("${address:04X}, in PRG-RAM"),
            _ => self.cartridge.describe_ram(address),
        };
        let remedy = match self.step.opcode.mode {
            Mode::ZeroPage | Mode::Absolute if address >= 0x6000 => {
                "a variable belongs in BSS, and store_save keeps one through power-off"
            }
            Mode::ZeroPage | Mode::Absolute => "a game's own variables belong in ZEROPAGE or BSS",
            Mode::IndirectX | Mode::IndirectY => "check the pointer and the index",
            _ => "check the index",
        };
        let detail = format!("the game writes to {place}, which is the engine's memory; {remedy}");
        self.breach(Rule::EngineMemory, detail)
    }
}
