//! Telling, from which faces show, that none of a concave mesh hides any other.
//!
//! A ray that meets a closed mesh twice has left it in between, by a face that is turned away from
//! the camera. That face and the next one that the ray meets are in front of each other. So while
//! no two such faces differ in whether they show, the mesh can be drawn as one layer.

use super::tables::{Plane, face_planes};
use crate::Mesh;

/// Of the radius. A corner that rises less is as good as in a face's plane.
pub const LEAST_RISE: f32 = 0.01;

/// More faces than this seldom all agree.
const MOST_FACES: usize = 16;

/// Sets of faces, each linked by pairs that are in front of each other. `None` if that is of no use.
/// `across` gives, for each face, the faces across those of its edges that have one.
pub fn groups(mesh: &Mesh, across: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
    let count = mesh.faces.len();
    let is_closed = |face: usize| across[face].len() == mesh.faces[face].corners.len();
    let parts = components(count, |a, b| across[a].contains(&b));
    if parts.len() > 1 || !(0..count).all(is_closed) {
        return None;
    }
    let planes = face_planes(mesh);
    let rises = |face: usize, over: usize| {
        let Plane { normal, offset } = planes[over];
        let mut corners = mesh.faces[face].corners.iter();
        corners.any(|&corner| normal.dot(mesh.vertices[corner]) > offset + LEAST_RISE)
    };
    let mut groups = components(count, |a, b| rises(a, b) && rises(b, a));
    groups.retain(|group| group.len() > 1);
    let faces = groups.iter().map(Vec::len).sum();
    (1..=MOST_FACES).contains(&faces).then_some(groups)
}

/// The connected components of a graph.
fn components(count: usize, is_linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut components: Vec<Vec<usize>> = Vec::new();
    for node in 0..count {
        let reaches = |component: &Vec<usize>| component.iter().any(|&it| is_linked(it, node));
        let (joined, mut apart): (Vec<_>, Vec<_>) = components.into_iter().partition(reaches);
        apart.push([joined.concat(), vec![node]].concat());
        components = apart;
    }
    components
}
