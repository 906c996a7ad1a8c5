//! Caps the holes that other parts of a model cover, such as an eye socket or a pot under its lid.
//! Left open, they would gape as soon as the parts on either side were simplified differently.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::facing;
use crate::sight::{self, Seen};
use crate::surface::{Surface, Triangle, area_vector};

/// A hole is covered if less than this share of the backs of the triangles round it can be seen.
const COVERED: f64 = 0.05;
/// A rim round more than this share of its shell's area is the outline of a decal, not a hole.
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
    // From the start of each side with nothing beyond it, to its end and its triangle.
    let loose = surface.loose_sides().into_iter();
    let mut rims: BTreeMap<_, _> = loose
        .map(|(index, [start, end])| (start, (end, index)))
        .collect();
    let seen = sight::look(surface);
    while let Some(&first) = rims.keys().next() {
        let mut rim = Vec::new();
        let mut start = first;
        while let Some((end, triangle)) = rims.remove(&start) {
            rim.push((start, end, triangle));
            start = end;
        }
        let total =
            |part: fn(&Seen) -> f64| rim.iter().map(|side| part(&seen[side.2])).sum::<f64>();
        let showing = total(|seen| seen.back.into()).min(total(|seen| seen.front.into()));
        let fan = rim
            .iter()
            .map(|&(start, end, _)| area_vector([first, start, end].map(|v| surface.positions[v])));
        let is_outline = fan.sum::<DVec3>().length() > LARGEST_HOLE * shell_areas[rim[0].2];
        if start != first || is_outline || showing >= COVERED * total(|seen| seen.unobstructed) {
            continue;
        }
        let hub = surface.positions.len();
        let middle = rim
            .iter()
            .map(|side| surface.positions[side.0])
            .sum::<DVec3>()
            / rim.len() as f64;
        surface.positions.push(middle);
        for (start, end, triangle) in rim {
            surface.triangles.push(Triangle {
                corners: [end, start, hub],
                ..surface.triangles[triangle]
            });
        }
    }
}
