use std::path::PathBuf;

use anyhow::{Result, ensure};
use polycart::harness::Region;
use polycart::output::{self, Kind, Output};
use polycart::script::Script;
use polycart::{Disk, has_extension, profile};

use super::source::{Source, seconds};
use super::{say, warn_of_coarse_pictures};

/// Counts cycles by stage, routine and source line
#[derive(clap::Args)]
pub struct Profile {
    #[command(flatten)]
    source: Source,
    /// Also saves a flame graph and a timeline, as a .svg file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Plays a test script, so as to measure a game in play
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "seconds"])]
    script: Option<PathBuf>,
    /// Which scene, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    scene: usize,
    /// How long to run, in emulated time
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: f64,
    /// ntsc, pal or dendy
    #[arg(long, default_value = "ntsc")]
    region: Region,
    /// How many routines and lines to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
}

impl Profile {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.output {
            ensure!(
                has_extension(path, "svg"),
                "{}: the name must end in .svg",
                path.display()
            );
        }
        let built = self.source.build()?;
        let scene = built.scene_index(self.scene)?;
        let (program, mut inputs) = (&built.rom.program, built.project.inputs.clone());
        let (name, profile) = match self.script {
            Some(path) => {
                let profile = profile::Profile::record_script(
                    program,
                    &Script::open(&path, &Disk)?,
                    self.region,
                )?;
                inputs.push(path);
                (built.project.name.clone(), profile)
            }
            None => (
                built.scene_name(scene),
                profile::Profile::record(program, scene, self.region, self.seconds)?,
            ),
        };
        if let Some(path) = &self.output {
            output::save(
                vec![Output::new(path, Kind::Svg, profile.to_svg(&name))],
                &inputs,
            )?;
        }
        warn_of_coarse_pictures(&name, profile.coarse_pictures, profile.pictures.len());
        say(&format!("{name}: {}", profile.report(self.top)))
    }
}
