//! Finds the emulator that a person plays in.

use std::path::{Path, PathBuf};

/// In order of preference.
const KNOWN: [&str; 7] = [
    "Mesen", "mesen", "fceux", "fceux64", "nestopia", "mednafen", "ares",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no program `{}`; give an emulator's name or its path, with no arguments", .0.display())]
    NotFound(PathBuf),
    #[error(
        "no emulator is on the PATH. Install Mesen, FCEUX, Nestopia, Mednafen or ares \
         (`apt install fceux` on Debian, `brew install fceux` on macOS), \
         or give the path of any other in --emulator or POLYCART_EMULATOR"
    )]
    NoneInstalled,
}

/// The program that was asked for, or else the best one on the `PATH`.
pub fn find(asked: Option<&Path>) -> Result<PathBuf, Error> {
    match asked {
        Some(name) => which::which(name).map_err(|_| Error::NotFound(name.to_owned())),
        None => (KNOWN.iter().find_map(|name| which::which(name).ok())).ok_or(Error::NoneInstalled),
    }
}
