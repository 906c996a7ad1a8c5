//! The loop of `6502/shape/shade.s`, unrolled, with each face's normal or shade as constants.

use polycart_asm::{Code, at, at_y, imm, ind_y, sym};

use crate::Mesh;

pub fn unrolled(code: &mut Code, mesh: &Mesh, normals: &[[u8; 3]]) {
    // A dot product of byte vectors never carries.
    code.clc();
    for (index, (face, normal)) in mesh.faces.iter().zip(normals).enumerate() {
        let state = || at(sym("face_state") + index);
        let settled = code.fresh_label("settled");
        code.lda(imm(0)).bit(state()).bpl(&settled);
        if let Some(shade) = face.paint {
            code.lda(at(sym("shade_states") + shade as usize));
        } else {
            code.lda(at("light_constant"));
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
