//! How far back the camera must be for a scene to fit the view.

use glam::Vec3;
use polycart_engine::{Object, View};
use polycart_import::radii_away;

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
