//! The order in which to fill a mesh's faces, nearest first, worked out at build time.
//!
//! One face can hide another, with both facing the camera, only if it reaches in front of the
//! other's plane and the other reaches behind its own. Where that relation has no cycles it gives
//! an order that is right from everywhere. Each cycle is broken by a plane, whose two sides are
//! drawn in an order that depends on the camera; a face is cut only if it fits on neither side.

mod hiding;
mod merge;
pub(crate) mod parts;
mod pieces;
pub(crate) mod plane;
mod skin;
mod split;
mod tree;

use glam::Vec3;

use self::pieces::Pieces;
use crate::Mesh;

/// The range searched for the mean area on screen that may be drawn wrongly to save a cut.
const TOLERANCES: (f32, f32) = (1e-6, 1e-2);

/// A mesh of one-sided faces, and the order in which to draw them.
#[derive(Clone, Debug, PartialEq)]
pub struct Ordered {
    /// The original's vertices keep their indices, and a vertex on a side is always a corner.
    /// What is buried inside a larger solid part is left out.
    pub mesh: Mesh,
    pub root: Order,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Faces of which those that face the camera never overlap on screen.
    Layer(Vec<usize>),
    /// An earlier entry is never hidden by a later one.
    Sequence(Vec<Order>),
    /// The camera's side is drawn first. It is `front` when `normal.dot(camera) > offset`.
    Split {
        /// A unit vector.
        normal: Vec3,
        offset: f32,
        front: Box<Order>,
        back: Box<Order>,
    },
}

impl Ordered {
    /// The most corners of a face in an ordered mesh.
    pub const MAX_CORNERS: usize = 12;

    /// Whether `order` keeps this mesh within `Mesh::MAX_VERTICES` and `Mesh::MAX_FACES`.
    pub fn has_room_for(mesh: &Mesh) -> bool {
        let mut pieces = Pieces::new(mesh);
        pieces.limit_corners();
        pieces.within_limits()
    }
}

impl Order {
    /// Every layer, in the order in which a camera at this point of object space draws them.
    pub fn layers_from(&self, camera: Vec3) -> Vec<&[usize]> {
        let parts = match self {
            Self::Layer(faces) => return vec![faces],
            Self::Sequence(parts) => parts.iter().collect(),
            Self::Split {
                normal,
                offset,
                front,
                back,
            } => match normal.dot(camera) > *offset {
                true => vec![&**front, &**back],
                false => vec![&**back, &**front],
            },
        };
        parts
            .into_iter()
            .flat_map(|part| part.layers_from(camera))
            .collect()
    }
}

/// Orders a mesh with few layers and few cuts.
///
/// Where the cuts would take it past the limits of a `Mesh`, those that matter least are left
/// out. Small parts of some faces then show through nearer ones, but layers still never overlap.
pub fn order(mesh: &Mesh) -> Ordered {
    let mut pieces = Pieces::new(mesh);
    if let Some(exact) = attempt(pieces.clone(), 0.0) {
        return exact;
    }
    pieces.exposures = Some(pieces.skin.exposures());
    let (mut low, mut high) = TOLERANCES;
    let mut best = None;
    for _ in 0..4 {
        let tolerance = (low * high).sqrt();
        match attempt(pieces.clone(), tolerance) {
            Some(ordered) => (best, high) = (Some(ordered), tolerance),
            None => low = tolerance,
        }
    }
    best.or_else(|| attempt(pieces, f32::INFINITY))
        .expect("an order without cuts is always given")
}

/// Cuts a face only to put right more than `tolerance`. `None` if there is no room for those cuts.
fn attempt(mut pieces: Pieces, tolerance: f32) -> Option<Ordered> {
    let root = tree::build(&mut pieces, tolerance)?;
    let root = merge::fewer_layers(root, &pieces);
    let offcuts = pieces.limit_corners();
    if !pieces.within_limits() && tolerance.is_finite() {
        return None;
    }
    let (mesh, new_index) = pieces.into_mesh();
    let root = merge::map_layers(root, |mut faces| {
        for &[face, offcut] in &offcuts {
            if faces.contains(&face) {
                faces.push(offcut);
            }
        }
        faces.into_iter().map(|face| new_index[face]).collect()
    });
    Some(Ordered { mesh, root })
}
