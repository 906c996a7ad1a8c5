//! Round models of any weight, for measuring.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

use glam::Vec3;

/// A ball of triangles and quadrilaterals, as OBJ. `radius` gives its radius in each direction.
pub fn ball(meridians: usize, bands: usize, radius: impl Fn(Vec3) -> f32) -> String {
    let mut text = String::new();
    for (band, meridian) in (0..=bands).flat_map(|band| (0..meridians).map(move |m| (band, m))) {
        let (across, y) = libm::sincosf(PI * band as f32 / bands as f32);
        let (z, x) = libm::sincosf(TAU * meridian as f32 / meridians as f32);
        let direction = Vec3::new(x * across, y, z * across);
        let Vec3 { x, y, z } = direction * radius(direction);
        _ = writeln!(text, "v {x:.5} {y:.5} {z:.5}");
        if band > 0 {
            let at = |band, meridian| band * meridians + meridian % meridians + 1;
            let [a, b] = [at(band - 1, meridian), at(band - 1, meridian + 1)];
            let [c, d] = [at(band, meridian + 1), at(band, meridian)];
            _ = writeln!(text, "f {a} {b} {c} {d}");
        }
    }
    text
}

/// A ball with a few limbs pulled out of it, as OBJ. It simplifies to a concave mesh of triangles,
/// as most models do.
pub fn lump(random: &mut fastrand::Rng) -> String {
    let limbs: Vec<Vec3> = (0..random.usize(2..7))
        .map(|_| Vec3::from([(); 3].map(|()| random.f32() - 0.5)).normalize())
        .collect();
    ball(24, 12, |direction| {
        let pull = |limb: &Vec3| libm::expf(12.0 * (limb.dot(direction) - 1.0));
        1.0 + limbs.iter().map(pull).fold(0.0, f32::max)
    })
}
