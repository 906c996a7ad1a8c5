//! Chooses among ways of simplifying, by the pictures of the best that each can do within a budget.

use polycart_engine::Mesh;

use super::ladder::Ladder;
use crate::likeness::{Likeness, Portraits};
use crate::surface::Surface;

/// How a way of simplifying compares with collapsing edges.
pub struct Way {
    /// How many times as much error it may have, and still win.
    favour: f32,
    /// How many times as many faces it can afford, at most.
    thrift: f32,
}

impl Way {
    pub const COLLAPSES: Self = Self {
        favour: 1.0,
        thrift: 1.05,
    };
    /// Boxes are quick to draw, and look more deliberate than a crumpled shape that is as near.
    pub const BOXES: Self = Self {
        favour: 1.2,
        thrift: 1.3,
    };
    /// Voxel art is known by its blocks, and loses them only to a version that is nearly exact.
    pub const VOXELS: Self = Self {
        favour: 2.5,
        thrift: 1.3,
    };
}

/// What makes a mesh of a version, and what then decides if the engine can afford it.
pub struct Budget<'a> {
    pub mesh: &'a dyn Fn(&Surface) -> Option<Mesh>,
    pub allows: &'a dyn Fn(&Mesh) -> bool,
    /// About how many faces that comes to.
    pub likely_faces: usize,
}

/// A version that has been judged by its pictures.
pub struct Candidate {
    pub mesh: Mesh,
    pub surface: Surface,
    pub likeness: Likeness,
    /// Its likeness's error, less any favour.
    score: f32,
}

/// The best version from the ladders that have been entered so far.
pub struct Contest<'a> {
    portraits: &'a Portraits<'a>,
    budget: &'a Budget<'a>,
    pub best: Option<Candidate>,
}

impl<'a> Contest<'a> {
    pub fn new(portraits: &'a Portraits, budget: &'a Budget) -> Self {
        Self {
            portraits,
            budget,
            best: None,
        }
    }

    /// That of the best version's silhouettes with the original's.
    pub fn overlap(&self) -> f32 {
        self.best.as_ref().map_or(0.0, |best| best.likeness.overlap)
    }

    fn is_worse_than(&self, score: f32) -> bool {
        self.best.as_ref().is_none_or(|best| best.score > score)
    }

    pub fn enter(&mut self, ladder: &Ladder, Way { favour, thrift }: Way) {
        let (portraits, budget) = (self.portraits, self.budget);
        // Searching is slow. A ladder is passed over if it loses with all the faces that it might afford.
        if let Some(best) = &self.best
            && let Some(lavish) =
                ladder.with_faces((thrift * best.mesh.faces.len() as f32) as usize)
            && let Some(likeness) =
                (budget.mesh)(&lavish).and_then(|mesh| portraits.likeness(&mesh))
            && !self.is_worse_than(likeness.error / favour)
        {
            return;
        }
        for (mesh, surface) in ladder.finest(|it| (budget.mesh)(it).filter(budget.allows)) {
            if let Some(likeness) = portraits.likeness(&mesh)
                && self.is_worse_than(likeness.error / favour)
            {
                self.best = Some(Candidate {
                    mesh,
                    surface,
                    likeness,
                    score: likeness.error / favour,
                });
            }
        }
    }
}
