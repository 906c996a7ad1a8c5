//! Turns `cart.toml`, and the files that it names, into the `Cart` that the engine compiles.
//!
//! It reads the manifest, imports the models, frames the camera, and finds a game's art and source
//! files. [`Project`] is the way in. These always hold:
//!
//! - A manifest that is wrong gives a `Problem` that names the file, and the line if there is one.
//! - Equal files give an equal cart, on every platform.
//! - The crate touches no disk, terminal or thread. It reads through the caller's `Files`, and
//!   reports progress to a callback.

mod art;
mod framing;
mod game;
mod importer;
mod manifest;
mod project;

pub use game::{CSources, CompiledC, Environment};
pub use manifest::{COLOURS, MAPPERS, STYLES, UP_AXES, name_in};
pub use project::{Overrides, Project};
