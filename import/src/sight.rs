//! How much of the front and the back of each triangle can be seen from outside.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::likeness::Camera;
use super::surface::Surface;

/// A depth bias: back faces are pushed this many pixels away, so that a front face in the same
/// plane hides them.
const BACK_BIAS: f32 = 0.25;

/// How many pictures are taken, and the pixels across each.
#[derive(Clone, Copy)]
pub struct Look {
    views: usize,
    size: i32,
}

impl Look {
    pub const CLOSE: Self = Self {
        views: 48,
        size: 128,
    };
    /// Enough for the large faces of a simplified model.
    pub const QUICK: Self = Self {
        views: 32,
        size: 72,
    };
}

/// Counts of pixels, over all the pictures.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub front: u32,
    pub back: u32,
    /// What `front` or `back` would be with nothing in the way.
    pub unobstructed: f64,
}

pub fn look(surface: &Surface, Look { views, size }: Look) -> Vec<Seen> {
    let half = f64::from(size) / 2.0;
    let unobstructed =
        |triangle| surface.area_vector(triangle).length() * half * half * views as f64 / 4.0;
    let mut seen: Vec<Seen> = (surface.triangles.iter())
        .map(|triangle| Seen {
            unobstructed: unobstructed(triangle),
            ..Seen::default()
        })
        .collect();
    for camera in Camera::all_round(views, size) {
        let whole = camera.whole();
        let project = |position: &DVec3| camera.project(position.as_vec3());
        let projected: Vec<Vec3> = surface.positions.iter().map(project).collect();

        // Each pixel's nearness, and the side that it shows: twice the triangle's index, plus 1 for
        // its back.
        let mut nearest = vec![(f32::MIN, 0); whole.area()];
        for (front, triangle) in (0u32..).step_by(2).zip(&surface.triangles) {
            let [a, b, c] = triangle.corners;
            let [a, b, c] = [projected[a], projected[b], projected[c]];
            let (side, bias) = match (b - a).xy().perp_dot((c - a).xy()) > 0.0 {
                true => (front, 0.0),
                false => (front + 1, BACK_BIAS),
            };
            whole.fill_nearest(&mut nearest, [a, b, c], bias, side);
        }
        for (_, side) in nearest.into_iter().filter(|pixel| pixel.0 > f32::MIN) {
            let Seen { front, back, .. } = &mut seen[side as usize / 2];
            *(if side % 2 == 0 { front } else { back }) += 1;
        }
    }
    seen
}

/// Right, up and toward the eye, for views from all round.
pub fn viewpoints(count: usize) -> impl Iterator<Item = [DVec3; 3]> {
    (0..count).map(move |view| {
        // A spiral that steps by the golden angle covers the sphere evenly.
        let z = 1.0 - (2 * view + 1) as f64 / count as f64;
        let azimuth = (view as f64 * PI * (3.0 - 5f64.sqrt()) + 0.3) % TAU;
        let toward_eye = (DVec2::from_angle(azimuth) * (1.0 - z * z).sqrt()).extend(z);
        let right = toward_eye.any_orthonormal_vector();
        [right, toward_eye.cross(right), toward_eye]
    })
}
