//! The inks of `blocks`, and the 256 tiles that show them.

use std::ops::Range;

use polycart_asm::Code;
use polycart_ppu_tables::Tile;

use super::ROW_LINES;
use crate::generate::page_of;
use crate::generate::pattern::PPU_COLOURS;
use crate::{Shade, Style};

// An ink is the PPU's colour for an entry of the view's palette.
const SKY: u8 = PPU_COLOURS[0];
const GROUND: u8 = PPU_COLOURS[1];
const LIGHT: u8 = PPU_COLOURS[3];

/// The blocks that stand for a row with so many lines of sky over ground.
const HORIZONS: [[u8; 4]; ROW_LINES + 1] = [
    [GROUND; 4],
    [GROUND, GROUND, SKY, GROUND],
    [SKY, GROUND, SKY, GROUND],
    [SKY, GROUND, SKY, SKY],
    [SKY; 4],
];

fn byte(blocks: [u8; 4]) -> u8 {
    blocks.into_iter().fold(0, |byte, ink| byte << 2 | ink)
}

fn blocks(byte: u8) -> [u8; 4] {
    [6, 4, 2, 0].map(|shift| byte >> shift & 3)
}

/// In: the lines of the canvas that the buffers hold.
pub fn add(code: &mut Code, lines: &Range<usize>, has_ground: bool) {
    add_tiles(code, "plain_tiles", plain_tile);
    if has_ground {
        add_tiles(code, "tiles_on_ground", tile_on_ground);
        page_of(code, "horizon_bytes", |line| {
            let sky_lines = match usize::from(line) {
                line if line >= lines.end => ROW_LINES,
                line => line.saturating_sub(lines.start) % ROW_LINES,
            };
            byte(HORIZONS[sky_lines])
        });
    }
    for (name, ink) in [("SKY", SKY), ("GROUND", GROUND), ("LIGHT", LIGHT)] {
        code.constant(format!("{name}_INK"), byte([ink; 4]));
    }
    code.constant("SHADES", Shade::ALL.len());
    add_inks(code, "shade_inks", Shade::ALL);
    let on_ground = Shade::ALL.map(|shade| shade.on_ground(Style::Blocks));
    add_inks(code, "shade_inks_on_ground", on_ground);
}

/// Each shade's byte for even rows, and then each one's for odd rows. A dither is of whole blocks.
fn add_inks(code: &mut Code, name: &str, shades: [Shade; 5]) {
    code.label(name);
    for row in 0..2 {
        for shade in shades {
            let ink = |block| PPU_COLOURS[shade.palette_entry(block, row)];
            code.byte(byte(std::array::from_fn(ink)));
        }
    }
}

/// A page for each of the first four lines of each plane. The other four are the same.
fn add_tiles(code: &mut Code, name: &str, tile: fn(u8) -> Tile) {
    let tiles: Vec<_> = (0..=255).map(|byte| tile(byte).chr()).collect();
    code.align(256).label(name);
    for row in (0..ROW_LINES).chain(8..8 + ROW_LINES) {
        code.bytes(&tiles.iter().map(|chr| chr[row]).collect::<Vec<_>>());
    }
}

fn plain_tile(byte: u8) -> Tile {
    Tile::from_fn(|x, _| blocks(byte)[x / 2])
}

/// The same, but for the bytes of a level horizon. What a face leaves of one cannot be told from a
/// steep horizon, so there only a block of sky and one of ground side by side are split in half.
fn tile_on_ground(byte: u8) -> Tile {
    let blocks = blocks(byte);
    let has_face = blocks.iter().any(|&ink| ink != SKY && ink != GROUND);
    let meets_other = |index: usize| {
        let pairs = blocks.windows(2).enumerate();
        let mut its_pairs = pairs.filter(|&(first, _)| first == index || first + 1 == index);
        its_pairs.any(|(_, pair)| pair == [SKY, GROUND] || pair == [GROUND, SKY])
    };
    let whole = HORIZONS.iter().position(|horizon| *horizon == blocks);
    Tile::from_fn(|x, y| {
        let remnant = (has_face && meets_other(x / 2)).then_some(ROW_LINES / 2);
        match whole.or(remnant) {
            None => blocks[x / 2],
            Some(sky_lines) if y % ROW_LINES < sky_lines => SKY,
            Some(_) => GROUND,
        }
    })
}
