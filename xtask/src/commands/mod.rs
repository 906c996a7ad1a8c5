//! One thin file for each command, over the library.

mod asm;
mod shot;

/// Turns 3D models into NES cartridges.
#[derive(clap::Parser)]
#[command(name = "polycart", version)]
pub enum Command {
    Asm(asm::Asm),
    Shot(shot::Shot),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Asm(command) => command.run(),
            Self::Shot(command) => command.run(),
        }
    }
}
