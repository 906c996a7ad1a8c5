//! A game's tiles, from a picture of them.
//!
//! Only how the picture looks counts, not how it was saved: an editor or an optimiser may turn an
//! indexed PNG into a true-colour one, or reorder its palette.

use std::cmp::Reverse;

use image::{Rgba, RgbaImage};
use polycart_engine::Game;
use polycart_ppu_tables::Tile;

const SIDE: u32 = 8;
/// What artists paint a background with when their editor has no transparency.
const MAGENTA: Rgb = [255, 0, 255];

type Rgb = [u8; 3];

/// The tiles in reading order, up to the last that is not blank.
pub fn tiles(bytes: &[u8]) -> Result<Vec<Tile>, String> {
    let sheet = image::load_from_memory(bytes)
        .map_err(|error| format!("this is not a PNG that can be read: {error}"))?
        .into_rgba8();
    let (width, height) = sheet.dimensions();
    if width % SIDE != 0 || height % SIDE != 0 {
        return Err(format!(
            "the picture is {width} by {height} pixels, and each side must be a multiple of {SIDE}"
        ));
    }

    let inks = inks(&sheet)?;
    let tile_at = |index: u32| {
        let (left, top) = (index * SIDE % width, index * SIDE / width * SIDE);
        Tile::from_fn(|x, y| {
            let colour = paint(sheet.get_pixel(left + x as u32, top + y as u32));
            let rank = inks.iter().position(|&ink| Some(ink) == colour);
            rank.map_or(0, |rank| 3 - rank as u8)
        })
    };
    let last = (0..width / SIDE * (height / SIDE)).rfind(|&at| tile_at(at) != Tile::default());
    let last = last.ok_or("the picture is blank, or all one colour")?;
    if last as usize >= Game::MAX_TILES {
        return Err(format!(
            "the picture has {} tiles of {SIDE} by {SIDE} pixels, up to the last that is not \
             blank, and the limit is {}; is it saved at its true size?",
            last + 1,
            Game::MAX_TILES
        ));
    }
    Ok((0..=last).map(tile_at).collect())
}

/// `None` where the background shows.
fn paint(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Option<Rgb> {
    Some([red, green, blue]).filter(|&colour| alpha >= 128 && colour != MAGENTA)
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
