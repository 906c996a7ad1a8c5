//! The small game that `polycart new` starts from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::cc65::Installation;
use crate::script::{Script, TestOptions, run_test};
use crate::{Disk, Overrides, Problem, open_project};

const MANIFEST: &str = "cart.toml";
const TEST: &str = "tests/fly.test";
const BLESSED_FRAMES: &str = "tests/fly.expected";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Asm,
    C,
}

type Files = &'static [(&'static str, &'static str)];

const ASM_FILES: Files = &[
    (MANIFEST, include_str!("../template/asm/cart.toml")),
    ("flight.s", include_str!("../template/asm/flight.s")),
    ("rings.s", include_str!("../template/asm/rings.s")),
];
const C_FILES: Files = &[
    (MANIFEST, include_str!("../template/c/cart.toml")),
    ("game.h", include_str!("../template/c/game.h")),
    ("flight.c", include_str!("../template/c/flight.c")),
    ("rings.c", include_str!("../template/c/rings.c")),
];
const COMMON_FILES: Files = &[
    ("ship.obj", include_str!("../template/ship.obj")),
    ("ring.obj", include_str!("../template/ring.obj")),
    (TEST, include_str!("../template/tests/fly.test")),
    (".gitignore", include_str!("../template/gitignore")),
];

/// Writes the game into `folder`, and records the frames that its test expects. If any of its
/// files is there already, nothing is written; but a repository's own `.gitignore` is left to be.
pub fn create(folder: &Path, language: Language) -> Result<(), Problem> {
    let code = match language {
        Language::Asm => ASM_FILES,
        Language::C => {
            Installation::find().map_err(|cause| Problem::in_file(folder, cause))?;
            C_FILES
        }
    };
    let is_taken = |name: &str| folder.join(name).symlink_metadata().is_ok();
    let is_wanted = |(name, _): &(&str, &str)| *name != ".gitignore" || !is_taken(name);
    let files: Vec<_> = code
        .iter()
        .chain(COMMON_FILES)
        .copied()
        .filter(is_wanted)
        .collect();
    let mut names = files.iter().map(|file| file.0).chain([BLESSED_FRAMES]);
    if let Some(name) = names.find(|name| is_taken(name)) {
        let cause = "this is there already, so nothing was written; choose another folder";
        return Err(Problem::in_file(&folder.join(name), cause));
    }

    let unwritable = |path: &Path, error: io::Error| {
        Problem::in_file(path, format!("cannot be written: {error}"))
    };
    let tests = folder.join("tests");
    fs::create_dir_all(&tests).map_err(|error| unwritable(&tests, error))?;
    for (name, text) in files {
        let path = folder.join(name);
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| unwritable(&path, error))?;
    }
    bless(folder)
}

fn bless(folder: &Path) -> Result<(), Problem> {
    let manifest = folder.join(MANIFEST);
    let rom = open_project(&manifest, &Overrides::default())?.compile(&Disk);
    let rom = rom.map_err(|error| Problem::in_file(&manifest, error))?;
    let options = TestOptions {
        bless: true,
        ..TestOptions::default()
    };
    let script = Script::open(&folder.join(TEST), &Disk)?;
    let outcome = run_test(&script, (&rom.program).into(), &options)?;
    outcome.failures.into_iter().next().map_or(Ok(()), Err)
}
