//! The lookup tables that trace edges and fill spans.

use std::ops::Range;

use polycart_asm::{Code, sym};

use super::ROW_LINES;
use crate::generate::page_of;

const BLOCKS_IN_BYTE: usize = 4;
const COLUMNS: usize = 32;
/// The size of `sta address,x`.
const STORE_BYTES: usize = 3;

/// The line of a row on which it is sampled.
const SAMPLED_LINE: usize = 2;
const STEPS_IN_OCTAVE: f64 = 32.0;
/// A slope's fraction is in these parts of a pixel.
const FRACTIONS: usize = 64;

/// In: the lines of the canvas that the buffers hold.
pub fn add(code: &mut Code, lines: &Range<usize>) {
    span_ends(code);
    rows(code, lines);
    logarithms(code);
}

/// Tables by the pixel at an end of a span.
fn span_ends(code: &mut Code) {
    // The end is between two blocks. That after the last block counts as in the last byte.
    let blocks_before = |x: u8| usize::from(x).div_ceil(2);
    let column = |x| (blocks_before(x) / BLOCKS_IN_BYTE).min(COLUMNS - 1);
    let right_of = |x| 0xFF >> (2 * (blocks_before(x) - column(x) * BLOCKS_IN_BYTE));
    page_of(code, "buffer_columns", column);
    page_of(code, "second_buffer_columns", |x| COLUMNS + column(x));
    page_of(code, "blocks_right_of", right_of);
    page_of(code, "blocks_left_of", |x| 0xFF ^ right_of(x));
    // Their sum carries unless the span goes on into a later byte.
    page_of(code, "left_run_offsets", |x| 128 + STORE_BYTES * column(x));
    page_of(code, "right_run_offsets", |x| 128 - STORE_BYTES * column(x));
}

/// Tables by the y of an edge's end.
fn rows(code: &mut Code, lines: &Range<usize>) {
    let sample = |row: usize| lines.start + row * ROW_LINES + SAMPLED_LINE;
    // One more row than the buffers have can be traced, since a line needs to know where it leaves.
    let rows = 0..=lines.len() / ROW_LINES;
    let below = |y: u8| rows.clone().filter(|&row| sample(row) <= y.into()).count();
    let lead = |y: u8| sample(below(y)).saturating_sub(y.into()).max(1);
    code.constant("FIRST_SAMPLE", sample(0));
    page_of(code, "rows_below", below);
    page_of(code, "lead_logarithms", |y| {
        logarithm(lead(y)).floor() as u8
    });
}

fn logarithm(value: usize) -> f64 {
    libm::log2(value.max(1) as f64) * STEPS_IN_OCTAVE
}

fn power(logarithm: i32) -> f64 {
    libm::exp2(f64::from(logarithm) / STEPS_IN_OCTAVE)
}

/// An edge's width's logarithm plus its height's cologarithm is that of its slope, with a carry if
/// the edge is shallow, which is wider than it is high.
fn logarithms(code: &mut Code) {
    page_of(code, "width_logarithms", |width| {
        logarithm(width.into()).floor() as u8
    });
    page_of(code, "height_cologarithms", |height| {
        (256.0 - logarithm(height.into()).ceil()) as u8
    });
    let slopes = [("steep", -256), ("shallow", 0)];
    let step = |logarithm| (power(logarithm) * (ROW_LINES * FRACTIONS) as f64) as usize;
    for (name, first) in slopes {
        page_of(code, &format!("{name}_fractions"), |sum| {
            step(first + i32::from(sum)) % FRACTIONS
        });
    }
    for (name, first) in slopes {
        // An edge with a step too large for a byte has only one row.
        page_of(code, &format!("{name}_steps"), |sum| {
            (step(first + i32::from(sum)) / FRACTIONS).min(255)
        });
    }
    // A step is the slope times a row's lines, so those two pages hold the plain powers too.
    let shift = logarithm(ROW_LINES).round() as usize;
    code.constant("block_powers", sym("shallow_steps") - shift);
}
