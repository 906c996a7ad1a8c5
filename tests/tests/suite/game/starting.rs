//! `polycart new`, and the tutorial that goes on from it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use polycart::harness::{Buttons, Console, Pad, Region, Setup};
use polycart::script::TestOptions;
use polycart::template::{self, Language};
use polycart::{Disk, Overrides, open_project};
use polycart_tests::path;
use tempfile::TempDir;

use super::c::lacks_cc65;
use super::recorded::play_tests;

#[test]
fn a_new_game_passes_its_test_and_flies() -> Result<()> {
    start_and_fly(Language::Asm)
}

#[test]
fn a_new_game_in_c_passes_its_test_and_flies() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    start_and_fly(Language::C)
}

fn start_and_fly(language: Language) -> Result<()> {
    let parent = TempDir::new()?;
    let folder = parent.path().join("my \"first\" gäme");
    template::create(&folder, language)?;
    play_tests(&folder, &TestOptions::default())?;

    let rom = open_project(&folder.join("cart.toml"), &Overrides::default())?.compile(&Disk)?;
    assert!(rom.program.warnings().is_empty());
    let mut seen = Vec::new();
    for buttons in [Buttons::NONE, Buttons::LEFT, Buttons::UP, Buttons::A] {
        let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
        console.hold(Pad::One, buttons);
        console.run_frames(40)?;
        assert!(!seen.contains(&console.frame().hash()));
        seen.push(console.frame().hash());
    }
    Ok(())
}

#[test]
fn new_overwrites_nothing() -> Result<()> {
    let folder = TempDir::new()?;
    let own = folder.path().join("ship.obj");
    fs::write(&own, "mine")?;
    let problem = template::create(folder.path(), Language::Asm).unwrap_err();
    assert_eq!(
        (problem.file, fs::read_dir(&folder)?.count()),
        (own.clone(), 1)
    );
    assert_eq!(fs::read_to_string(own)?, "mine");
    Ok(())
}

#[test]
fn the_tutorial_builds_and_passes_its_tests() -> Result<()> {
    follow("tutorial.md", Language::Asm)
}

#[test]
fn the_tutorial_in_c_builds_and_passes_its_tests() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    follow("tutorial-c.md", Language::C)
}

/// Each block that opens as "```asm score.s" is saved under that name, and each test is played.
fn follow(page: &str, language: Language) -> Result<()> {
    let folder = TempDir::new()?;
    template::create(folder.path(), language)?;
    let mut tests = 0;
    let tutorial = fs::read_to_string(path("../docs").join(page))?;
    for block in tutorial.split("```").skip(1).step_by(2) {
        let (heading, text) = block.split_once('\n').unwrap();
        let Some((_, name)) = heading.split_once(' ') else {
            continue;
        };
        fs::write(folder.path().join(name), text)?;
        if Path::new(name).starts_with("tests") {
            let options = TestOptions {
                bless: true,
                regions: vec![Region::Ntsc],
            };
            play_tests(folder.path(), &options)?;
            tests += 1;
        }
    }
    assert!(tests > 0);
    Ok(())
}
