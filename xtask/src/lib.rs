//! Turns 3D models into NES cartridges.

pub mod builtin;
pub mod check;
pub mod debug_files;
mod framing;
mod game;
pub mod harness;
mod import;
mod input;
mod manifest;
pub mod output;
pub mod parallel;
pub mod picture;
pub mod player;
pub mod profile;
mod project;
pub mod reference;
pub mod rom_file;
pub mod script;
pub mod table;
pub mod template;
mod tile_sheet;
mod watch;

pub use import::{Colours, FACE_BUDGETS, ModelReport, Simplified};
pub use input::{Problem, has_extension};
pub use manifest::{MAPPERS, STYLES};
pub use project::{Overrides, Project};
pub use watch::Watch;
