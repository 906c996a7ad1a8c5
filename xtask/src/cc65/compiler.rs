//! Compiles one C file to assembly.

use std::path::{self, Component, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, io};

use path_clean::PathClean;
use polycart_asm::Severity;
use polycart_engine::{Error, INCLUDE_FOLDER};
use polycart_project::{CSources, CompiledC};
use tempfile::TempDir;

use super::{Installation, messages};

/// For the NES, with each instruction's line, and optimised as most NES games are.
const OPTIONS: [&str; 4] = ["--target", "nes", "-g", "-Oirs"];
/// `nes.lib` has the same runtime, but its other functions would fight the engine for the PPU.
const LIBRARY: &str = "lib/none.lib";

impl Installation {
    /// Prints any warnings.
    pub(super) fn compile(&self, sources: &CSources) -> Result<CompiledC, Error> {
        let name = sources
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        if name.contains(|c: char| c == '"' || c.is_control()) {
            return Err(sources.failure(
                "cc65 cannot take a name with a quotation mark or a control character; rename it",
            ));
        }
        let folder = TempDir::new().map_err(|cause| sources.failure(cause))?;
        let assembly = folder.path().join("output.s");
        let output = self
            .run(sources, folder.path(), &assembly)
            .map_err(|cause| {
                sources.failure(format!(
                    "{} cannot be run: {cause}",
                    self.compiler.display()
                ))
            })?;
        let said = String::from_utf8_lossy(&output.stderr);
        let diagnostics = messages::parse(&said, sources);
        if diagnostics.iter().any(|it| it.severity == Severity::Error) {
            return Err(Error::Assembly(diagnostics.into()));
        }
        if !output.status.success() {
            return Err(sources.failure(format!(
                "cc65 failed ({}): {}",
                output.status,
                said.trim()
            )));
        }
        diagnostics
            .iter()
            .for_each(|warning| eprintln!("{warning}\n"));
        Ok(CompiledC {
            assembly: fs::read(assembly).map_err(|cause| sources.failure(cause))?,
            library: self.home.join(LIBRARY).to_string_lossy().into_owned(),
        })
    }

    /// Runs in a copy of the C file's folder, so that the output names every file from there.
    fn run(&self, sources: &CSources, scratch: &Path, assembly: &Path) -> io::Result<Output> {
        let copies = scratch.join("copies");
        for (path, text) in &sources.files {
            let copy = copy_of(path, &copies)?;
            fs::create_dir_all(copy.parent().unwrap_or(&copies))?;
            fs::write(copy, text)?;
        }
        let main = copy_of(&sources.path, &copies)?;
        Command::new(&self.compiler)
            .args(OPTIONS)
            .args(["-I", INCLUDE_FOLDER, "-o"])
            .arg(assembly)
            // Without the `./`, a name could be taken for an option.
            .arg(Path::new(".").join(main.file_name().unwrap_or_default()))
            .current_dir(main.parent().unwrap_or(&copies))
            .env("CC65_HOME", &self.home)
            .stdin(Stdio::null())
            .output()
    }
}

/// The file's whole path, under `root`, so that `../common.h` leads to a copy too.
fn copy_of(path: &Path, root: &Path) -> io::Result<PathBuf> {
    let absolute = path::absolute(path)?.clean();
    let names = (absolute.components()).filter(|part| matches!(part, Component::Normal(_)));
    Ok(root.join(names.collect::<PathBuf>()))
}
