//! What a scene should look like, in floating point, and whether a frame is near enough to it.

mod area;
mod compare;
mod geometry;
mod render;
mod shapes;

pub use compare::{Mismatch, Tolerance, compare};
pub use geometry::{Pose, project};
pub use render::render;
