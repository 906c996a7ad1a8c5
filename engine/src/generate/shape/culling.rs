//! The loop of `cull.s`, unrolled for a shape's own planes.

use std::collections::BTreeMap;

use polycart_asm::{Code, at, at_x, at_y, imm, sym};

use super::tables::BytePlane;

/// Adds the body of `cull_faces`. A plane's numbers go into the addresses, and the eye's into X and Y.
/// Faces that are mirror images across x share the lookups for the other three. No sum carries.
pub fn unrolled(code: &mut Code, planes: &[BytePlane]) {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (face, plane) in planes.iter().enumerate() {
        let shared = (plane.square, &plane.components[1..]);
        alike.entry(shared).or_default().push((face, plane));
    }

    let eye = |index: usize| at(sym("eye_squares") + index * 2);
    let square = |plane: &BytePlane, index: usize| sym("squares") + plane.components[index];
    let shared_sum = || at("scratch").zero_page();
    let mut order = [1, 2, 3];
    code.ldx(eye(0)).ldy(eye(order[0])).clc();
    for faces in alike.into_values() {
        // Each sum starts with Y where the last one left it.
        let (_, first) = faces[0];
        code.lda(at("eye_constant")).adc(imm(first.square));
        code.adc(at_y(square(first, order[0])));
        for &index in &order[1..] {
            code.ldy(eye(index)).adc(at_y(square(first, index)));
        }
        order.reverse();
        if faces.len() > 1 {
            code.sta(shared_sum());
        }
        for (nth, (face, plane)) in faces.into_iter().enumerate() {
            if nth > 0 {
                code.lda(shared_sum());
            }
            code.adc(at_x(square(plane, 0)));
            code.sta(at(sym("face_state") + face));
        }
    }
    code.jmp(at("settle_faces"));
}
