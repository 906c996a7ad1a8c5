//! What can be seen of a mesh from outside.

use std::f32::consts::TAU;

use glam::{DVec4, Vec2, Vec3};

use super::plane::{self, ON_PLANE, Plane, sides};
use crate::{Face, Mesh};

/// The faces of a mesh before any was cut or dropped.
#[derive(Clone)]
pub struct Skin {
    faces: Vec<(Vec<Vec3>, Plane)>,
    /// For each face, the area of the connected part that it is in, and a number to break ties.
    part_sizes: Vec<(f32, usize)>,
}

impl Skin {
    pub fn new(mesh: &Mesh) -> Self {
        let shape = |face: &Face| {
            let points: Vec<Vec3> = face
                .corners
                .iter()
                .map(|&corner| mesh.vertices[corner])
                .collect();
            let plane = Plane::through(plane::middle(&points), mesh.normal(face));
            (points, plane)
        };
        let faces: Vec<_> = mesh.faces.iter().map(shape).collect();
        let parts = mesh.connected_groups();
        let mut areas = vec![0.0; mesh.vertices.len()];
        for (&part, (points, _)) in parts.iter().zip(&faces) {
            areas[part] += plane::area(points);
        }
        Self {
            faces,
            part_sizes: parts.iter().map(|&part| (areas[part], part)).collect(),
        }
    }

    pub fn faces(&self) -> &[(Vec<Vec3>, Plane)] {
        &self.faces
    }

    /// Whether the front of a piece of `face` is wholly inside larger parts. The larger part stays
    /// whole where two cross, or rounding would open pinholes along the seam.
    pub fn buries(&self, face: usize, piece: &[Vec3]) -> bool {
        let sized = self.faces.iter().zip(&self.part_sizes);
        let larger = sized
            .filter(|(_, size)| **size > self.part_sizes[face])
            .map(|(shape, _)| shape);
        let pierces = |(face, plane): &(Vec<Vec3>, Plane)| {
            plane.span(piece).crosses() && plane.touches(face, piece, ON_PLANE, ON_PLANE)
        };
        let in_front = plane::middle(piece) + self.faces[face].1.normal * ON_PLANE;
        !larger.clone().any(pierces) && winding(larger.map(|(face, _)| face), in_front) > 0.95
    }

    /// For each near and far face, about what share of their overlap no third face hides.
    pub fn exposures(&self) -> Vec<Vec<f32>> {
        const RAYS: usize = 12_000;
        // The multiples of these spread evenly over four dimensions.
        const STRIDES: DVec4 =
            DVec4::new(0.856_674_884, 0.733_891_857, 0.628_706_721, 0.538_597_257);
        // Pairs that few rays meet start from one exposed in four.
        let mut counts = vec![vec![[0.25, 1.0]; self.faces.len()]; self.faces.len()];
        for index in 0..RAYS {
            let [height, azimuth, area, angle] =
                (STRIDES * index as f64).fract().as_vec4().to_array();
            let z = 2.0 * height - 1.0;
            let direction = (Vec2::from_angle(TAU * azimuth) * (1.0 - z * z).sqrt()).extend(z);
            let (across, up) = direction.any_orthonormal_pair();
            let offset = Vec2::from_angle(TAU * angle) * area.sqrt();
            let hits = self.faces_met(across * offset.x + up * offset.y, direction);
            for (rank, &near) in hits.iter().enumerate() {
                for &far in &hits[rank + 1..] {
                    counts[near][far][0] += f32::from(rank == 0);
                    counts[near][far][1] += 1.0;
                }
            }
        }
        let shares = |row: Vec<[f32; 2]>| row.iter().map(|[exposed, all]| exposed / all).collect();
        counts.into_iter().map(shares).collect()
    }

    /// The faces whose fronts a line meets, in order.
    fn faces_met(&self, point: Vec3, direction: Vec3) -> Vec<usize> {
        let mut hits = Vec::new();
        for (index, (face, plane)) in self.faces.iter().enumerate() {
            let approach = -plane.normal.dot(direction);
            let inside =
                |[start, end]: [Vec3; 2]| (start - point).cross(end - point).dot(direction) <= 0.0;
            if approach > 0.0 && sides(face).all(inside) {
                hits.push((plane.height(point) / approach, index));
            }
        }
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        hits.into_iter().map(|(_, face)| face).collect()
    }
}

/// 1 inside a closed surface and 0 outside it. The twins of a two-sided face cancel.
fn winding<'a>(faces: impl Iterator<Item = &'a Vec<Vec3>>, point: Vec3) -> f32 {
    let triangles = faces.flat_map(|face| face[1..].array_windows().map(|&[b, c]| [face[0], b, c]));
    let half_solid_angle = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    triangles.map(half_solid_angle).sum::<f32>() / TAU
}
