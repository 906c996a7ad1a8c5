//! Judges a simpler model by its pictures: how its silhouettes, shading and colours compare with the
//! original's, from all round.
//!
//! [`Portraits`] are the original's pictures. A whole mesh is judged against them by
//! [`Portraits::likeness`], and a change to a few triangles by a [`Backdrop`]. [`dress`] takes a
//! mesh's colours from them.

mod backdrop;
mod decals;
mod judge;
mod poor;
mod portraits;
mod raster;

pub use self::backdrop::Backdrop;
pub use self::decals::dress;
pub use self::judge::Likeness;
pub use self::portraits::{Portraits, visible_colours};
pub use self::raster::{Camera, Facet};
