//! A real-time 3D engine for the NES, and the compiler from a scene to a ROM.

mod mesh;
mod order;
mod scene;

pub use mesh::{DistantMesh, Edge, Face, Mesh, Model, Shade};
pub use order::{Order, Ordered, order};
pub use scene::{Camera, Cart, Mapper, Object, Scene, Style, View};
