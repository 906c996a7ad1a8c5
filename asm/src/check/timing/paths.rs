//! The shortest and the longest path through code.
//!
//! Without the edges that close declared loops, the code must have no cycle. All passes of a loop
//! but the last are charged to its first instruction, inner loops first. What remains is a sum
//! over an acyclic graph, so the work does not depend on how often a loop runs.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Cycles;
use super::machine_code::{MachineCode, Spot};
use super::step::{Edge, Step};
use crate::limits;
use crate::problem::{Outcome, error};
use crate::source::Location;

/// How many instructions a failed assertion points at.
const REMARKS: usize = 4;

#[derive(Clone)]
pub struct Measurement {
    pub cycles: Cycles,
    pub remarks: Vec<(&'static str, Location)>,
}

/// Instructions in an order in which only the edges that close loops lead back.
struct Graph {
    steps: Vec<Step>,
    index: FxHashMap<Spot, usize>,
    /// What it costs to reach each step, besides the path to it: the earlier passes of loops that start there.
    tolls: Vec<Cycles>,
}

impl Graph {
    /// The step that an edge leads to, unless it ends the path.
    fn destination(&self, edge: &Edge) -> Option<usize> {
        self.index.get(&edge.to?).copied()
    }

    /// The cycles from step `first` to each step up to `last`, and to the end, never passing `avoid`.
    fn distances(
        &self,
        first: usize,
        last: usize,
        avoid: Option<usize>,
    ) -> (Vec<Option<Cycles>>, Option<Cycles>) {
        let (mut reached, mut end) = (vec![None; last + 1 - first], None);
        reached[0] = Some(self.tolls[first]);
        for from in (first..=last).filter(|&from| Some(from) != avoid) {
            let Some(so_far) = reached[from - first] else {
                continue;
            };
            for edge in self.steps[from]
                .edges
                .iter()
                .filter(|edge| edge.passes.is_none())
            {
                match self.destination(edge) {
                    None => (so_far + edge.cycles).merge_into(&mut end),
                    Some(to) if to <= last => {
                        (so_far + edge.cycles + self.tolls[to]).merge_into(&mut reached[to - first])
                    }
                    Some(_) => {}
                }
            }
        }
        (reached, end)
    }
}

pub struct Counter<'a> {
    code: &'a MachineCode<'a>,
    routines: FxHashMap<Spot, Measurement>,
    callers: Vec<Spot>,
    steps_taken: usize,
}

impl<'a> Counter<'a> {
    pub fn new(code: &'a MachineCode<'a>) -> Counter<'a> {
        Counter {
            code,
            routines: FxHashMap::default(),
            callers: Vec::new(),
            steps_taken: 0,
        }
    }

    /// Measures from `start` until `end` or a return.
    pub fn measure(
        &mut self,
        start: Spot,
        end: Option<Spot>,
        at: Location,
    ) -> Outcome<Measurement> {
        let mut remarks = Vec::new();
        if Some(start) == end {
            return Ok(Measurement {
                cycles: Cycles::default(),
                remarks,
            });
        }
        let mut graph = self.explore(start, end, at)?;
        for step in &mut graph.steps {
            remarks.extend(step.remark.map(|remark| (remark, step.at)));
            let mut called = None;
            for &routine in &step.calls {
                let measurement = self.routine(routine, step.at)?;
                measurement.cycles.merge_into(&mut called);
                remarks.extend(measurement.remarks);
            }
            for edge in &mut step.edges {
                edge.cycles = edge.cycles + called.unwrap_or_default();
            }
        }
        remarks.dedup_by_key(|(_, at)| at.span);
        remarks.truncate(REMARKS);
        self.charge_loops(&mut graph)?;
        let (_, cycles) = graph.distances(0, graph.steps.len() - 1, None);
        let cycles = cycles.ok_or_else(|| error(at, "no path from here ever ends"))?;
        Ok(Measurement { cycles, remarks })
    }

    fn routine(&mut self, start: Spot, at: Location) -> Outcome<Measurement> {
        if let Some(known) = self.routines.get(&start) {
            return Ok(known.clone());
        }
        if self.callers.contains(&start) || self.callers.len() >= limits::NESTING {
            return Err(error(
                at,
                format!(
                    "cannot count the cycles of calls that recurse, or nest more than {} deep",
                    limits::NESTING
                ),
            )
            .help("give this call's cycles with `.assume cycles`"));
        }
        self.callers.push(start);
        let measurement = self.measure(start, None, at);
        self.callers.pop();
        Ok(self.routines.entry(start).or_insert(measurement?).clone())
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps_taken > limits::TIMING_STEPS
    }

    fn spend(&mut self, steps: usize, at: Location) -> Outcome {
        self.steps_taken += steps;
        match self.is_exhausted() {
            false => Ok(()),
            true => Err(error(
                at,
                format!(
                    "counting cycles takes more than the limit of {} million steps",
                    limits::TIMING_STEPS / 1_000_000
                ),
            )),
        }
    }

    /// A depth-first walk, which finishes the steps in the reverse of the graph's order.
    fn explore(&mut self, start: Spot, end: Option<Spot>, at: Location) -> Outcome<Graph> {
        let mut is_on_path = FxHashMap::from_iter([(start, true)]);
        let mut path = vec![(start, self.code.step(start, at)?, 0)];
        let mut finished = Vec::new();
        while let Some((spot, step, edges_followed)) = path.pop() {
            self.spend(1, at)?;
            let Some(&edge) = step.edges.get(edges_followed) else {
                is_on_path.insert(spot, false);
                finished.push((spot, step));
                continue;
            };
            let from = step.at;
            path.push((spot, step, edges_followed + 1));
            let Some(to) = edge.to.filter(|_| edge.to != end && edge.passes.is_none()) else {
                continue;
            };
            match is_on_path.get(&to) {
                Some(true) => {
                    return Err(error(from, "cannot count the cycles of this loop")
                        .help("say how often it runs with `.loop N` just before the branch or `jmp` that closes it"));
                }
                Some(false) => {}
                None => {
                    is_on_path.insert(to, true);
                    path.push((to, self.code.step(to, from)?, 0));
                }
            }
        }
        let (spots, steps): (Vec<_>, Vec<_>) = finished.into_iter().rev().unzip();
        Ok(Graph {
            index: spots.into_iter().zip(0..).collect(),
            tolls: vec![Cycles::default(); steps.len()],
            steps,
        })
    }

    fn charge_loops(&mut self, graph: &mut Graph) -> Outcome {
        let mut loops = Vec::new();
        for (last, step) in graph.steps.iter().enumerate() {
            for edge in &step.edges {
                loops.extend(
                    edge.passes
                        .map(|passes| (graph.destination(edge), last, edge.cycles, passes)),
                );
            }
        }
        loops.sort_by_key(|&(first, last, ..)| (Reverse(first), last));
        for (first, last, closing, passes) in loops {
            let at = graph.steps[last].at;
            self.spend(last, at)?;
            let is_only_way_in =
                |first| first == last || graph.distances(0, last, Some(first)).0[last].is_none();
            let Some(first) = first.filter(|&first| first <= last && is_only_way_in(first)) else {
                return Err(error(at, "this `.loop` can be reached without passing its target")
                    .help("a counted loop is entered at its first instruction, inside the `.cycles` block"));
            };
            let pass =
                graph.distances(first, last, None).0[last - first].unwrap_or_default() + closing;
            graph.tolls[first] =
                graph.tolls[first] + pass * Cycles::between(passes.least - 1, passes.most - 1);
        }
        Ok(())
    }
}
