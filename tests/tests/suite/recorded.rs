//! Frames and speeds, against those that `cargo bless` recorded.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::script::{Script, TestOptions, run_test};
use polycart::{Disk, Overrides, Project, builtin, open_project, output, parallel};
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
