//! The rules that the engine sets for a game, in docs/api.md. The ROM checks none of them.

mod arguments;
mod flow;
mod map;
mod memory;

use polycart_asm::Mnemonic;

use super::calls::{Calls, Kind};
use super::{Machine, stack};
use crate::fault::{Breach, Verdict};
use crate::{Cartridge, Rule, Site, Step};
use map::{Content, Map};

pub struct Game<'a> {
    cartridge: Cartridge<'a>,
    map: Map,
    /// The routine that the game has called, until it starts. The second is for frame hooks, which
    /// may interrupt the others at any point.
    awaited: [Option<ApiCall>; 2],
    /// While the game runs its own data, the instruction that led there.
    strayed_from: Option<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct ApiCall {
    entry: Site,
    /// The routine's own PRG-ROM offset. For a call from C, `entry` is an adapter that leads there.
    start: u32,
}

/// An instruction that has just run, and all that a rule may ask about it.
struct Moment<'a, M> {
    step: &'a Step,
    cartridge: Cartridge<'a>,
    map: &'a Map,
    /// As they were before it.
    calls: &'a Calls,
    machine: &'a M,
}

impl<'a> Game<'a> {
    /// `None` unless the cartridge is the engine with a game.
    pub fn new(cartridge: Cartridge<'a>) -> Option<Self> {
        Some(Self {
            cartridge,
            map: Map::new(cartridge.program?)?,
            awaited: [None; 2],
            strayed_from: None,
        })
    }

    pub fn check(&mut self, step: &Step, calls: &mut Calls, machine: &impl Machine) -> Verdict {
        let content = self.map.content(step.site);
        if !content.is_games() && self.awaited == [None; 2] {
            return Ok(());
        }
        let moment = Moment {
            step,
            cartridge: self.cartridge,
            map: &self.map,
            calls,
            machine,
        };
        let awaited = &mut self.awaited[usize::from(calls.is_in_interrupt())];
        if !content.is_games() {
            return match awaited.take_if(|call| step.site.prg_offset == Some(call.start)) {
                Some(call) => moment.check_call(call),
                None => Ok(()),
            };
        }

        let next = machine.site(machine.next_address(step));
        moment.check_access()?;
        moment.check_flow(next)?;
        let mnemonic = step.opcode.mnemonic;
        self.strayed_from = match (content, self.map.content(next)) {
            (Content::Data, Content::Data) => self.strayed_from,
            (_, Content::Data) if mnemonic != Mnemonic::Rts => Some(step.site),
            _ => None,
        };
        if let Some(routine) = self.map.routine_at(next) {
            *awaited = Some(ApiCall {
                entry: next,
                start: routine.start,
            });
            if mnemonic != Mnemonic::Jsr {
                calls.enter(Kind::Tail, Some(step.site), stack::pointer_after(step));
            }
        }
        Ok(())
    }

    /// Some games run data on purpose, so that is blamed only once something has gone wrong in it.
    pub fn find_cause(&self, breach: Breach) -> Breach {
        match self.strayed_from {
            Some(site) if self.map.content(breach.site) == Content::Data => {
                let data = self.cartridge.locate(breach.site).place();
                let detail = format!(
                    "the program goes on into data, as if an `rts` or a `jmp` were missing; at {data}, {}",
                    breach.detail
                );
                *Breach::new(Rule::StrayJump, site, detail)
            }
            _ => breach,
        }
    }

    /// Whether the instruction has a line in the game's own files.
    pub fn wrote(&self, site: Site) -> bool {
        site.prg_offset.is_some() && matches!(self.map.content(site), Content::Code | Content::Data)
    }

    pub fn hook_at(&self, site: Site) -> Option<&'static str> {
        self.map.hook_at(site)
    }
}

impl<M> Moment<'_, M> {
    #[cold]
    fn breach(&self, rule: Rule, detail: impl Into<String>) -> Verdict {
        Err(Breach::new(rule, self.step.site, detail))
    }

    /// The engine runs no other part of a game in an interrupt.
    fn is_in_frame_hook(&self) -> bool {
        self.calls.is_in_interrupt()
    }
}
