//! Chooses among ways of simplifying, by the pictures of the best that each can do within a budget.

use polycart_engine::Mesh;

use super::ladder::Ladder;
use super::search::{Budget, Search, work};
use crate::likeness::{Likeness, Portraits};
use crate::surface::Surface;

/// The search of a ladder is given up at a version that would lose even with this share of its error.
const HOPE: f32 = 0.9;
/// About the share of its error that is left after the lucky measurements.
const LUCK: f32 = 0.95;

/// What a mesh demands varies by some percent from one rung to the next, which is worth many faces.
/// So more rungs are measured at the end, up to this much [`work`].
const LUCKY_WORK: f32 = 8.0;

/// One is not worth measuring for a smaller expected share off the error than this.
const LEAST_PROMISE: f32 = 0.002;

/// How a way of simplifying compares with collapsing edges.
#[derive(Clone, Copy)]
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
    portraits: &'a Portraits,
    budget: Budget<'a>,
    best: Option<Candidate>,
    /// Each search that has been made, and its way's favour.
    searches: Vec<(Search<'a>, f32)>,
}

impl<'a> Contest<'a> {
    pub fn new(portraits: &'a Portraits, budget: Budget<'a>) -> Self {
        Self {
            portraits,
            budget,
            best: None,
            searches: Vec::new(),
        }
    }

    /// That of the best version's silhouettes with the original's.
    pub fn overlap(&self) -> f32 {
        self.best.as_ref().map_or(0.0, |best| best.likeness.overlap)
    }

    /// What has been entered so far is favoured no more than boxes are.
    pub fn limit_favour(&mut self) {
        let most = Way::BOXES.favour;
        for (_, favour) in &mut self.searches {
            *favour = favour.min(most);
        }
        if let Some(best) = &mut self.best {
            best.score = best.score.max(best.likeness.error / most);
        }
    }

    fn is_worse_than(&self, score: f32) -> bool {
        self.best.as_ref().is_none_or(|best| best.score > score)
    }

    /// Whether a mesh would take the lead with this share of its error.
    fn could_win(&self, mesh: &Mesh, favour: f32, share: f32) -> bool {
        self.best.is_none()
            || (self.portraits.likeness(mesh))
                .is_some_and(|it| self.is_worse_than(share * it.error / favour))
    }

    pub fn enter(&mut self, ladder: Ladder, Way { favour, thrift }: Way) {
        // Searching is slow. A ladder is passed over if it loses with all the faces that it might afford.
        if let Some(best) = &self.best
            && let Some(lavish) =
                ladder.with_faces((thrift * best.mesh.faces.len() as f32) as usize)
            && (self.budget.mesh)(&lavish).is_some_and(|mesh| !self.could_win(&mesh, favour, LUCK))
        {
            return;
        }
        let search = Search::new(ladder, self.budget, |it| self.could_win(it, favour, HOPE));
        self.judge(&search, favour);
        self.searches.push((search, favour));
    }

    /// The best version, after a few more measurements where they promise the most.
    pub fn winner(mut self) -> Option<Candidate> {
        let mut searches = std::mem::take(&mut self.searches);
        // A mesh that is this much work has faces enough.
        let each = work(&self.best.as_ref()?.mesh);
        if 2.0 * each > LUCKY_WORK {
            return self.best;
        }
        let mut hopes = Vec::new();
        for (number, (search, favour)) in searches.iter_mut().enumerate() {
            for index in search.borderline().into_iter().rev() {
                let likeness = search
                    .mesh(index)
                    .and_then(|mesh| self.portraits.likeness(mesh));
                match likeness.map(|it| it.error / *favour) {
                    Some(score) if self.is_worse_than(score) => hopes.push((number, index, score)),
                    _ => {}
                }
            }
        }
        for _ in 0..(LUCKY_WORK / each) as usize {
            let least = self.best.as_ref()?.score;
            let promise = |&(number, index, score): &(usize, usize, f32)| {
                searches[number].0.chance(index) * (1.0 - score / least)
            };
            let promises = hopes.iter().map(promise).enumerate();
            let most = promises.max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((place, _)) = most.filter(|most| most.1 >= LEAST_PROMISE) else {
                break;
            };
            let (number, index, _) = hopes.remove(place);
            let (search, favour) = &mut searches[number];
            if search.passes(index) {
                self.judge(search, *favour);
            }
        }
        self.best
    }

    fn judge(&mut self, search: &Search, favour: f32) {
        for rung in search.passed().take(2) {
            if let Some(likeness) = self.portraits.likeness(&rung.mesh)
                && self.is_worse_than(likeness.error / favour)
            {
                self.best = Some(Candidate {
                    mesh: rung.mesh.clone(),
                    surface: rung.surface.clone(),
                    likeness,
                    score: likeness.error / favour,
                });
            }
        }
    }
}
