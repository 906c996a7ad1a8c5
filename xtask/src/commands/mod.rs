//! One thin file for each command, over the library.

mod asm;
mod bench;
mod new;
mod profile;
mod rom;
mod run;
mod shot;
mod source;
mod studio;
mod test;

use std::env;
use std::io::{self, ErrorKind, Write};

use clap::Parser;

/// Turns 3D models into NES cartridges.
#[derive(clap::Parser)]
#[command(name = "polycart", version)]
pub enum Command {
    New(new::New),
    Rom(rom::RomCommand),
    Run(run::Run),
    Studio(studio::StudioCommand),
    Shot(shot::Shot),
    Test(test::Test),
    Bench(bench::Bench),
    Profile(profile::Profile),
    Asm(asm::Asm),
}

impl Command {
    /// The one that the program was started with.
    pub fn from_arguments() -> Self {
        match env::args_os().nth(1) {
            Some(command) if command == "asm" => {
                Self::parse_from(env::args_os().map(asm::spell_out))
            }
            _ => Self::parse(),
        }
    }

    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::New(command) => command.run(),
            Self::Rom(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Studio(command) => command.run(),
            Self::Shot(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Profile(command) => command.run(),
            Self::Asm(command) => command.run(),
        }
    }
}

/// Prints a result. Unlike `print!`, it does not panic when a reader such as `head` has left.
fn say(text: &str) -> anyhow::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn warn_of_coarse_pictures(scene: &str, coarse: u32, pictures: usize) {
    if coarse > 0 {
        eprintln!(
            "warning: {scene}: {coarse} of {pictures} pictures ran out of tiles and were drawn \
             coarser; use fewer faces, smaller objects or a lower view"
        );
    }
}
