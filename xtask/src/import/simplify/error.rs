//! How far one surface lies from another.

use glam::DVec3;

use crate::import::surface::{Surface, area_vector, distance_to_segment};

/// In shares of the model's radius.
#[derive(Clone, Copy, Default)]
pub struct Error {
    pub mean: f64,
    pub worst: f64,
}

/// At most about `most` points, spread over the triangles that `counts` and over the lines.
pub fn samples(surface: &Surface, most: usize, counts: impl Fn(usize) -> bool) -> Vec<DVec3> {
    let stride = 1 + 2 * (surface.triangles.len() + surface.lines.len()) / most;
    let triangles = (0..surface.triangles.len())
        .step_by(stride)
        .filter(|&index| counts(index));
    let on_triangles = triangles
        .map(|index| surface.points(&surface.triangles[index]))
        .map(|[a, b, c]| [a, (a + b + c) / 3.0]);
    let lines = surface
        .lines
        .iter()
        .step_by(stride)
        .map(|ends| ends.map(|end| surface.positions[end]));
    on_triangles
        .chain(lines.map(|[a, b]| [a, a.midpoint(b)]))
        .flatten()
        .collect()
}

pub fn from_points(points: &[DVec3], surface: &Surface) -> Error {
    let distance = |&point: &DVec3| {
        let to_triangles = surface
            .triangles
            .iter()
            .map(|triangle| distance_to_triangle(point, surface.points(triangle)));
        let to_lines = surface
            .lines
            .iter()
            .map(|ends| distance_to_segment(point, ends.map(|end| surface.positions[end])));
        to_triangles.chain(to_lines).fold(2.0, f64::min)
    };
    points
        .iter()
        .map(distance)
        .fold(Error::default(), |error, distance| Error {
            mean: error.mean + distance / points.len() as f64,
            worst: error.worst.max(distance),
        })
}

fn distance_to_triangle(point: DVec3, corners @ [a, b, c]: [DVec3; 3]) -> f64 {
    let normal = area_vector(corners);
    let sides = [[a, b], [b, c], [c, a]];
    if sides
        .iter()
        .all(|&[start, end]| area_vector([start, end, point]).dot(normal) > 0.0)
    {
        return (point - a).dot(normal.normalize()).abs();
    }
    sides
        .map(|side| distance_to_segment(point, side))
        .into_iter()
        .fold(f64::MAX, f64::min)
}
