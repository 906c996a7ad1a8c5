//! A model's line elements, each tied to the faces that it lies on.

use std::collections::BTreeSet;

use glam::Vec3;
use polycart_engine::{Edge, Face, Mesh};

use super::polygons::edges;
use super::surface::undirected;

/// How far a line may be from a face that it lies on, as a share of the model's radius.
/// People lift markings a little, so that they show in the modeller.
const ON_FACE: f32 = 0.015;
/// Faces whose distances from a line differ by less than this are equally near.
const EQUALLY_NEAR: f32 = 0.001;

pub fn add_lines(mesh: &mut Mesh, lines: impl Iterator<Item = [usize; 2]>) {
    let drawn: BTreeSet<_> = mesh
        .edges
        .iter()
        .map(|edge| undirected(edge.ends))
        .collect();
    for ends in lines.filter(|&ends| !drawn.contains(&undirected(ends))) {
        let faces = faces_under(mesh, ends.map(|end| mesh.vertices[end]));
        mesh.edges.push(Edge {
            ends,
            detail: !faces.is_empty(),
            faces,
        });
    }
}

/// The faces that a line lies on, or none unless they hold all of it.
fn faces_under(mesh: &Mesh, line: [Vec3; 2]) -> Vec<usize> {
    const SAMPLES: usize = 16;
    let mut under = BTreeSet::new();
    for sample in 0..SAMPLES {
        let point = line[0].lerp(line[1], (sample as f32 + 0.5) / SAMPLES as f32);
        let gaps: Vec<f32> = mesh
            .faces
            .iter()
            .map(|face| gap(mesh, face, line, point))
            .collect();
        let nearest = gaps.iter().copied().fold(f32::INFINITY, f32::min);
        if nearest > ON_FACE {
            return Vec::new();
        }
        under.extend((0..gaps.len()).filter(|&face| gaps[face] <= nearest + EQUALLY_NEAR));
    }
    under.into_iter().collect()
}

/// The greater of two distances: of the line from the face's plane, and of its `point` outside the
/// face's edges.
pub fn gap(mesh: &Mesh, face: &Face, line: [Vec3; 2], point: Vec3) -> f32 {
    let normal = mesh.normal(face);
    let lifts = line.map(|end| normal.dot(end - mesh.vertices[face.corners[0]]).abs());
    let beyond_edges = edges(&face.corners).map(|edge| {
        let [start, end] = edge.map(|corner| mesh.vertices[corner]);
        (end - start)
            .cross(normal)
            .normalize_or_zero()
            .dot(point - start)
    });
    beyond_edges.chain(lifts).fold(0.0, f32::max)
}
