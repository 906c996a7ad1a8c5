//! Which faces can hide which.

use std::f32::consts::PI;

use glam::Vec3;

use super::pieces::{Origin, Pieces};
use super::plane::{self, ON_PLANE, Plane, Span};

/// From some viewpoint, `near` hides part of `far` while both face the camera.
pub struct Hiding {
    pub near: usize,
    pub far: usize,
    /// The parts of the two faces that can be involved.
    pub near_part: Vec<Vec3>,
    pub far_part: Vec<Vec3>,
    /// Roughly the area of the overlap on screen, averaged over all directions.
    pub weight: f32,
}

/// Every way in which one of `faces` hides another, each named by its place in `faces`.
pub fn among(pieces: &Pieces, faces: &[usize]) -> Vec<Hiding> {
    let shapes: Vec<_> = faces
        .iter()
        .map(|&face| (pieces.points(face), pieces.origins[face]))
        .collect();
    let mut hidings = Vec::new();
    for (near, (near_points, near_origin)) in shapes.iter().enumerate() {
        for (far, (far_points, far_origin)) in shapes.iter().enumerate() {
            if near_origin.index == far_origin.index {
                continue;
            }
            if reaches_past(near_points, near_origin, far_points, far_origin) {
                let near_part = above(far_origin).clip(near_points);
                let far_part = below(near_origin).clip(far_points);
                let exposures = pieces.exposures.as_ref();
                let exposure =
                    exposures.map_or(1.0, |table| table[near_origin.index][far_origin.index]);
                let weight = exposure
                    * mean_overlap(&near_part, near_origin.plane, &far_part, far_origin.plane);
                hidings.push(Hiding {
                    near,
                    far,
                    near_part,
                    far_part,
                    weight,
                });
            } else if is_decal(near_points, near_origin, far_points, far_origin)
                && !reaches_past(far_points, far_origin, near_points, near_origin)
            {
                let lift = near_origin.plane.normal * 4.0 * ON_PLANE;
                hidings.push(Hiding {
                    near,
                    far,
                    near_part: near_points.iter().map(|&point| point + lift).collect(),
                    far_part: far_points.clone(),
                    weight: plane::area(near_points) / 4.0,
                });
            }
        }
    }
    hidings
}

/// Whether, given their heights above a plane, a near part hides a far one only from above it.
pub fn only_from_above(near: Span, far: Span) -> bool {
    near.low >= -ON_PLANE && far.high <= near.low.max(0.0) + ON_PLANE
}

fn above(origin: &Origin) -> Plane {
    origin.plane.raised(origin.thickness + ON_PLANE)
}

fn below(origin: &Origin) -> Plane {
    origin.plane.reversed().raised(origin.thickness + ON_PLANE)
}

fn reaches_past(near: &[Vec3], near_origin: &Origin, far: &[Vec3], far_origin: &Origin) -> bool {
    above(far_origin).span(near).high > 0.0 && below(near_origin).span(far).high > 0.0
}

/// Of two faces that overlap in one plane, the smaller is taken to be stuck on the larger.
fn is_decal(near: &[Vec3], near_origin: &Origin, far: &[Vec3], far_origin: &Origin) -> bool {
    near_origin.plane.normal.dot(far_origin.plane.normal) > 0.95
        && (near_origin.area, far_origin.index) < (far_origin.area, near_origin.index)
        && far_origin
            .plane
            .touches(far, near, far_origin.thickness + ON_PLANE, -ON_PLANE)
}

/// The form factor between two patches, softened for when they are close.
fn mean_overlap(near: &[Vec3], near_plane: Plane, far: &[Vec3], far_plane: Plane) -> f32 {
    let (near_area, far_area) = (plane::area(near), plane::area(far));
    let (near_middle, far_middle) = (plane::middle(near), plane::middle(far));
    let squared = near_middle.distance_squared(far_middle);
    let cosines = far_plane.height(near_middle) * -near_plane.height(far_middle) / squared;
    let overlap = near_area * far_area * cosines / (4.0 * (PI * squared + near_area + far_area));
    overlap.max(1e-12)
}
