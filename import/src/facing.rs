//! Which way each triangle faces, and which show from behind as well.

use super::sight::{self, Look, Seen};
use super::surface::{Beyond, Surface};

/// With more triangles than this, each covers too few pixels for `sight` to tell which way it
/// should face.
const MOST_JUDGED: usize = 20_000;

/// A connected set of triangles, joined edge to edge.
#[derive(Default)]
pub struct Shell {
    pub triangles: Vec<usize>,
    /// It has a boundary edge, or is one-sided and so has no inside.
    has_boundary: bool,
    /// It ends where three or more triangles meet.
    has_junction: bool,
    /// How many triangles were flipped to agree with the first.
    rewound: usize,
}

impl Shell {
    pub fn is_closed(&self) -> bool {
        !self.has_boundary && !self.has_junction
    }
}

/// Winds every shell one way and turns it outward, or inward if it is a room's walls. A triangle of
/// an open shell is two-sided if more than `least_share` of its back can be seen, and always in a
/// room. Walls between solids that touch are dropped.
pub fn turn_outward(surface: &mut Surface, least_share: f64, look: Look) {
    let shells = wind_consistently(surface);
    for shell in &shells {
        let volume = |&index: &usize| {
            let [a, b, c] = surface.points(&surface.triangles[index]);
            a.dot(b.cross(c))
        };
        let inside_out = shell.triangles.iter().map(volume).sum::<f64>() < -1e-9;
        let was_inward = inside_out != (2 * shell.rewound > shell.triangles.len());
        let is_room_wall = surface.triangles[shell.triangles[0]].is_room_wall;
        for &index in &shell.triangles {
            let triangle = &mut surface.triangles[index];
            triangle.two_sided = !shell.is_closed();
            triangle.was_inward = was_inward && shell.is_closed();
            if inside_out != is_room_wall {
                triangle.flip();
            }
        }
    }
    if surface.triangles.len() <= MOST_JUDGED
        && !shells.iter().all(Shell::is_closed)
        && !surface.is_room()
    {
        judge_open_shells(surface, &shells, least_share, look);
    }
}

fn judge_open_shells(surface: &mut Surface, shells: &[Shell], least_share: f64, look: Look) {
    let seen = sight::look(surface, look);
    let mut is_wall = vec![false; seen.len()];
    for shell in shells.iter().filter(|shell| !shell.is_closed()) {
        let total = |part: fn(&Seen) -> f64| {
            shell
                .triangles
                .iter()
                .map(|&index| part(&seen[index]))
                .sum::<f64>()
        };
        let (front, back) = (
            total(|seen| seen.front.into()),
            total(|seen| seen.back.into()),
        );
        let inside_out = back > 1.5 * front;
        // A shell too small to cover a pixel in any view stays two-sided.
        let judged = total(|seen| seen.unobstructed) > 20.0;
        for &index in shell.triangles.iter().filter(|_| judged) {
            let Seen {
                front: shown,
                back: behind,
                unobstructed,
            } = seen[index];
            let [shown, behind] = if inside_out {
                [behind, shown]
            } else {
                [shown, behind]
            };
            let triangle = &mut surface.triangles[index];
            if inside_out {
                triangle.flip();
            }
            let is_tiny_in_two_sided_shell =
                shown == 0 && unobstructed < 20.0 && front.min(back) > 0.1 * front.max(back);
            triangle.two_sided =
                f64::from(behind) > least_share * unobstructed || is_tiny_in_two_sided_shell;
            is_wall[index] = !shell.has_boundary && front + back == 0.0;
        }
    }
    let mut is_wall = is_wall.into_iter();
    surface.triangles.retain(|_| is_wall.next() == Some(false));
}

pub fn wind_consistently(surface: &mut Surface) -> Vec<Shell> {
    let neighbours = surface.neighbours();
    let mut flipped: Vec<Option<bool>> = vec![None; surface.triangles.len()];
    let mut shells = Vec::new();
    for seed in 0..surface.triangles.len() {
        if flipped[seed].is_some() {
            continue;
        }
        flipped[seed] = Some(false);
        let mut shell = Shell {
            triangles: vec![seed],
            ..Shell::default()
        };
        let mut visited = 0;
        while let Some(&index) = shell.triangles.get(visited) {
            visited += 1;
            for (edge, beyond) in surface.triangles[index]
                .edges()
                .into_iter()
                .zip(neighbours[index])
            {
                let Beyond::Triangle(other) = beyond else {
                    shell.has_boundary |= beyond == Beyond::Nothing;
                    shell.has_junction |= beyond == Beyond::Several;
                    continue;
                };
                let disagrees = surface.triangles[other].edges().contains(&edge);
                let flip = flipped[index].map(|flipped| flipped != disagrees);
                if flipped[other].is_none() {
                    flipped[other] = flip;
                    shell.rewound += usize::from(flip == Some(true));
                    shell.triangles.push(other);
                }
                // A non-orientable surface, like a Möbius strip, has no inside.
                shell.has_boundary |= flipped[other] != flip;
            }
        }
        shells.push(shell);
    }
    for (triangle, flipped) in surface.triangles.iter_mut().zip(flipped) {
        if flipped == Some(true) {
            triangle.flip();
        }
    }
    shells
}
