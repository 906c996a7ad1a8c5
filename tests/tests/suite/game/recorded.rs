//! The example's own tests, whose frames `cargo bless` records.

use std::path::Path;

use anyhow::{Result, ensure};
use polycart::script::{Script, TestOptions, scripts_in};
use polycart::{Overrides, Project, parallel};
use polycart_tests::{is_blessing, path};

/// As `polycart test` does.
pub fn play_tests(folder: &Path, options: &TestOptions) -> Result<()> {
    let rom = Project::open(&folder.join("cart.toml"), &Overrides::default())?.compile()?;
    let scripts = scripts_in(&folder.join("tests"));
    ensure!(!scripts.is_empty());
    let outcomes = parallel::map(&scripts, |script| {
        Script::open(script)?.test((&rom.program).into(), options)
    });
    for outcome in outcomes {
        let failures: Vec<_> = outcome?.failures.iter().map(ToString::to_string).collect();
        ensure!(failures.is_empty(), failures.join("\n"));
    }
    Ok(())
}

#[test]
fn the_example_passes_its_tests() -> Result<()> {
    let options = TestOptions {
        bless: is_blessing(),
        ..TestOptions::default()
    };
    play_tests(&path("../examples/cinder-belt"), &options)
}
