//! Each scene's art, laid out in the pattern tables.

mod loader;
mod table;

use std::collections::BTreeMap;

use polycart_asm::{Code, Expr};
use polycart_ppu_tables::Tile;

pub use self::loader::loader;
use self::table::PatternTable;
use super::split_table;
use crate::{Art, Background, Error, Font, Game, Sprite, Style};

/// The most that a scene may take in a style that draws in the pattern tables.
const MOST_BESIDE_RING: usize = 112;

/// Ends a metasprite, where the next sprite's offset across would be.
pub const END_OF_FRAME: u8 = 0x80;

/// The tiles that have the same numbers in every scene.
#[derive(Default)]
pub struct SharedTiles {
    /// The font's different glyphs.
    pub glyphs: Vec<Tile>,
    /// Tile 0 is blank if there are any, since it is a space.
    pub first_glyph: usize,
    sprite_tiles: usize,
}

impl SharedTiles {
    pub fn new(game: &Game, first_glyph: usize) -> Self {
        let mut glyphs = Vec::new();
        for glyph in game.font.values() {
            if !glyphs.contains(glyph) {
                glyphs.push(*glyph);
            }
        }
        Self {
            first_glyph: first_glyph.max(usize::from(!glyphs.is_empty())),
            glyphs,
            sprite_tiles: game.sprite_height / 8,
        }
    }

    /// The first of a scene's plain tiles.
    pub fn first_game_tile(&self) -> usize {
        (self.first_glyph + self.glyphs.len()).next_multiple_of(self.sprite_tiles)
    }

    /// An index into `glyphs`.
    pub fn glyph(&self, font: &Font, character: u8) -> Option<usize> {
        let glyph = (font.get(&character)).or(font.get(&character.to_ascii_uppercase()))?;
        self.glyphs.iter().position(|known| known == glyph)
    }

    /// A table with the font, in which the tiles before that are free unless the engine `has_fixed_tiles`.
    fn table(&self, has_fixed_tiles: bool, is_opaque: bool) -> PatternTable {
        let mut table = PatternTable::starting_at(usize::from(has_fixed_tiles) * self.first_glyph);
        if !has_fixed_tiles && !self.glyphs.is_empty() {
            table.put(0, &[Tile::default()]);
        }
        let on_panel = |glyph: &Tile| Tile::from_fn(|x, y| glyph.get(x, y).max(is_opaque.into()));
        table.put(
            self.first_glyph,
            &Vec::from_iter(self.glyphs.iter().map(on_panel)),
        );
        table
    }
}

/// One scene's art, with a number for each tile.
pub struct SceneTiles {
    /// For sprites and the status rows.
    own: PatternTable,
    /// A picture has the other table.
    picture: PatternTable,
    /// The tiles of the panel or the picture.
    cells: Vec<u8>,
    /// Each frame's sprites: the offset across and down, the tile and the attributes.
    frames: BTreeMap<usize, Vec<u8>>,
    /// The view is drawn in the same tables, so both need `own`.
    pub shares_tables: bool,
}

impl SceneTiles {
    pub fn new(art: &Art, style: Style, shared: &SharedTiles) -> Self {
        let shares_tables = art.picture.is_none() && style != Style::Blocks;
        let is_opaque = art.panel.as_ref().is_some_and(|panel| panel.is_opaque);
        let (mut own, mut picture) = (
            shared.table(shares_tables, is_opaque),
            PatternTable::default(),
        );
        own.put(shared.first_game_tile(), &art.tiles);

        let mut place = |sprite: &Sprite| {
            let (tile, flips) = own.add_sprite(&sprite.tiles);
            let [x, y] = sprite.offset.map(|along| along as u8);
            // An 8 by 16 sprite has its table in the lowest bit.
            let tile = tile + sprite.tiles.len() - 1;
            [
                x,
                y,
                tile as u8,
                flips | (Sprite::PALETTES as u8 - 1 - sprite.palette),
            ]
        };
        let frames = art.frames.iter();
        let frames = frames.map(|(&number, it)| (number, it.iter().flat_map(&mut place).collect()));
        let frames = frames.collect();

        let table = match art.picture {
            Some(_) => {
                picture = shared.table(false, false);
                &mut picture
            }
            None => &mut own,
        };
        let cells = (art.picture.iter().chain(&art.panel)).flat_map(|it| &it.cells);
        let cells = cells.map(|&cell| table.add(&[cell]) as u8).collect();
        Self {
            own,
            picture,
            cells,
            frames,
            shares_tables,
        }
    }

    /// One more than the number of the last tile that sprites and the status rows use.
    pub fn end(&self) -> usize {
        self.own.end()
    }

    /// For the scene with this index.
    pub fn check(&self, index: usize, shared: &SharedTiles) -> Result<(), Error> {
        let (scene, glyphs) = (index + 1, shared.glyphs.len());
        let (tiles, limit) = match self.shares_tables {
            true => (self.end() - shared.first_glyph, MOST_BESIDE_RING),
            false => (self.end(), PatternTable::TILES),
        };
        if tiles > limit {
            return Err(Error::TooManyTiles {
                scene,
                tiles,
                glyphs,
                limit,
            });
        }
        Ok(())
    }
}

/// Adds a table of addresses with one for each scene, and what `add` writes for each different `key`.
fn for_each_scene<'a, K: Ord + 'a>(
    code: &mut Code,
    name: &str,
    keys: impl Iterator<Item = &'a K>,
    add: impl Fn(&mut Code, &K),
) {
    let mut known = BTreeMap::new();
    let mut address = |key| {
        let start = known.entry(key).or_insert_with(|| {
            let start = code.fresh_label(name);
            add(code.place(&start), key);
            start
        });
        Expr::from(&*start)
    };
    let addresses = Vec::from_iter(keys.map(&mut address));
    split_table(code, name, &addresses);
}

/// Adds `scene_panels`: what each scene's status rows hold where there is no text.
pub fn panel_tables(code: &mut Code, game: &Game, scenes: &[SceneTiles]) {
    let rows = |(art, tiles): (&Art, &SceneTiles)| match art.panel {
        Some(_) => tiles.cells.clone(),
        None => vec![0; game.status_rows * Background::COLUMNS],
    };
    let rows = Vec::from_iter(game.art.iter().zip(scenes).map(rows));
    for_each_scene(code, "scene_panels", rows.iter(), |code, rows| {
        code.bytes(rows);
    });
}

/// Adds `scene_frames`: for each scene, the low bytes of its frames' addresses and then the high ones.
pub fn frame_tables(code: &mut Code, game: &Game, scenes: &[SceneTiles]) {
    let frames = scenes.iter().map(|scene| &scene.frames);
    for_each_scene(code, "scene_frames", frames, |code, frames| {
        let (empty, mut sprites) = (code.fresh_label("no_frame"), Code::new());
        sprites.place(&empty).byte(END_OF_FRAME);
        let mut address = |number| match frames.get(&number) {
            Some(bytes) => {
                let start = code.fresh_label("frame");
                sprites.place(&start).bytes(bytes).byte(END_OF_FRAME);
                Expr::from(&start)
            }
            None => Expr::from(&empty),
        };
        let addresses = Vec::from_iter((0..game.frame_count()).map(&mut address));
        for half in [Expr::lo, Expr::hi] {
            addresses.iter().for_each(|it| _ = code.byte(half(it)));
        }
        code.append(sprites);
    });
}
