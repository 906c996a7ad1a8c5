//! A user's own code, and what it asks of the cartridge.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use polycart_asm::{Diagnostic, Diagnostics, Program};

use crate::banks::Bank;
use crate::{Art, Error, Font, extension, sources};

/// The parts of the API that are linked only if the manifest asks, by what it has to say.
const OPTIONAL_NAMES: &[(&str, &[&str])] = &[
    (
        "status_rows = 1 under [game]",
        &[
            "set_cursor",
            "print_char",
            "print_text",
            "print_number",
            "clear_status",
        ],
    ),
    ("font = true under [game]", &["glyph_tile", "draw_text"]),
    (
        "tiles = \"tiles.png\" under [game]",
        &["sprites", "draw_sprite", "sprite_attributes"],
    ),
    (
        "sheet = \"blast.png\" under [[sprite]]",
        &[
            "draw_metasprite",
            "show_metasprite",
            "frame_sprite_attributes",
        ],
    ),
    ("ground = 0 under [view]", &["set_ground", "remove_ground"]),
    ("marks = 256 under [view]", &["set_marks"]),
    ("save_bytes = 16 under [game]", &["load_save", "store_save"]),
];

/// Advice for the linker's errors, by what their messages hold.
const ADVICE: [(&str, &str); 6] = [
    (
        "area FIXED",
        "a game's CODE and RODATA share the fixed bank with the engine; move all but samples to .segment \"BANK0\"",
    ),
    (
        "area BANK",
        "raise `banks` under [game] in the manifest. C spreads over the banks a file at a time, and its constants are in all of them",
    ),
    ("`__STACKSIZE__`", "a game has no heap; use an array"),
    (
        "needs `write`",
        "a game has no console; print_text and print_number write in the status rows, and sprintf makes text",
    ),
    ("needs `read`", "a game has no files or keyboard"),
    (
        "`__STACKSTART__`",
        "a game never ends, and has nothing to exit to",
    ),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The paths of its source files, as the loader wants them. Each is compiled or assembled on its own.
    pub code: Vec<String>,
    /// By number.
    pub models: Vec<GameModel>,
    /// What its code calls them, after `MODEL_`, with the number of each.
    pub model_names: BTreeMap<String, usize>,
    /// Its switchable banks, from `BANK0`.
    pub banks: usize,
    /// The bytes of C's stack, if it has any C.
    pub c_stack: usize,
    /// What the cartridge's battery keeps for it. With 0, there is no battery.
    pub save_bytes: usize,
    /// Rows of text under the view.
    pub status_rows: usize,
    /// It is empty if the game has no text.
    pub font: Font,
    /// In pixels: 8 or 16.
    pub sprite_height: usize,
    /// What its code calls each run of metasprite frames, after `SPRITE_`.
    pub sprite_names: BTreeMap<String, Range<usize>>,
    /// One for each scene.
    pub art: Vec<Art>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameModel {
    /// An index into `Cart::models` for every scene, since a model's own colours are matched to each
    /// scene's palette.
    pub by_scene: Vec<usize>,
    /// That of a new object, if it is not the default.
    pub radius: Option<u16>,
}

/// The bytes that a game has not used yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// With those that the engine gives up if the game needs them.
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
            c_stack: 192,
            save_bytes: 0,
            status_rows: 0,
            font: Font::new(),
            sprite_height: 8,
            sprite_names: BTreeMap::new(),
            art: Vec::new(),
        }
    }
}

impl Game {
    pub const BANKS: RangeInclusive<usize> = 1..=24;
    pub const C_STACK: RangeInclusive<usize> = 16..=768;
    pub const SAVE_BYTES: RangeInclusive<usize> = 0..=256;
    pub const STATUS_ROWS: RangeInclusive<usize> = 0..=4;
    pub const MAX_TILES: usize = 256;
    pub const MAX_FRAMES: usize = 255;
    pub const MAX_MODELS: usize = 255;

    pub fn is_c(path: &str) -> bool {
        path.ends_with(".c") || path.ends_with(".C")
    }

    pub fn has_c(&self) -> bool {
        self.code.iter().any(|path| Self::is_c(path))
    }

    /// A name as a symbol can hold it: `Big ship` is `BIG_SHIP`. A character outside ASCII is spelt
    /// as its code point, so `船` is `U8239`.
    pub fn plain_name(name: &str) -> String {
        let plain = |letter: char| match letter {
            _ if letter.is_ascii_alphanumeric() => letter.to_ascii_uppercase().to_string(),
            _ if letter.is_ascii() => "_".to_owned(),
            _ => format!("U{:04X}", u32::from(letter)),
        };
        name.chars().map(plain).collect()
    }

    pub fn model_symbol(name: &str) -> String {
        format!("MODEL_{}", Self::plain_name(name))
    }

    /// For a sprite's first frame, and for how many it has.
    pub fn sprite_symbols(name: &str) -> [String; 2] {
        ["", "_FRAMES"].map(|ending| format!("SPRITE_{}{ending}", Self::plain_name(name)))
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.sprite_names.values().map(Range::len).sum()
    }

    pub fn room(&self, program: &Program) -> Room {
        let areas = program.areas();
        let free = |name: &str| {
            let area = areas.iter().find(|area| area.name == name);
            area.map_or(0, |area| area.size - area.used)
        };
        let banks = (0..self.banks).map(|bank| free(&Bank(bank).segment()));
        let slopes = program.symbol("SHARED_SLOPE_BYTES");
        let lendable = program.symbol("camera_bytes").filter(|it| it.value <= 0xFF);
        Room {
            zero_page: free("ZEROPAGE") + lendable.and_then(|it| it.size).unwrap_or(0),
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

    /// Nothing would call it.
    pub(crate) fn check_for_main(&self, program: &Program) -> Result<(), Error> {
        let main = self
            .has_c()
            .then(|| program.locate(program.symbol("_main")?.prg_offset?));
        match main.flatten() {
            Some(place) => Err(Error::HasMain {
                place: format!("{}:{}", place.file, place.line),
            }),
            None => Ok(()),
        }
    }
}

/// The linker knows nothing of the manifest, where the cause or the remedy often is.
pub(crate) fn explain(mut diagnostics: Diagnostics) -> Error {
    let needs_key = diagnostics.iter().find_map(|diagnostic| {
        let is_missing = |name: &&&str| extension::lacks(diagnostic, name);
        let (key, name) = (OPTIONAL_NAMES.iter())
            .find_map(|&(key, names)| Some((key, *names.iter().find(is_missing)?)))?;
        let place = diagnostic.place.as_ref()?;
        let place = format!("{}:{}", place.file, place.line);
        Some(Error::NeedsKey { place, name, key })
    });
    for Diagnostic { message, help, .. } in diagnostics.iter_mut() {
        let fitting = ADVICE.iter().filter(|(part, _)| message.contains(part));
        help.extend(fitting.map(|(_, advice)| (*advice).to_owned()));
    }
    needs_key.unwrap_or(Error::Assembly(diagnostics))
}
