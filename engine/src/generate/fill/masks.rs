//! Lays out the tables that say which pixels are to the right of an edge.

use polycart_asm::{Code, Expr, sym};
use polycart_ppu_tables::edge_masks::{self, Lean, SLOPE_STEPS, shallow, steep};

use crate::generate::{page_of, split_table};

pub fn add(code: &mut Code) {
    page_of(code, "pixel_middles", edge_masks::pixel_middle);
    page_of(code, "first_steps", edge_masks::first_step);
    code.constant("STEEP_ORIGIN", steep::ORIGIN);
    code.label("steep_masks").bytes(&steep::masks());
    code.label("steep_drifts");
    for row in 0..7 {
        (0..SLOPE_STEPS).for_each(|step| _ = code.byte(steep::row_origin(row, step)));
    }
    shallow_masks(code);
}

/// A table for edges that lean right ends as one for those that lean left starts, and the other way
/// round, so each overlaps the one before.
fn shallow_masks(code: &mut Code) {
    // All eight pointers into a table must have the same high byte.
    let last_start = 255 - 7 * shallow::ROW;
    let mut bytes: Vec<u8> = Vec::new();
    let mut starts = vec![Expr::from(0); 2 * SLOPE_STEPS];
    for family in shallow::Family::all() {
        for (half, lean) in [Lean::Right, Lean::Left].into_iter().enumerate() {
            let masks = family.masks(lean);
            let fits = |&start: &usize| {
                let overlap = bytes.get(start..).unwrap_or_default();
                start % 256 <= last_start && masks.starts_with(overlap)
            };
            let start = (0..).find(fits).unwrap_or_default();
            bytes.resize(start, 0);
            bytes.extend(masks);
            for step in family.slope_steps.clone() {
                starts[half * SLOPE_STEPS + step] = sym("shallow_masks") + start;
            }
        }
    }
    code.constant("SHALLOW_ROW", shallow::ROW);
    code.align(256).label("shallow_masks").bytes(&bytes);
    split_table(code, "shallow_masks", &starts);
}
