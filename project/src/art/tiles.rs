//! Plain tiles and fonts, from a `.chr` file or a picture of them.
//!
//! Only how a picture looks counts, not how it was saved: an editor or an optimiser may turn an
//! indexed PNG into a true-colour one, or reorder its palette.

use std::cmp::Reverse;
use std::path::Path;

use image::RgbaImage;
use polycart_engine::{Font, Game};
use polycart_import::input::has_extension;
use polycart_ppu_tables::Tile;

use super::canvas::{Rectangle, decode, paint};

const SIDE: usize = 8;
const FIRST_CHARACTER: u8 = b' ';
const CHARACTERS: usize = 96;

type Rgb = [u8; 3];

/// A picture is read in rectangles as high as a sprite.
pub fn plain(path: &Path, bytes: &[u8], sprite_height: usize) -> Result<Vec<Tile>, String> {
    let mut tiles = read(path, bytes, sprite_height, Game::MAX_TILES)?;
    tiles.resize(
        tiles.len().next_multiple_of(sprite_height / SIDE),
        Tile::default(),
    );
    Ok(tiles)
}

pub fn font(path: &Path, bytes: &[u8]) -> Result<Font, String> {
    let tiles = read(path, bytes, SIDE, CHARACTERS)?;
    if tiles[0] != Tile::default() {
        return Err("a font starts with the space, and its first tile is not blank".into());
    }
    let glyphs = (FIRST_CHARACTER..).zip(tiles);
    let glyphs = Font::from_iter(glyphs.filter(|(_, tile)| *tile != Tile::default()));
    // A font of one plane, or of two colours, should still show in the lightest.
    let pixels = |tile: Tile| (0..SIDE * SIDE).map(move |at| tile.get(at % SIDE, at / SIDE));
    let lightest = glyphs.values().copied().flat_map(pixels).max();
    let lighter = |colour| if Some(colour) == lightest { 3 } else { colour };
    let lighten =
        |(character, tile): (u8, Tile)| (character, Tile::from_fn(|x, y| lighter(tile.get(x, y))));
    Ok(glyphs.into_iter().map(lighten).collect())
}

/// The tiles up to the last that is not blank.
fn read(path: &Path, bytes: &[u8], height: usize, most: usize) -> Result<Vec<Tile>, String> {
    let mut tiles = match has_extension(path, "chr") {
        true => from_chr(bytes)?,
        false => from_picture(&decode(bytes)?, height)?,
    };
    while tiles.pop_if(|tile| *tile == Tile::default()).is_some() {}
    match tiles.len() {
        0 => Err("it is blank, or all one colour".into()),
        count if count > most => Err(format!(
            "it has {count} tiles of {SIDE} by {SIDE} pixels, up to the last that is not blank, and \
             the limit is {most}; is it saved at its true size?"
        )),
        _ => Ok(tiles),
    }
}

fn from_chr(bytes: &[u8]) -> Result<Vec<Tile>, String> {
    match bytes.as_chunks() {
        (tiles, []) => Ok(tiles.iter().map(Tile::from_chr).collect()),
        _ => Err(format!(
            "it has {} bytes, and each tile takes 16",
            bytes.len()
        )),
    }
}

fn from_picture(sheet: &RgbaImage, height: usize) -> Result<Vec<Tile>, String> {
    let whole = Rectangle {
        left: 0,
        top: 0,
        width: sheet.width() as usize,
        height: sheet.height() as usize,
    };
    if !whole.width.is_multiple_of(SIDE) || !whole.height.is_multiple_of(height) {
        return Err(format!(
            "the picture is {} by {} pixels, which is no whole number of {SIDE} by {height}",
            whole.width, whole.height
        ));
    }
    let inks = inks(sheet)?;
    let tile = |cell: Rectangle| {
        Tile::from_fn(|x, y| {
            let colour = paint(sheet.get_pixel((cell.left + x) as u32, (cell.top + y) as u32));
            let rank = inks.iter().position(|&ink| Some(ink) == colour);
            rank.map_or(0, |rank| 3 - rank as u8)
        })
    };
    let cells = whole
        .cut(SIDE, height)
        .flat_map(|sprite| sprite.cut(SIDE, SIDE));
    Ok(cells.map(tile).collect())
}

/// The colours other than the background's, from the lightest. With no clear pixel, the darkest
/// colour is the background.
fn inks(sheet: &RgbaImage) -> Result<Vec<Rgb>, String> {
    let mut seen = Vec::new();
    for (x, y, pixel) in sheet.enumerate_pixels() {
        let colour = paint(pixel);
        if seen.contains(&colour) {
            continue;
        }
        seen.push(colour);
        if seen.len() > 4 {
            let names: Vec<_> = seen.iter().map(name).collect();
            return Err(format!(
                "the pixel at ({x}, {y}) brings a fifth colour ({}), and tiles have three and a \
                 background; draw with no smoothing, and save as a PNG",
                names.join(", ")
            ));
        }
    }
    let lightness = |[r, g, b]: Rgb| 299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b);
    seen.sort_by_key(|&colour| Reverse((colour.map(lightness), colour)));
    seen.pop();
    Ok(seen.into_iter().flatten().collect())
}

fn name(colour: &Option<Rgb>) -> String {
    colour.map_or("clear".to_owned(), |[red, green, blue]| {
        format!("#{red:02X}{green:02X}{blue:02X}")
    })
}
