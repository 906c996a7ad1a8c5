//! Every version of a surface that collapsing its edges passes through, down to nothing.

use std::collections::BTreeMap;

use polycart_engine::Mesh;

use super::collapse::Collapser;
use super::{error, flatten, holes, weights};
use crate::import::progress::Progress;
use crate::import::surface::{Beyond, Surface};
use crate::import::{clean, facing, sight};

/// A larger model is first brought down to this many triangles by area alone. Creases and
/// visibility are judged after that, when the noise of a scan has been smoothed away.
const ROUGH_ELEMENTS: usize = 3000;
/// No mesh within the engine's limits has more triangles and lines than this.
const TOP_RUNG_ELEMENTS: usize = 3 * Mesh::MAX_VERTICES;
/// What a triangle that cannot be seen from outside counts for.
const HIDDEN_IMPORTANCE: f64 = 0.05;
/// A face is two-sided only if this share of its back shows. Simplifying opens many small gaps.
const SHOWING_BACK: f64 = 0.04;
/// A face is hidden if less than this share of it shows.
const BARELY_SEEN: f64 = 0.01;
/// A line that is all that remains of some faces is dropped if it is this near to other faces.
const STRAY_LINE: f64 = 0.06;

/// From the coarsest version to the finest.
pub struct Ladder(Vec<Surface>);

impl Ladder {
    pub fn new(surface: &Surface, progress: Progress) -> Self {
        let mut rough = rough(surface, progress);
        drop_hidden_shells(&mut rough);
        let first_cap = rough.triangles.len();
        holes::cap_covered(&mut rough);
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
        let mut neighbours = rough.neighbours();
        // The rim of a capped hole is still a feature of the model, so it is weighed as a rim.
        for beyond in neighbours[..first_cap].as_flattened_mut() {
            if beyond.triangle().is_some_and(|other| other >= first_cap) {
                *beyond = Beyond::Nothing;
            }
        }
        let mut quadrics = weights::of_surface(&rough, &neighbours, importance);
        weights::add_padding(&mut quadrics, &rough, &neighbours, importance);

        let mut collapser = Collapser::new(rough, quadrics);
        collapser.reduce_to(TOP_RUNG_ELEMENTS);
        let mut rungs = Vec::new();
        while collapser.elements() > 0 {
            let mut rung = collapser.surface();
            if surface.lines.is_empty() {
                drop_stray_lines(&mut rung);
            }
            rungs.push(rung);
            collapser.reduce_to(collapser.elements() - 1);
        }
        rungs.reverse();
        Self(rungs)
    }

    /// The finest version, or close to it, that `accept` makes a mesh of.
    pub fn finest(&self, accept: impl Fn(&Surface) -> Option<Mesh>) -> Option<(Mesh, Surface)> {
        let (mut low, mut high) = (0, self.0.len());
        let mut best = None;
        while low < high {
            let middle = low.midpoint(high);
            let surface = finish(self.0[middle].clone());
            match accept(&surface) {
                Some(mesh) => (best, low) = (Some((mesh, surface)), middle + 1),
                None => high = middle,
            }
        }
        best.filter(|(mesh, _)| !mesh.edges.is_empty())
    }
}

fn rough(surface: &Surface, progress: Progress) -> Surface {
    if surface.triangles.len() + surface.lines.len() <= ROUGH_ELEMENTS {
        return surface.clone();
    }
    let quadrics = weights::of_surface(surface, &surface.neighbours(), |_| 1.0);
    let mut collapser = Collapser::new(surface.clone(), quadrics);
    while collapser.elements() > ROUGH_ELEMENTS {
        progress.working("simplifying", collapser.elements());
        collapser.reduce_to(ROUGH_ELEMENTS.max(collapser.elements() / 2));
    }
    let mut rough = collapser.surface();
    clean::drop_degenerate_and_doubled(&mut rough);
    rough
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

fn drop_stray_lines(surface: &mut Surface) {
    let mut lines = std::mem::take(&mut surface.lines);
    lines.retain(|ends| {
        let [start, end] = ends.map(|end| surface.positions[end]);
        let stands_out = |point| error::distance_to_triangles(point, surface) > STRAY_LINE;
        [start, start.midpoint(end), end]
            .into_iter()
            .any(stands_out)
    });
    surface.lines = lines;
}

fn finish(mut surface: Surface) -> Surface {
    clean::drop_degenerate_and_doubled(&mut surface);
    facing::turn_outward(&mut surface, SHOWING_BACK);
    flatten::nearly_flat_regions(&mut surface);
    clean::drop_degenerate_and_doubled(&mut surface);
    drop_hidden_polygons(&mut surface);
    surface
}

/// They would use up the budget, and in `wire` show through whatever covers them.
fn drop_hidden_polygons(surface: &mut Surface) {
    let mut sums: BTreeMap<usize, (u32, f64)> = BTreeMap::new();
    for (triangle, seen) in surface.triangles.iter().zip(sight::look(surface)) {
        let (pixels, unobstructed) = sums.entry(triangle.polygon).or_default();
        *pixels += seen.front + seen.back;
        *unobstructed += seen.unobstructed;
    }
    let shows =
        |(pixels, unobstructed): (u32, f64)| f64::from(pixels + 1) > BARELY_SEEN * unobstructed;
    surface
        .triangles
        .retain(|triangle| shows(sums[&triangle.polygon]));
}
