use std::path::{self, PathBuf};
use std::process;

use anyhow::{Context, Result, ensure};
use polycart::player;

use super::rom::Rom;

/// Builds a ROM and opens it in your emulator
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    rom: Rom,
    /// Its name or path [default: the first of Mesen, FCEUX, Nestopia, Mednafen and ares on the PATH]
    #[arg(long, value_name = "PROGRAM", env = "POLYCART_EMULATOR")]
    emulator: Option<PathBuf>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        // An absolute path cannot be taken for an option.
        let rom = path::absolute(self.rom.make()?)?;
        let emulator = player::find(self.emulator.as_deref())?;
        let status = (process::Command::new(&emulator).arg(rom).status())
            .with_context(|| format!("{} cannot be started", emulator.display()))?;
        ensure!(status.success(), "{} failed ({status})", emulator.display());
        Ok(())
    }
}
