//! The lookup tables, tiles and colours in a polycart ROM. Everything here is a pure function.

#![warn(missing_docs)]

pub mod byte_product;
mod colour;
pub mod edge_masks;
mod fixed_tiles;
pub mod font;
mod number;
pub mod perspective;
pub mod sine;
pub mod slope;
pub mod squares;
mod tile;

pub use colour::rgb;
pub use fixed_tiles::{FIXED_TILES, fill_tiles, line_tiles};
pub use number::{Angle, Digits};
pub use tile::{Bitmap, Tile, pixel_mask, run_mask};
