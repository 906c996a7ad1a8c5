//! A shape's tables for `6502/fill/thin_faces.s`.

use polycart_asm::Code;

use crate::Mesh;

/// `across` gives the face across the edge of a face that starts at a vertex, or one that never shows.
pub fn tables(
    code: &mut Code,
    mesh: &Mesh,
    reflex_faces: &[usize],
    across: impl Fn(usize, usize) -> usize,
) {
    code.label("measured_corners");
    for index in 0..4 {
        for corners in mesh.faces.iter().map(|face| &face.corners) {
            // A face with more is measured by four that are spread round it.
            code.byte(corners[index * corners.len().max(4) / 4 % corners.len()]);
        }
    }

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
