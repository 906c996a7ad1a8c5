//! Rooms: closed models that are seen from inside.

use std::f64::consts::TAU;

use glam::DVec3;

use super::facing::{self, Shell};
use super::sight::Look;
use super::surface::Surface;

/// Whether a point is inside a part that the file winds inward.
pub fn surrounds(surface: &Surface, point: DVec3) -> bool {
    let half_solid_angle = |corners: [DVec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    let inward = surface
        .triangles
        .iter()
        .filter(|triangle| triangle.was_inward);
    let turns: f64 = inward
        .map(|triangle| half_solid_angle(surface.points(triangle)) / TAU)
        .sum();
    turns > 0.5
}

/// The surface with its walls facing inward.
///
/// The walls are the outermost of the shells that the file winds inward, or with none of those, the
/// outermost of all. What is inside them is furniture, and faces outward. A shell round them, such
/// as the outside of a hollow house, is dropped, since it would bury them.
pub fn room(surface: &Surface) -> Surface {
    let mut surface = surface.clone();
    let shells = facing::wind_consistently(&mut surface);
    let mut parts: Vec<Part> = shells
        .into_iter()
        .map(|shell| Part::new(shell, &surface))
        .collect();
    parts.sort_by(|a, b| b.width().total_cmp(&a.width()));

    let has_inward = parts.iter().any(|part| part.was_inward);
    let mut walls: Vec<&Part> = Vec::new();
    for part in parts.iter().filter(|part| part.was_inward == has_inward) {
        if !walls.iter().any(|wall| wall.holds(part)) {
            walls.push(part);
        }
    }
    for &index in walls.iter().flat_map(|wall| &wall.shell.triangles) {
        surface.triangles[index].is_room_wall = true;
    }

    let mut is_kept = vec![true; surface.triangles.len()];
    for part in parts.iter().filter(|part| part.shell.is_closed()) {
        if walls.iter().any(|wall| part.encloses(wall)) {
            part.shell
                .triangles
                .iter()
                .for_each(|&index| is_kept[index] = false);
        }
    }
    let mut is_kept = is_kept.into_iter();
    surface.triangles.retain(|_| is_kept.next() == Some(true));
    facing::turn_outward(&mut surface, 0.0, Look::CLOSE);
    surface
}

/// A shell, with its bounding box.
struct Part {
    shell: Shell,
    was_inward: bool,
    least: DVec3,
    most: DVec3,
}

impl Part {
    fn new(shell: Shell, surface: &Surface) -> Self {
        let triangles = shell
            .triangles
            .iter()
            .map(|&index| &surface.triangles[index]);
        let points = triangles.flat_map(|triangle| surface.points(triangle));
        Self {
            was_inward: surface.triangles[shell.triangles[0]].was_inward,
            least: points.clone().fold(DVec3::MAX, DVec3::min),
            most: points.fold(DVec3::MIN, DVec3::max),
            shell,
        }
    }

    fn width(&self) -> f64 {
        self.least.distance(self.most)
    }

    fn encloses(&self, other: &Self) -> bool {
        self.least.cmplt(other.least).all() && other.most.cmplt(self.most).all()
    }

    /// Goes by the other's middle, so that furniture may sink into the floor.
    fn holds(&self, other: &Self) -> bool {
        let middle = other.least.midpoint(other.most);
        self.least.cmple(middle).all() && middle.cmple(self.most).all()
    }
}
