//! A real-time 3D engine for the NES, and the compiler from a scene to a ROM.
//!
//! The 6502 code that a person would write is in `6502/`. [`compile`] adds what is repetitive or
//! depends on the models, and links the two.

mod art;
mod banks;
mod c;
mod compile;
mod extension;
mod game;
mod generate;
mod mapper;
mod measure;
mod mesh;
mod order;
mod scene;
mod sources;
mod stage;

pub use art::{Art, Background, Font, Palette, Sprite};
pub use c::{FromCc65, c_headers};
pub use compile::{Error, ModelSize, Rom, compile, compile_with, compile_with_cc65, fits_in_bank};
pub use game::{Game, GameModel, Room};
pub use generate::{PICTURE_TILES, Shortcuts, picture_tiles};
pub use mapper::{Descriptor, Mapper};
pub use mesh::{DistantMesh, Edge, Face, Mesh, Model, Paint, Shade};
pub use order::{Order, Ordered, order};
pub use scene::{Camera, Cart, Object, Scene, Style, View};
pub use sources::{INCLUDE_FOLDER, source};
pub use stage::Stage;
