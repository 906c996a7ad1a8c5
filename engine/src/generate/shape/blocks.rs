//! A shape's faces in `blocks`, as code that hands each one that shows to `6502/blocks/faces.s`.

use std::collections::BTreeMap;

use polycart_asm::{Code, Expr, at, imm, sym};

use crate::Mesh;
use crate::generate::blocks::MOST_REFLEX_FACES;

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

/// Shades the faces. One that only just fails the culling test could leave a crack at a reflex edge, as
/// `fill/thin_faces.s` explains, so it takes the state of a face across such an edge.
/// If it is turned away on screen too, it has no spans.
pub fn shade_faces(code: &mut Code, reflex_neighbours: &BTreeMap<usize, Vec<usize>>) {
    let state = |face: usize| at(sym("face_state") + face);
    let result = |index: usize| at(sym("blocks::culling_results") + index);
    let reflex = || reflex_neighbours.iter().take(MOST_REFLEX_FACES).enumerate();
    for (index, (&face, _)) in reflex() {
        code.lda(state(face)).sta(result(index));
    }
    code.jsr(at("shade_faces"));
    if reflex_neighbours.is_empty() {
        return;
    }

    // X = the greatest result that is not in doubt.
    let sure = |doubt: &str| imm(Expr::from(127) - sym(doubt));
    let chosen = code.fresh_label("chosen");
    code.ldx(sure("SMALL_DOUBT"));
    code.lda(at("projection")).and(imm("IS_TINY")).beq(&chosen);
    code.ldx(sure("TINY_DOUBT")).place(&chosen);
    for (index, (&face, neighbours)) in reflex() {
        let [found, settled] = ["found", "settled"].map(|hint| code.fresh_label(hint));
        code.cpx(result(index)).bcs(&settled);
        for &source in [face].iter().chain(neighbours) {
            code.lda(state(source)).bmi(&found);
        }
        code.place(&found).sta(state(face)).place(&settled);
    }
}
