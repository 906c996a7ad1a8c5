//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                  picture   vertex     face    layer     edge crossing     cell  overlap     area
        Style::Wire    => [     0.0,   108.0,   169.0, 11977.0,   375.0,    49.0,   157.0,     0.0,     0.0],
        Style::Solid   => [ 15532.0,     0.0,     0.0,   964.0,   799.0,   117.0,   157.0,   863.0,   132.0],
        Style::Outline => [ 13079.0,     0.0,   156.0,  2734.0,   816.0,     0.0,   221.0,  1604.0,    59.0],
        Style::Blocks  => [ 24585.0,   226.0,   361.0,     0.0,   171.0,    35.0,    36.0,     0.0,    36.0],
    }
}
