//! Edges that pass through faces, which the engine must cut.

use polycart_engine::{Face, Mesh};

use crate::polygons::edges;

/// An edge that reaches no farther than this beyond a face only touches it.
const TOUCHING: f32 = 0.004;

pub fn count(mesh: &Mesh) -> usize {
    let through = |face: &Face| {
        let (normal, origin) = (mesh.normal(face), mesh.vertices[face.corners[0]]);
        let crossing = mesh.edges.iter().filter(|edge| {
            let [from, to] = edge.ends.map(|end| mesh.vertices[end]);
            let [start, end] = [from, to].map(|point| normal.dot(point - origin));
            start.min(end) < -TOUCHING && start.max(end) > TOUCHING && {
                let at = from.lerp(to, start / (start - end));
                edges(&face.corners).all(|side| {
                    let [a, b] = side.map(|corner| mesh.vertices[corner]);
                    (b - a).cross(at - a).dot(normal) > 0.0
                })
            }
        });
        crossing.count()
    };
    mesh.faces.iter().map(through).sum()
}
