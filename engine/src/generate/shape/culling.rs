//! The loop of `cull.s`, unrolled for a shape's own planes.

use polycart_asm::{Code, at, at_x, at_y, imm, sym};

use super::CLOSE_CALL;
use super::tables::BytePlane;

/// Adds the body of `cull_faces`. A plane's numbers go into the addresses, and EYE's into X and Y.
pub fn unrolled(code: &mut Code, planes: &[BytePlane]) {
    let eye = |index: usize| at(sym("eye_squares") + index * 2);
    let mut order = [1, 2, 3];
    code.ldx(eye(0)).ldy(eye(order[0])).sec();
    for (face, plane) in planes.iter().enumerate() {
        let square = |index: usize| sym("squares") + plane.components[index];
        // Each face starts with carry set, and with Y where the last one left it.
        code.lda(at("eye_constant")).adc(imm(plane.square - 1));
        code.adc(at_x(square(0))).adc(at_y(square(order[0])));
        for &index in &order[1..] {
            code.ldy(eye(index)).adc(at_y(square(index)));
        }
        order.reverse();

        let decided = code.fresh_label("decided");
        code.sta(at(sym("face_state") + face));
        code.sbc(imm(128 - CLOSE_CALL - 1)).cmp(imm(2 * CLOSE_CALL));
        code.bcs(&decided).ldx(imm(face)).jsr(at("settle_face"));
        code.ldx(eye(0)).ldy(eye(order[0])).place(&decided);
    }
    code.rts();
}
