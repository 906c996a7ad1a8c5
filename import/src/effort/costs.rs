//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                   picture    vertex      face     shown    looped     layer      edge edge_step edge_cell   overlap      line line_step      tile
        Style::Wire    => [      0.0,     78.0,      0.0,      0.0,    235.0,  10906.0,      0.0,      0.0,      0.0,      0.0,    260.0,    118.0,     99.0],
        Style::Solid   => [   9178.0,      0.0,    173.0,      0.0,    254.0,      0.0,    814.0,    211.0,    302.0,    247.0,      0.0,      0.0,      0.0],
        Style::Outline => [  14265.0,     27.0,     76.0,      0.0,    283.0,    238.0,   1054.0,    122.0,    141.0,    598.0,    364.0,     80.0,    254.0],
        Style::Blocks  => [  20451.0,    349.0,     39.0,    540.0,    167.0,      0.0,      0.0,     67.0,      0.0,      0.0,      0.0,      0.0,     54.0],
    }
}
