//! Frames and speeds, against those that `cargo bless` recorded.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::script::{Script, TestOptions, run_test};
use polycart::{Disk, Overrides, Project, builtin, open_project, output, parallel};
use polycart_engine::Style;
use polycart_tests::figures::{BENCHMARK_SECONDS, HEADLINE, headline};
use polycart_tests::{is_blessing, path};

fn check_frames(project: Project, script: &str) -> Result<()> {
    let rom = builtin::compile(&project.cart)?;
    let options = TestOptions {
        bless: is_blessing(),
        ..TestOptions::default()
    };
    let script = Script::open(&path("golden").join(script), &Disk)?;
    let failures = run_test(&script, (&rom.program).into(), &options)?.failures;
    let failures: Vec<_> = failures.iter().map(ToString::to_string).collect();
    ensure!(
        failures.is_empty(),
        "{}\n`cargo bless` records the frames",
        failures.join("\n")
    );
    Ok(())
}

fn open(manifest: &str) -> Result<Project> {
    Ok(open_project(&path(manifest), &Overrides::default())?)
}

#[test]
fn frames_of_the_showcase() -> Result<()> {
    check_frames(builtin::showcase(&Overrides::default())?, "showcase.test")
}

#[test]
fn frames_of_the_fleet() -> Result<()> {
    check_frames(open("../xtask/bench/fleet-wire.toml")?, "fleet.test")
}

#[test]
fn frames_of_the_pad_moving_the_camera() -> Result<()> {
    check_frames(open("golden/orbit.toml")?, "orbit.test")
}

const SPEEDS: &str = "golden/speeds.txt";
const SPEEDS_HEADING: &str = "\
# Each benchmark over 20 seconds on NTSC: the pictures shown, the most frames that one stayed,
# and the mean cycles of work for one, waiting apart. `cargo bless` writes this file.
";

#[test]
fn no_benchmark_gets_slower() -> Result<()> {
    let projects = builtin::benchmarks(&Overrides::default())?;
    let measured = parallel::map(&projects, |project| -> Result<[u64; 3]> {
        let rom = polycart_engine::compile(&project.cart)?;
        let profile = Profile::record(&rom.program, 0, Region::Ntsc, BENCHMARK_SECONDS)?;
        let (pictures, longest) = (profile.pictures.len(), profile.worst_picture().frames.len());
        Ok([
            pictures as u64,
            longest as u64,
            profile.per_picture(profile.cycles.busy()),
        ])
    });

    let (mut record, mut slower) = (SPEEDS_HEADING.to_owned(), String::new());
    for (Project { name, .. }, measured) in projects.iter().zip(measured) {
        let now @ [pictures, longest, cycles] = measured.context(name.clone())?;
        writeln!(record, "{name:<24}{pictures:>5}{longest:>4}{cycles:>8}")?;
        if !is_blessing() {
            let was = recorded_speed(name)?;
            if pictures < was[0] || longest > was[1] || cycles > was[2] {
                writeln!(
                    slower,
                    "{name}: pictures, longest and cycles were {was:?}, and are {now:?}"
                )?;
            }
        }
    }
    if is_blessing() {
        output::write(&path(SPEEDS), record.as_bytes(), &[])?;
    }
    ensure!(
        slower.is_empty(),
        "{slower}if that is meant, `cargo bless` records it"
    );
    Ok(())
}

/// The pictures a second that a game needs of each benchmark.
const LEAST_RATES: [(&str, f64); 12] = [
    ("town-solid in blocks", 13.0),
    ("arch-solid in blocks", 20.0),
    ("swarm-solid in blocks", 7.5),
    ("town-solid", 7.0),
    ("arch-solid", 9.0),
    ("swarm-solid", 5.0),
    ("ship-solid", 25.0),
    ("ring-solid", 12.0),
    ("ship-wire", 40.0),
    ("close-wire", 27.0),
    ("town-wire", 12.0),
    ("fleet-wire", 15.0),
];

/// `cargo bless` can record a slower engine, but not one that is slower than this.
#[test]
fn the_recorded_speeds_are_enough_for_a_game() -> Result<()> {
    if is_blessing() {
        return Ok(());
    }
    for (name, least) in LEAST_RATES {
        let [pictures, longest, _] = recorded_speed(name)?;
        ensure!(
            pictures as f64 >= least * BENCHMARK_SECONDS,
            "{name} shows {pictures} pictures, and needs {least} a second"
        );
        let most_frames = 1.6 * Region::Ntsc.frames_a_second() / least + 1.0;
        ensure!(
            longest as f64 <= most_frames,
            "a picture of {name} stays {longest} frames"
        );
    }
    Ok(())
}

/// Its status rows and tiles take 72 of the picture's.
#[test]
fn an_arch_under_a_hud_shows_six_pictures_a_second() -> Result<()> {
    for style in [Style::Solid, Style::Outline] {
        let overrides = Overrides {
            style: Some(style),
            ..Overrides::default()
        };
        let rom = open_project(&path("hud/cart.toml"), &overrides)?.compile(&Disk)?;
        let pictures = Profile::record(&rom.program, 0, Region::Ntsc, 5.0)?
            .pictures
            .len();
        ensure!(
            pictures >= 30,
            "{pictures} pictures in 5 seconds in {style:?}"
        );
    }
    Ok(())
}

#[test]
fn the_readme_gives_the_recorded_speeds() -> Result<()> {
    // The speeds are being written at the same time, and `cargo figures` comes afterwards.
    if is_blessing() {
        return Ok(());
    }
    let recorded = headline(|name| Ok(rate(recorded_speed(name)?[0])))?;
    ensure!(
        HEADLINE.read()? == recorded,
        "README.md disagrees with {SPEEDS}, which gives\n{recorded}\
         `cargo bless` and `cargo figures` bring both up to date"
    );
    Ok(())
}

/// Pictures a second, from those shown in a whole benchmark.
pub fn rate(pictures: u64) -> f64 {
    let frames = f64::from(Region::Ntsc.frames_in(BENCHMARK_SECONDS));
    pictures as f64 * Region::Ntsc.frames_a_second() / frames
}

pub fn recorded_speed(name: &str) -> Result<[u64; 3]> {
    let text = std::fs::read_to_string(path(SPEEDS))?;
    // One name may start another, and then what follows it is not all figures.
    let figures = text.lines().find_map(|line| {
        let figures = line
            .strip_prefix(name)?
            .split_whitespace()
            .map(|figure| figure.parse().ok());
        figures.collect::<Option<Vec<_>>>()?.try_into().ok()
    });
    figures.with_context(|| format!("{SPEEDS} has no figures for {name}"))
}
