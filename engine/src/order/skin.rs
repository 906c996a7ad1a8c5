//! What can be seen of a mesh from outside.

use std::f32::consts::TAU;

use glam::{DVec4, Vec2, Vec3};

use super::plane::{self, ON_PLANE, Plane, sides};

/// The faces of a mesh before any was cut or dropped.
#[derive(Clone)]
pub struct Skin(pub Vec<(Vec<Vec3>, Plane)>);

impl Skin {
    /// Whether the front of a polygon is wholly inside.
    pub fn buries(&self, polygon: &[Vec3], normal: Vec3) -> bool {
        let pierces = |(face, plane): &(Vec<Vec3>, Plane)| {
            plane.span(polygon).crosses() && plane.touches(face, polygon, ON_PLANE, ON_PLANE)
        };
        !self.0.iter().any(pierces)
            && self.winding(plane::middle(polygon) + normal * ON_PLANE) > 0.95
    }

    /// For each near and far face, about what share of their overlap no third face hides.
    pub fn exposures(&self) -> Vec<Vec<f32>> {
        const RAYS: usize = 12_000;
        // The multiples of these spread evenly over four dimensions.
        const STRIDES: DVec4 =
            DVec4::new(0.856_674_884, 0.733_891_857, 0.628_706_721, 0.538_597_257);
        // Pairs that few rays meet start from one exposed in four.
        let mut counts = vec![vec![[0.25, 1.0]; self.0.len()]; self.0.len()];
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
        for (index, (face, plane)) in self.0.iter().enumerate() {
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

    /// 1 inside a closed surface and 0 outside it. The twins of a two-sided face cancel.
    fn winding(&self, point: Vec3) -> f32 {
        let triangles = self
            .0
            .iter()
            .flat_map(|(face, _)| face[1..].array_windows().map(|&[b, c]| [face[0], b, c]));
        let half_solid_angle = |corners: [Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            a.dot(b.cross(c))
                .atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        triangles.map(half_solid_angle).sum::<f32>() / TAU
    }
}
