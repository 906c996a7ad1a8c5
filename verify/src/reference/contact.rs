//! Whether two objects pass through each other. If they do, no order of drawing them is right.

use std::f64::consts::PI;

use glam::DVec3;
use polycart_engine::{Mesh, Model, Scene};

use super::geometry::{Pose, face_normal};
use super::polygon::edges;

/// Objects that overlap by less than this share of the smaller one's radius only touch.
const TOUCHING: f64 = 1e-3;

/// Whether two of a scene's objects, given by their indices, intersect `seconds` after its start.
pub fn intersect(models: &[Model], scene: &Scene, seconds: f64, pair: [usize; 2]) -> bool {
    let [first, second] = pair.map(|index| &scene.objects[index]);
    let radii = [first, second].map(|object| object.radius * object.scale.max_element());
    if first.position.distance(second.position) >= radii[0] + radii[1] {
        return false;
    }
    let touching = f64::from(radii[0].min(radii[1])) * TOUCHING;
    let [first, second] = [first, second].map(|object| {
        let pose = Pose::new(object, &scene.camera, seconds);
        Body::new(&models[object.model].mesh, &pose)
    });
    first.enters(&second, touching) || second.enters(&first, touching)
}

struct Body {
    vertices: Vec<DVec3>,
    faces: Vec<Face>,
    /// Those of its faces, and its loose lines.
    edges: Vec<[DVec3; 2]>,
}

struct Face {
    corners: Vec<DVec3>,
    normal: DVec3,
    two_sided: bool,
}

impl Body {
    fn new(mesh: &Mesh, pose: &Pose) -> Self {
        let vertices = Vec::from_iter(mesh.vertices.iter().map(|&vertex| pose.vertex(vertex)));
        let faces = mesh.faces.iter().map(|face| Face {
            corners: Vec::from_iter(face.corners.iter().map(|&corner| vertices[corner])),
            normal: pose.normal(face_normal(mesh, face)),
            two_sided: face.two_sided,
        });
        let of_faces = mesh.faces.iter().flat_map(|face| edges(&face.corners));
        let loose = mesh.edges.iter().filter(|edge| edge.faces.is_empty());
        let all = of_faces.chain(loose.map(|edge| edge.ends));
        Self {
            faces: faces.collect(),
            edges: all.map(|ends| ends.map(|end| vertices[end])).collect(),
            vertices,
        }
    }

    fn enters(&self, other: &Self, touching: f64) -> bool {
        let pierces = |&edge| (other.faces.iter()).any(|face| face.is_pierced_by(edge, touching));
        self.edges.iter().any(pierces) || self.vertices.iter().all(|&vertex| other.holds(vertex))
    }

    /// Whether a point is inside or on it: its closed faces then take up at least half of all
    /// directions, or less at an edge. Those of a room count against that.
    fn holds(&self, point: DVec3) -> bool {
        let closed = self.faces.iter().filter(|face| !face.two_sided);
        closed.map(|face| face.solid_angle(point)).sum::<f64>() > PI / 4.0
    }
}

impl Face {
    fn is_pierced_by(&self, [from, to]: [DVec3; 2], touching: f64) -> bool {
        let [start, end] = [from, to].map(|point| self.normal.dot(point - self.corners[0]));
        if start.min(end) > -touching || start.max(end) < touching {
            return false;
        }
        let crossing = from.lerp(to, start / (start - end));
        edges(&self.corners).all(|[from, to]| {
            let inward = self.normal.cross(to - from).normalize_or_zero();
            // View space is left-handed.
            -inward.dot(crossing - from) > -touching
        })
    }

    /// Positive from behind it. By Van Oosterom and Strackee's formula for a triangle.
    fn solid_angle(&self, point: DVec3) -> f64 {
        let toward = |index: usize| (self.corners[index] - point).normalize_or_zero();
        let triangle = |last: usize| {
            let [a, b, c] = [0, last - 1, last].map(toward);
            2.0 * libm::atan2(-a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        (2..self.corners.len()).map(triangle).sum()
    }
}
