use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use polycart::check::{SceneReport, WrongPicture, check, check_without_code};
use polycart::debug_files::DebugFiles;
use polycart::output::{self, Kind, Output};
use polycart::picture::{Picture, difference_files};
use polycart::table::{count, table, thousands};
use polycart::{STYLES, Watch};
use polycart_asm::Area;
use polycart_engine::Style;
use polycart_project::name_in;

use super::source::{Built, Source};
use super::{say, warn_of_coarse_pictures};

/// Pictures a second. With fewer, motion is hard to follow.
const SLOWEST_USEFUL_RATE: f64 = 4.5;

/// What `rom` and `run` build.
#[derive(clap::Args)]
pub struct Rom {
    #[command(flatten)]
    pub source: Source,
    /// [default: the input's name with .nes, in this folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Saves the ROM without running it, to look at a fault in a debugger
    #[arg(long)]
    no_check: bool,
    /// Also writes a listing, a map, and symbols for Mesen and FCEUX beside the ROM
    #[arg(short = 'g', long)]
    debug: bool,
}

/// Builds a ROM, runs it with no display, and reports on it
#[derive(clap::Args)]
pub struct RomCommand {
    #[command(flatten)]
    rom: Rom,
    /// Builds again whenever an input is saved, until interrupted
    #[arg(long)]
    watch: bool,
}

impl RomCommand {
    pub fn run(self) -> Result<()> {
        if !self.watch {
            return self.rom.make().map(drop);
        }
        let source = &self.rom.source;
        let path = source
            .path()
            .context("--watch needs a manifest or a model to watch")?;
        loop {
            let (project, watch) = Watch::open(&path, &source.settings.overrides());
            let built = project
                .map_err(Into::into)
                .and_then(|project| Built::compile_by(project, |project| watch.compile(project)));
            if let Err(error) = built.and_then(|built| self.rom.check_and_save(&built)) {
                eprintln!("error: {error:#}");
            }
            eprintln!("watching for changes; Ctrl-C stops");
            eprintln!("{} has changed", watch.wait().display());
        }
    }
}

impl Rom {
    /// Gives the ROM's path.
    pub fn make(&self) -> Result<PathBuf> {
        self.check_and_save(&self.source.build()?)
    }

    fn check_and_save(&self, built: &Built) -> Result<PathBuf> {
        let Built { project, rom } = built;
        let path = (self.output.clone()).unwrap_or_else(|| format!("{}.nes", project.name).into());
        let image = Output::new(&path, Kind::Rom, rom.program.image());
        image.check(&project.inputs)?;
        let scenes = match self.no_check {
            true => Vec::new(),
            false => check(&project.cart, &rom.program).with_context(|| {
                format!("{} failed its check, and was not saved", path.display())
            })?,
        };
        let debug_files = match self.debug {
            true => DebugFiles::default().with_all_beside(&path),
            false => DebugFiles::default(),
        };
        let mut outputs = debug_files.make(&path, &rom.program, &project.inputs);
        outputs.push(image);
        output::save(outputs, &project.inputs)?;

        if let Some(first) = scenes.first().filter(|first| first.start_seconds > 1.0) {
            eprintln!(
                "warning: the first picture takes {:.1} seconds to come; begin with a lighter scene",
                first.start_seconds
            );
        }
        let without_code = match project.cart.game.is_some() && !self.no_check {
            true => check_without_code(&project.cart)?,
            false => Vec::new(),
        };
        for index in 0..scenes.len().max(without_code.len()) {
            let name = built.scene_name(index);
            let report = scenes.get(index).unwrap_or_else(|| &without_code[index]);
            warn_of_load(&name, project.cart.scenes[index].view.style, report);
            if report.is_blank && project.cart.game.is_none() {
                eprintln!(
                    "warning: {name}: nothing is in view; check `position`, `rho` and `palette`"
                );
            }
            if let Some(wrong) = &without_code.get(index).unwrap_or(report).wrong_picture {
                let picture = save_difference(wrong, &path, index, &project.inputs)?;
                eprintln!(
                    "warning: {name}: at {:.2} s its picture differs from the reference renderer's, \
                     with {}; see {}",
                    wrong.seconds,
                    wrong.mismatch,
                    picture.display()
                );
            }
        }
        let written = vec!["rom".to_owned(), path.display().to_string()];
        say(&table(
            2,
            [written].into_iter().chain(report(built, &scenes)),
        ))?;
        Ok(path)
    }
}

fn warn_of_load(name: &str, style: Style, report: &SceneReport) {
    warn_of_coarse_pictures(name, report.coarse_pictures, report.pictures as usize);
    let rate = report.pictures_a_second();
    if rate < SLOWEST_USEFUL_RATE {
        let quicker_style = match style {
            Style::Solid | Style::Outline => "style = \"blocks\", ",
            Style::Wire | Style::Blocks => "",
        };
        eprintln!(
            "warning: {name}: it shows only {rate:.1} pictures a second; use {quicker_style}fewer \
             objects, or fewer `faces`, and `profile` says where the time goes"
        );
    }
}

/// Saves the two pictures and their difference in a folder beside the ROM, and gives the last's path.
fn save_difference(
    wrong: &WrongPicture,
    rom: &Path,
    scene: usize,
    inputs: &[PathBuf],
) -> Result<PathBuf> {
    let [expected, actual] = [&wrong.expected, &wrong.actual].map(Picture::from);
    let (folder, stem) = (rom.with_extension("failed"), format!("scene-{}", scene + 1));
    let mut files = difference_files(&folder, &stem, Some(&expected), &actual);
    output::write_all(&files, inputs)?;
    Ok(files.pop().expect("the difference comes last").0)
}

fn report(Built { project, rom }: &Built, scenes: &[SceneReport]) -> Vec<Vec<String>> {
    let areas = rom.program.areas();
    let space = |include: fn(&Area) -> bool| {
        let areas = areas.iter().filter(|area| include(area));
        let (used, size) = areas.fold((0, 0), |sum, area| (sum.0 + area.used, sum.1 + area.size));
        format!(
            "{} of {} bytes",
            thousands(used as u64),
            thousands(size as u64)
        )
    };
    let board = project.cart.mapper.descriptor().board;
    let mut rows = vec![
        [
            "board".into(),
            format!("{board}, with 8 KiB of PRG-RAM and 8 KiB of CHR-RAM"),
        ],
        ["PRG-ROM".into(), space(Area::is_rom)],
        ["RAM".into(), space(|area| !area.is_rom())],
    ];
    if let Some(game) = &project.cart.game {
        let room = game.room(&rom.program);
        let [zero_page, ram, banks, fixed] =
            [room.zero_page, room.ram, room.banks, room.fixed_bank].map(|n| thousands(n as u64));
        let left = format!(
            "{zero_page} bytes of zero page, {ram} of RAM, {banks} in the game's {}, \
             {fixed} in the fixed bank",
            count(game.banks, "bank")
        );
        rows.push(["free".into(), left]);
    }
    // A model that is painted for several palettes is listed once.
    let models: Vec<_> = project.report.iter().zip(&rom.models).collect();
    for copies in models.chunk_by(|a, b| a.0 == b.0) {
        let bytes = copies.iter().map(|(_, size)| size.bytes).sum();
        rows.push([
            "model".into(),
            format!("{}; {}", copies[0].0, count(bytes, "byte")),
        ]);
    }
    for (index, scene) in project.cart.scenes.iter().enumerate() {
        let style = name_in(STYLES, scene.view.style);
        let mut summary = match project.cart.is_still(index) {
            true => "a picture".to_owned(),
            false => format!("{style}, {}", count(scene.objects.len(), "object")),
        };
        if let Some(report) = scenes.get(index) {
            summary += &format!(
                ", {:.1} pictures a second over {:.1} s on NTSC, frame hash {}",
                report.pictures_a_second(),
                report.seconds,
                report.hash
            );
        }
        rows.push([format!("scene {}", index + 1), summary]);
    }
    rows.into_iter().map(Vec::from).collect()
}
