//! Where an object is, as the camera sees it.

use glam::{Affine3A, Quat, Vec3};
use polycart_engine::{Camera, Object, View};

/// Takes an object's mesh to where the camera is at the origin, looking along -Z with +Y up. The
/// object has spun for so many seconds, and the camera has not.
pub fn to_view(object: &Object, camera: &Camera, seconds: f32) -> Affine3A {
    let Vec3 { x, y, z } = object.rotation + object.spin * seconds;
    let to_world = Affine3A::from_scale_rotation_translation(
        object.scale * object.radius,
        about(Vec3::Z, z) * about(Vec3::Y, y) * about(Vec3::X, x),
        object.position - camera.target,
    );
    Affine3A::from_rotation_translation(turn(camera), Vec3::NEG_Z * camera.rho) * to_world
}

/// A unit vector toward the light.
pub fn light_in_view(view: &View, camera: &Camera) -> Vec3 {
    turn(camera) * view.light.normalize()
}

fn turn(camera: &Camera) -> Quat {
    about(Vec3::Z, camera.roll) * about(Vec3::X, -camera.phi) * about(Vec3::Z, -90.0 - camera.theta)
}

fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}
