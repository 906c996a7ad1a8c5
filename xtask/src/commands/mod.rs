//! One thin file for each command, over the library.

mod shot;

/// Turns 3D models into NES cartridges.
#[derive(clap::Parser)]
#[command(name = "polycart", version)]
pub enum Command {
    Shot(shot::Shot),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Shot(command) => command.run(),
        }
    }
}
