//! Searches a ladder for the finest version that is within a budget.
//!
//! To measure what a mesh demands, the engine must build its BSP tree, which takes longer than all
//! else here. So guesses choose a few rungs to measure, and each measurement corrects the guesses.

use std::collections::BTreeMap;

use polycart_engine::Mesh;

use super::ladder::Ladder;
use crate::surface::Surface;

/// Once a rung has passed, the search ends at this much [`work`].
const MOST_WORK: f32 = 3.0;
/// A mesh of up to this many faces is one unit of work to measure.
const ORDINARY_FACES: f32 = 100.0;
/// After a refusal, the next try aims this much lower for each that there has been.
const CAUTION: f32 = 0.02;
/// A finer version can happen to demand less, when more of its triangles merge into larger faces or
/// it needs fewer layers. So this many above the finest that has passed are looked at.
const BORDERLINE_RUNGS: usize = 8;
/// About how far a corrected guess is from the demand, and the most that it is taken to be.
const SCATTER: f32 = 0.03;
const MOST_LUCK: f32 = 0.1;

/// What makes a mesh of a version, and what then decides if the engine can afford it.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub mesh: &'a dyn Fn(&Surface) -> Option<Mesh>,
    /// A mesh is within the budget if this is at most 1.
    pub demand: &'a dyn Fn(&Mesh) -> f32,
    /// A quick guess at that.
    pub likely_demand: &'a dyn Fn(&Mesh) -> f32,
    /// About how many faces the budget comes to.
    pub likely_faces: usize,
}

pub struct Rung {
    pub surface: Surface,
    pub mesh: Mesh,
    likely_demand: f32,
    demand: Option<f32>,
}

/// About how long it takes to measure a mesh.
pub fn work(mesh: &Mesh) -> f32 {
    let size = (mesh.faces.len() as f32 / ORDINARY_FACES).max(1.0);
    size * size * size
}

impl Rung {
    fn has_passed(&self) -> bool {
        self.demand.is_some_and(|demand| demand <= 1.0)
    }
}

pub struct Search<'a> {
    ladder: Ladder,
    budget: Budget<'a>,
    /// Those that have been looked at. `None` for one that makes no mesh.
    rungs: BTreeMap<usize, Option<Rung>>,
}

impl<'a> Search<'a> {
    /// Gives up on reaching a mesh that `is_promising` refuses.
    pub fn new(ladder: Ladder, budget: Budget<'a>, is_promising: impl Fn(&Mesh) -> bool) -> Self {
        let mut search = Self {
            ladder,
            budget,
            rungs: BTreeMap::new(),
        };
        let mut open = Vec::from_iter(0..search.ladder.len());
        let (mut passes, mut refusals, mut worked) = (0, 0, 0.0);
        while !open.is_empty() && (passes == 0 || worked < MOST_WORK) {
            let most = 1.0 - CAUTION * refusals as f32;
            let is_likely = |&index: &usize| search.expected(index).is_some_and(|it| it <= most);
            let place = match open.partition_point(is_likely) {
                0 if passes > 0 => break,
                beyond => beyond.saturating_sub(1),
            };
            if search
                .rung(open[place])
                .is_some_and(|it| !is_promising(&it.mesh))
            {
                break;
            }
            worked += search.mesh(open[place]).map_or(0.0, work);
            if search.passes(open[place]) {
                open.drain(..=place);
                passes += 1;
            } else {
                open.truncate(place);
                refusals += 1;
            }
        }
        search
    }

    /// The rungs above the finest that has passed which might pass too, from coarse to fine.
    pub fn borderline(&mut self) -> Vec<usize> {
        let mut rungs = self.rungs.iter().rev();
        let Some((&finest, _)) = rungs.find(|(_, it)| it.as_ref().is_some_and(Rung::has_passed))
        else {
            return Vec::new();
        };
        let mut above = Vec::from_iter(finest + 1..self.ladder.len());
        let is_near = |&index: &usize| self.expected(index).is_some_and(|it| it <= 1.0 + MOST_LUCK);
        // Where the limits of a mesh end the ladder, a finer rung may be within them again.
        above.truncate(above.partition_point(is_near).max(BORDERLINE_RUNGS / 2));
        let spread = above
            .iter()
            .copied()
            .step_by(1 + above.len().saturating_sub(1) / BORDERLINE_RUNGS);
        spread
            .filter(|&index| self.rung(index).is_some_and(|it| it.demand.is_none()))
            .collect()
    }

    /// Roughly the probability that a rung would pass.
    pub fn chance(&mut self, index: usize) -> f32 {
        let odds_against = |demand: f32| libm::expf((demand - 1.0) / SCATTER);
        (self.expected(index)).map_or(0.0, |demand| 1.0 / (1.0 + odds_against(demand)))
    }

    pub fn mesh(&mut self, index: usize) -> Option<&Mesh> {
        self.rung(index).map(|rung| &rung.mesh)
    }

    /// The rungs that are known to be within the budget, from the finest down.
    pub fn passed(&self) -> impl Iterator<Item = &Rung> {
        let rungs = self.rungs.values().rev().flatten();
        rungs.filter(|it| it.has_passed() && !it.mesh.edges.is_empty())
    }

    /// A rung's likely demand, corrected by how far out the guesses have been on the rungs near it.
    fn expected(&mut self, index: usize) -> Option<f32> {
        let guess = self.rung(index)?.likely_demand;
        let (mut ratios, mut weights) = (0.0, 0.0);
        for (&other, rung) in &self.rungs {
            if let Some(rung) = rung.as_ref().filter(|it| it.likely_demand > 0.0)
                && let Some(demand) = rung.demand
            {
                let weight = 1.0 / (2 + other.abs_diff(index)).pow(2) as f32;
                ratios += weight * demand / rung.likely_demand;
                weights += weight;
            }
        }
        Some(if weights > 0.0 {
            guess * ratios / weights
        } else {
            guess
        })
    }

    fn rung(&mut self, index: usize) -> Option<&mut Rung> {
        let make = || {
            let surface = self.ladder.rung(index);
            let mesh = (self.budget.mesh)(&surface)?;
            Some(Rung {
                likely_demand: (self.budget.likely_demand)(&mesh),
                demand: None,
                surface,
                mesh,
            })
        };
        self.rungs.entry(index).or_insert_with(make).as_mut()
    }

    pub fn passes(&mut self, index: usize) -> bool {
        let measure = self.budget.demand;
        (self.rung(index))
            .is_some_and(|it| *it.demand.get_or_insert_with(|| measure(&it.mesh)) <= 1.0)
    }
}
