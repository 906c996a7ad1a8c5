//! `polycart.h` declares the same API as `polycart.inc` and the docs, and each name works.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use polycart::harness::{Buttons, Pad};
use polycart_engine::{INCLUDE_FOLDER, source};
use polycart_tests::path;

use super::{CHECK_H, Folder, assert_checks_passed, lacks_cc65, run};

const CALLS: &str = include_str!("calls.c");
const DRAWS: &str = include_str!("draws.c");
const FEATURES: &str = "game = { status_rows = 2, tiles = 'tiles.png' }\n";

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

fn quoted_words(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split('`').skip(1).step_by(2).flat_map(words)
}

fn include(name: &str) -> &'static str {
    source(&format!("{INCLUDE_FOLDER}/{name}")).unwrap()
}

/// The header's functions and variables, each with the line that declares it.
fn declarations() -> Vec<(&'static str, &'static str)> {
    let lines = include("polycart.h").lines();
    let declaring =
        lines.filter(|line| line.starts_with(char::is_lowercase) && line.ends_with(';'));
    declaring
        .map(|line| {
            (
                words(line.split(['(', '[']).next().unwrap())
                    .last()
                    .unwrap(),
                line,
            )
        })
        .collect()
}

#[test]
fn the_header_the_include_and_the_docs_have_the_same_names() -> Result<()> {
    // What C has no use for: the means of passing arguments, and of `CALL_FAR`.
    const ONLY_IN_ASSEMBLY: &str =
        "point_x point_y point_z object_position current_bank far_call_a switch_bank far_return";
    let globals = include("polycart.inc")
        .lines()
        .filter(|line| line.starts_with(".global"));
    let in_assembly: BTreeSet<_> = globals.flat_map(|line| words(line).skip(1)).collect();
    let in_c: BTreeSet<_> = declarations().into_iter().map(|(name, _)| name).collect();
    assert_eq!(in_assembly, &in_c | &words(ONLY_IN_ASSEMBLY).collect());

    let art = fs::read_to_string(path("../docs/art.md"))?;
    let art_routines = art.lines().filter(|row| row.matches('|').count() == 6);
    let api = fs::read_to_string(path("../docs/api.md"))?
        + &fs::read_to_string(path("../docs/objects.md"))?
        + &fs::read_to_string(path("../docs/saves.md"))?
        + &Vec::from_iter(art_routines).join("\n");
    let quoted: BTreeSet<_> = quoted_words(&api).collect();
    let tested: BTreeSet<_> = [
        CALLS,
        DRAWS,
        super::objects::OBJECTS,
        super::art::ART,
        super::saves::COUNTS,
    ]
    .into_iter()
    .flat_map(words)
    .collect();
    assert_eq!(&in_c - &quoted, BTreeSet::new(), "docs/api.md lacks these");
    assert_eq!(&in_c - &tested, BTreeSet::new(), "no test uses these");
    let first_cells = api
        .lines()
        .filter_map(|row| row.strip_prefix("| ")?.split('|').next());
    let listed = first_cells
        .flat_map(quoted_words)
        .filter(|word| word.starts_with(char::is_lowercase));
    let not_names = words("game banks c_stack save_bytes status_rows tiles panel sprites font sprite_height samples point routine").collect();
    assert_eq!(&(&listed.collect() - &in_c) - &not_names, BTreeSet::new());

    let c_page = fs::read_to_string(path("../docs/c.md"))?;
    let is_declaration = |line: &&str| declarations().iter().any(|it| it.1 == *line);
    let block = c_page
        .split("## The API in C")
        .nth(1)
        .unwrap()
        .split("```")
        .nth(1)
        .unwrap();
    let shown: Vec<_> = block.lines().filter(|line| line.ends_with(';')).collect();
    let declared: Vec<_> = include("polycart.h")
        .lines()
        .filter(is_declaration)
        .collect();
    assert_eq!(shown, declared, "docs/c.md differs from the header");
    Ok(())
}

#[test]
fn the_header_and_the_include_have_the_same_constants_and_hooks() {
    let lines = || include("polycart.inc").lines();
    let constants = lines().filter_map(|line| line.split_once(" = "));
    let constants = constants
        .filter(|(name, _)| !name.starts_with([' ', '.', ';']) && *name != "POLYCART_INCLUDED");
    let constants =
        constants.map(|(name, value)| format!("#define {name} {}\n", value.replace('$', "0x")));
    let hooks = lines().filter_map(|line| words(line.strip_prefix(".macro ON_")?).next());
    let wanted: Vec<_> = constants
        .chain(hooks.map(|hook| format!("#define ON_{hook}(")))
        .collect();
    assert_eq!(wanted.len(), 7);
    for definition in wanted {
        assert!(include("polycart.h").contains(&definition), "{definition}");
    }
}

#[test]
fn each_function_takes_its_arguments_and_gives_its_result() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let keys = format!(
        "{FEATURES}model = [{{ model = 'cube.obj' }}, {{ model = 'ring.obj' }}]\nscene = [{{}}, {{}}]"
    );
    let rom = Folder::with_files(&keys, &[CHECK_H, ("calls.c", CALLS)]).build()?;
    let mut console = run(&rom, 3)?;
    assert_checks_passed(&console, CALLS);
    console.hold(Pad::Two, Buttons::START);
    console.run_frames(20)?;
    assert_eq!(console.byte("scene_index")?, 1);
    assert_eq!(console.byte("buttons_seen")?, 0x10);
    assert!(console.word("frames_seen")? >= 19 && console.byte("pictures_seen")? >= 3);
    assert!(console.byte("longest_wait")? > 0);
    Ok(())
}

#[test]
fn c_draws_what_assembly_does() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let keys = format!(
        "{FEATURES}view = {{ style = 'solid', ground = -100, marks = 256 }}\n\
         camera = {{ theta = 30, phi = 80, rho = 900 }}\n\
         object = [{{ model = 'cube.obj' }}, {{ model = 'cube.obj', position = [300, 150, 60] }}]"
    );
    let frames = |file| -> Result<_> {
        let rom = Folder::with_files(&keys, &[file]).build()?;
        let mut console = run(&rom, 4)?;
        let with_ground = console.frame().hash();
        console.hold(Pad::One, Buttons::A);
        console.run_frames(40)?;
        console.run_to_picture()?;
        Ok([with_ground, console.frame().hash()])
    };
    let in_c = frames(("draws.c", DRAWS))?;
    assert_eq!(in_c, frames(("draws.s", include_str!("draws.s")))?);
    assert_ne!(in_c[0], in_c[1]);
    Ok(())
}
