//! What a game adds to the ROM: its share of the pattern tables and the screen, and its constants.

use std::ops::Range;

use polycart_asm::{Code, sym};
use polycart_ppu_tables::{Bitmap, FIXED_TILES, fill_tiles, line_tiles, sine};

use super::art::{self, SceneTiles, SharedTiles};
use super::canvas::Window;
use super::pattern::PPU_COLOURS;
use super::split_table;
use crate::banks::Bank;
use crate::extension::{Extension, Extensions};
use crate::{Art, Cart, Error, Game, GameModel, Scene, Style};

/// In the order in which a pad gives them.
const BUTTONS: [&str; 8] = ["A", "B", "SELECT", "START", "UP", "DOWN", "LEFT", "RIGHT"];

/// The most that `draw_sprite` adds to one picture.
pub const PICTURE_SPRITES: usize = 32;

/// Without a game, this takes nothing.
pub struct GameScreen {
    pub has_game: bool,
    pub has_sprites: bool,
    pub save_bytes: usize,
    pub status_rows: usize,
    /// The nametable row of the first status row. It is even, so that they can have their own palette.
    pub first_status_row: usize,
    /// The fixed tiles of `solid`.
    pub fill_set: fill_tiles::Set,
    pub has_panels: bool,
    /// Whether any scene is a still picture.
    pub has_stills: bool,
    pub sprite_height: usize,
    pub shared: SharedTiles,
    pub scenes: Vec<SceneTiles>,
    /// The first tile whose rows in RAM the game does not use.
    pub first_free_rows: usize,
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

        let has_game = cart.game.is_some();
        let has_sprites =
            game.frame_count() > 0 || game.art.iter().any(|art| !art.tiles.is_empty());
        // The palette and each status row are kept in the rows of two tiles.
        let for_rows = usize::from(has_game) * (1 + rows) * 2;
        let for_sprites = usize::from(has_sprites) * PICTURE_SPRITES / 2;
        let first_free_rows = FIXED_TILES + save_tiles(game.save_bytes) + for_rows + for_sprites;
        let lay_out = |first_glyph: usize| {
            let shared = SharedTiles::new(game, first_glyph);
            let tiles =
                |(art, scene): (&Art, &Scene)| SceneTiles::new(art, scene.view.style, &shared);
            (
                Vec::from_iter(game.art.iter().zip(&cart.scenes).map(tiles)),
                shared,
            )
        };
        // The game's tiles take the place of fixed ones before they take any of the ring's.
        let taken = end_beside_ring(&lay_out(FIXED_TILES).0).saturating_sub(FIXED_TILES);
        let room = first_free_rows.saturating_sub(taken);
        let fill_set = fill_tiles::Set::new(cart.has_marks(), room.max(line_tiles::COUNT));
        let (scenes, shared) = lay_out(match cart.uses(Style::Solid) {
            true => fill_set.count,
            false => usize::from(cart.draws_tiles()) * line_tiles::COUNT,
        });

        let board = cart.mapper.descriptor();
        for (index, scene) in scenes.iter().enumerate() {
            scene.check(index, &shared)?;
            if scene.shares_tables && game.sprite_height > 8 && board.has_scanline_irq {
                let (scene, mapper) = (index + 1, board.name);
                return Err(Error::TallSpritesNeedBlocks { scene, mapper });
            }
        }
        Ok(Self {
            has_game,
            has_sprites,
            save_bytes: game.save_bytes,
            status_rows: rows,
            first_status_row,
            fill_set,
            has_panels: game.art.iter().any(|art| art.panel.is_some()),
            has_stills: game.art.iter().any(|art| art.picture.is_some()),
            sprite_height: game.sprite_height,
            shared,
            scenes,
            first_free_rows,
        })
    }

    /// Whether any scene has tiles of the game's to load.
    pub fn has_art(&self) -> bool {
        self.has_sprites || !self.shared.glyphs.is_empty()
    }

    /// The first of the tiles that pictures are drawn in. It is even, since they are sent in pairs.
    pub fn first_ring_tile(&self) -> usize {
        let after_own = end_beside_ring(&self.scenes).next_multiple_of(2);
        after_own.max(self.first_free_rows)
    }

    /// The rows of the nametable that the status rows take.
    pub fn status_range(&self) -> Range<usize> {
        self.first_status_row..self.first_status_row + self.status_rows
    }

    /// What the API's routines read, in their own bank.
    pub fn tables(&self, game: &Game, extensions: &Extensions) -> Code {
        let mut code = Code::new();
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
        let has_radii = game.models.iter().any(|model| model.radius.is_some());
        code.constant("HAS_MODEL_RADII", usize::from(has_radii));
        if has_radii {
            let radius = |model: &GameModel| match model.radius {
                Some(radius) => usize::from(radius).into(),
                None => sym("DEFAULT_RADIUS"),
            };
            let radii = Vec::from_iter(game.models.iter().map(radius));
            split_table(&mut code, "model_radii", &radii);
        }
        let shared = &self.shared;
        if !shared.glyphs.is_empty() {
            code.label("glyph_tiles");
            for character in 0..128 {
                let glyph = shared.glyph(&game.font, character);
                code.byte(glyph.map_or(0, |index| shared.first_glyph + index));
            }
        }
        if extensions.has(Extension::ViewText) {
            code.label("glyph_rows");
            for glyph in &shared.glyphs {
                code.bytes(&Bitmap::from_fn(|x, y| glyph.get(x, y) == 3).0);
            }
        }
        if self.has_panels {
            art::panel_tables(&mut code, game, &self.scenes);
        }
        if game.frame_count() > 0 {
            art::frame_tables(&mut code, game, &self.scenes);
        }
        code
    }
}

/// The tiles whose rows hold a save: one for the two slots' headers, and one for each 8 bytes. The
/// number is even, as the ring's first tile must be.
pub fn save_tiles(save_bytes: usize) -> usize {
    match save_bytes {
        0 => 0,
        _ => (1 + save_bytes.div_ceil(8)).next_multiple_of(2),
    }
}

/// One more than the last tile that a game takes in any scene whose view is drawn in tiles.
fn end_beside_ring(scenes: &[SceneTiles]) -> usize {
    let sharing = scenes.iter().filter(|scene| scene.shares_tables);
    sharing.map(SceneTiles::end).max().unwrap_or(0)
}

/// What the engine's own code needs to know of a game's.
pub fn game_settings(cart: &Cart) -> Code {
    let c_game = cart.game.as_ref().filter(|game| game.has_c());
    let mut code = Code::new();
    code.constant("HAS_C", usize::from(c_game.is_some()));
    code.constant("C_STACK_BYTES", c_game.map_or(0, |game| game.c_stack));
    if let Some(game) = &cart.game {
        // Strict mode checks a game's arguments against these.
        code.constant("GAME_MODELS", game.models.len());
        code.constant("SHADE_CHOICES", super::looks::shade_constants().count());
    }
    code
}

/// The API's constants that depend on the cart, or that the engine shares.
fn api_constants(cart: &Cart, screen: &GameScreen) -> Vec<(String, usize)> {
    let sizes = [
        ("MAX_OBJECTS", Scene::MAX_OBJECTS),
        ("PICTURE_SPRITES", PICTURE_SPRITES),
        ("SCENE_COUNT", cart.scenes.len()),
        ("SAVE_BYTES", screen.save_bytes),
        ("STATUS_ROWS", screen.status_rows),
        ("FIRST_GAME_TILE", screen.shared.first_game_tile()),
    ];
    let sizes = sizes.map(|(name, value)| (name.to_owned(), value));
    let models = cart.game.iter().flat_map(|game| &game.model_names);
    let models = models.map(|(name, &index)| (Game::model_symbol(name), index));
    let sprites = cart.game.iter().flat_map(|game| &game.sprite_names);
    let sprites = sprites.flat_map(|(name, frames)| {
        Game::sprite_symbols(name)
            .into_iter()
            .zip([frames.start, frames.len()])
    });
    sizes
        .into_iter()
        .chain(button_masks())
        .chain(super::objects::api_constants())
        .chain(models)
        .chain(sprites)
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
