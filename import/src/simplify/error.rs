//! How far one surface lies from another.

use glam::DVec3;

use super::wrap::Sample;
use crate::surface::{Surface, area_vector, distance_to_segment};

/// In shares of the model's radius.
#[derive(Clone, Copy, Default)]
pub struct Error {
    pub mean: f64,
    pub worst: f64,
}

impl Error {
    /// One figure by which to compare versions. A lost limb counts for more in it than its area
    /// alone would.
    pub fn badness(self) -> f64 {
        self.mean + self.worst / 10.0
    }
}

/// A line is a poor substitute for faces, so its distance from a point on a face is counted as this
/// much greater.
const LINE_FOR_FACE: f64 = 0.04;

pub fn from_samples(samples: &[Sample], surface: &Surface) -> Error {
    // Each triangle with a ball round it, by which most can be ruled out.
    let enclose = |triangle| {
        let corners = surface.points(triangle);
        let middle = corners.iter().sum::<DVec3>() / 3.0;
        let radii = corners.map(|corner| corner.distance(middle));
        (corners, middle, radii.into_iter().fold(0.0, f64::max))
    };
    let triangles = Vec::from_iter(surface.triangles.iter().map(enclose));
    let distance = |&Sample { point, triangle }: &Sample| {
        let handicap = if triangle.is_some() {
            LINE_FOR_FACE
        } else {
            0.0
        };
        let lines = surface
            .lines
            .iter()
            .map(|ends| ends.map(|end| surface.positions[end]));
        let to_lines = lines.map(|line| distance_to_segment(point, line) + handicap);
        let mut least = to_lines.fold(f64::INFINITY, f64::min);
        for &(corners, middle, radius) in &triangles {
            if point.distance_squared(middle) < (least + radius) * (least + radius) {
                least = least.min(distance_to_triangle(point, corners));
            }
        }
        least
    };
    samples
        .iter()
        .map(distance)
        .fold(Error::default(), |error, distance| Error {
            mean: error.mean + distance / samples.len() as f64,
            worst: error.worst.max(distance),
        })
}

pub fn distance_to_triangle(point: DVec3, corners @ [a, b, c]: [DVec3; 3]) -> f64 {
    let normal = area_vector(corners);
    let edges = [[a, b], [b, c], [c, a]];
    if edges
        .iter()
        .all(|&[start, end]| area_vector([start, end, point]).dot(normal) > 0.0)
    {
        return (point - a).dot(normal.normalize()).abs();
    }
    edges
        .map(|edge| distance_to_segment(point, edge))
        .into_iter()
        .fold(f64::MAX, f64::min)
}
