//! From a model's vertices to the screen.

use glam::{DMat3, DVec2, DVec3, Vec3};
use polycart_engine::{Camera, Face, Mesh, Object, View};

const SCREEN_CENTRE: DVec2 = DVec2::new(128.0, 120.0);

/// Rotates a direction in the world into view space: x right, y up, z into the screen.
pub fn viewing_matrix(camera: &Camera, seconds: f64) -> DMat3 {
    let theta = f64::from(camera.theta) + f64::from(camera.spin) * seconds;
    let (sin_theta, cos_theta) = libm::sincos(theta.to_radians());
    let (sin_phi, cos_phi) = libm::sincos(f64::from(camera.phi).to_radians());
    let level = from_rows([
        DVec3::new(-sin_theta, cos_theta, 0.0),
        DVec3::new(-cos_theta * cos_phi, -sin_theta * cos_phi, sin_phi),
        DVec3::new(-cos_theta * sin_phi, -sin_theta * sin_phi, -cos_phi),
    ]);
    // As the camera's right side drops, what is to its right rises.
    DMat3::from_rotation_z(f64::from(camera.roll).to_radians()) * level
}

/// Where the camera is in the world.
pub fn eye(camera: &Camera, seconds: f64) -> DVec3 {
    camera.target.as_dvec3() - viewing_matrix(camera, seconds).row(2) * f64::from(camera.rho)
}

/// A point in view space, on the screen.
pub fn project(point: DVec3, view: &View) -> DVec2 {
    SCREEN_CENTRE + f64::from(view.focal) * DVec2::new(point.x, -point.y) / point.z
}

/// The point at a depth of 1 that projects to `pixel`.
pub fn unproject(pixel: DVec2, view: &View) -> DVec3 {
    let offset = (pixel - SCREEN_CENTRE) / f64::from(view.focal);
    DVec3::new(offset.x, -offset.y, 1.0)
}

/// The unit normal of a face, on the side from which it winds anticlockwise, by Newell's method.
pub fn face_normal(mesh: &Mesh, face: &Face) -> Vec3 {
    let corners = face
        .corners
        .iter()
        .map(|&corner| mesh.vertices[corner].as_dvec3());
    let edges = corners.clone().zip(corners.cycle().skip(1));
    let twice_area: DVec3 = edges.map(|(from, to)| from.cross(to)).sum();
    twice_area.normalize_or_zero().as_vec3()
}

/// Where an object is and how it is rotated, as the camera sees it at one moment.
pub struct Pose {
    /// Its rows are the object's side, roof and nose, in view space.
    m: DMat3,
    /// The object's centre, in view space.
    pub p: DVec3,
    /// World units for each of the mesh's, along side, roof and nose.
    s: DVec3,
}

impl Pose {
    pub fn new(object: &Object, camera: &Camera, seconds: f64) -> Self {
        let degrees = object.rotation.as_dvec3() + object.spin.as_dvec3() * seconds;
        let rotation = DMat3::from_rotation_z(degrees.z.to_radians())
            * DMat3::from_rotation_y(degrees.y.to_radians())
            * DMat3::from_rotation_x(degrees.x.to_radians());
        let viewing = viewing_matrix(camera, seconds);
        let [side, roof, nose] = [DVec3::NEG_X, DVec3::Z, DVec3::NEG_Y];
        Self {
            m: from_rows([side, roof, nose].map(|axis| viewing * rotation * axis)),
            p: viewing * (object.position - camera.target).as_dvec3()
                + DVec3::Z * f64::from(camera.rho),
            s: along_own_axes(object.scale * object.radius).abs(),
        }
    }

    /// A vertex of the mesh, in view space.
    pub fn vertex(&self, v: Vec3) -> DVec3 {
        self.m.transpose() * (self.s * along_own_axes(v)) + self.p
    }

    /// A normal of the mesh, in view space.
    pub fn normal(&self, n: Vec3) -> DVec3 {
        (self.m.transpose() * (along_own_axes(n) / self.s)).normalize_or_zero()
    }

    /// The cosine between the line of sight and the normal `n` of a face through `q`.
    /// It is below zero when the face is toward the camera.
    pub fn facing(&self, n: Vec3, q: Vec3) -> f64 {
        let sight = self.m * self.p / self.s + along_own_axes(q);
        along_own_axes(n).dot(sight.normalize_or_zero())
    }
}

/// From object space to side, roof and nose.
fn along_own_axes(v: Vec3) -> DVec3 {
    Vec3::new(-v.x, v.z, -v.y).as_dvec3()
}

fn from_rows([x, y, z]: [DVec3; 3]) -> DMat3 {
    DMat3::from_cols(x, y, z).transpose()
}
