use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use polycart::harness::{Console, Region, Setup};
use polycart::output;
use polycart::picture::{Animation, Picture};

/// Saves a PNG of one frame, or a GIF of many
#[derive(clap::Args)]
pub struct Shot {
    /// Any .nes file
    input: PathBuf,
    /// A .png or .gif file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The frame to save, or the first of a GIF
    #[arg(long, default_value_t = 60)]
    frame: u32,
    /// How long a GIF lasts
    #[arg(long, default_value_t = 5.0)]
    seconds: f64,
    /// ntsc, pal or dendy
    #[arg(long, default_value = "ntsc")]
    region: Region,
    /// Makes each pixel this many times as wide and high
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
}

impl Shot {
    pub fn run(self) -> Result<()> {
        let image = std::fs::read(&self.input).with_context(|| self.input.display().to_string())?;
        let mut console = Console::new(image.as_slice(), Setup::lenient(self.region))?;
        console.run_frames(self.frame)?;
        let bytes = match self.output.extension().and_then(|ending| ending.to_str()) {
            Some("png") => Picture::from(&console.frame()).to_png(self.scale),
            Some("gif") => {
                let mut animation = Animation::new(self.region, self.scale);
                for _ in 0..self.region.frames_in(self.seconds) {
                    animation.push(console.frame());
                    console.run_frame()?;
                }
                animation.finish()
            }
            _ => bail!(
                "{}: the name must end in .png or .gif",
                self.output.display()
            ),
        };
        Ok(output::write(&self.output, &bytes, &[self.input])?)
    }
}
