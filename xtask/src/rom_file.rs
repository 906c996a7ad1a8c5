//! A `.nes` file from anywhere, with its label file if it has one.

use std::path::Path;

use polycart_import::input;

use crate::harness::{Cartridge, Console, Labels, Region, Setup};
use crate::{Disk, Problem};

pub struct RomFile {
    image: Vec<u8>,
    labels: Option<Labels>,
}

impl RomFile {
    pub fn open(path: &Path, labels: Option<&Path>) -> Result<Self, Problem> {
        let file = Self {
            image: input::read(path, &Disk)?,
            labels: labels.map(open_labels).transpose()?,
        };
        Console::new(file.cartridge(), Setup::lenient(Region::Ntsc))
            .map_err(|error| Problem::in_file(path, error))?;
        Ok(file)
    }

    pub fn cartridge(&self) -> Cartridge<'_> {
        Cartridge {
            labels: self.labels.as_ref(),
            ..self.image.as_slice().into()
        }
    }
}

fn open_labels(path: &Path) -> Result<Labels, Problem> {
    Labels::parse(&input::read_text(path, &Disk)?)
        .map_err(|bad| Problem::at_line(path, bad.line, bad))
}
