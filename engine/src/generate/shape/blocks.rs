//! A shape's faces in `blocks`, as code that hands each one that shows to `6502/blocks/faces.s`.

use polycart_asm::{Code, at, imm, sym};

use crate::Mesh;

pub fn draw_faces(code: &mut Code, mesh: &Mesh, faces: &[usize]) {
    for &face in faces {
        let corners = &mesh.faces[face].corners;
        let hidden = code.fresh_label("hidden");
        code.ldy(at(sym("face_state") + face)).bpl(&hidden);
        for (index, &corner) in corners.iter().enumerate() {
            code.lda(imm(corner)).sta(at(sym("polygon") + index));
        }
        code.ldx(imm(corners.len())).jsr(at("blocks::draw_face"));
        code.place(&hidden);
    }
}
