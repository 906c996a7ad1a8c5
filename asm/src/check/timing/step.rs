//! What one instruction costs, and where it can lead.

use super::Cycles;
use super::machine_code::{Assumed, Decoded, MachineCode, Spot};
use crate::isa::{Access, Mnemonic, Mode};
use crate::problem::{Outcome, error};
use crate::source::Location;

const OAM_DMA: i64 = 0x4014;
/// The CPU waits a cycle more when the transfer starts on an odd one.
const OAM_DMA_CYCLES: Cycles = Cycles {
    least: 513,
    most: 514,
};

#[derive(Clone, Copy)]
pub struct Edge {
    /// `None` for a return.
    pub to: Option<Spot>,
    pub cycles: Cycles,
    /// If it closes a loop, how often the loop runs.
    pub passes: Option<Cycles>,
}

pub struct Step {
    pub edges: Vec<Edge>,
    /// The routines of which it calls one before it goes on.
    pub calls: Vec<Spot>,
    /// Why it may cost more than it seems to.
    pub remark: Option<&'static str>,
    pub at: Location,
}

impl MachineCode<'_> {
    /// `from` is the statement that led here.
    pub fn step(&self, spot: Spot, from: Location) -> Outcome<Step> {
        let Some(Decoded {
            opcode,
            operand,
            at,
        }) = self.decode(spot)
        else {
            return Err(error(from, format!("cannot count cycles past this: there is no one instruction at ${:04X}", spot.address))
                .help("put `.assume taken` before a branch that always is, and `.assume cycles N` before a call of unknown code"));
        };
        let nothing = Assumed::default();
        let assumed = self.assumed.get(&spot).unwrap_or(&nothing);
        let next = spot.plus(1 + opcode.mode.operand_len() as i64);
        let base = Cycles::exactly(opcode.cycles());
        let edge = |to, cycles| Edge {
            to,
            cycles: assumed.cycles.unwrap_or(cycles),
            passes: None,
        };
        let jump = |to, cycles| Edge {
            passes: assumed.passes,
            ..edge(Some(to), cycles)
        };
        let targets = || {
            assumed
                .targets
                .clone()
                .unwrap_or_else(|| vec![self.target(operand, spot)])
        };
        let (mut calls, mut remark) = (Vec::new(), None);
        let edges = match (opcode.mnemonic, opcode.mode) {
            (_, Mode::Relative) => {
                let cycles = opcode.cycles_if_taken(next.address, operand.number);
                if cycles > opcode.cycles() + 1 && assumed.taken != Some(false) {
                    remark = Some("this branch crosses a page, which costs a cycle");
                }
                let taken = jump(self.target(operand, spot), Cycles::exactly(cycles));
                match assumed.taken {
                    Some(true) => vec![taken],
                    Some(false) => vec![edge(Some(next), base)],
                    None => vec![edge(Some(next), base), taken],
                }
            }
            (Mnemonic::Jsr, _) => {
                if assumed.cycles.is_none() {
                    calls = targets();
                }
                vec![edge(Some(next), base)]
            }
            (Mnemonic::Rts | Mnemonic::Rti, _) if assumed.targets.is_none() => {
                vec![edge(None, base)]
            }
            (Mnemonic::Jmp, _) if assumed.cycles.is_some() && assumed.targets.is_none() => {
                vec![edge(None, base)]
            }
            (_, Mode::Indirect) if assumed.targets.is_none() => {
                return Err(error(at, "cannot count cycles past an indirect jump")
                    .help("list where it goes with `.assume targets`, or give its cycles up to the return with `.assume cycles`"));
            }
            (Mnemonic::Jmp | Mnemonic::Rts, _) => targets()
                .into_iter()
                .map(|target| jump(target, base))
                .collect(),
            (Mnemonic::Brk | Mnemonic::Jam, _) => {
                return Err(error(
                    at,
                    format!("cannot count cycles past `{}`", opcode.mnemonic),
                ));
            }
            (mnemonic, Mode::Absolute)
                if operand.number == OAM_DMA && mnemonic.access() == Access::Write =>
            {
                remark = Some("OAM DMA stops the CPU for 513 or 514 cycles");
                vec![edge(Some(next), base + OAM_DMA_CYCLES)]
            }
            (_, mode) if opcode.pays_for_page_crossing() => {
                let can_cross = mode == Mode::IndirectY || operand.number & 0xFF != 0;
                let penalty = assumed
                    .page_penalty
                    .unwrap_or(Cycles::between(false, can_cross));
                if penalty.most > 0 {
                    remark = Some(
                        "this can cross a page: align the data, or see `.assume index` and `.assume same_page`",
                    );
                }
                vec![edge(Some(next), base + penalty)]
            }
            _ => vec![edge(Some(next), base)],
        };
        Ok(Step {
            edges,
            calls,
            remark: remark.filter(|_| assumed.cycles.is_none()),
            at,
        })
    }
}
