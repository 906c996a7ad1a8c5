//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                   picture    vertex      face     shown    looped     layer      edge edge_step edge_cell   overlap      line line_step      tile
        Style::Wire    => [    432.0,    169.0,      0.0,      0.0,    186.0,   9412.0,      0.0,      0.0,      0.0,      0.0,    195.0,    126.0,     89.0],
        Style::Solid   => [   9694.0,     10.0,     97.0,      0.0,    434.0,      0.0,    580.0,    315.0,     44.0,    421.0,      0.0,    569.0,    165.0],
        Style::Outline => [  11241.0,    309.0,      0.0,      0.0,    275.0,    694.0,   1281.0,      0.0,    265.0,    470.0,      0.0,    191.0,    134.0],
        Style::Blocks  => [  20443.0,    232.0,      0.0,    636.0,    241.0,      0.0,     78.0,     38.0,     28.0,      0.0,    387.0,    180.0,     79.0],
    }
}
