//! A shape's tables for `6502/fill/thin_faces.s`.

use polycart_asm::Code;

use crate::Mesh;

pub fn tables(code: &mut Code, mesh: &Mesh, reflex_faces: &[usize]) {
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
        code.label("face_is_reflex");
        for face in 0..mesh.faces.len() {
            code.byte(u8::from(reflex_faces.contains(&face)));
        }
    }
}
