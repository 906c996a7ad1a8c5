//! What a game adds to the ROM: its share of the pattern tables and the screen, and its constants.

use std::ops::Range;

use polycart_asm::Code;
use polycart_ppu_tables::{FIXED_TILES, Tile, fill_tiles, font, line_tiles, sine};

use super::canvas::Window;
use super::pattern::PPU_COLOURS;
use crate::banks::{Bank, EngineBank};
use crate::{Cart, Error, Game, Scene, Style};

/// In the order in which a pad gives them.
const BUTTONS: [&str; 8] = ["A", "B", "SELECT", "START", "UP", "DOWN", "LEFT", "RIGHT"];

/// The most that `draw_sprite` adds to one picture.
pub const PICTURE_SPRITES: usize = 32;

/// Without a game, this takes nothing.
pub struct GameScreen {
    pub has_game: bool,
    pub has_sprites: bool,
    pub status_rows: usize,
    /// The nametable row of the first status row. It is even, so that they can have their own palette.
    pub first_status_row: usize,
    /// The fixed tiles of `solid`.
    pub fill_set: fill_tiles::Set,
    pub first_glyph: usize,
    /// The first tile whose rows in RAM the game does not use.
    first_free_rows: usize,
    /// The font, then the game's own.
    pub tiles: Vec<Tile>,
    glyphs: usize,
}

impl GameScreen {
    /// Televisions hide what is below this.
    pub const LAST_LINE: usize = 232;

    pub fn new(cart: &Cart) -> Result<Self, Error> {
        let no_game = Game::default();
        let game = cart.game.as_ref().unwrap_or(&no_game);
        let heights = cart.scenes.iter().map(|scene| scene.view.height);
        let height = heights.max().unwrap_or_default();
        let first_status_row = (Window::new(height).canvas_rows().end - 1).next_multiple_of(2);
        let (rows, end) = (game.status_rows, (first_status_row + game.status_rows) * 8);
        if end > Self::LAST_LINE {
            return Err(Error::StatusRowsTooLow { rows, height, end });
        }

        let mut tiles = if rows > 0 { font::tiles() } else { Vec::new() };
        let glyphs = tiles.len();
        tiles.extend(&game.tiles);
        let (has_game, has_sprites) = (cart.game.is_some(), !game.tiles.is_empty());
        // The palette and each status row are kept in the rows of two tiles.
        let for_rows = usize::from(has_game) * (1 + rows) * 2;
        let for_sprites = usize::from(has_sprites) * PICTURE_SPRITES / 2;
        let first_free_rows = FIXED_TILES + for_rows + for_sprites;
        // The game's tiles take the place of fixed ones before they take any of the ring's.
        let room = first_free_rows.saturating_sub(tiles.len());
        let fill_set = fill_tiles::Set::new(cart.has_marks(), room.max(line_tiles::COUNT));
        Ok(Self {
            has_game,
            has_sprites,
            status_rows: rows,
            first_status_row,
            fill_set,
            first_glyph: match cart.uses(Style::Solid) {
                true => fill_set.count,
                false => line_tiles::COUNT,
            },
            first_free_rows,
            tiles,
            glyphs,
        })
    }

    pub fn first_game_tile(&self) -> usize {
        self.first_glyph + self.glyphs
    }

    /// The first of the tiles that pictures are drawn in. It is even, since they are sent in pairs.
    pub fn first_ring_tile(&self) -> usize {
        let after_own = (self.first_glyph + self.tiles.len()).next_multiple_of(2);
        after_own.max(self.first_free_rows)
    }

    /// The rows of the nametable that the status rows take.
    pub fn status_range(&self) -> Range<usize> {
        self.first_status_row..self.first_status_row + self.status_rows
    }

    pub fn tables(&self, code: &mut Code, cart: &Cart) {
        code.segment(EngineBank::Tiles.of(cart).segment());
        code.label("game_tiles");
        for tile in &self.tiles {
            code.bytes(&tile.chr());
        }
        code.segment(Bank(0).segment());
        code.label("byte_sines").bytes(&sine::bytes());
        let shears = sine::shears();
        for (name, factors) in [
            ("half_tangents", shears.half_tangents),
            ("minus_sines", shears.minus_sines),
        ] {
            for (digit, half) in ["low", "high"].iter().enumerate() {
                let digits: Vec<_> = factors.iter().map(|it| it.bytes()[digit]).collect();
                code.label(format!("{name}_{half}")).bytes(&digits);
            }
        }
        code.label("fine_half_tangents").bytes(&shears.fine);
        code.label("view_entries").bytes(&PPU_COLOURS);
        if self.status_rows > 0 {
            code.label("glyph_tiles");
            for character in 0..128 {
                code.byte(font::index(character).map_or(0, |index| self.first_glyph + index));
            }
        }
    }
}

/// What the engine's own code needs to know of a game's.
pub fn game_settings(cart: &Cart, lends_zero_page: bool) -> Code {
    let c_game = cart.game.as_ref().filter(|game| game.has_c());
    let mut code = Code::new();
    code.constant("HAS_C", usize::from(c_game.is_some()));
    code.constant("C_STACK_BYTES", c_game.map_or(0, |game| game.c_stack));
    code.constant("LENDS_ZERO_PAGE", usize::from(lends_zero_page));
    code
}

/// The API's constants that depend on the cart, or that the engine shares.
fn api_constants(cart: &Cart, screen: &GameScreen) -> Vec<(String, usize)> {
    let sizes = [
        ("MAX_OBJECTS", Scene::MAX_OBJECTS),
        ("PICTURE_SPRITES", PICTURE_SPRITES),
        ("SCENE_COUNT", cart.scenes.len()),
        ("STATUS_ROWS", screen.status_rows),
        ("FIRST_GAME_TILE", screen.first_game_tile()),
    ];
    let sizes = sizes.map(|(name, value)| (name.to_owned(), value));
    let models = cart.game.iter().flat_map(|game| &game.model_names);
    let models = models.map(|(name, &index)| (Game::model_symbol(name), index));
    sizes
        .into_iter()
        .chain(button_masks())
        .chain(models)
        .collect()
}

/// The part of `polycart.inc` that depends on the cart.
pub fn game_constants(cart: &Cart, screen: &GameScreen) -> Code {
    let mut code = Code::new();
    for (name, value) in api_constants(cart, screen) {
        code.constant(name, value);
    }
    code
}

/// The part of `polycart.h` that depends on the cart.
pub fn c_constants(cart: &Cart, screen: &GameScreen) -> String {
    let constants = api_constants(cart, screen).into_iter();
    constants
        .map(|(name, value)| format!("#define {name} {value}\n"))
        .collect()
}

fn button_masks() -> impl Iterator<Item = (String, usize)> {
    (BUTTONS.into_iter().enumerate()).map(|(index, name)| (format!("BUTTON_{name}"), 0x80 >> index))
}

pub fn buttons(code: &mut Code) {
    for (name, mask) in button_masks() {
        code.constant(name, mask);
    }
}
