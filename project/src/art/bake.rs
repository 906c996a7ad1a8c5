//! Rendering a model into a sheet of poses, as it looks from behind.

use glam::{Mat3, Vec2, Vec3};
use polycart_engine::{Mesh, Palette};

use super::canvas::Canvas;

/// From the camera to the model's centre, in radii.
const DISTANCE: f32 = 5.0;
/// To the right, up and ahead. It is to neither side, so that mirror images are shaded alike.
const TOWARD_LIGHT: Vec3 = Vec3::new(0.0, 0.87, -0.5);
/// The cosines of the angle to the light from which a face has the middle colour and the lightest.
const SHADE_COSINES: [f32; 2] = [0.45, 0.8];

/// In degrees.
#[derive(Clone, Copy)]
pub struct Pose {
    pub roll: f32,
    pub pitch: f32,
    pub yaw: f32,
}

/// The side of a frame for a model whose radius is so many pixels.
pub fn frame_side(radius: usize) -> usize {
    2 * radius
}

/// The frames are in one column.
pub fn sheet(mesh: &Mesh, poses: &[Pose], radius: usize, palette: Palette) -> Canvas {
    let side = frame_side(radius);
    let frames = Vec::from_iter(poses.iter().map(|&pose| render(mesh, pose, radius)));
    Canvas::from_fn(side, side * poses.len(), |x, y| {
        frames[y / side][y % side * side + x].map(|shade| palette[shade])
    })
}

/// The shade of each pixel, by a depth buffer.
fn render(mesh: &Mesh, pose: Pose, radius: usize) -> Vec<Option<usize>> {
    // An object's side, roof and nose are its -X, Z and -Y.
    let to_view = Mat3::from_rotation_y(pose.yaw.to_radians())
        * Mat3::from_rotation_x(-pose.pitch.to_radians())
        * Mat3::from_rotation_z(-pose.roll.to_radians())
        * Mat3::from_cols(Vec3::NEG_X, Vec3::NEG_Z, Vec3::Y);
    // At this focal length the bounding sphere just fills the frame.
    let focal = radius as f32 * (DISTANCE * DISTANCE - 1.0).sqrt();
    let side = frame_side(radius);
    let ray = |index: usize| {
        let pixel = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5 - radius as f32;
        Vec3::new(pixel.x, -pixel.y, focal)
    };

    let mut nearest = vec![(f32::INFINITY, None); side * side];
    for face in &mesh.faces {
        let place = |&corner: &usize| to_view * mesh.vertices[corner] + Vec3::Z * DISTANCE;
        let corners = Vec::from_iter(face.corners.iter().map(place));
        let normal = to_view * mesh.normal(face);
        let normal = normal * -normal.dot(corners[0]).signum();
        let cosine = normal.dot(TOWARD_LIGHT);
        let shade = SHADE_COSINES
            .iter()
            .filter(|&&least| cosine >= least)
            .count();
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        let edge_planes = Vec::from_iter(ends.map(|(from, to)| from.cross(*to)));
        for (index, pixel) in nearest.iter_mut().enumerate() {
            let sides = || edge_planes.iter().map(|plane| plane.dot(ray(index)));
            let is_inside = sides().all(|it| it >= 0.0) || sides().all(|it| it <= 0.0);
            let depth = normal.dot(corners[0]) / normal.dot(ray(index));
            if is_inside && depth > 0.0 && depth < pixel.0 {
                *pixel = (depth, Some(shade));
            }
        }
    }
    nearest.into_iter().map(|(_, shade)| shade).collect()
}
