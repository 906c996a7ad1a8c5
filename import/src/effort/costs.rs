//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                   picture    vertex      face     shown    looped     layer      edge edge_step edge_cell   overlap      line line_step      tile
        Style::Wire    => [     10.0,     80.0,      0.0,      0.0,    234.0,  10852.0,      0.0,      0.0,      0.0,      0.0,    264.0,    115.0,    102.0],
        Style::Solid   => [   9381.0,      0.0,    257.0,      0.0,    237.0,     40.0,    692.0,    224.0,    183.0,    373.0,      0.0,      0.0,    102.0],
        Style::Outline => [  13440.0,      0.0,     25.0,      0.0,    497.0,   1138.0,   1080.0,      0.0,    233.0,    569.0,    377.0,     89.0,    255.0],
        Style::Blocks  => [  20386.0,    327.0,      0.0,    608.0,    175.0,      0.0,      0.0,     72.0,      0.0,      0.0,      0.0,      0.0,     55.0],
    }
}
