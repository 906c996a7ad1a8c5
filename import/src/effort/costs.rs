//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                  picture   vertex     face    layer     edge crossing     cell  overlap     area
        Style::Wire    => [     0.0,   108.0,   149.0, 10556.0,   376.0,    25.0,   189.0,     0.0,     0.0],
        Style::Solid   => [  9988.0,    53.0,     0.0,  1931.0,   707.0,   142.0,    93.0,   680.0,   156.0],
        Style::Outline => [     0.0,   496.0,     0.0,  8211.0,   517.0,    20.0,   104.0,   718.0,   159.0],
        Style::Blocks  => [ 21179.0,   217.0,   275.0,     0.0,   234.0,    24.0,    99.0,     0.0,     5.0],
    }
}
