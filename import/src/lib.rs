//! Turns the bytes of a model file into a mesh that the engine can draw.
//!
//! ```text
//! file -> formats -> Soup -> parts -> clean -> Surface -> (simplify) -> polygons -> Mesh
//! ```
//!
//! [`Library`] is the way in. These always hold:
//!
//! - Any bytes at all give either a [`Problem`] or a mesh within the engine's limits.
//! - Equal bytes give an equal mesh, on every platform.
//! - The crate touches no disk, terminal or thread. It reads through [`Files`], and reports
//!   [`Progress`] to a callback. The crates that follow it share `Files` and `Problem`.

mod clean;
mod colour;
mod distance;
pub mod effort;
mod facing;
mod files;
mod fit;
mod flats;
mod formats;
pub mod input;
mod junctions;
mod largest_sum;
mod library;
mod likeness;
mod markings;
mod material;
mod origin;
mod outline_shells;
mod palette;
mod parts;
mod polygons;
mod progress;
mod report;
mod room;
mod sight;
mod simplify;
mod soup;
mod stitch;
mod surface;
mod texture;
mod triangulate;
mod up;

use std::ops::RangeInclusive;

use polycart_engine::Mesh;

pub use self::colour::Colour;
pub use self::distance::radii_away;
pub use self::files::{Embedded, Files};
pub use self::formats::EXTENSIONS as MODEL_EXTENSIONS;
pub use self::input::Problem;
pub use self::library::{Library, Reading, Request};
pub use self::likeness::Likeness;
pub use self::origin::Origin;
pub use self::parts::{LeftOut, PartChoice, Reason};
pub use self::progress::{Progress, Task};
pub use self::report::{ModelReport, Simplified};
pub use self::up::Up;

/// The face budgets that can be asked for.
pub const FACE_BUDGETS: RangeInclusive<usize> = 4..=Mesh::MAX_FACES;

/// Where the faces of a `solid` object get their shades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// From the light alone.
    Lit,
    /// From the model's materials, vertex colours or textures, and the light.
    Shaded,
    /// From the model's colours alone.
    Flat,
    /// `Shaded`, or `Flat` if the manifest gives a palette, to which the colours may have been matched.
    Model,
}
