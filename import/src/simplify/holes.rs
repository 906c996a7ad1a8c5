//! Caps holes, through which the backs of faces would show and so double their cost.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::facing;
use crate::sight::{self, Look, Seen};
use crate::surface::{Surface, Triangle, area_vector};

/// A hole counts as covered if less than this share of the backs of the triangles round it can be
/// seen from outside.
const COVERED: f64 = 0.05;
/// If a boundary loop encloses more than this share of its shell's area, it is the outline of a
/// decal, and not a hole.
const LARGEST_HOLE: f64 = 0.4;

/// A hole is small if it encloses less than this share of its shell's area.
const SMALL_HOLE: f64 = 0.02;
/// A shell is a solid, and not a sheet, if less than this share of its back can be seen.
const SOLID: f64 = 0.1;

struct Hole {
    /// The share of its shell's area that it encloses.
    size: f64,
    /// The shares that can be seen of the backs of the triangles round it, and of its whole shell.
    rim_showing: f64,
    shell_showing: f64,
}

/// Those that other parts cover, such as an eye socket or a pot under its lid. Left open, they would
/// gape as soon as the parts on either side were simplified differently.
pub fn cap_covered(surface: &mut Surface) {
    cap(surface, |hole| {
        hole.size <= LARGEST_HOLE && hole.rim_showing < COVERED
    });
}

/// Small ones in solids, such as a scan has where it stood.
pub fn cap_small(surface: &mut Surface) {
    cap(surface, |hole| {
        hole.size < SMALL_HOLE && hole.shell_showing < SOLID
    });
}

fn cap(surface: &mut Surface, is_wanted: impl Fn(Hole) -> bool) {
    let shells = facing::wind_consistently(surface);
    if shells.iter().all(facing::Shell::is_closed) {
        return;
    }
    let seen = sight::look(surface, Look::QUICK);
    let showing = |triangles: &[usize]| {
        let total = |part: fn(&Seen) -> f64| {
            triangles
                .iter()
                .map(|&index| part(&seen[index]))
                .sum::<f64>()
        };
        total(|seen| seen.back.into()).min(total(|seen| seen.front.into()))
            / total(|seen| seen.unobstructed)
    };
    // For each triangle, its shell's area and how much of that shows from behind.
    let mut shell_of = vec![(0.0, 0.0); surface.triangles.len()];
    for shell in shells {
        let area = |&index: &usize| surface.area_vector(&surface.triangles[index]).length();
        let measures = (
            shell.triangles.iter().map(area).sum(),
            showing(&shell.triangles),
        );
        shell
            .triangles
            .iter()
            .for_each(|&index| shell_of[index] = measures);
    }
    // Maps the start of each boundary edge to the edge's end and its triangle.
    let boundary = surface.boundary_edges().into_iter();
    let mut unvisited: BTreeMap<_, _> = boundary
        .map(|(index, [start, end])| (start, (end, index)))
        .collect();
    while let Some(&first) = unvisited.keys().next() {
        let mut border = Vec::new();
        let mut start = first;
        while let Some((end, triangle)) = unvisited.remove(&start) {
            border.push((start, end, triangle));
            start = end;
        }
        let fan = border
            .iter()
            .map(|&(start, end, _)| area_vector([first, start, end].map(|v| surface.positions[v])));
        let (shell_area, shell_showing) = shell_of[border[0].2];
        let hole = Hole {
            size: fan.sum::<DVec3>().length() / shell_area,
            rim_showing: showing(&Vec::from_iter(border.iter().map(|edge| edge.2))),
            shell_showing,
        };
        if start != first || !is_wanted(hole) {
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
