//! Model files, turned into meshes that the engine can draw.
//!
//! ```text
//! file -> formats -> Soup -> clean -> Surface -> (simplify) -> polygons -> Mesh
//! ```

mod clean;
mod colour;
mod effort;
mod facing;
mod fit;
mod flats;
mod formats;
mod library;
mod markings;
mod palette;
mod polygons;
mod progress;
mod report;
mod sight;
mod simplify;
mod soup;
mod stitch;
mod surface;
mod triangulate;

use std::ops::RangeInclusive;

use polycart_engine::Mesh;

pub(crate) use self::effort::quick_fill;
pub(crate) use self::library::{Library, Request};
pub use self::report::{ModelReport, Simplified};

/// The face budgets that can be asked for.
pub const FACE_BUDGETS: RangeInclusive<usize> = 4..=Mesh::MAX_FACES;

/// The axis that points up in a model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Up {
    X,
    Y,
    Z,
}

/// Where the faces of a `solid` object get their shades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Colours {
    /// From the light.
    Lit,
    /// From the model's materials, vertex colours or textures.
    Model,
}
