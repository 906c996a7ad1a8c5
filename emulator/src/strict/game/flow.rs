//! Where a game's instructions may lead: its own code, a routine of the API, or back to a caller.

use polycart_asm::Mnemonic::*;
use polycart_asm::Mode;

use super::Moment;
use super::map::Content;
use crate::fault::Verdict;
use crate::strict::Machine;
use crate::strict::calls::Kind;
use crate::{Rule, Site};

/// What `CALL_FAR` and C's calls between banks are made of. Any hook may use them, and they keep
/// more than a return address on the stack.
const FAR_CALL_PARTS: [&str; 3] = ["switch_bank", "far_return", "call_far_from_c"];

impl<M: Machine> Moment<'_, M> {
    /// `next` is the instruction that follows this one, once any interrupt is over.
    pub fn check_flow(&self, next: Site) -> Verdict {
        let opcode = self.step.opcode;
        match opcode.mnemonic {
            Sei => {
                let detail = "the game disables interrupts, on which the picture depends";
                return self.breach(Rule::EngineHardware, detail);
            }
            Brk => {
                return self.breach(
                    Rule::StrayJump,
                    "the game runs a `brk`, which is a byte of 0",
                );
            }
            Rti if self.expected_return().is_some() => {
                let detail = "`rti` ends a routine that `jsr` called; every hook ends with `rts`";
                return self.breach(Rule::UnbalancedStack, detail);
            }
            Rts if self.expected_return() == Some(next.address) => return Ok(()),
            Rts => self.check_return(next)?,
            Jsr | Jmp if opcode.mode == Mode::Absolute => self.check_bank(next)?,
            _ => {}
        }
        if self.map.content(next).is_games() {
            return Ok(());
        }
        match self.map.routine_at(next) {
            Some(routine) if FAR_CALL_PARTS.contains(&routine.name.as_str()) => Ok(()),
            Some(routine) => {
                if opcode.mnemonic == Jmp {
                    self.check_tail_call()?;
                }
                self.check_hook(&routine.name)
            }
            None => self.leaves_game(next),
        }
    }

    fn check_hook(&self, routine: &str) -> Verdict {
        let detail = match (routine, self.is_in_frame_hook()) {
            ("show_metasprite", false) => {
                "`show_metasprite` is only for frame hooks; call it from ON_FRAME, or use `draw_metasprite`".into()
            }
            ("show_metasprite" | "change_scene", _) | (_, false) => return Ok(()),
            (_, true) => format!(
                "a frame hook calls `{routine}`, which would spoil the picture that it interrupts; \
                 call it from ON_PICTURE"
            ),
        };
        self.breach(Rule::WrongHook, detail)
    }

    /// The address that a `jsr` left at the top of the stack, if one did.
    fn expected_return(&self) -> Option<u16> {
        self.calls.latest_first().find_map(|call| match call.kind {
            Kind::Subroutine { returns_to } if call.stack == self.step.registers.stack => {
                Some(returns_to)
            }
            _ => None,
        })
    }

    /// The routine will return to whatever is at the top of the stack.
    fn check_tail_call(&self) -> Verdict {
        let address = self
            .machine
            .stacked_word(self.step.registers.stack)
            .wrapping_add(1);
        match self.expected_return() == Some(address) {
            true => Ok(()),
            false => self.check_return(self.machine.site(address)),
        }
    }

    /// For a return that is not to the caller. A game may push or change an address, to go to its own
    /// code or the API's.
    fn check_return(&self, target: Site) -> Verdict {
        let is_code = match self.map.content(target) {
            Content::Engine => self.map.routine_at(target).is_some(),
            content => content.is_games() && self.machine.peek(target.address) != 0,
        };
        let call = self
            .calls
            .latest_first()
            .find(|call| call.kind != Kind::Tail);
        let stack = self.step.registers.stack;
        let pushed = call.map_or(0, |call| i16::from(call.stack) - i16::from(stack));
        let detail = match pushed {
            0 | 2.. if is_code => return Ok(()),
            ..-1 if is_code && self.expected_return().is_some() => return Ok(()),
            0 => "its return address has been overwritten".to_owned(),
            1 => "1 byte that it pushed is still on the stack".to_owned(),
            2.. => format!("{pushed} bytes that it pushed are still on the stack"),
            ..0 => format!(
                "it has pulled {} more from the stack than it pushed",
                -pushed
            ),
        };
        let detail = format!("the routine returns to the wrong place, since {detail}");
        self.breach(Rule::UnbalancedStack, detail)
    }

    fn leaves_game(&self, next: Site) -> Verdict {
        let place = match self.map.content(next) {
            Content::Engine if next.prg_offset.is_some() => "inside the engine",
            _ => "where there is no code",
        };
        let address = next.address;
        let detail = match self.step.opcode.mnemonic {
            Jmp | Jsr | Rti => format!("the game jumps to ${address:04X}, {place}"),
            _ => {
                "the program runs off the end of the game's code; end it with `rts` or `jmp`".into()
            }
        };
        self.breach(Rule::StrayJump, detail)
    }
}
