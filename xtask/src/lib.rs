//! Turns 3D models into NES cartridges.
//!
//! The other crates do the work, and all but the studio touch no disk, terminal, thread or other
//! program. This one gives them those, and exports what a user's own Rust needs, such as
//! [`harness`] and [`reference`](mod@reference).

pub mod builtin;
pub mod cc65;
pub mod check;
pub mod debug_files;
pub mod dependency_file;
mod disk;
pub mod output;
pub mod parallel;
pub mod player;
mod progress;
pub mod rom_file;
pub mod script;
pub mod template;
mod watch;

pub use disk::{Disk, open_project};
pub use polycart_emulator as harness;
pub use polycart_import::input::has_extension;
pub use polycart_import::{
    Colours, Embedded, FACE_BUDGETS, Files, ModelReport, Problem, Simplified,
};
pub use polycart_project::{COLOURS, MAPPERS, Overrides, Project, STYLES};
pub use polycart_verify::{picture, profile, reference, table};
pub use watch::Watch;
