//! Ever simpler versions of a surface, which keep its outline and sharp edges.

mod collapse;
mod error;
mod flatten;
mod quadric;
mod weights;

use glam::DVec3;
use polycart_engine::Mesh;

use self::collapse::Collapser;
pub use self::error::Error;
use super::progress::Progress;
use super::surface::Surface;
use super::{clean, facing, sight};

/// A larger model is first brought down to this many triangles by area alone. Creases and
/// visibility are judged after that, when the noise of a scan has been smoothed away.
const ROUGH_ELEMENTS: usize = 3000;
/// No mesh within the engine's limits has more triangles and lines than this.
const TOP_RUNG_ELEMENTS: usize = 3 * Mesh::MAX_VERTICES;
/// What a triangle that cannot be seen from outside counts for.
const HIDDEN_IMPORTANCE: f64 = 0.05;
/// A face is two-sided only if this share of its back shows. Simplifying opens many small gaps.
const SHOWING_BACK: f64 = 0.04;

pub struct Ladder {
    /// From the coarsest to the finest.
    rungs: Vec<Surface>,
    /// Points on the visible parts of the model.
    samples: Vec<DVec3>,
    /// How far those are from the model itself.
    rough_error: Error,
}

impl Ladder {
    pub fn new(surface: &Surface, progress: Progress) -> Self {
        let (mut rough, rough_error) = rough(surface, progress);
        drop_hidden_shells(&mut rough);
        let seen = sight::look(&rough);
        let importance = |index: usize| {
            let sight::Seen {
                front,
                back,
                unobstructed,
            } = seen[index];
            // A triangle too small to catch many pixels gets the benefit of the doubt.
            let share = (f64::from(front.max(back)) + 1.0) / (unobstructed + 1.0);
            (3.0 * share).clamp(HIDDEN_IMPORTANCE, 1.0)
        };
        let neighbours = rough.neighbours();
        let mut quadrics = weights::of_surface(&rough, &neighbours, importance);
        weights::add_padding(&mut quadrics, &rough, &neighbours, importance);
        let samples = error::samples(&rough, 2000, |index| importance(index) > 0.5);

        let mut collapser = Collapser::new(rough, quadrics);
        collapser.reduce_to(TOP_RUNG_ELEMENTS);
        let mut rungs = Vec::new();
        while collapser.elements() > 0 {
            rungs.push(collapser.surface());
            collapser.reduce_to(collapser.elements() - 1);
        }
        rungs.reverse();
        Self {
            rungs,
            samples,
            rough_error,
        }
    }

    /// The finest version, or close to it, that `accept` makes a mesh of.
    pub fn finest(&self, accept: impl Fn(&Surface) -> Option<Mesh>) -> Option<(Mesh, Error)> {
        let (mut low, mut high) = (0, self.rungs.len());
        let mut best = None;
        while low < high {
            let middle = low.midpoint(high);
            let surface = finish(self.rungs[middle].clone());
            match accept(&surface) {
                Some(mesh) => (best, low) = (Some((mesh, surface)), middle + 1),
                None => high = middle,
            }
        }
        let (mesh, surface) = best.filter(|(mesh, _)| !mesh.edges.is_empty())?;
        let Error { mean, worst } = error::from_points(&self.samples, &surface);
        Some((
            mesh,
            Error {
                mean: mean + self.rough_error.mean,
                worst: worst + self.rough_error.worst,
            },
        ))
    }
}

fn rough(surface: &Surface, progress: Progress) -> (Surface, Error) {
    if surface.triangles.len() + surface.lines.len() <= ROUGH_ELEMENTS {
        return (surface.clone(), Error::default());
    }
    let quadrics = weights::of_surface(surface, &surface.neighbours(), |_| 1.0);
    let mut collapser = Collapser::new(surface.clone(), quadrics);
    while collapser.elements() > ROUGH_ELEMENTS {
        progress.working("simplifying", collapser.elements());
        collapser.reduce_to(ROUGH_ELEMENTS.max(collapser.elements() / 2));
    }
    let mut rough = collapser.surface();
    clean::drop_degenerate_and_doubled(&mut rough);
    let error = error::from_points(&error::samples(surface, 300, |_| true), &rough);
    (rough, error)
}

fn drop_hidden_shells(surface: &mut Surface) {
    let shells = facing::wind_consistently(surface);
    let seen = sight::look(surface);
    let is_seen = |&index: &usize| seen[index].front + seen[index].back > 0;
    let kept = shells
        .iter()
        .filter(|shell| shell.triangles.iter().any(is_seen));
    let mut kept: Vec<usize> = kept.flat_map(|shell| &shell.triangles).copied().collect();
    // With nothing large enough to be seen, there is nothing to tell the parts apart by.
    if !kept.is_empty() {
        kept.sort_unstable();
        surface.triangles = kept
            .into_iter()
            .map(|index| surface.triangles[index])
            .collect();
    }
}

fn finish(mut surface: Surface) -> Surface {
    clean::drop_degenerate_and_doubled(&mut surface);
    facing::turn_outward(&mut surface, SHOWING_BACK);
    flatten::nearly_flat_regions(&mut surface);
    clean::drop_degenerate_and_doubled(&mut surface);
    surface
}
