//! A user's own 6502 code, and what it asks of the cartridge.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use polycart_asm::{Diagnostics, Program};
use polycart_ppu_tables::Tile;

use crate::banks::Bank;
use crate::{Error, sources};

/// The parts of the API that are linked only if the manifest asks, by what it has to say.
const OPTIONAL_NAMES: [(&str, &[&str]); 4] = [
    (
        "status_rows = 1 under [game]",
        &[
            "set_cursor",
            "print_char",
            "print_text",
            "print_number",
            "clear_status",
            "glyph_tile",
        ],
    ),
    (
        "tiles = \"tiles.png\" under [game]",
        &["sprites", "draw_sprite", "sprite_attributes"],
    ),
    ("ground = 0 under [view]", &["set_ground", "remove_ground"]),
    ("marks = 256 under [view]", &["set_marks"]),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The paths of its source files, as the loader wants them. Each is assembled on its own.
    pub code: Vec<String>,
    /// Its models, by number. Each has an index into `Cart::models` for every scene, since a
    /// model's own colours are matched to each scene's palette.
    pub models: Vec<Vec<usize>>,
    /// What its code calls them, after `MODEL_`, with the number of each.
    pub model_names: BTreeMap<String, usize>,
    /// Its switchable banks, from `BANK0`.
    pub banks: usize,
    /// Rows of text under the view. With any, the font is in the pattern tables.
    pub status_rows: usize,
    /// Its own tiles, for sprites and the status rows. With any, sprites are shown.
    pub tiles: Vec<Tile>,
}

/// The bytes that a game has not used yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub zero_page: usize,
    pub ram: usize,
    /// In all its switchable banks.
    pub banks: usize,
    /// With those that the table of slopes has taken, since it gives them up to a game.
    pub fixed_bank: usize,
}

/// One bank, and nothing else.
impl Default for Game {
    fn default() -> Self {
        Self {
            code: Vec::new(),
            models: Vec::new(),
            model_names: BTreeMap::new(),
            banks: 1,
            status_rows: 0,
            tiles: Vec::new(),
        }
    }
}

impl Game {
    pub const BANKS: RangeInclusive<usize> = 1..=24;
    pub const STATUS_ROWS: RangeInclusive<usize> = 0..=4;
    pub const MAX_TILES: usize = 32;
    pub const MAX_MODELS: usize = 255;

    /// A name as a symbol can hold it: `Big ship` is `BIG_SHIP`.
    pub fn plain_name(name: &str) -> String {
        let plain = |letter: char| match letter.is_ascii_alphanumeric() {
            true => letter.to_ascii_uppercase(),
            false => '_',
        };
        name.chars().map(plain).collect()
    }

    pub fn model_symbol(name: &str) -> String {
        format!("MODEL_{}", Self::plain_name(name))
    }

    pub fn room(&self, program: &Program) -> Room {
        let areas = program.areas();
        let free = |name: &str| {
            let area = areas.iter().find(|area| area.name == name);
            area.map_or(0, |area| area.size - area.used)
        };
        let banks = (0..self.banks).map(|bank| free(&Bank(bank).segment()));
        let slopes = program.symbol("SHARED_SLOPE_BYTES");
        Room {
            zero_page: free("ZEROPAGE"),
            ram: free("BSS"),
            banks: banks.sum(),
            fixed_bank: free("FIXED") + slopes.map_or(0, |bytes| bytes.value as usize),
        }
    }

    /// Fails if the game has anything in the engine's banks, where it would fit only by luck, or
    /// has turned the pattern tables into ROM.
    pub(crate) fn check_segments(&self, program: &Program) -> Result<(), Error> {
        let areas = program.areas();
        if areas.iter().any(|area| area.name.starts_with("CHR")) {
            return Err(Error::HasChrRom);
        }
        let switchable = areas.iter().filter(|area| area.name.starts_with("BANK"));
        for (bank, area) in switchable.enumerate().skip(self.banks) {
            let offsets = bank * area.size..(bank + 1) * area.size;
            let mut places = offsets.filter_map(|offset| program.locate(offset));
            if let Some(place) = places.find(|place| !sources::is_engine_file(place.file)) {
                let (place, banks) = (format!("{}:{}", place.file, place.line), self.banks);
                return Err(Error::NotItsBank { place, bank, banks });
            }
        }
        Ok(())
    }
}

/// The linker says only that a name is missing, where the cause is a key that the manifest lacks.
pub(crate) fn explain(diagnostics: Diagnostics) -> Error {
    let explained = diagnostics.iter().find_map(|diagnostic| {
        let is_missing = |name: &&&str| diagnostic.message.contains(&format!("`{name}`"));
        let (key, name) = (OPTIONAL_NAMES.iter())
            .find_map(|&(key, names)| Some((key, *names.iter().find(is_missing)?)))?;
        let place = diagnostic.place.as_ref()?;
        let place = format!("{}:{}", place.file, place.line);
        (diagnostic.message.contains("export")).then_some(Error::NeedsKey { place, name, key })
    });
    explained.unwrap_or(Error::Assembly(diagnostics))
}
