//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
        //                  picture   vertex     face    layer     edge crossing     cell  overlap     area
        Style::Wire    => [     0.0,   143.0,   186.0, 10524.0,   336.0,    29.0,   181.0,     0.0,     0.0],
        Style::Solid   => [ 17466.0,     0.0,     0.0,   146.0,   946.0,     0.0,   511.0,  1226.0,   171.0],
        Style::Outline => [     0.0,     0.0,    78.0,  7912.0,   436.0,     0.0,     0.0,   403.0,     0.0],
        Style::Blocks  => [ 17466.0,     0.0,     0.0,   146.0,   946.0,     0.0,   511.0,  1226.0,   171.0],
    }
}
