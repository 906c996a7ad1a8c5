//! A sheet of tiles gives the same tiles however it was saved.

use std::io::Cursor;

use anyhow::Result;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use polycart_ppu_tables::Tile;

use super::Folder;

const CLEAR: [u8; 4] = [255, 255, 255, 0];
const INKS: [[u8; 4]; 3] = [[0, 40, 200, 255], [220, 90, 0, 255], [250, 250, 200, 255]];

/// A diagonal pattern in the first tile and the third, with blank ones between and after.
fn shade(x: u32, y: u32) -> usize {
    usize::from(x < 8 && y < 16) * ((x + y + y / 8) as usize % 4)
}

fn sheet(background: [u8; 4]) -> DynamicImage {
    let colours = [background, INKS[0], INKS[1], INKS[2]];
    RgbaImage::from_fn(16, 256, |x, y| Rgba(colours[shade(x, y)])).into()
}

fn game_with(sheet: &DynamicImage) -> Folder {
    let (folder, mut bytes) = (Folder::new("game.tiles = 'tiles.png'", ""), Vec::new());
    (sheet.write_to(Cursor::new(&mut bytes), ImageFormat::Png)).unwrap();
    folder.write("tiles.png", bytes);
    folder
}

#[test]
fn shades_go_by_lightness_in_any_format() -> Result<()> {
    let expected = [(0, 0), (8, 0), (0, 8)]
        .map(|(left, top)| Tile::from_fn(|x, y| shade(left + x as u32, top + y as u32) as u8));
    let (black, magenta) = (sheet([0, 0, 0, 255]), sheet([255, 0, 255, 255]));
    let sheets = [
        sheet(CLEAR),
        sheet(CLEAR).into_rgba16().into(),
        sheet(CLEAR).into_luma_alpha8().into(),
        black.to_luma8().into(),
        black.into_rgb8().into(),
        magenta.into_rgb8().into(),
    ];
    for sheet in sheets {
        let game = game_with(&sheet).open()?.cart.game.unwrap();
        assert_eq!(game.art[0].tiles, expected, "{:?}", sheet.color());
    }
    Ok(())
}

#[test]
fn a_sheet_that_cannot_be_tiles_is_explained() {
    let mut smoothed = sheet(CLEAR).into_rgba8();
    smoothed.put_pixel(3, 20, Rgba([1, 2, 3, 255]));
    let cases = [
        (smoothed.into(), "(3, 20) brings a fifth colour"),
        (sheet(CLEAR).crop_imm(0, 0, 12, 8), "12 by 8"),
        (sheet(CLEAR).crop_imm(8, 0, 8, 8), "blank"),
        (
            RgbaImage::from_fn(136, 128, |x, _| Rgba(INKS[x as usize % 2])).into(),
            "272 tiles",
        ),
    ];
    for (sheet, part) in cases {
        game_with(&sheet).assert_refused(&["tiles.png", part]);
    }
}
