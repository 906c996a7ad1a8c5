//! The keys for a game's art: `[[sprite]]`, and those that a scene can take from `[game]`.

use std::path::Path;

use polycart_engine::{Game, Palette};
use polycart_import::Up;
use polycart_import::input::Problem;

use super::fields::{Field, Table};
use super::{FileName, UP_AXES, angle, colours, file_name, repeated, set, unless_false};
use crate::art::Pose;

/// Those of a `[[scene]]`.
pub(super) const ART_KEYS: &[&str] = &["picture", "panel", "tiles", "sprites"];
const SHEET_KEYS: &[&str] = &["sheet", "name", "size"];
const BAKING_KEYS: &[&str] = &[
    "model", "name", "up", "radius", "roll", "pitch", "yaw", "palette",
];

/// In pixels, each way. An offset from its centre then fits in a byte.
pub const LARGEST_FRAME: usize = 128;
const DEFAULT_RADIUS: usize = 24;

#[derive(Clone, Default)]
pub struct SceneArt {
    pub picture: Option<FileName>,
    pub panel: Option<FileName>,
    pub tiles: Option<FileName>,
    /// Without these names, it has every `[[sprite]]`.
    sprites: Option<Vec<String>>,
}

impl SceneArt {
    pub fn shows(&self, sprite: &String) -> bool {
        self.sprites
            .as_ref()
            .is_none_or(|names| names.contains(sprite))
    }
}

pub enum FontEntry {
    BuiltIn,
    File(FileName),
}

pub struct SpriteEntry {
    /// As a symbol holds it.
    pub name: String,
    pub file: FileName,
    pub source: SpriteSource,
}

pub enum SpriteSource {
    Sheet { size: Option<[usize; 2]> },
    Model(Baking),
}

pub struct Baking {
    pub up: Option<Up>,
    /// In pixels.
    pub radius: usize,
    pub poses: Vec<Pose>,
    pub palette: Option<Palette>,
}

/// `art`, with what the table changes.
pub(super) fn scene_art(
    table: Table,
    mut art: SceneArt,
    sprites: &[SpriteEntry],
    manifest: &Path,
) -> Result<SceneArt, Problem> {
    let file = |field| unless_false(field, "a file's name", |field| file_name(field, manifest));
    set(&mut art.picture, table.read("picture", file)?);
    if art.picture.is_some() {
        art.panel = None;
        if let Some(field) = ["view", "object", "panel"]
            .iter()
            .find_map(|key| table.get(key))
        {
            return Err(field.problem("a scene with a `picture` has no view, objects or panel"));
        }
    }
    set(&mut art.panel, table.read("panel", file)?);
    set(&mut art.tiles, table.read("tiles", file)?);
    let known_name = |field: Field| {
        let name = Game::plain_name(field.string()?);
        match sprites.iter().any(|sprite| sprite.name == name) {
            true => Ok(name),
            false => Err(field.must_be("the names of [[sprite]] entries")),
        }
    };
    if let Some(list) = table.read("sprites", |field| field.list("a list of names"))? {
        art.sprites = Some(list.into_iter().map(known_name).collect::<Result<_, _>>()?);
    }
    Ok(art)
}

pub(super) fn font(field: Field, manifest: &Path) -> Result<Option<FontEntry>, Problem> {
    match field.boolean() {
        Ok(is_wanted) => Ok(is_wanted.then_some(FontEntry::BuiltIn)),
        Err(_) => Ok(Some(FontEntry::File(file_name(field, manifest)?))),
    }
}

pub(super) fn sprite_height(field: Field) -> Result<usize, Problem> {
    let height = field
        .whole_number_in(8..=16)
        .ok()
        .filter(|height| height % 8 == 0);
    height.ok_or_else(|| field.must_be("8 or 16"))
}

pub(super) fn sprites(root: Table, manifest: &Path) -> Result<Vec<SpriteEntry>, Problem> {
    let mut sprites = Vec::<SpriteEntry>::new();
    for field in repeated(root, "sprite", Game::MAX_FRAMES, "cart")? {
        let sprite = sprite(field, manifest)?;
        let symbols = |sprite: &SpriteEntry| Game::sprite_symbols(&sprite.name);
        let mut taken = sprites.iter().flat_map(symbols);
        if let Some(symbol) = taken.find(|symbol| symbols(&sprite).contains(symbol)) {
            return Err(field.problem(format!(
                "this sprite and an earlier one would both have the constant {symbol}; \
                 give one a line such as name = \"other\""
            )));
        }
        sprites.push(sprite);
    }
    Ok(sprites)
}

fn sprite(field: Field, manifest: &Path) -> Result<SpriteEntry, Problem> {
    let table = field.table(&[SHEET_KEYS, BAKING_KEYS].concat())?;
    let (file, source, keys) = match (table.get("sheet"), table.get("model")) {
        (Some(file), None) => {
            let size = table.read("size", frame_size)?;
            (file, SpriteSource::Sheet { size }, SHEET_KEYS)
        }
        (None, Some(file)) => (
            file,
            SpriteSource::Model(baking(field, table)?),
            BAKING_KEYS,
        ),
        _ => {
            let cause =
                "a sprite needs one line such as sheet = \"blast.png\" or model = \"ship.obj\"";
            return Err(field.problem(cause));
        }
    };
    let mut others = SHEET_KEYS
        .iter()
        .chain(BAKING_KEYS)
        .filter(|key| !keys.contains(key));
    if let Some((key, stray)) = others.find_map(|key| Some((key, table.get(key)?))) {
        return Err(stray.problem(format!("`{key}` is not for a sprite from a `{}`", keys[0])));
    }
    let file = file_name(file, manifest)?;
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(SpriteEntry {
        name: Game::plain_name(table.read("name", Field::string)?.unwrap_or(&stem)),
        file,
        source,
    })
}

fn frame_size(field: Field) -> Result<[usize; 2], Problem> {
    let sides = field.array("two numbers, [width, height]")?;
    let [width, height] = sides.map(|side| side.whole_number_in(1..=LARGEST_FRAME));
    Ok([width?, height?])
}

fn baking(field: Field, table: Table) -> Result<Baking, Problem> {
    let angles = |key| match table.get(key) {
        None => Ok(vec![0.0]),
        Some(field) if field.is_list() => field.list("")?.into_iter().map(angle).collect(),
        Some(field) => angle(field).map(|only| vec![only]),
    };
    let (rolls, pitches, yaws) = (angles("roll")?, angles("pitch")?, angles("yaw")?);
    let count = rolls
        .len()
        .saturating_mul(pitches.len())
        .saturating_mul(yaws.len());
    if !(1..=Game::MAX_FRAMES).contains(&count) {
        return Err(field.problem(format!(
            "`roll`, `pitch` and `yaw` make {count} poses, and there must be from 1 to {}",
            Game::MAX_FRAMES
        )));
    }
    let pose = |index: usize| Pose {
        roll: rolls[index % rolls.len()],
        pitch: pitches[index / rolls.len() % pitches.len()],
        yaw: yaws[index / rolls.len() / pitches.len()],
    };
    let radius = table.read("radius", |field| {
        field.whole_number_in(4..=LARGEST_FRAME / 2)
    })?;
    Ok(Baking {
        up: table.read("up", |field| field.choice(UP_AXES))?,
        radius: radius.unwrap_or(DEFAULT_RADIUS),
        poses: (0..count).map(pose).collect(),
        palette: table.read("palette", |field| {
            colours(field, "three NES colours, dark to light")
        })?,
    })
}
