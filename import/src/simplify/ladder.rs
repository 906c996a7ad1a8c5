//! A ladder is a list of versions of a surface, its rungs, from the coarsest to the finest. This
//! module builds one, and searches it for the finest version that is within a budget.

use std::collections::BTreeMap;

use glam::DVec3;
use polycart_engine::Mesh;

use super::collapse::Collapser;
use super::{boxes, error, flatten, holes, weights};
use crate::progress::Task;
use crate::surface::{Beyond, Surface};
use crate::{clean, facing, sight};

/// A larger model is first brought down to this many triangles by area alone. Creases are
/// judged after that, when the noise of a scan has been smoothed away.
const ROUGH_ELEMENTS: usize = 3000;
/// Collapsing takes quadratic time where thousands of edges meet at one vertex. So it stops after
/// this much work for each triangle or line, and an even sample of what is left is kept.
const WORK_PER_ELEMENT: usize = 15;
/// No mesh within the engine's limits has more triangles and lines than this.
const TOP_RUNG_ELEMENTS: usize = 3 * Mesh::MAX_VERTICES;
/// A face is two-sided only if this share of its back shows. Simplifying opens many small gaps.
const SHOWING_BACK: f64 = 0.04;
/// How many finer versions are also tried, after the finest that the binary search accepts.
const LUCKY_RUNGS: usize = 5;
/// A face is hidden if less than this share of it shows.
const BARELY_SEEN: f64 = 0.01;
/// Faces can collapse to a line. Such a line is dropped if it is this near to other faces.
const STRAY_LINE: f64 = 0.06;

pub struct Ladder(Vec<Surface>);

impl Ladder {
    /// Every version that collapsing edges passes through.
    pub fn new(surface: &Surface, progress: &dyn Fn(Task)) -> Self {
        let mut rough = rough(surface, progress);
        // What is hidden or covered is judged from outside.
        if !surface.is_room() {
            drop_hidden_shells(&mut rough);
        }
        let first_cap = rough.triangles.len();
        if !surface.is_room() {
            holes::cap_covered(&mut rough);
        }
        let mut neighbours = rough.neighbours();
        // The boundary of a capped hole is still a feature of the model, so it keeps a boundary's
        // weight.
        for beyond in neighbours[..first_cap].as_flattened_mut() {
            if beyond.triangle().is_some_and(|other| other >= first_cap) {
                *beyond = Beyond::Nothing;
            }
        }
        let mut quadrics = weights::of_surface(&rough, &neighbours);
        weights::add_padding(&mut quadrics, &rough, &neighbours);

        let mut collapser = Collapser::new(rough, quadrics);
        collapser.reduce_to(TOP_RUNG_ELEMENTS, usize::MAX);
        let mut rungs = Vec::new();
        while collapser.elements() > 0 {
            let mut rung = collapser.surface();
            if surface.lines.is_empty() {
                drop_stray_lines(&mut rung);
            }
            rungs.push(rung);
            collapser.reduce_to(collapser.elements() - 1, usize::MAX);
        }
        rungs.reverse();
        Self(rungs)
    }

    pub fn of_boxes(surface: &Surface) -> Self {
        Self(boxes::versions(surface.clone()))
    }

    /// A few of the finest versions that `accept` makes a mesh of.
    pub fn finest(&self, accept: impl Fn(&Surface) -> Option<Mesh>) -> Vec<(Mesh, Surface)> {
        let mut tried = BTreeMap::new();
        let mut passes = |rung: usize| {
            let attempt = || {
                let surface = finish(self.0[rung].clone());
                accept(&surface).map(|mesh| (mesh, surface))
            };
            tried.entry(rung).or_insert_with(attempt).is_some()
        };
        let rungs: Vec<usize> = (0..self.0.len()).collect();
        let first_refused = rungs.partition_point(|&rung| passes(rung));
        // A finer version can happen to be the cheaper one, when more of its triangles merge into
        // larger faces.
        for &rung in rungs[first_refused..].iter().take(LUCKY_RUNGS) {
            passes(rung);
        }
        let versions = tried.into_values().rev().flatten();
        versions
            .filter(|(mesh, _)| !mesh.edges.is_empty())
            .take(3)
            .collect()
    }
}

fn rough(surface: &Surface, progress: &dyn Fn(Task)) -> Surface {
    if surface.triangles.len() + surface.lines.len() <= ROUGH_ELEMENTS {
        return surface.clone();
    }
    let quadrics = weights::of_surface(surface, &surface.neighbours());
    let mut collapser = Collapser::new(surface.clone(), quadrics);
    let mut goal = collapser.elements();
    let most_work = WORK_PER_ELEMENT * goal;
    while goal > ROUGH_ELEMENTS {
        progress(Task::Simplifying { triangles: goal });
        goal = ROUGH_ELEMENTS.max(goal / 2);
        collapser.reduce_to(goal, most_work);
    }
    let mut rough = collapser.surface();
    if collapser.elements() > ROUGH_ELEMENTS {
        let stride = collapser.elements().div_ceil(TOP_RUNG_ELEMENTS);
        rough.triangles = rough.triangles.into_iter().step_by(stride).collect();
        rough.lines = rough.lines.into_iter().step_by(stride).collect();
    }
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
    // If no part is large enough to be seen, hidden parts cannot be told from visible ones.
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
        let stands_out = |point| stands_out(point, surface);
        [start, start.midpoint(end), end]
            .into_iter()
            .any(stands_out)
    });
    surface.lines = lines;
}

/// Whether a point is well clear of the faces, and not inside the model, where a line left over
/// from a closed hole would be.
fn stands_out(point: DVec3, surface: &Surface) -> bool {
    let gaps = surface.triangles.iter().map(|triangle| {
        let corners = surface.points(triangle);
        let height = surface
            .area_vector(triangle)
            .normalize_or_zero()
            .dot(point - corners[0]);
        (error::distance_to_triangle(point, corners), height)
    });
    let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.is_none_or(|(distance, height)| distance > STRAY_LINE && height > -distance / 2.0)
}

fn finish(mut surface: Surface) -> Surface {
    clean::drop_degenerate_and_doubled(&mut surface);
    facing::turn_outward(&mut surface, SHOWING_BACK);
    flatten::nearly_flat_regions(&mut surface);
    clean::drop_degenerate_and_doubled(&mut surface);
    if !surface.is_room() {
        drop_hidden_polygons(&mut surface);
    }
    surface
}

/// Hidden shells would use up the face budget, and in `wire` would show through whatever covers
/// them.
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
