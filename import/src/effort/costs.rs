//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                  picture   vertex     face    layer     edge crossing     cell  overlap     area   looped
        Style::Wire    => [    29.0,    49.0,    90.0, 12114.0,   341.0,    48.0,   170.0,     0.0,     0.0,    93.0, 0.0],
        Style::Solid   => [ 16306.0,     0.0,     0.0,     0.0,   777.0,   142.0,    40.0,   973.0,   141.0,     0.0, 0.0],
        Style::Outline => [ 11334.0,     0.0,     0.0,  2655.0,   793.0,    30.0,   196.0,  1499.0,    57.0,   106.0, 0.0],
        Style::Blocks  => [ 21214.0,   202.0,   259.0,     0.0,   234.0,    15.0,   131.0,     0.0,     0.0,    24.0, 0.0],
    }
}
