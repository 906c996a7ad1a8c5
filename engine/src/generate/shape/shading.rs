//! The loop of `6502/shape/shade.s`, unrolled, with each face's normal or shade as constants.

use polycart_asm::{Code, at, at_y, imm, ind_y, sym};

use crate::Mesh;

/// With `doubts`, faces that are nearly edge on are listed for `6502/fill/thin_faces.s`.
pub fn unrolled(code: &mut Code, mesh: &Mesh, normals: &[[u8; 3]], doubts: bool) {
    for (index, (face, normal)) in mesh.faces.iter().zip(normals).enumerate() {
        let state = || at(sym("face_state") + index);
        let [shows, settled] = ["shows", "settled"].map(|hint| code.fresh_label(hint));
        code.lda(imm(0)).ldx(state()).bpl(&settled);
        if doubts {
            code.cpx(imm(sym("EDGE_ON") + 128)).bcs(&shows);
            code.ldx(imm(index)).jsr(at("doubt_face")).place(&shows);
        }
        if let Some(shade) = face.paint {
            code.lda(at(sym("shade_states") + shade as usize));
        } else {
            code.clc().lda(at("light_constant"));
            for (axis, &component) in normal.iter().enumerate() {
                code.ldy(imm(component));
                code.adc(ind_y(sym("light_squares") + axis * 2));
            }
            code.tay().lda(at_y("lit_states"));
        }
        code.place(&settled).sta(state());
    }
    code.rts();
}
