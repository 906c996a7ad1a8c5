//! A shape's tables for `6502/shape/doubts.s`.

use polycart_asm::Code;

use crate::Mesh;

pub fn measured_corners(code: &mut Code, mesh: &Mesh) {
    let measured = Vec::from_iter(
        mesh.faces
            .iter()
            .map(|face| widest_four(mesh, &face.corners)),
    );
    code.label("measured_corners");
    for index in 0..4 {
        measured
            .iter()
            .for_each(|corners| _ = code.byte(corners[index]));
    }
}

/// `across` gives the face across the edge of a face that starts at a vertex, or one that never shows.
pub fn reflex_tables(
    code: &mut Code,
    mesh: &Mesh,
    reflex_faces: &[usize],
    across: impl Fn(usize, usize) -> usize,
) {
    code.constant("REFLEX_FACES", reflex_faces.len());
    if !reflex_faces.is_empty() {
        code.label("reflex_faces");
        reflex_faces.iter().for_each(|&face| _ = code.byte(face));
        code.label("flanking_faces");
        for index in 0..4 {
            for face in 0..mesh.faces.len() {
                let edge = flanking_edges(mesh, face)[index];
                code.byte(across(face, mesh.faces[face].corners[edge]));
            }
        }
    }
}

/// The four corners, in order, that hold the most of a face. A triangle has its first again.
fn widest_four(mesh: &Mesh, corners: &[usize]) -> [usize; 4] {
    let mut corners = corners.to_vec();
    while corners.len() > 4 {
        let corner = |index: usize| mesh.vertices[corners[index % corners.len()]];
        let loss = |&index: &usize| {
            let [before, here, after] = [corners.len() - 1, 0, 1].map(|step| corner(index + step));
            (before - here).cross(after - here).length()
        };
        let least = (0..corners.len()).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        corners.remove(least.unwrap_or(0));
    }
    std::array::from_fn(|index| corners[index % corners.len()])
}

/// Two pairs of edges that may run along a face's two sides when it is thin.
fn flanking_edges(mesh: &Mesh, face: usize) -> [usize; 4] {
    let corners = &mesh.faces[face].corners;
    let count = corners.len();
    if count > 3 {
        return [0, 2, 1, 3].map(|index| index * count / 4);
    }
    let corner = |index: usize| mesh.vertices[corners[index % 3]];
    let length = |&edge: &usize| corner(edge).distance(corner(edge + 1));
    let longest = (0..3)
        .max_by(|a, b| length(a).total_cmp(&length(b)))
        .unwrap_or(0);
    [0, 1, 0, 2].map(|step| (longest + step) % 3)
}
