//! A user's own 6502 code, and what it asks of the cartridge.

use std::ops::RangeInclusive;

use polycart_ppu_tables::Tile;

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The paths of its source files, as the loader wants them. Each is assembled on its own.
    pub code: Vec<String>,
    /// Its switchable banks, from `BANK0`.
    pub banks: usize,
    /// Rows of text under the view. With any, the font is in the pattern tables.
    pub status_rows: usize,
    /// Its own tiles, for sprites and the status rows. With any, sprites are shown.
    pub tiles: Vec<Tile>,
    /// DMC samples steal cycles, so uploads then keep to vblank and the bottom border.
    pub plays_samples: bool,
}

impl Game {
    pub const BANKS: RangeInclusive<usize> = 1..=24;
    pub const STATUS_ROWS: RangeInclusive<usize> = 0..=4;
    pub const MAX_TILES: usize = 32;

    /// A game with one bank, that asks for nothing else.
    pub fn new(code: Vec<String>) -> Self {
        Self {
            code,
            banks: 1,
            status_rows: 0,
            tiles: Vec::new(),
            plays_samples: false,
        }
    }

    /// What a model's name becomes in the game's code: `Big ship.obj` is `MODEL_BIG_SHIP`.
    pub fn model_symbol(name: &str) -> String {
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let letter = |letter: char| match letter.is_ascii_alphanumeric() {
            true => letter.to_ascii_uppercase(),
            false => '_',
        };
        format!("MODEL_{}", stem.chars().map(letter).collect::<String>())
    }
}
