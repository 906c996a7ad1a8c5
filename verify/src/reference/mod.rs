//! What a scene should look like, in floating point, and whether a frame is near enough to it.
//!
//! It reads the fields of the engine's types, and calls none of their methods, so that a mistake in
//! the engine cannot excuse itself.

mod area;
mod compare;
mod geometry;
mod ground;
mod render;
mod shading;
mod shapes;

pub use compare::{Mismatch, Tolerance, compare};
pub use geometry::{Pose, project};
pub use render::render;
