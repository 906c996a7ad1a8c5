//! The user's own cc65: where it is installed, and running its C compiler.

mod compiler;
mod messages;

use std::env;
use std::path::PathBuf;

use polycart_engine::Error;
use polycart_project::{CSources, CompiledC, Environment};

use crate::Disk;

#[derive(Debug, thiserror::Error)]
#[error(
    "cc65 was not found. Install it with `sudo apt install cc65` on Debian or Ubuntu, \
     `brew install cc65` on macOS, or from https://cc65.github.io on Windows. Then put its `bin` \
     folder on the PATH, or set CC65_HOME to the folder above that"
)]
pub struct NotInstalled;

pub struct Installation {
    pub compiler: PathBuf,
    /// The folder that holds `asminc`, `cfg`, `include` and `lib`.
    pub home: PathBuf,
}

impl Installation {
    /// The one at `CC65_HOME`, or else the one on the PATH.
    pub fn find() -> Result<Self, NotInstalled> {
        let home = home().ok_or(NotInstalled)?;
        let compiler = which::which(home.join("bin/cc65")).or_else(|_| which::which("cc65"));
        Ok(Self {
            compiler: compiler.map_err(|_| NotInstalled)?,
            home,
        })
    }
}

/// A build of cc65 has its files beside its `bin` folder, and a package has them in `share`.
fn home() -> Option<PathBuf> {
    if let Some(home) = variable("CC65_HOME") {
        return std::path::absolute(home).ok();
    }
    let compiler = which::which("cc65").ok()?;
    let compiler = dunce::canonicalize(compiler).ok()?;
    let prefix = compiler.parent()?.parent()?;
    let mut homes = [prefix.to_owned(), prefix.join("share/cc65")].into_iter();
    homes.find(|home| home.join("asminc").is_dir())
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// Where cc65's tools look last for a kind of file: a variable's folder, and one of cc65's own.
fn folders(variable_name: &str, own: &str) -> Vec<PathBuf> {
    let own = home().map(|home| home.join(own));
    variable(variable_name).into_iter().chain(own).collect()
}

pub fn include_folders() -> Vec<String> {
    let folders = folders("CA65_INC", "asminc").into_iter();
    folders
        .map(|folder| folder.to_string_lossy().into_owned())
        .collect()
}

pub fn library_folders() -> Vec<PathBuf> {
    folders("LD65_LIB", "lib")
}

pub fn object_folders() -> Vec<PathBuf> {
    folders("LD65_OBJ", "lib")
}

pub fn configuration_folders() -> Vec<PathBuf> {
    folders("LD65_CFG", "cfg")
}

impl Environment for Disk {
    fn include_folders(&self) -> Vec<String> {
        include_folders()
    }

    fn compile_c(&self, sources: &CSources) -> Result<CompiledC, Error> {
        let installation = Installation::find().map_err(|cause| sources.failure(cause))?;
        installation.compile(sources)
    }
}
