mod options;

pub use options::{Asm, spell_out};

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};
use options::Target;
use polycart::debug_files::DebugFiles;
use polycart::output::{self, Kind, Output};
use polycart::{cc65, dependency_file, has_extension};
use polycart_asm::{Assembly, Board, Layout, Mirroring, Program, limits};

impl Asm {
    pub fn run(self) -> Result<()> {
        let inputs = RefCell::new(Vec::new());
        let linked = self.assembly()?.link(&|path: &str| {
            read(path).inspect(|_| inputs.borrow_mut().push(PathBuf::from(path)))
        });
        let inputs = inputs.into_inner();
        let program = match linked {
            Ok(program) => program,
            Err(diagnostics) => {
                diagnostics
                    .messages()
                    .iter()
                    .for_each(|message| eprintln!("{message}"));
                eprintln!("{diagnostics}\n");
                bail!("{} was not written", self.output.display());
            }
        };
        program
            .messages()
            .iter()
            .for_each(|message| eprintln!("{message}"));
        if self.warning_level > 0 && !program.warnings().is_empty() {
            (program.warnings().iter()).for_each(|warning| eprintln!("{warning}\n"));
            ensure!(
                !self.warnings_as_errors,
                "{} was not written, since there are warnings",
                self.output.display()
            );
        }
        Ok(output::save(self.outputs(&program, &inputs)?, &inputs)?)
    }

    fn outputs(self, program: &Program, inputs: &[PathBuf]) -> Result<Vec<Output>> {
        let assembled =
            |path: &Path, bytes: &[u8]| Output::new(path, Kind::of_program(bytes), bytes);
        let mut outputs: Vec<_> = program
            .other_files(&self.output.to_string_lossy())
            .map(|(path, bytes)| assembled(path.as_ref(), bytes))
            .collect();
        // A configuration may name all its files itself.
        let wants_main_file = outputs.is_empty() || !program.image().is_empty();
        let mut debug_files = DebugFiles {
            debug_info: self.dbgfile,
            listing: self.listing,
            map: self.mapfile,
            labels: self.labels,
            name_lists: false,
        };
        if self.debug {
            debug_files = debug_files.with_all_beside(&self.output);
        }
        outputs.extend(debug_files.make(&self.output, program, inputs));
        if let Some(path) = self.create_dep {
            let rule = dependency_file::rule(&self.output, inputs)?;
            outputs.push(Output::new(path, Kind::Dependencies, rule));
        }
        if wants_main_file {
            outputs.push(assembled(&self.output, program.image()));
        }
        Ok(outputs)
    }

    fn assembly(&self) -> Result<Assembly> {
        let mut assembly = Assembly::new(self.layout()?);
        for file in &self.files {
            assembly.add_file(self.locate(file));
        }
        if self.target == Some(Target::Nes) {
            assembly.define("__NES__", 1);
        }
        for (name, value) in &self.defines {
            match self.ignore_case {
                true => assembly.define(name.to_ascii_uppercase(), *value),
                false => assembly.define(name, *value),
            };
        }
        for directory in &self.include_directories {
            assembly.include_directory(directory);
        }
        for directory in &self.binary_directories {
            assembly.binary_include_directory(directory);
        }
        for directory in cc65::include_folders() {
            assembly.system_include_directory(directory);
        }
        for feature in &self.features {
            assembly.feature(feature)?;
        }
        assembly
            .set_cpu(self.cpu.unwrap_or_default())
            .set_auto_import(self.auto_import)
            .set_ignore_case(self.ignore_case)
            .set_time(build_time()?);
        Ok(assembly)
    }

    fn layout(&self) -> Result<Layout> {
        let names_board = self.board.is_some() || self.mirroring.is_some() || self.battery;
        if let Some(path) = &self.config {
            return Ok(Layout::from_config(here_or_in(
                path,
                cc65::configuration_folders,
            )));
        }
        if self.target == Some(Target::Nes) && !names_board {
            let path = find_in("nes.cfg", cc65::configuration_folders()).ok_or(cc65::NotInstalled);
            let path = path.context("-t nes needs cc65's nes.cfg, or else -C or --board")?;
            return Ok(Layout::from_config(path));
        }
        let mirroring = match self.mirroring.as_deref() {
            Some("horizontal") => Mirroring::Horizontal,
            _ => Mirroring::Vertical,
        };
        let layout = self.board.unwrap_or(Board::Nrom).layout();
        Ok(layout.with_mirroring(mirroring).with_battery(self.battery))
    }

    /// Libraries and object files are looked for where ld65 looks.
    fn locate(&self, file: &str) -> String {
        here_or_in(file, || match Path::new(file) {
            path if has_extension(path, "lib") => {
                [self.library_directories.clone(), cc65::library_folders()].concat()
            }
            path if has_extension(path, "o") => cc65::object_folders(),
            _ => Vec::new(),
        })
    }
}

/// A file that is nowhere keeps its name, for the error.
fn here_or_in(name: &str, folders: impl FnOnce() -> Vec<PathBuf>) -> String {
    let elsewhere = (!Path::new(name).exists()).then(|| find_in(name, folders()));
    elsewhere.flatten().unwrap_or_else(|| name.to_owned())
}

fn find_in(name: &str, folders: Vec<PathBuf>) -> Option<String> {
    let mut paths = folders.into_iter().map(|folder| folder.join(name));
    Some(
        paths
            .find(|path| path.is_file())?
            .to_string_lossy()
            .into_owned(),
    )
}

/// What `.time` gives: the present, unless the build asks to be reproducible.
fn build_time() -> Result<i64> {
    match std::env::var("SOURCE_DATE_EPOCH") {
        Ok(seconds) => seconds
            .parse()
            .context("SOURCE_DATE_EPOCH is not a number of seconds"),
        Err(_) => Ok(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64),
    }
}

/// Stops at the limit, since a device or a pipe may never end.
fn read(path: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limits::SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    match bytes.len() {
        ..=limits::SOURCE_BYTES => Ok(bytes),
        _ => Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            limits::SOURCE_BYTES >> 20
        ))),
    }
}
