//! A ladder is a list of versions of a surface, its rungs, from the coarsest to the finest.

use std::collections::BTreeMap;

use glam::DVec3;
use polycart_engine::Mesh;

use super::collapse::{Collapser, by_picture};
use super::flatten::NEARLY_FLAT_DEGREES;
use super::quadric::Quadric;
use super::{error, flatten, holes, weights};
use crate::likeness::Portraits;
use crate::progress::Task;
use crate::sight::Look;
use crate::surface::{Beyond, Surface};
use crate::{clean, facing, flats, sight};

/// A larger model is first brought down to this many triangles by area alone. Creases are
/// judged after that, when the noise of a scan has been smoothed away.
const ROUGH_ELEMENTS: usize = 3000;
/// Until there are only this many, edges are collapsed in batches.
const BATCHED_ELEMENTS: usize = 2 * ROUGH_ELEMENTS;
/// Collapsing takes quadratic time where thousands of edges meet at one vertex. So it stops after
/// this much work for each triangle or line, and an even sample of what is left is kept.
const WORK_PER_ELEMENT: usize = 15;
/// No mesh within the engine's limits has more triangles and lines than this.
const TOP_RUNG_ELEMENTS: usize = 3 * Mesh::MAX_VERTICES;
/// A face is two-sided only if this share of its back shows. Simplifying opens many small gaps.
const SHOWING_BACK: f64 = 0.04;
/// A face is hidden if less than this share of it shows.
const BARELY_SEEN: f64 = 0.01;
/// Faces can collapse to a line. Such a line is dropped if it is this near to other faces.
const STRAY_LINE: f64 = 0.06;

/// A model that is ready for its edges to be collapsed.
pub struct Start {
    pub surface: Surface,
    quadrics: Vec<Quadric>,
    /// The file has lines, beside any that collapses have left.
    has_own_lines: bool,
}

impl Start {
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
        let caps = first_cap..rough.triangles.len();
        if !surface.is_room() {
            holes::cap_small(&mut rough);
        }
        let mut neighbours = rough.neighbours();
        // The boundary of a covered hole is still a feature of the model, so it keeps a boundary's
        // weight.
        for beyond in neighbours[..first_cap].as_flattened_mut() {
            if beyond.triangle().is_some_and(|other| caps.contains(&other)) {
                *beyond = Beyond::Nothing;
            }
        }
        let mut quadrics = weights::of_surface(&rough, &neighbours);
        weights::add_padding(&mut quadrics, &rough, &neighbours);
        Self {
            surface: rough,
            quadrics,
            has_own_lines: !surface.lines.is_empty(),
        }
    }

    /// Whether it is a single surface with no hole.
    pub fn is_one_solid(&self) -> bool {
        matches!(&facing::wind_consistently(&mut self.surface.clone())[..], [shell] if shell.is_closed())
    }

    fn collapsed_to(&self, elements: usize) -> Collapser {
        let mut collapser = Collapser::new(self.surface.clone(), self.quadrics.clone());
        collapser.reduce_to(elements, usize::MAX);
        collapser
    }
}

pub struct Ladder {
    rungs: Vec<Surface>,
    /// Any lines are only what collapsed faces have left.
    has_stray_lines: bool,
}

impl Ladder {
    /// `rungs` run from coarse to fine.
    pub fn of(rungs: Vec<Surface>) -> Self {
        Self {
            rungs,
            has_stray_lines: false,
        }
    }

    /// Every version that quadric edge collapse passes through.
    pub fn by_quadrics(start: &Start) -> Self {
        Self::of_collapses(start, Vec::new(), start.collapsed_to(TOP_RUNG_ELEMENTS))
    }

    /// Versions round about a number of faces, with the last collapses chosen by their pictures.
    pub fn by_pictures(start: &Start, portraits: &Portraits, faces: usize) -> Self {
        let collapser = start.collapsed_to((3 * faces).clamp(100, 2 * Mesh::MAX_VERTICES));
        let (rungs, rest) = by_picture::versions(collapser, portraits, 11 * faces / 5, faces / 2);
        Self::of_collapses(start, rungs, rest)
    }

    /// `rungs` run from fine to coarse, and quadrics go on from there with `collapser`.
    fn of_collapses(start: &Start, mut rungs: Vec<Surface>, mut collapser: Collapser) -> Self {
        while collapser.elements() > 0 {
            rungs.push(collapser.surface());
            collapser.reduce_to(collapser.elements() - 1, usize::MAX);
        }
        rungs.reverse();
        Self {
            rungs,
            has_stray_lines: !start.has_own_lines,
        }
    }

    pub fn len(&self) -> usize {
        self.rungs.len()
    }

    /// One version, ready to be made into a mesh.
    pub fn rung(&self, index: usize) -> Surface {
        let mut surface = self.rungs[index].clone();
        if self.has_stray_lines {
            drop_stray_lines(&mut surface);
        }
        finish(surface)
    }

    /// The coarsest version that has about so many faces, or else the finest.
    pub fn with_faces(&self, faces: usize) -> Option<Surface> {
        let is_coarser = |rung: &Surface| {
            flats::group(rung, &rung.neighbours(), NEARLY_FLAT_DEGREES, faces).is_some()
        };
        let finest = self.len().checked_sub(1)?;
        Some(self.rung(self.rungs.partition_point(is_coarser).min(finest)))
    }
}

fn rough(surface: &Surface, progress: &dyn Fn(Task)) -> Surface {
    if surface.triangles.len() + surface.lines.len() <= ROUGH_ELEMENTS {
        return surface.clone();
    }
    let quadrics = weights::of_surface(surface, &surface.neighbours());
    let mut collapser = Collapser::new(surface.clone(), quadrics);
    let most_work = WORK_PER_ELEMENT * collapser.elements();
    let mut last_reported = usize::MAX;
    loop {
        let triangles = collapser.elements();
        if triangles <= last_reported / 2 {
            progress(Task::Simplifying { triangles });
            last_reported = triangles;
        }
        if !collapser.collapse_batch(BATCHED_ELEMENTS) {
            break;
        }
    }
    collapser.reduce_to(ROUGH_ELEMENTS, most_work);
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
    let seen = sight::look(surface, Look::CLOSE);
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
    facing::turn_outward(&mut surface, SHOWING_BACK, Look::QUICK);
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
    for (triangle, seen) in surface
        .triangles
        .iter()
        .zip(sight::look(surface, Look::QUICK))
    {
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
