//! A game's art, as tiles and NES colours. The compiler finds the tiles their places.

use std::collections::BTreeMap;

use polycart_ppu_tables::Tile;

/// The three colours of a palette that follow the background's, from dark to light.
pub type Palette = [u8; 3];

/// What one scene loads as it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// Plain tiles, which the game names by their numbers.
    pub tiles: Vec<Tile>,
    /// It fills the status rows.
    pub panel: Option<Background>,
    /// It fills the screen, in place of the view.
    pub picture: Option<Background>,
    /// By their numbers in the game.
    pub frames: BTreeMap<usize, Vec<Sprite>>,
    /// For those frames. The first is the PPU's last.
    pub sprite_palettes: Vec<Palette>,
}

/// Rows of tiles as wide as the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Background {
    /// Colour 0 of every palette.
    pub colour: u8,
    pub palettes: Vec<Palette>,
    /// In reading order.
    pub cells: Vec<Tile>,
    /// For each square of 2 by 2 cells, an index into `palettes`.
    pub squares: Vec<u8>,
    /// Colour 1 of each palette is its own background, which text must have too.
    pub is_opaque: bool,
}

impl Background {
    pub const COLUMNS: usize = 32;
    pub const PANEL_PALETTES: usize = 2;
    pub const PICTURE_PALETTES: usize = 4;
    pub const PICTURE_ROWS: usize = 30;
}

/// One of the PPU's sprites in a metasprite.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// From the metasprite's centre to its top left pixel.
    pub offset: [i8; 2],
    /// One, or two from the top down.
    pub tiles: Vec<Tile>,
    /// An index into the scene's `sprite_palettes`.
    pub palette: u8,
}

impl Sprite {
    pub const PALETTES: usize = 4;
}

/// The glyph of each ASCII character that has one.
pub type Font = BTreeMap<u8, Tile>;
