//! What a scene should look like, in floating point, and whether a frame is near enough to it.

mod compare;
mod geometry;
mod render;

pub use compare::{Mismatch, compare};
pub use geometry::{Pose, project};
pub use render::render;
