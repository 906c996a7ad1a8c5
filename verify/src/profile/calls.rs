//! Follows calls, jumps and interrupts, and charges each cycle to a routine and a line.

use std::cmp::Reverse;
use std::collections::HashMap;

use polycart_asm::Mnemonic;
use polycart_emulator::{Console, Interrupt, Site, Step};
use polycart_engine::Stage;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoutineCycles {
    pub name: String,
    pub own: u64,
    /// With what it calls or jumps on to, but without interrupts.
    pub inclusive: u64,
    /// How often a `jsr`, a jump or an interrupt entered it.
    pub entries: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineCycles {
    /// `file:line`, or an address for code in RAM.
    pub place: String,
    pub routine: String,
    pub cycles: u64,
}

/// One routine, as reached by one chain of calls.
pub struct Node {
    pub routine: usize,
    /// It comes earlier in the list. Interrupts and the main program have none.
    pub parent: Option<usize>,
    pub stage: Option<Stage>,
    pub own: u64,
}

pub struct Routine {
    pub name: String,
    stage: Option<Stage>,
    entries: u64,
}

struct Line {
    place: String,
    routine: usize,
    cycles: u64,
}

struct Call {
    /// The routine that was called.
    callee: usize,
    /// The stack pointer with the return address pushed.
    stack: u8,
    /// The node that carries on afterwards.
    caller: Option<usize>,
}

#[derive(Default)]
pub struct Calls {
    pub routines: Vec<Routine>,
    pub nodes: Vec<Node>,
    lines: Vec<Line>,
    in_progress: Vec<Call>,
    running: Option<usize>,

    routine_by_name: HashMap<(String, String), usize>,
    node_by_parent: HashMap<(Option<usize>, usize), usize>,
    line_by_place: HashMap<(String, usize), usize>,
    /// For each address in RAM, and then for each byte of the ROM.
    line_by_site: Vec<Option<usize>>,
}

impl Calls {
    /// Charges an instruction that has just run, and gives its stage.
    pub fn count(&mut self, step: &Step, console: &Console) -> Option<Stage> {
        let line = self.line_at(step.site, console);
        let node = self.node_running(self.lines[line].routine);
        self.charge(line, node, step.cycles);

        // The console may already have entered an interrupt, so the stack pointer is taken from the
        // step.
        let stack = step.registers.stack;
        match step.opcode.mnemonic {
            Mnemonic::Jsr => {
                let operand = [1, 2].map(|at| console.peek(step.site.address.wrapping_add(at)));
                self.enter(
                    Some(node),
                    u16::from_le_bytes(operand),
                    stack.wrapping_sub(2),
                    console,
                );
            }
            // An `rts` to an address that was pushed as a computed jump ends no call.
            Mnemonic::Rts | Mnemonic::Rti => {
                while let Some(call) = self.in_progress.pop_if(|call| call.stack <= stack) {
                    self.running = call.caller;
                }
            }
            _ => {}
        }
        self.nodes[node].stage
    }

    /// Charges the entry to the handler at which the console stands, and gives its stage.
    pub fn count_interrupt(&mut self, console: &Console) -> Option<Stage> {
        let registers = console.registers();
        let (line, node) = self.enter(None, registers.pc, registers.stack, console);
        self.charge(line, node, Interrupt::CYCLES);
        self.nodes[node].stage
    }

    pub fn forget_cycles(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.own = 0);
        self.lines.iter_mut().for_each(|line| line.cycles = 0);
        self.routines
            .iter_mut()
            .for_each(|routine| routine.entries = 0);
    }

    /// For each node, its own cycles and those of all below it.
    pub fn inclusive(&self) -> Vec<u64> {
        let mut cycles: Vec<_> = self.nodes.iter().map(|node| node.own).collect();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                cycles[parent] += cycles[index];
            }
        }
        cycles
    }

    pub fn routines(&self) -> Vec<RoutineCycles> {
        let mut routines: Vec<_> = (self.routines.iter())
            .map(|routine| RoutineCycles {
                name: routine.name.clone(),
                own: 0,
                inclusive: 0,
                entries: routine.entries,
            })
            .collect();
        for (node, inclusive) in self.nodes.iter().zip(self.inclusive()) {
            routines[node.routine].own += node.own;
            let is_recursive = self
                .callers(node)
                .any(|caller| caller.routine == node.routine);
            routines[node.routine].inclusive += if is_recursive { 0 } else { inclusive };
        }
        routines.retain(|routine| routine.inclusive > 0);
        routines.sort_by_key(|routine| Reverse(routine.own));
        routines
    }

    pub fn lines(&self) -> Vec<LineCycles> {
        let mut lines: Vec<_> = (self.lines.iter().filter(|line| line.cycles > 0))
            .map(|line| LineCycles {
                place: line.place.clone(),
                routine: self.routines[line.routine].name.clone(),
                cycles: line.cycles,
            })
            .collect();
        lines.sort_by_key(|line| Reverse(line.cycles));
        lines
    }

    pub fn callers(&self, node: &Node) -> impl Iterator<Item = &Node> {
        let parent_of = |node: &Node| node.parent.map(|parent| &self.nodes[parent]);
        std::iter::successors(parent_of(node), move |node| parent_of(node))
    }

    fn charge(&mut self, line: usize, node: usize, cycles: u32) {
        self.lines[line].cycles += u64::from(cycles);
        self.nodes[node].own += u64::from(cycles);
    }

    /// Gives the line and the node of the code at `address`.
    fn enter(
        &mut self,
        parent: Option<usize>,
        address: u16,
        stack: u8,
        console: &Console,
    ) -> (usize, usize) {
        // A call whose return address has been thrown away is over.
        while self
            .in_progress
            .pop_if(|call| call.stack <= stack)
            .is_some()
        {}
        let line = self.line_at(console.site(address), console);
        let routine = self.lines[line].routine;
        let callee = self.node(parent, routine);
        self.routines[routine].entries += 1;
        self.in_progress.push(Call {
            callee,
            stack,
            caller: self.running.replace(callee),
        });
        (line, callee)
    }

    /// A routine that is reached by a jump counts as part of the one that was called.
    fn node_running(&mut self, routine: usize) -> usize {
        if let Some(node) = self
            .running
            .filter(|&node| self.nodes[node].routine == routine)
        {
            return node;
        }
        let node = match self.in_progress.last().map(|call| call.callee) {
            Some(callee) if self.nodes[callee].routine == routine => callee,
            callee => self.node(callee, routine),
        };
        self.routines[routine].entries += 1;
        *self.running.insert(node)
    }

    fn node(&mut self, parent: Option<usize>, routine: usize) -> usize {
        *(self.node_by_parent.entry((parent, routine))).or_insert_with(|| {
            let inherited = parent.and_then(|parent| self.nodes[parent].stage);
            self.nodes.push(Node {
                routine,
                parent,
                stage: self.routines[routine].stage.or(inherited),
                own: 0,
            });
            self.nodes.len() - 1
        })
    }

    fn line_at(&mut self, site: Site, console: &Console) -> usize {
        let slot =
            (site.prg_offset).map_or(site.address.into(), |offset| 0x10000 + offset as usize);
        if let Some(&Some(line)) = self.line_by_site.get(slot) {
            return line;
        }
        let location = console.cartridge().locate(site);
        let place = location.place();
        let name = location.routine.unwrap_or_else(|| "(unnamed)".to_owned());
        let file = location.source.map_or_else(String::new, |(file, _)| file);

        let routine =
            *(self.routine_by_name.entry((name, file))).or_insert_with_key(|(name, file)| {
                let program = console.cartridge().program;
                self.routines.push(Routine {
                    name: name.clone(),
                    stage: program.and_then(|program| Stage::of(program, name, file)),
                    entries: 0,
                });
                self.routines.len() - 1
            });
        let line =
            *(self.line_by_place.entry((place, routine))).or_insert_with_key(|(place, _)| {
                self.lines.push(Line {
                    place: place.clone(),
                    routine,
                    cycles: 0,
                });
                self.lines.len() - 1
            });
        if self.line_by_site.len() <= slot {
            self.line_by_site.resize(slot + 1, None);
        }
        *self.line_by_site[slot].insert(line)
    }
}
