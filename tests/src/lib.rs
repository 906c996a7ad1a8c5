//! What the end-to-end tests share.

mod ball;
pub mod figures;
pub mod libretro;
pub mod random;
mod sample;

use std::path::{Path, PathBuf};

pub use ball::{ball, lump};
use polycart_asm::{Assembly, Board, Program};
use polycart_engine::Mapper;
pub use sample::Sample;

/// Those that every board has.
pub const STYLES: [&str; 3] = ["wire", "solid", "outline"];

/// The greatest `height` of a view with no status rows.
pub fn tallest_view(style: &str) -> u32 {
    if style == "blocks" { 152 } else { 192 }
}

/// The name of each board that the engine runs on.
pub fn mappers() -> [&'static str; Mapper::ALL.len()] {
    Mapper::ALL.map(|mapper| mapper.descriptor().name)
}

/// A path within this package.
pub fn path(relative: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Assembles a file in a folder of this package.
pub fn assemble(folder: &str, file: &str, board: Board) -> Program {
    Assembly::new(board.layout())
        .add_file(file)
        .link(&|name: &str| std::fs::read(path(folder).join(name)))
        .unwrap_or_else(|errors| panic!("{errors}"))
}

/// Whether `cargo bless` is running the tests, to record what they see.
pub fn is_blessing() -> bool {
    std::env::var_os("POLYCART_BLESS").is_some()
}

/// A number from the environment, for a longer or a different run by hand.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        (text.parse()).unwrap_or_else(|_| panic!("{name} is `{text}`, which is not a whole number"))
    })
}
