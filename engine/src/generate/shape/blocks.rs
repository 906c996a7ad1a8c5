//! A shape's faces in `blocks`, as code that hands each one that shows to `6502/blocks/faces.s`.

use polycart_asm::{Code, Expr, at, imm, sym};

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

/// A face that only just fails the culling test could leave a crack at a reflex edge, as
/// `fill/thin_faces.s` explains, so this makes it show. If it is turned away on screen too, it has no spans.
pub fn show_doubted_faces(code: &mut Code, reflex_faces: &[usize]) {
    // X = the greatest result that is not in doubt.
    let sure = |doubt: &str| imm(Expr::from(127) - sym(doubt));
    let chosen = code.fresh_label("chosen");
    code.ldx(sure("SMALL_DOUBT"));
    code.lda(at("projection")).and(imm("IS_TINY")).beq(&chosen);
    code.ldx(sure("TINY_DOUBT")).place(&chosen).lda(imm(0xFF));
    for &face in reflex_faces {
        let state = || at(sym("face_state") + face);
        let settled = code.fresh_label("settled");
        code.cpx(state()).bcs(&settled).sta(state()).place(&settled);
    }
}
