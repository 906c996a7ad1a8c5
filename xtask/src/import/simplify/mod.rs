//! Simpler versions of a surface, which keep its outline and sharp edges.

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
use super::progress::Progress;
use super::surface::Surface;

/// The grids that a model is wrapped on, in cells to its radius. A coarse one bridges wider gaps.
const GRIDS: [u8; 2] = [32, 12];
/// About how many points the error is measured at.
const SAMPLES: usize = 1500;
/// With a mean error below this, wrapping the model is not worth trying.
const GOOD_ENOUGH: f64 = 0.025;

pub struct Simplifier<'a> {
    surface: &'a Surface,
    progress: Progress<'a>,
    samples: Vec<Sample>,
    direct: Ladder,
    wrapped: OnceCell<[Ladder; 2]>,
}

impl<'a> Simplifier<'a> {
    pub fn new(surface: &'a Surface, progress: Progress<'a>) -> Self {
        let samples: Vec<Sample> = Wrap::new(surface, GRIDS[0]).samples().collect();
        Self {
            surface,
            progress,
            samples: samples
                .iter()
                .copied()
                .step_by(1 + samples.len() / SAMPLES)
                .collect(),
            direct: Ladder::new(surface, progress),
            wrapped: OnceCell::new(),
        }
    }

    /// The truest version that `accept` makes a mesh of.
    pub fn finest(&self, accept: impl Fn(&Surface) -> Option<Mesh>) -> Option<(Mesh, Error)> {
        let climb = |ladder: &Ladder| {
            let (mesh, surface) = ladder.finest(&accept)?;
            Some((mesh, error::from_samples(&self.samples, &surface)))
        };
        let direct = climb(&self.direct);
        if direct
            .as_ref()
            .is_some_and(|(_, error)| error.mean < GOOD_ENOUGH)
        {
            return direct;
        }
        let wrap = |grid| {
            Ladder::new(
                &Wrap::new(self.surface, grid).skin(self.surface),
                self.progress,
            )
        };
        let wrapped = self.wrapped.get_or_init(|| GRIDS.map(wrap));
        // Wrapping blunts sharp edges, so it has to win clearly.
        let direct = direct.map(|version| (0.8 * version.1.mean, version));
        let wrapped = wrapped
            .iter()
            .filter_map(climb)
            .map(|version| (version.1.mean, version));
        let best = direct
            .into_iter()
            .chain(wrapped)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, version)| version)
    }
}
