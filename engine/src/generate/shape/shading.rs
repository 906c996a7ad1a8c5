//! The loop of `6502/shape/shade.s`, unrolled, with each face's normal or shade as constants.
//! Also the pass after it, which keeps each painted face to its own shades.

use polycart_asm::{Code, at, at_x, at_y, imm, ind_y, sym};

use crate::generate::pattern::Ink;
use crate::{Mesh, Shade, Stage};

/// With `doubts`, faces that are nearly edge on are listed for `6502/fill/thin_faces.s`.
pub fn unrolled(code: &mut Code, mesh: &Mesh, normals: &[[u8; 3]], doubts: bool) {
    for (index, (face, normal)) in mesh.faces.iter().zip(normals).enumerate() {
        let state = || at(sym("face_state") + index);
        let [shows, settled] = ["shows", "settled"].map(|hint| code.fresh_label(hint));
        code.lda(imm(0)).ldx(state()).bpl(&settled);
        if doubts {
            code.cpx(at("surely_facing").zero_page()).bcs(&shows);
            code.ldx(imm(index)).jsr(at("doubt_face")).place(&shows);
        }
        if let Some(paint) = face.paint.filter(|paint| paint.is_flat()) {
            code.lda(at(sym("shade_states") + paint.darkest as usize));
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

pub fn has_lit_paint(mesh: &Mesh) -> bool {
    (mesh.faces.iter()).any(|face| face.paint.is_some_and(|paint| !paint.is_flat()))
}

/// Adds `paint_faces`, which turns the shade that the light gave each face into that of its paint.
/// It takes about 30 cycles for a face that shows, and 12 for one that does not.
pub fn paint_faces(code: &mut Code, mesh: &Mesh) {
    // Each paint has a row of states, which is indexed by the ink's number in a state's low bits.
    let (mut rows, mut face_rows) = (Vec::new(), Vec::new());
    for face in &mesh.faces {
        let shade = |lit: Shade| face.paint.map_or(lit, |paint| paint.shade(lit));
        let row = Shade::ALL.map(|lit| Ink(Some(shade(lit))).face_state());
        let index = rows.iter().position(|known| *known == row);
        let index = index.unwrap_or_else(|| {
            rows.push(row);
            rows.len() - 1
        });
        face_rows.push((index * row.len()) as u8);
    }
    code.label("face_rows").bytes(&face_rows);
    code.label("painted_states").bytes(rows.as_flattened());
    code.proc("paint_faces", |code| {
        let [next, hidden] = ["next", "hidden"].map(|hint| code.fresh_label(hint));
        let state = || at_x(sym("face_state") - 1);
        Stage::Cull.declare(code).ldx(imm(mesh.faces.len())).clc();
        code.place(&next).lda(state()).bpl(&hidden);
        code.and(imm(7)).adc(at_x(sym("face_rows") - 1)).tay();
        code.lda(at_y(sym("painted_states") - 1)).sta(state());
        code.place(&hidden).dex().bne(&next).rts();
    });
}
