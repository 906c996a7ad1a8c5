//! The examples' own tests, whose frames `cargo bless` records.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use polycart::script::{Script, TestOptions, run_test, scripts_in};
use polycart::{Disk, Overrides, open_project, parallel};
use polycart_tests::{is_blessing, path};

/// As `polycart test` does.
pub fn play_tests(folder: &Path, options: &TestOptions) -> Result<()> {
    play_scripts(folder, &scripts_in(&folder.join("tests"), &Disk), options)
}

fn play_scripts(folder: &Path, scripts: &[PathBuf], options: &TestOptions) -> Result<()> {
    let rom = open_project(&folder.join("cart.toml"), &Overrides::default())?.compile(&Disk)?;
    ensure!(!scripts.is_empty());
    let outcomes = parallel::map(scripts, |script| {
        run_test(
            &Script::open(script, &Disk)?,
            (&rom.program).into(),
            options,
        )
    });
    for outcome in outcomes {
        let failures: Vec<_> = outcome?.failures.iter().map(ToString::to_string).collect();
        ensure!(failures.is_empty(), failures.join("\n"));
    }
    Ok(())
}

#[test]
fn the_examples_pass_their_tests() -> Result<()> {
    let options = TestOptions {
        bless: is_blessing(),
        ..TestOptions::default()
    };
    play_tests(&path("../examples/cinder-belt"), &options)?;

    // canyon_run.rs plays the long one, and measures it.
    let folder = path("../examples/canyon-run");
    let mut scripts = scripts_in(&folder.join("tests"), &Disk);
    scripts.retain(|script| !script.ends_with("play.test"));
    play_scripts(&folder, &scripts, &options)
}
