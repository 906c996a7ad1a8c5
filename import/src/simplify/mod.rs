//! Simpler versions of a surface, which keep its outline and sharp edges.

mod boxes;
mod collapse;
mod error;
mod flatten;
mod holes;
mod ladder;
mod quadric;
mod weights;
mod wrap;

use std::cell::OnceCell;

use polycart_engine::Mesh;

use self::error::Error;
use self::ladder::Ladder;
use self::wrap::{Sample, Wrap};
use super::progress::Task;
use super::surface::Surface;

/// The grids that a model is wrapped on, in cells to its radius. A coarse one bridges wider gaps.
const GRIDS: [u8; 2] = [32, 12];
/// About how many points the error is measured at.
const SAMPLES: usize = 1500;

pub struct Simplifier<'a> {
    surface: &'a Surface,
    progress: &'a dyn Fn(Task),
    samples: Vec<Sample>,
    direct: Ladder,
    boxes: OnceCell<Ladder>,
    wrapped: [OnceCell<Ladder>; 2],
}

impl<'a> Simplifier<'a> {
    pub fn new(surface: &'a Surface, progress: &'a dyn Fn(Task)) -> Self {
        let all: Vec<Sample> = Wrap::new(surface, GRIDS[0]).samples().collect();
        let samples: Vec<Sample> = all
            .iter()
            .copied()
            .step_by(1 + all.len() / SAMPLES)
            .collect();
        Self {
            surface,
            progress,
            samples,
            direct: Ladder::new(surface, progress),
            boxes: OnceCell::new(),
            wrapped: Default::default(),
        }
    }

    /// The version with the least error that `accept` makes a mesh of. Boxes and wraps lose the
    /// model's own edges, so they are tried only while the error is large, and must win clearly.
    pub fn finest<'s>(
        &'s self,
        accept: impl Fn(&Surface) -> Option<Mesh>,
    ) -> Option<(Mesh, Error)> {
        let climb = |ladder: &Ladder| self.climb(ladder, &accept);
        let boxes = || self.boxes.get_or_init(|| Ladder::of_boxes(self.surface));
        let wrapped = |grid: usize| {
            let skin = || Wrap::new(self.surface, GRIDS[grid]).skin(self.surface);
            self.wrapped[grid].get_or_init(|| Ladder::new(&skin(), self.progress))
        };
        let mut best = climb(&self.direct);
        // The other ways keep only what is seen from outside.
        if self.surface.is_room() {
            return best;
        }
        let mut try_instead = |ladder: &dyn Fn() -> &'s Ladder, good_enough: f64| {
            let to_beat = best.as_ref().map(|(_, error)| *error);
            if to_beat.is_none_or(|error| error.mean > good_enough) {
                let wins = |error: Error| {
                    to_beat.is_none_or(|other| error.badness() < 0.9 * other.badness())
                };
                best = climb(ladder())
                    .filter(|(_, error)| wins(*error))
                    .or(best.take());
            }
        };
        try_instead(&boxes, 0.015);
        try_instead(&|| wrapped(0), 0.02);
        try_instead(&|| wrapped(1), 0.045);
        best
    }

    /// As `finest`, by collapsing edges alone, which is quicker.
    pub fn collapsed(&self, accept: impl Fn(&Surface) -> Option<Mesh>) -> Option<(Mesh, Error)> {
        self.climb(&self.direct, accept)
    }

    fn climb(
        &self,
        ladder: &Ladder,
        accept: impl Fn(&Surface) -> Option<Mesh>,
    ) -> Option<(Mesh, Error)> {
        let measure = |(mesh, surface)| (mesh, error::from_samples(&self.samples, &surface));
        let versions = ladder.finest(accept).into_iter().map(measure);
        versions.min_by(|a, b| a.1.badness().total_cmp(&b.1.badness()))
    }
}
