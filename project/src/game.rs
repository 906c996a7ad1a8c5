//! A manifest's game, with its files read and its models named.

mod c;

pub use c::{CSources, CompiledC, Environment, compile_c};

use polycart_engine::Game;
use polycart_import::input::{Inputs, Problem};

use crate::manifest::{GameEntry, Manifest, ModelEntry};

/// `models` is every entry that names a model, with the number of the model that it came to.
pub fn open(
    entry: &GameEntry,
    manifest: &Manifest,
    models: &[(&ModelEntry, usize)],
    inputs: &mut Inputs,
) -> Result<Game, Problem> {
    let mut game = entry.game.clone();
    for file in &entry.code {
        // Read now, so that a missing file is reported at the manifest's line. The assembler reads
        // it again later.
        manifest.read(file, inputs)?;
        game.code.push(file.path.to_string_lossy().into_owned());
    }

    let line = |model: &ModelEntry| model.file.line.unwrap_or_default();
    for &(model, index) in models {
        let name = name_of(model);
        let mut others = models.iter().filter(|other| other.1 != index);
        if let Some((other, _)) =
            others.find(|(other, _)| line(other) <= line(model) && name_of(other) == name)
        {
            let cause = format!(
                "this model and the one at line {} differ, and both would be {}; \
                 give one a line such as name = \"other\"",
                line(other),
                Game::model_symbol(&name)
            );
            return Err(Problem::at_line(&manifest.path, line(model), cause));
        }
        game.model_names.insert(name, index);
    }
    // Games written for 0.2.0 have `_` for each character outside ASCII.
    for &(model, index) in models {
        let ascii = given_name(model).replace(|letter: char| !letter.is_ascii(), "_");
        game.model_names
            .entry(Game::plain_name(&ascii))
            .or_insert(index);
    }
    Ok(game)
}

fn name_of(model: &ModelEntry) -> String {
    Game::plain_name(&given_name(model))
}

fn given_name(model: &ModelEntry) -> String {
    let stem = model.file.path.file_stem().unwrap_or_default();
    (model.name.clone()).unwrap_or_else(|| stem.to_string_lossy().into_owned())
}
