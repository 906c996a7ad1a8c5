//! How much of the front and the back of each triangle can be seen from outside.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::surface::Surface;

/// A depth bias: back faces are pushed this many pixels away, so that a front face in the same
/// plane hides them.
const BACK_BIAS: f64 = 0.25;

/// How many pictures are taken, and the pixels across each.
#[derive(Clone, Copy)]
pub struct Look {
    views: usize,
    size: usize,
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
    let half = size as f64 / 2.0;
    let unobstructed =
        |triangle| surface.area_vector(triangle).length() * half * half * views as f64 / 4.0;
    let mut seen: Vec<Seen> = (surface.triangles.iter())
        .map(|triangle| Seen {
            unobstructed: unobstructed(triangle),
            ..Seen::default()
        })
        .collect();
    for axes in viewpoints(views) {
        let project =
            |position: &DVec3| (DVec3::from(axes.map(|axis| axis.dot(*position))) + 1.0) * half;
        let projected: Vec<DVec3> = surface.positions.iter().map(project).collect();

        let mut nearest = vec![(f64::MIN, None); size * size];
        for (index, triangle) in surface.triangles.iter().enumerate() {
            let points = triangle.corners.map(|corner| projected[corner]);
            let normal = (points[1] - points[0]).cross(points[2] - points[0]);
            let is_front = normal.z > 0.0;
            let bias = if is_front { 0.0 } else { BACK_BIAS };
            let slope = -normal.xy() / normal.z;
            scan(points.map(DVec3::xy), size, |x, y| {
                let centre = DVec2::new(x as f64, y as f64) + 0.5;
                let nearness = points[0].z + slope.dot(centre - points[0].xy()) - bias;
                let pixel = &mut nearest[y * size + x];
                if nearness > pixel.0 {
                    *pixel = (nearness, Some((index, is_front)));
                }
            });
        }
        for (index, is_front) in nearest.into_iter().filter_map(|pixel| pixel.1) {
            seen[index].front += u32::from(is_front);
            seen[index].back += u32::from(!is_front);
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

/// Visits each pixel whose centre lies in a triangle.
fn scan(mut points: [DVec2; 3], size: usize, mut visit: impl FnMut(usize, usize)) {
    points.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [top, middle, bottom] = points;
    let pixel = |place: f64| ((place + 0.5) as usize).min(size);
    for y in pixel(top.y)..pixel(bottom.y) {
        let centre = y as f64 + 0.5;
        let x_between =
            |from: DVec2, to: DVec2| from.x + (to.x - from.x) * (centre - from.y) / (to.y - from.y);
        let long = x_between(top, bottom);
        let short = if centre <= middle.y {
            x_between(top, middle)
        } else {
            x_between(middle, bottom)
        };
        for x in pixel(long.min(short))..pixel(long.max(short)) {
            visit(x, y);
        }
    }
}
