//! A game's art, from the files that its manifest names.

mod background;
mod bake;
mod canvas;
mod metasprite;
mod palettes;
mod tiles;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use polycart_engine::{Art, Font, Game, Scene, Sprite, Style, View};
use polycart_import::input::{Inputs, Problem};
use polycart_import::{Colours, FACE_BUDGETS, Library, Origin, PartChoice, Reading, Request};
use polycart_ppu_tables::font;

pub use self::bake::Pose;
use self::canvas::Canvas;
use self::metasprite::Piece;
use self::palettes::Misfit;
use crate::manifest::art::{Baking, FontEntry, LARGEST_FRAME, SceneArt, SpriteEntry, SpriteSource};
use crate::manifest::{FileName, GameEntry, Manifest};

/// Gives the game its font, its sprites' names and each scene's art, and any status rows that its panels need.
pub fn add(
    game: &mut Game,
    entry: &GameEntry,
    manifest: &Manifest,
    scenes: &[Scene],
    inputs: &mut Inputs,
) -> Result<(), Problem> {
    let mut reader = Reader { manifest, inputs };
    let arts = || manifest.scenes.iter().map(|scene| &scene.art);
    for file in arts().filter_map(|art| art.panel.as_ref()) {
        let rows = |canvas: Canvas| background::panel_rows(&canvas, *Game::STATUS_ROWS.end());
        game.status_rows = game.status_rows.max(reader.picture(file, rows)?);
    }
    let prints = game.status_rows > 0 || arts().any(|art| art.picture.is_some());
    game.font = match &entry.font {
        Some(FontEntry::File(file)) => reader.read(file, |bytes| tiles::font(&file.path, bytes))?,
        None if !prints => Font::new(),
        _ => font::glyphs().collect(),
    };

    let mut sheets = Vec::<Sheet>::new();
    for sprite in &entry.sprites {
        let first = sheets.last().map_or(0, |last| last.numbers.end);
        let sheet = reader.sheet(sprite, first, game.sprite_height)?;
        game.sprite_names
            .insert(sprite.name.clone(), sheet.numbers.clone());
        sheets.push(sheet);
    }
    for (entry, scene) in arts().zip(scenes) {
        let art = reader.scene_art(entry, game, &sheets, scene.view.palette[0])?;
        game.art.push(art);
    }
    Ok(())
}

/// A `[[sprite]]`, cut into pieces.
struct Sheet<'a> {
    entry: &'a SpriteEntry,
    numbers: Range<usize>,
    frames: Vec<Vec<Piece>>,
}

struct Reader<'a, 'b> {
    manifest: &'a Manifest,
    inputs: &'a mut Inputs<'b>,
}

impl Reader<'_, '_> {
    fn read<T>(
        &mut self,
        file: &FileName,
        convert: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let bytes = self.manifest.read(file, self.inputs)?;
        convert(&bytes).map_err(|cause| Problem::in_file(&file.path, cause))
    }

    fn picture<T>(
        &mut self,
        file: &FileName,
        convert: impl FnOnce(Canvas) -> Result<T, String>,
    ) -> Result<T, Problem> {
        self.read(file, |bytes| convert(Canvas::decode(bytes)?))
    }

    fn scene_art(
        &mut self,
        entry: &SceneArt,
        game: &Game,
        sheets: &[Sheet],
        view_colour: u8,
    ) -> Result<Art, Problem> {
        let mut art = Art::default();
        if let Some(file) = &entry.tiles {
            let read = |bytes: &[u8]| tiles::plain(&file.path, bytes, game.sprite_height);
            art.tiles = self.read(file, read)?;
        }
        if let Some(file) = &entry.panel {
            let panel = |canvas| background::panel(&canvas, game.status_rows, view_colour);
            art.panel = Some(self.picture(file, panel)?);
        }
        if let Some(file) = &entry.picture {
            let picture = |canvas| background::picture(&canvas, view_colour, &game.font);
            art.picture = Some(self.picture(file, picture)?);
        }
        let shown = sheets.iter().filter(|sheet| entry.shows(&sheet.entry.name));
        add_sprites(&mut art, &Vec::from_iter(shown))?;
        Ok(art)
    }

    /// Its frames are numbered from `first`.
    fn sheet<'e>(
        &mut self,
        entry: &'e SpriteEntry,
        first: usize,
        sprite_height: usize,
    ) -> Result<Sheet<'e>, Problem> {
        let (canvas, size) = match &entry.source {
            SpriteSource::Sheet { size } => (self.picture(&entry.file, Ok)?, *size),
            SpriteSource::Model(baking) => (
                self.bake(&entry.file, baking)?,
                Some([bake::frame_side(baking.radius); 2]),
            ),
        };
        let in_file = |cause| Problem::in_file(&entry.file.path, cause);
        let frames = metasprite::frames(&canvas, size, LARGEST_FRAME).map_err(in_file)?;
        let numbers = first..first + frames.len();
        if numbers.end > Game::MAX_FRAMES {
            return Err(in_file(format!(
                "its {} frames bring the game's to {}, and the limit is {}",
                frames.len(),
                numbers.end,
                Game::MAX_FRAMES
            )));
        }
        let cut = |&frame| metasprite::cut(&canvas, frame, sprite_height).map_err(in_file);
        Ok(Sheet {
            entry,
            numbers,
            frames: frames.iter().map(cut).collect::<Result<_, _>>()?,
        })
    }

    /// The mesh is not kept, and so takes no room in the ROM.
    fn bake(&mut self, file: &FileName, baking: &Baking) -> Result<Canvas, Problem> {
        let mut library = Library::default();
        let read = |path: &Path, inputs: &mut Inputs| self.manifest.read(&file.at(path), inputs);
        let reading = Reading {
            path: file.path.clone(),
            up: baking.up,
            parts: PartChoice::default(),
        };
        let request = Request {
            source: library.load(reading, self.inputs, read)?,
            faces: Some(*FACE_BUDGETS.end()),
            colours: Some(Colours::Lit),
            has_palette: false,
            bare: false,
            may_be_distant: false,
            is_room: false,
            origin: Origin::Centre,
        };
        let view = View {
            style: Style::Blocks,
            ..View::default()
        };
        let [_, own_colours @ ..] = library.palette(&[&request], &view);
        let model = library.fit(&request, &view, self.inputs)?;
        let (mesh, palette) = (
            &library.models[model].mesh,
            baking.palette.unwrap_or(own_colours),
        );
        Ok(bake::sheet(mesh, &baking.poses, baking.radius, palette))
    }
}

/// Finds the palettes that these sheets share in one scene.
fn add_sprites(art: &mut Art, sheets: &[&Sheet]) -> Result<(), Problem> {
    let pieces = sheets.iter().flat_map(|sheet| {
        let pieces = sheet.frames.iter().flatten();
        pieces.map(|piece| (&sheet.entry.file.path, piece))
    });
    let pieces = Vec::from_iter(pieces);
    let parts = Vec::from_iter(pieces.iter().map(|(_, piece)| piece.colours()));
    let packed = palettes::pack(&parts, Sprite::PALETTES, 3).map_err(|(index, misfit)| {
        let (path, piece) = pieces[index];
        let limit = match misfit {
            Misfit::Colourful => "a sprite may have three",
            Misfit::NoneLeft => {
                "the scene's other sprites leave no room for that in four palettes of three; \
                 a scene's `sprites` can leave some out"
            }
        };
        let colours = palettes::names(&parts[index]);
        Problem::in_file(path, format!("{} have {colours}, and {limit}", piece.place))
    })?;

    art.sprite_palettes = packed
        .iter()
        .map(|it| palettes::in_order(None, it))
        .collect();
    let sprites = |pieces: &Vec<Piece>| {
        pieces
            .iter()
            .map(|it| it.sprite(&art.sprite_palettes))
            .collect()
    };
    let frames = sheets
        .iter()
        .flat_map(|sheet| sheet.numbers.clone().zip(&sheet.frames));
    art.frames = BTreeMap::from_iter(frames.map(|(number, pieces)| (number, sprites(pieces))));
    Ok(())
}
