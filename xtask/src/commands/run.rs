use std::path::{self, PathBuf};
use std::process;

use anyhow::{Context, Result, ensure};
use polycart::player;

use super::rom::Rom;
use super::studio::Serving;

/// Builds a ROM and opens it in your emulator, or in the studio if you have none
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    rom: Rom,
    /// Its name or path [default: the first of Mesen, FCEUX, Nestopia, Mednafen and ares that is installed]
    #[arg(long, value_name = "PROGRAM", env = "POLYCART_EMULATOR")]
    emulator: Option<PathBuf>,
    #[command(flatten)]
    serving: Serving,
}

impl Run {
    pub fn run(self) -> Result<()> {
        // An absolute path cannot be taken for an option.
        let rom = path::absolute(self.rom.make()?)?;
        let Some(emulator) = player::find(self.emulator.as_deref())? else {
            eprintln!(
                "no emulator was found, so the studio will play it; to use one, give its path in \
                 --emulator or POLYCART_EMULATOR"
            );
            return self.serving.serve(&self.rom.source);
        };
        let status = (process::Command::new(&emulator).arg(rom).status())
            .with_context(|| format!("{} cannot be started", emulator.display()))?;
        ensure!(status.success(), "{} failed ({status})", emulator.display());
        Ok(())
    }
}
