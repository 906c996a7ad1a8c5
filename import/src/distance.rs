//! How the size of a model on screen depends on its distance.

use polycart_engine::View;

/// Pixels left free above and below.
const MARGIN: f32 = 2.0;

/// How far away a sphere of radius 1 fills this share of the view's height.
pub fn radii_away(view: &View, fill: f32) -> f32 {
    let radius_on_screen = fill * (f32::from(view.height) / 2.0 - MARGIN);
    let cotangent = view.focal / radius_on_screen;
    (1.0 + cotangent * cotangent).sqrt()
}
