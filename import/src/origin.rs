//! A model's own origin and size, which the clean-up takes away.

use glam::DVec3;
use polycart_engine::Model;

use super::surface::Surface;

/// The point of a model that an object's position refers to, and that it turns about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The middle of its bounding box.
    #[default]
    Centre,
    File,
}

/// Where a cleaned model's unit sphere was in its file, with Z up.
#[derive(Clone, Copy)]
pub struct Placement {
    pub centre: DVec3,
    pub radius: f64,
}

impl Placement {
    /// In the model's radii. Vertices are bytes, so from any farther the model would lose its shape.
    pub const FARTHEST_ORIGIN: f64 = 8.0;

    /// From the origin to the model's centre, in the model's radii.
    pub fn offset(self, origin: Origin) -> DVec3 {
        match origin {
            Origin::Centre => DVec3::ZERO,
            Origin::File => self.centre / self.radius,
        }
    }
}

/// How far the surface reaches from the origin, once it has moved by `offset`.
pub fn reach(surface: &Surface, offset: DVec3) -> f64 {
    let corners = surface.triangles.iter().flat_map(|it| &it.corners);
    let used = corners.chain(surface.lines.as_flattened());
    let distances = used.map(|&vertex| (surface.positions[vertex] + offset).length());
    distances.fold(0.0, f64::max)
}

/// Moves a model of `surface` by `offset`, and shrinks it about the origin to fit the unit sphere again.
pub fn shift(model: &mut Model, surface: &Surface, offset: DVec3) {
    if offset == DVec3::ZERO {
        return;
    }
    let (reach, offset) = (reach(surface, offset) as f32, offset.as_vec3());
    for level in &mut model.distant {
        level.below_radius = (f32::from(level.below_radius) * reach) as u8;
    }
    let distant = model.distant.iter_mut().map(|level| &mut level.mesh);
    for mesh in distant.chain([&mut model.mesh]) {
        // Simplifying can move a vertex a little outside the original.
        let distances = mesh.vertices.iter().map(|&it| (it + offset).length());
        let reach = distances.fold(reach, f32::max);
        for vertex in &mut mesh.vertices {
            *vertex = (*vertex + offset) / reach;
        }
    }
}
