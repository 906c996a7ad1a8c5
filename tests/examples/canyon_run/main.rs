//! Plays the example Canyon Run, and rewrites its `tests/play.test` and the README's GIF.

mod film;
mod pilot;
mod symbols;

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use polycart::harness::{Buttons, Console, Pad, Region, Setup, Watcher};
use polycart::script::{Observer, Script};
use polycart::{Disk, Overrides, open_project};
use polycart_engine::Rom;
use polycart_tests::path;

use self::symbols::Symbols;

/// Values of the game's `state`.
const FLYING: u8 = 0;
const WON: u8 = 2;

const BEATS_A_DECISION: u16 = 6;
const GIVES_UP_AT: u16 = 4 * 60 * 60;

const OPENING: &str = "\
# The whole game, on the pad alone. `cargo canyon-run` records it again.
version 1

wait 3 pictures
hold start
wait until scene_index = 1
release
wait until state = 0
";

struct Unwatched;
impl Watcher for Unwatched {}
impl Observer for Unwatched {}

fn main() -> Result<()> {
    let folder = path("../examples/canyon-run");
    let rom = open_project(&folder.join("cart.toml"), &Overrides::default())?.compile(&Disk)?;
    let file = folder.join("tests/play.test");
    fs::write(&file, record(&rom, &file)?)?;
    let gif = film::gif(&rom, &Script::open(&file, &Disk)?)?;
    Ok(fs::write(path("../docs/canyon-run.gif"), gif)?)
}

/// The text of a script that presses what the pilot did.
fn record(rom: &Rom, file: &Path) -> Result<String> {
    let mut console = Console::new(&rom.program, Setup::lenient(Region::Ntsc))?;
    let symbols = Symbols::of(rom);
    Script::parse(file, OPENING)?.play(&mut console, &mut Unwatched)?;

    let (mut script, mut held) = (OPENING.to_owned(), Buttons::NONE);
    let byte = |console: &Console, name| symbols.byte(console, name, 0);
    while byte(&console, "state") == FLYING && symbols.word(&console, "beats") < GIVES_UP_AT {
        console.run_frame()?;
        let beats = symbols.word(&console, "beats");
        if !beats.is_multiple_of(BEATS_A_DECISION) {
            continue;
        }
        let wanted = pilot::choose_buttons(&console, &symbols);
        if wanted != held {
            writeln!(script, "wait until word beats >= {beats}")?;
            script += &button_line("release", held.without(wanted));
            script += &button_line("hold", wanted.without(held));
            console.hold(Pad::One, wanted);
            held = wanted;
        }
    }
    ensure!(byte(&console, "state") == WON, "the pilot did not win");
    let (score, shield) = (symbols.word(&console, "score"), byte(&console, "shield"));
    writeln!(script, "\n# The boss is dead.\nwait until state = {WON}")?;
    writeln!(
        script,
        "expect word score = {score}\nexpect shield = {shield}"
    )?;
    Ok(script)
}

/// A script's line that holds or releases some buttons, or nothing if there are none.
fn button_line(verb: &str, buttons: Buttons) -> String {
    let names = ["a", "b", "select", "start", "up", "down", "left", "right"];
    let chosen = (names.iter().enumerate()).filter(|(bit, _)| buttons.0 >> bit & 1 == 1);
    match chosen.map(|(_, name)| *name).collect::<Vec<_>>().join(" ") {
        names if names.is_empty() => names,
        names => format!("{verb} {names}\n"),
    }
}
