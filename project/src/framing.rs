//! How far back the camera must be for a scene to fit the view, and the tiles.

use std::collections::BTreeMap;

use glam::Vec3;
use polycart_engine::{Camera, Model, Object, Scene, Style, View};
use polycart_import::effort::{Drawing, fit_in_tiles, to_view};
use polycart_import::radii_away;

use crate::manifest::WORLD_LIMIT;

/// How many views of a scene are tried for tiles.
const VIEWS: usize = 400;
/// The camera backs away by this factor at a time.
const STEP: f32 = 1.02;

/// The nearest that the camera can orbit while every object but the backdrops stays in view.
pub fn rho_in_view(objects: &[Object], target: Vec3, view: &View, fill: f32) -> f32 {
    let only_backdrops = objects.iter().all(|object| object.backdrop);
    let reach = objects
        .iter()
        .filter(|object| only_backdrops || !object.backdrop)
        .map(|object| object.position.distance(target) + object.bounding_radius())
        .fold(0.0, f32::max);
    (reach * radii_away(view, fill)).ceil()
}

/// The nearest that the camera can orbit, from where it is, without running out of tiles at any
/// angle or moment. If no distance will do, as with a vast and busy backdrop, it stays where it is.
pub fn rho_within_tiles(scene: &Scene, models: &[Model], tiles: usize) -> f32 {
    let view = &scene.view;
    // It takes no tiles, and so its meshes need not be ordered here.
    if view.style == Style::Blocks {
        return scene.camera.rho;
    }
    let mut drawings = BTreeMap::new();
    for object in &scene.objects {
        let mesh = &models[object.model].mesh;
        (drawings.entry(object.model)).or_insert_with(|| Drawing::new(mesh, view.style));
    }
    let tiles = tiles.saturating_sub(ground_tiles(scene));
    let fits = |camera: &Camera, seconds: f32| {
        let posed = |object| (object, to_view(object, camera, seconds));
        let mut objects: Vec<_> = scene.objects.iter().map(posed).collect();
        objects.sort_by_key(|(object, pose)| (!object.backdrop, -pose.translation.length() as i32));
        let layers = (objects.into_iter())
            .flat_map(|(object, pose)| drawings[&object.model].posed(pose, view).layer_cells());
        fit_in_tiles(layers, view.style, tiles)
    };

    let mut camera = scene.camera.clone();
    for index in 0..VIEWS {
        while !fits(&camera, 7.3 * index as f32) {
            camera.rho = (camera.rho * STEP).ceil();
            if camera.rho > WORLD_LIMIT {
                return scene.camera.rho;
            }
        }
        // After the manifest's own angles, the views spread evenly over the sphere.
        let spread = |stride: f32| (index as f32 * stride).fract();
        camera.theta = 360.0 * spread(0.754_877_7);
        camera.phi = libm::acosf(2.0 * spread(0.569_840_3) - 1.0).to_degrees();
    }
    camera.rho
}

/// The most that the horizon and the marks can take.
fn ground_tiles(scene: &Scene) -> usize {
    let slope = libm::tanf(scene.camera.roll.to_radians()).abs();
    let rows_crossed = (32.0 * slope).ceil().min(f32::from(scene.view.height / 8));
    let horizon = scene.view.ground.map_or(0, |_| 32 + rows_crossed as usize);
    horizon + scene.view.marks.map_or(0, |_| View::MOST_MARKS)
}
