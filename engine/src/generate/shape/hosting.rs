//! The tables of `6502/shape/host.s`: each layer's faces, and each face's guards and rims.

use glam::Vec3;
use polycart_asm::{Code, Expr, Label};

use super::layers::edges;
use super::tables::{Plane, even_planes, face_planes};
use crate::Mesh;

const GUARDS: usize = 4;
const END_OF_LIST: usize = 0xFF;
/// A byte indexes them.
const MOST_RIM_PLANES: usize = 0xFF;

/// The least that a guard must lean out over an edge, as a sine.
const LEAST_LEAN: f32 = 0.1;
/// Of the radius. A corner that rises less is as good as behind a guard.
const MOST_RISE: f32 = 0.004;

/// Each layer's routine, its faces and an end, in one list that a byte must be able to index.
#[derive(Default)]
pub struct Layers(Vec<Expr>);

impl Layers {
    /// Gives the index of the layer's first face.
    pub fn add(&mut self, routine: &Label, faces: &[usize]) -> usize {
        let routine = Expr::from(routine);
        self.0.extend([routine.lo(), routine.hi()]);
        let start = self.0.len();
        (self.0).extend(faces.iter().chain([&END_OF_LIST]).map(|&it| Expr::from(it)));
        start
    }

    pub fn fit(&self) -> bool {
        self.0.len() <= 256
    }
}

pub fn tables(code: &mut Code, mesh: &Mesh, layers: &Layers) {
    code.constant("GUARDS", GUARDS);
    code.constant("END_OF_LIST", END_OF_LIST);
    let has_loose_lines = mesh.edges.iter().any(|edge| edge.faces.is_empty());
    code.constant("HAS_LOOSE_LINES", u8::from(has_loose_lines));
    code.label("layer_faces");
    layers.0.iter().for_each(|byte| _ = code.byte(byte));

    let planes = face_planes(mesh);
    let all = Vec::from_iter((0..planes.len()).map(|face| guards(mesh, &planes, face)));
    code.label("face_guards");
    for index in 0..GUARDS {
        for guards in &all {
            code.byte(*guards.get(index).unwrap_or(&END_OF_LIST));
        }
    }
    rim_tables(code, mesh, &planes);
}

/// For each two-sided face, a run of `rim_planes`: its own, and one square to it through each edge
/// that it shares with no other face. Its two sides have the same run.
fn rim_tables(code: &mut Code, mesh: &Mesh, planes: &[Plane]) {
    let mut rims = Vec::new();
    let mut runs = vec![0..0; mesh.faces.len()];
    let has = |face: usize, corner: &usize| mesh.faces[face].corners.contains(corner);
    for (front, &plane) in planes.iter().enumerate() {
        let corners = &mesh.faces[front].corners;
        let is_back = |&face: &usize| corners.iter().all(|corner| has(face, corner));
        let Some(back) = (front + 1..planes.len()).find(is_back) else {
            continue;
        };
        let others = || (0..planes.len()).filter(|face| ![front, back].contains(face));
        let free =
            edges(corners).filter(|(from, to)| !others().any(|it| has(it, from) && has(it, to)));
        let rim = |(from, to): (usize, usize)| {
            let (from, to) = (mesh.vertices[from], mesh.vertices[to]);
            let normal = (to - from).cross(plane.normal).normalize_or_zero();
            let offset = normal.dot(from);
            Plane { normal, offset }
        };
        let run = Vec::from_iter([plane].into_iter().chain(free.map(rim)));
        let indices = rims.len()..rims.len() + run.len();
        if run.len() > 1 && indices.end <= MOST_RIM_PLANES {
            (runs[front], runs[back]) = (indices.clone(), indices);
            rims.extend(run);
        }
    }
    even_planes(code, "rim_planes", &rims);
    if !rims.is_empty() {
        code.label("rim_starts");
        runs.iter().for_each(|run| _ = code.byte(run.start));
        code.label("rim_ends");
        runs.iter().for_each(|run| _ = code.byte(run.end));
    }
}

/// For each edge of a face, from the longest, the plane that has the face behind it and cuts closest
/// past that edge.
fn guards(mesh: &Mesh, planes: &[Plane], face: usize) -> Vec<usize> {
    let corners = mesh.faces[face].corners.iter();
    let corners: Vec<Vec3> = corners.map(|&corner| mesh.vertices[corner]).collect();
    let rise = |plane: &Plane, point: Vec3| plane.normal.dot(point) - plane.offset;
    let is_behind = |plane: &Plane| corners.iter().all(|&it| rise(plane, it) <= MOST_RISE);
    let candidates = Vec::from_iter((0..planes.len()).filter(|&it| is_behind(&planes[it])));

    let mut edges = Vec::from_iter(corners.iter().zip(corners.iter().cycle().skip(1)));
    edges.sort_by(|a, b| b.0.distance(*b.1).total_cmp(&a.0.distance(*a.1)));
    let mut guards = Vec::new();
    for (&from, &to) in edges {
        let outward = (to - from).cross(planes[face].normal).normalize_or_zero();
        let lean = |guard: usize| planes[guard].normal.dot(outward);
        let gap =
            |guard: usize| (MOST_RISE - rise(&planes[guard], from.midpoint(to))) / lean(guard);
        let leaning = candidates
            .iter()
            .copied()
            .filter(|&it| lean(it) >= LEAST_LEAN);
        let closest = leaning.min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        guards.extend(closest.filter(|guard| !guards.contains(guard)));
    }
    guards
}
