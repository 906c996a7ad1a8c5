//! What a scene should look like, in floating point, and whether a frame is near enough to it.
//!
//! It reads the fields of the engine's types, and calls none of their methods, so that a mistake in
//! the engine cannot excuse itself.

mod area;
mod compare;
mod contact;
mod expected;
mod geometry;
mod ground;
mod polygon;
mod render;
mod shading;
mod shapes;
mod tolerance;

pub use compare::{Mismatch, compare};
pub use contact::intersect;
pub use geometry::{Pose, project};
pub use render::render;
pub use tolerance::TOLERANCE;
