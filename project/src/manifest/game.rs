//! The keys that only a cart with code has: `[game]` and `[[model]]`.

use std::path::Path;

use polycart_engine::Game;
use polycart_import::input::Problem;

use super::art::{self, FontEntry, SceneArt, SpriteEntry};
use super::fields::{Field, Table};
use super::{FileName, ModelEntry, file_name, model, repeated, set};

pub(super) const GAME_KEYS: &[&str] = &[
    "banks",
    "c_stack",
    "save_bytes",
    "status_rows",
    "tiles",
    "panel",
    "sprites",
    "font",
    "sprite_height",
    "samples",
];
pub(super) const NEEDS_CODE: &str =
    "is for a game; add a line such as code = [\"game.s\"] under [cart]";
const MODEL_KEYS: &[&str] = &[
    "model", "name", "up", "faces", "colours", "room", "origin", "units", "hide", "show",
];

pub struct GameEntry {
    /// Everything but what comes from files.
    pub game: Game,
    pub code: Vec<FileName>,
    pub font: Option<FontEntry>,
    pub sprites: Vec<SpriteEntry>,
    /// What every scene starts from.
    pub art: SceneArt,
    /// The `[[model]]` entries: models that the game can use, though no scene starts with them.
    pub models: Vec<ModelEntry>,
}

/// `None` if the cart lists no code.
pub(super) fn game(
    root: Table,
    code: Option<Field>,
    manifest: &Path,
) -> Result<Option<GameEntry>, Problem> {
    let mut entry = GameEntry {
        game: Game::default(),
        code: code.map_or(Ok(Vec::new()), |field| code_files(field, manifest))?,
        font: None,
        sprites: art::sprites(root, manifest)?,
        art: SceneArt::default(),
        models: Vec::new(),
    };
    if entry.code.is_empty() {
        return match ["game", "model", "sprite"].map(|key| root.get(key)) {
            [Some(field), ..] => Err(field.problem(format!("[game] {NEEDS_CODE}"))),
            [_, Some(field), _] => Err(field.problem(format!(
                "`model` belongs under [[object]]; [[model]] {NEEDS_CODE}"
            ))),
            [.., Some(field)] => Err(field.problem(format!("[[sprite]] {NEEDS_CODE}"))),
            _ => Ok(None),
        };
    }

    if let Some(table) = root.read("game", |field| field.table(GAME_KEYS))? {
        let game = &mut entry.game;
        let whole = |key, range| table.read(key, |field| field.whole_number_in(range));
        set(&mut game.banks, whole("banks", Game::BANKS)?);
        set(&mut game.c_stack, whole("c_stack", Game::C_STACK)?);
        set(&mut game.save_bytes, whole("save_bytes", Game::SAVE_BYTES)?);
        set(
            &mut game.status_rows,
            whole("status_rows", Game::STATUS_ROWS)?,
        );
        // Samples once needed this key, and manifests that have it still open.
        table.read("samples", Field::boolean)?;
        set(
            &mut game.sprite_height,
            table.read("sprite_height", art::sprite_height)?,
        );
        set(
            &mut entry.font,
            table.read("font", |field| art::font(field, manifest))?,
        );
        entry.art = art::scene_art(table, entry.art, &entry.sprites, manifest)?;
    }
    for field in repeated(root, "model", Game::MAX_MODELS, "cart")? {
        let table = field.table(MODEL_KEYS)?;
        entry.models.push(model(field, table, manifest)?);
    }
    Ok(Some(entry))
}

fn code_files(list: Field, manifest: &Path) -> Result<Vec<FileName>, Problem> {
    let mut files: Vec<FileName> = Vec::new();
    for field in list.list("a list of files, like [\"game.s\"]")? {
        let file = file_name(field, manifest)?;
        if files.iter().any(|earlier| earlier.path == file.path) {
            return Err(field.problem(format!("{} is listed twice", file.path.display())));
        }
        files.push(file);
    }
    Ok(files)
}
