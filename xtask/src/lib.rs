//! Turns 3D models into NES cartridges.

pub mod harness;
pub mod output;
pub mod picture;
