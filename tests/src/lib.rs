//! What the end-to-end tests share.

use std::path::{Path, PathBuf};

use polycart_asm::{Assembly, Board, Program};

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
