//! Simpler versions of a model, of which the one whose pictures are most like the original's wins.

mod boxes;
mod collapse;
mod contest;
mod error;
mod flatten;
mod holes;
mod ladder;
mod pile;
mod quadric;
mod search;
mod voxels;
mod weights;
mod wrap;

use polycart_engine::Mesh;

use self::contest::{Candidate, Contest, Way};
use self::error::Error;
use self::ladder::{Ladder, Start};
pub use self::search::Budget;
use self::search::Search;
use self::wrap::{Sample, Wrap};
use super::clean::Original;
use super::likeness::{Likeness, Portraits};
use super::palette::{Painter, Scheme};
use super::progress::Task;

/// The grids that a model is wrapped on, in cells to its radius. A coarse one bridges wider gaps.
const FINE_GRID: u8 = 28;
const COARSE_GRID: u8 = 12;
/// About how many points the error is measured at.
const SAMPLES: usize = 1500;
/// The pictures that guide collapses: how many, and their pixels across.
const SKETCHES: (usize, i32) = (14, 56);
/// A version whose silhouettes overlap the original's by less than this share may have fallen apart,
/// and wraps are tried.
const SCATTERED: f32 = 0.8;
/// Lines show every edge, and the model's own are the tidiest. So in `wire` pictures choose the
/// collapses only if quadrics give less overlap than this.
const WIRE_OVERLAP: f32 = 0.88;

/// With no more triangles than this, and no larger a budget of faces, there is time to simplify by
/// pictures from two starts.
const QUICK_TO_READ: usize = 20_000;
const QUICK_TO_SIMPLIFY: usize = 100;
/// The shares of a model's area that are square to the axes, from which it is taken for these.
const BLOCKY: f64 = 0.6;
const VOXEL_ART: f64 = 0.97;

pub struct Simplifier<'a> {
    original: &'a Original,
    progress: &'a dyn Fn(Task),
    wrap: Wrap,
    samples: Vec<Sample>,
    start: Start,
}

pub struct Version {
    pub mesh: Mesh,
    pub error: Error,
    /// `None` for a model that is not judged by its pictures.
    pub likeness: Option<Likeness>,
    pub is_poor: bool,
}

impl<'a> Simplifier<'a> {
    pub fn new(original: &'a Original, progress: &'a dyn Fn(Task)) -> Self {
        let wrap = Wrap::new(&original.surface, FINE_GRID);
        let all: Vec<Sample> = wrap.samples().collect();
        let samples = all
            .iter()
            .copied()
            .step_by(1 + all.len() / SAMPLES)
            .collect();
        let start = Start::new(&original.surface, progress);
        Self {
            original,
            progress,
            wrap,
            samples,
            start,
        }
    }

    /// The version within the budget that looks most like the original.
    pub fn finest(
        &self,
        portraits: &Portraits,
        painter: &Painter,
        is_wire: bool,
        budget: Budget,
    ) -> Option<Version> {
        let surface = &self.original.surface;
        let by_distance = || self.collapsed(budget);
        // Pictures show neither the inside of a room, nor a drawing that is mostly lines.
        if surface.is_room() || surface.lines.len() > surface.triangles.len() {
            return by_distance();
        }
        let sketches = Portraits::new(self.original, painter, SKETCHES.0, SKETCHES.1);
        // Boxes are chosen by shape, and painted afterwards.
        let unpainted = Painter::new(&[], Scheme::Plain);
        let shapes = sketches.judged_by(&unpainted);
        let wrapped = |wrap: &Wrap| Start::new(&wrap.skin(surface), self.progress);
        let mut contest = Contest::new(portraits, budget);
        let by_pictures =
            |start: &Start| Ladder::by_pictures(start, &sketches, budget.likely_faces);
        let squareness = voxels::squareness(surface);
        let enter_blocks = |contest: &mut Contest, way| {
            for versions in voxels::versions(surface, portraits, &shapes) {
                contest.enter(Ladder::of(versions), way);
            }
        };
        if squareness >= VOXEL_ART {
            enter_blocks(&mut contest, Way::VOXELS);
            if contest.overlap() < SCATTERED {
                contest.limit_favour();
            }
        }
        if !is_wire && contest.overlap() < SCATTERED {
            // Parts that pass through each other are slow to draw, and drift apart as they shrink,
            // so a skin round them usually does better than they do.
            let is_one_solid = self.start.is_one_solid();
            let tries_both = surface.triangles.len() <= QUICK_TO_READ
                && budget.likely_faces <= QUICK_TO_SIMPLIFY;
            if tries_both || !is_one_solid {
                contest.enter(by_pictures(&wrapped(&self.wrap)), Way::COLLAPSES);
            }
            if tries_both || is_one_solid {
                contest.enter(by_pictures(&self.start), Way::COLLAPSES);
            }
        }
        contest.enter(Ladder::by_quadrics(&self.start), Way::COLLAPSES);
        let parts_as_boxes = boxes::versions(self.start.surface.clone(), &shapes);
        contest.enter(Ladder::of(parts_as_boxes), Way::BOXES);
        if !is_wire && (BLOCKY..VOXEL_ART).contains(&squareness) {
            enter_blocks(&mut contest, Way::BOXES);
        }
        if is_wire && squareness < VOXEL_ART && contest.overlap() < WIRE_OVERLAP {
            contest.enter(by_pictures(&self.start), Way::COLLAPSES);
        }
        if is_wire && contest.overlap() < SCATTERED {
            contest.enter(Ladder::by_quadrics(&wrapped(&self.wrap)), Way::COLLAPSES);
        }
        if contest.overlap() < SCATTERED {
            let coarse = wrapped(&Wrap::new(surface, COARSE_GRID));
            contest.enter(Ladder::by_quadrics(&coarse), Way::COLLAPSES);
        }
        let Some(Candidate {
            mesh,
            surface,
            likeness,
            ..
        }) = contest.winner()
        else {
            return by_distance();
        };
        Some(Version {
            is_poor: portraits.is_poor_likeness(&mesh),
            mesh,
            error: error::from_samples(&self.samples, &surface),
            likeness: Some(likeness),
        })
    }

    /// The best version within the budget by quadrics and distance alone, which is quicker.
    pub fn collapsed(&self, budget: Budget) -> Option<Version> {
        let mut search = Search::new(Ladder::by_quadrics(&self.start), budget, |_| true);
        for index in search.borderline().into_iter().rev() {
            if search.passes(index) {
                break;
            }
        }
        let versions = search.passed().map(|rung| Version {
            mesh: rung.mesh.clone(),
            error: error::from_samples(&self.samples, &rung.surface),
            likeness: None,
            is_poor: false,
        });
        versions.min_by(|a, b| a.error.badness().total_cmp(&b.error.badness()))
    }
}
