//! Art reaches the screen pixel for pixel.

mod backgrounds;
mod limits;
mod sprites;

use anyhow::{Result, ensure};
use image::{Rgba, RgbaImage};
use polycart::harness::{Console, Frame, Region, Setup};
use polycart_engine::Rom;
use polycart_ppu_tables::rgb;
use polycart_tests::libretro::{Nestopia, nestopia_core};

use super::Folder;

const BLACK: u8 = 0x0F;
const VIEW_PALETTE: &str = "view.palette = [0x0F, 0x01, 0x11, 0x21]";
/// Each is from dark to light.
const PALETTES: [[u8; 3]; 4] = [
    [0x06, 0x16, 0x26],
    [0x09, 0x19, 0x29],
    [0x03, 0x13, 0x33],
    [0x08, 0x28, 0x30],
];

/// From 0 to 3, in a pattern that no flip leaves alike.
fn shade(x: usize, y: usize) -> usize {
    (x + 2 * y + x * x / 3 + x * y / 5) % 4
}

impl Folder {
    /// Saves a PNG of NES colours, which is clear where there is none.
    fn paint(&self, name: &str, size: [u32; 2], colour: impl Fn(usize, usize) -> Option<u8>) {
        let pixel = |x, y| match colour(x as usize, y as usize).map(rgb) {
            Some([red, green, blue]) => Rgba([red, green, blue, 255]),
            None => Rgba([0; 4]),
        };
        let image = RgbaImage::from_fn(size[0], size[1], pixel);
        image.save(self.0.path().join(name)).unwrap();
    }
}

fn boot(rom: &Rom, region: Region) -> Result<Console<'_>> {
    let mut console = Console::new(&rom.program, Setup::strict(region))?;
    settle(&mut console)?;
    Ok(console)
}

/// What a scene that does not move shows, which Nestopia must show too if it is installed.
fn boot_still(rom: &Rom, region: Region) -> Result<Console<'_>> {
    let console = boot(rom, region)?;
    if let Some(core) = nestopia_core() {
        let mut nestopia = Nestopia::new(&core, rom.program.image(), region)?;
        let last = (0..console.frames() + 8)
            .map(|_| nestopia.run_frame())
            .reduce(|_, next| next);
        ensure!(
            last == Some(console.frame()),
            "Nestopia differs on {region}"
        );
    }
    Ok(console)
}

/// Runs until the status rows have all been sent.
fn settle(console: &mut Console) -> Result<()> {
    (0..8).try_for_each(|_| console.run_to_picture().map(drop))?;
    Ok(())
}

/// Checks each pixel for which `wanted` gives a colour.
fn check(frame: &Frame, wanted: impl Fn(usize, usize) -> Option<u8>) -> Result<()> {
    for (x, y) in (0..Frame::HEIGHT).flat_map(|y| (0..Frame::WIDTH).map(move |x| (x, y))) {
        let shown = frame.pixel(x, y) as u8;
        let wanted = wanted(x, y).unwrap_or(shown);
        ensure!(
            rgb(shown) == rgb(wanted),
            "({x}, {y}) is ${shown:02X}, not ${wanted:02X}"
        );
    }
    Ok(())
}
