//! How far back the camera must be for a scene to fit the view.

use glam::Vec3;
use polycart_engine::{Object, View};

/// Pixels left free above and below.
const MARGIN: f32 = 2.0;

/// How far away a sphere of radius 1 fills this share of the view's height.
pub fn radii_away(view: &View, fill: f32) -> f32 {
    let radius_on_screen = fill * (f32::from(view.height) / 2.0 - MARGIN);
    let cotangent = view.focal / radius_on_screen;
    (1.0 + cotangent * cotangent).sqrt()
}

/// The nearest that the camera can orbit while every object but the backdrops stays in view.
pub fn rho(objects: &[Object], target: Vec3, view: &View, fill: f32) -> f32 {
    let only_backdrops = objects.iter().all(|object| object.backdrop);
    let reach = objects
        .iter()
        .filter(|object| only_backdrops || !object.backdrop)
        .map(|object| object.position.distance(target) + object.bounding_radius())
        .fold(0.0, f32::max);
    (reach * radii_away(view, fill)).ceil()
}
