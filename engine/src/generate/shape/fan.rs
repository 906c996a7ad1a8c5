//! Cutting a face into a fan of triangles, as `slivers.s` does.

use crate::{Face, Mesh};

pub struct Fan {
    /// From the apex.
    pub corners: Vec<usize>,
    /// That of its thinnest triangle.
    pub width: f32,
}

impl Fan {
    /// The fan that is least likely to have a triangle turn over.
    pub fn widest(mesh: &Mesh, face: &Face) -> Self {
        let fan = |apex| {
            let corners = [&face.corners[apex..], &face.corners[..apex]].concat();
            let point = |index: usize| mesh.vertices[corners[index]];
            let widths = (2..corners.len()).map(|index| {
                let (a, b) = (point(index - 1) - point(0), point(index) - point(0));
                a.cross(b).length() / a.length().max(b.length()).max(a.distance(b))
            });
            let width = widths.fold(f32::INFINITY, f32::min);
            Self { corners, width }
        };
        let wider = |best: Self, other: Self| {
            if other.width > best.width {
                other
            } else {
                best
            }
        };
        (1..face.corners.len()).map(fan).fold(fan(0), wider)
    }
}
