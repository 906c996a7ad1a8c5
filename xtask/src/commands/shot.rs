use std::path::PathBuf;

use anyhow::{Result, bail};
use polycart::harness::{Console, Region, Setup, Watcher};
use polycart::output::{self, Kind, Output};
use polycart::picture::{Animation, Picture};
use polycart::script::{Observer, Script};
use polycart::{Disk, has_extension};

use super::source::{Runnable, Source, seconds};

/// Long enough for most programs to have something to show.
const FRAMES_TO_START: u32 = 60;

/// Saves a PNG of one frame or a GIF of many, from a cart or any .nes file
#[derive(clap::Args)]
pub struct Shot {
    #[command(flatten)]
    source: Source,
    /// A .png or .gif file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Plays a test script: a GIF shows all of it, and a PNG its end
    #[arg(long, value_name = "FILE", conflicts_with_all = ["frame", "scene", "seconds"])]
    script: Option<PathBuf>,
    /// The frame to save, or the first of a GIF, from power-on [default: a cart's first picture; 60 for a .nes file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=216_000))]
    frame: Option<u32>,
    /// Presses Select to reach this scene, from 1; --frame then counts from there
    #[arg(long, value_name = "N")]
    scene: Option<usize>,
    /// How long a GIF lasts
    #[arg(long, default_value = "5", value_parser = seconds)]
    seconds: f64,
    /// ntsc, pal or dendy
    #[arg(long, default_value = "ntsc")]
    region: Region,
    /// Makes each pixel this many times as wide and high
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    /// Symbols for a .nes file, as `ld65 -Ln` writes them
    #[arg(long, value_name = "FILE", requires = "script")]
    labels: Option<PathBuf>,
}

struct Film {
    /// `None` when a single frame is wanted.
    animation: Option<Animation>,
    /// Frames are dropped while the screen is still as empty as at power-on.
    has_begun: bool,
}

impl Watcher for Film {
    fn frame(&mut self, console: &Console) {
        if let Some(animation) = &mut self.animation {
            let frame = console.frame();
            self.has_begun |= !frame.is_plain();
            if self.has_begun {
                animation.push(frame);
            }
        }
    }
}

impl Observer for Film {}

impl Shot {
    pub fn run(self) -> Result<()> {
        let animation = match &self.output {
            path if has_extension(path, "gif") => Some(Animation::new(self.region, self.scale)),
            path if has_extension(path, "png") => None,
            path => bail!("{}: the name must end in .png or .gif", path.display()),
        };
        let mut film = Film {
            animation,
            has_begun: self.script.is_none(),
        };
        let runnable = self.source.runnable(self.labels.as_deref())?;
        let mut console = Console::new(runnable.cartridge(), Setup::lenient(self.region))?;
        if let Some(script) = &self.script {
            Script::open(script, &Disk)?.play(&mut console, &mut film)?;
            if !film.has_begun {
                film.has_begun = true;
                film.frame(&console);
            }
            if console.frames() == 0 {
                bail!(
                    "{}: the script never waits, so there is nothing to show",
                    script.display()
                );
            }
        } else {
            self.go_to_start(&runnable, &mut console)?;
            if film.animation.is_some() {
                for _ in 0..self.region.frames_in(self.seconds) {
                    film.frame(&console);
                    console.run_frame()?;
                }
            }
        }

        let (kind, bytes) = match film.animation {
            Some(animation) => (Kind::Gif, animation.finish()),
            None => (
                Kind::Png,
                Picture::from(&console.frame()).to_png(self.scale),
            ),
        };
        let mut inputs = Vec::from_iter(
            [self.source.path(), self.script, self.labels]
                .into_iter()
                .flatten(),
        );
        if let Runnable::Built(built) = &runnable {
            inputs.extend(built.project.inputs.iter().cloned());
        }
        Ok(output::save(
            vec![Output::new(self.output, kind, bytes)],
            &inputs,
        )?)
    }

    fn go_to_start(&self, runnable: &Runnable, console: &mut Console) -> Result<()> {
        let frames = match (runnable, self.scene, self.frame) {
            (Runnable::File(_), Some(_), _) => {
                bail!("--scene is for a cart; for a .nes file, use --script")
            }
            (Runnable::File(_), None, None) => FRAMES_TO_START,
            (_, None, Some(frames)) => frames,
            (Runnable::Built(built), scene, frames) => {
                console.run_to_picture()?;
                console.go_to_scene(built.scene_index(scene.unwrap_or(1))?)?;
                frames.unwrap_or(0)
            }
        };
        Ok(console.run_frames(frames)?)
    }
}
