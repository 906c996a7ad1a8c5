//! Flat shading, by the rule in `docs/manifest.md`.

use glam::IVec2;
use polycart_engine::{Shade, Style, View};

/// The shade of a face, from the cosine of the angle between its normal and the light.
pub fn lit(cosine: f64) -> Shade {
    match cosine {
        0.75.. => Shade::Light,
        0.5.. => Shade::MidLight,
        0.25.. => Shade::Mid,
        0.0.. => Shade::DarkMid,
        _ => Shade::Dark,
    }
}

/// The shade that shows, since a ground keeps the dark colour for itself.
pub fn shown(shade: Shade, view: &View) -> Shade {
    match (view.ground, view.style, shade) {
        (None, ..) => shade,
        (_, Style::Blocks, Shade::Dark | Shade::DarkMid) => Shade::Mid,
        (_, Style::Blocks, Shade::Mid) => Shade::MidLight,
        (_, Style::Blocks, _) => Shade::Light,
        (.., Shade::Dark) => Shade::DarkMid,
        _ => shade,
    }
}

/// Which entry of the palette a shade puts in a pixel, or in a block.
pub fn entry(shade: Shade, pixel: IVec2) -> usize {
    let [even, odd] = match shade {
        Shade::Dark => [1, 1],
        Shade::DarkMid => [1, 2],
        Shade::Mid => [2, 2],
        Shade::MidLight => [2, 3],
        Shade::Light => [3, 3],
    };
    if (pixel.x + pixel.y) % 2 == 0 {
        even
    } else {
        odd
    }
}
