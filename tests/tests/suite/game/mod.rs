//! Carts that bring their own code.

mod arithmetic;
mod art;
mod attachments;
mod c;
mod caller;
mod canyon_run;
mod example;
mod ground;
mod hits;
mod looks;
mod manifest;
mod mistakes;
mod models;
mod objects;
mod origins;
mod pace;
mod recorded;
mod samples;
mod saves;
mod screen;
mod starting;
mod tiles;

use std::fs;

use anyhow::Result;
use polycart::{Disk, Overrides, Project, open_project};
use polycart_engine::Rom;
use polycart_tests::path;
use tempfile::TempDir;

/// A game's files on the disk. It starts with `cube.obj`, `ring.obj`, and a `tiles.png` whose one
/// tile is a white square.
struct Folder(TempDir);

impl Folder {
    /// `code` follows the `.include`, in BANK0. `keys` follow the manifest's `code`.
    fn new(keys: &str, code: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (from, model) in [("models", "cube.obj"), ("../xtask/bench", "ring.obj")] {
            folder.write(model, fs::read(path(from).join(model)).unwrap());
        }
        let square = image::GrayImage::from_fn(16, 8, |x, _| [255 * u8::from(x < 8)].into());
        square.save(folder.0.path().join("tiles.png")).unwrap();
        folder.write("cart.toml", format!("cart.code = ['game.s']\n{keys}"));
        let heading = ".include \"polycart.inc\"\n.segment \"BANK0\"\n";
        folder.write("game.s", format!("{heading}{code}"));
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn open(&self) -> Result<Project> {
        let manifest = self.0.path().join("cart.toml");
        Ok(open_project(&manifest, &Overrides::default())?)
    }

    fn build(&self) -> Result<Rom> {
        Ok(self.open()?.compile(&Disk)?)
    }

    #[track_caller]
    fn assert_refused(&self, parts: &[&str]) {
        let message = self.build().map(drop).unwrap_err().to_string();
        for part in parts {
            assert!(message.contains(part), "no {part:?} in:\n{message}");
        }
    }
}
