//! Caps the holes that other parts of a model cover, such as an eye socket or a pot under its lid.
//! Left open, they would gape as soon as the parts on either side were simplified differently.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::facing;
use crate::sight::{self, Seen};
use crate::surface::{Surface, Triangle, area_vector};

/// A hole counts as covered if less than this share of the backs of the triangles round it can be
/// seen from outside.
const COVERED: f64 = 0.05;
/// If a boundary loop encloses more than this share of its shell's area, it is the outline of a
/// decal, and not a hole.
const LARGEST_HOLE: f64 = 0.4;

pub fn cap_covered(surface: &mut Surface) {
    let mut shell_areas = vec![0.0; surface.triangles.len()];
    for shell in facing::wind_consistently(surface) {
        let area = |&index: &usize| surface.area_vector(&surface.triangles[index]).length();
        let area = shell.triangles.iter().map(area).sum();
        shell
            .triangles
            .iter()
            .for_each(|&index| shell_areas[index] = area);
    }
    // Maps the start of each boundary edge to the edge's end and its triangle.
    let boundary = surface.boundary_edges().into_iter();
    let mut unvisited: BTreeMap<_, _> = boundary
        .map(|(index, [start, end])| (start, (end, index)))
        .collect();
    let seen = sight::look(surface);
    while let Some(&first) = unvisited.keys().next() {
        let mut border = Vec::new();
        let mut start = first;
        while let Some((end, triangle)) = unvisited.remove(&start) {
            border.push((start, end, triangle));
            start = end;
        }
        let total =
            |part: fn(&Seen) -> f64| border.iter().map(|edge| part(&seen[edge.2])).sum::<f64>();
        let showing = total(|seen| seen.back.into()).min(total(|seen| seen.front.into()));
        let fan = border
            .iter()
            .map(|&(start, end, _)| area_vector([first, start, end].map(|v| surface.positions[v])));
        let is_decal = fan.sum::<DVec3>().length() > LARGEST_HOLE * shell_areas[border[0].2];
        if start != first || is_decal || showing >= COVERED * total(|seen| seen.unobstructed) {
            continue;
        }
        let hub = surface.positions.len();
        let middle = border
            .iter()
            .map(|edge| surface.positions[edge.0])
            .sum::<DVec3>()
            / border.len() as f64;
        surface.positions.push(middle);
        for (start, end, triangle) in border {
            surface.triangles.push(Triangle {
                corners: [end, start, hub],
                ..surface.triangles[triangle]
            });
        }
    }
}
