//! The lines where one part of a model stands on another, as a chimney does on a roof.
//!
//! `wire` draws an edge when any of its faces is turned to the camera. At the foot of the chimney
//! that would be whenever the roof is, or else the chimney's buried underside. So such an edge is
//! left to the wall alone, and looks the same whether or not the file has merged the two parts.

use glam::Vec3;
use polycart_engine::Mesh;

use crate::markings;

/// A point this many radii from a face is on it.
const ON_FACE: f32 = 1e-3;
/// A face goes on past an edge if it is there this many radii beyond.
const BEYOND: f32 = 5e-3;
/// Faces are parallel if their normals' cosine is above this.
const PARALLEL: f32 = 0.9999;

pub fn leave_to_walls(mesh: &mut Mesh) {
    let normals = Vec::from_iter(mesh.faces.iter().map(|face| mesh.normal(face)));
    for index in 0..mesh.edges.len() {
        let edge = &mesh.edges[index];
        let [one, other] = edge.faces[..] else {
            continue;
        };
        let ends = edge.ends.map(|end| mesh.vertices[end]);
        let stands_on = |[wall, floor]: [usize; 2]| {
            let junction = Junction {
                mesh,
                normals: &normals,
                ends,
                wall,
                floor,
            };
            junction.is_merged() || junction.is_resting()
        };
        let is_solid = [one, other].iter().all(|&it| !mesh.faces[it].two_sided);
        if is_solid && !edge.detail {
            match (stands_on([one, other]), stands_on([other, one])) {
                (true, false) => mesh.edges[index].faces = vec![one],
                (false, true) => mesh.edges[index].faces = vec![other],
                _ => {}
            }
        }
    }
}

/// An edge, and the two faces that meet at it.
struct Junction<'a> {
    mesh: &'a Mesh,
    normals: &'a [Vec3],
    ends: [Vec3; 2],
    wall: usize,
    floor: usize,
}

impl Junction<'_> {
    /// The wall rises from the floor, and other faces carry the floor on behind the wall.
    fn is_merged(&self) -> bool {
        let (up, out) = (self.normals[self.floor], self.normals[self.wall]);
        let goes_behind = |face: usize| {
            self.heights(face, up).all(|height| height.abs() < ON_FACE)
                && self.heights(face, out).any(|height| height < -BEYOND)
        };
        self.heights(self.wall, up).any(|height| height > BEYOND)
            && self.facing(up).any(goes_behind)
    }

    /// The floor is the underside of the wall's part, and lies on faces that go on past the edge.
    fn is_resting(&self) -> bool {
        let up = -self.normals[self.floor];
        let Some(out) = self.normals[self.wall].reject_from(up).try_normalize() else {
            return false;
        };
        let is_on_a_face = |point: Vec3| {
            let gap =
                |face: usize| markings::gap(self.mesh, &self.mesh.faces[face], self.ends, point);
            self.facing(up).any(|face| gap(face) < ON_FACE)
        };
        let [from, to] = self.ends;
        ([0.02, 0.5, 0.98].into_iter())
            .all(|along| is_on_a_face(from.lerp(to, along) + out * BEYOND))
    }

    fn facing(&self, direction: Vec3) -> impl Iterator<Item = usize> {
        (0..self.normals.len()).filter(move |&face| self.normals[face].dot(direction) > PARALLEL)
    }

    /// Of a face's corners, from the edge.
    fn heights(&self, face: usize, direction: Vec3) -> impl Iterator<Item = f32> {
        let corners = self.mesh.faces[face].corners.iter();
        corners.map(move |&corner| direction.dot(self.mesh.vertices[corner] - self.ends[0]))
    }
}
