//! Turns 3D models into NES cartridges.

pub mod debug_files;
pub mod harness;
mod import;
mod input;
mod manifest;
pub mod output;
pub mod picture;
mod project;
mod watch;

pub use import::{Colours, FACE_BUDGETS, ModelReport, Simplified};
pub use input::Problem;
pub use project::{CodeFile, Overrides, Project};
pub use watch::Watch;
