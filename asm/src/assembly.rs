//! The front door: says what goes into a program, and builds it.

use std::io;

use crate::builder::{self, Code, FreshLabels};
use crate::cc65_files::{self, Libraries};
use crate::check;
use crate::diagnostic::Diagnostics;
use crate::layout::{Layout, MemoryMap};
use crate::link::{self, CBanks};
use crate::object::{Emitter, Object, SectionId};
use crate::problem::Outcome;
use crate::program::Program;
use crate::source::{FileId, Location};
use crate::text::{self, Cpu, Features, Files, SearchPaths, Settings};

/// Reads files for the assembler. Any `Fn(&str) -> io::Result<Vec<u8>>` is one.
pub trait Loader {
    /// The bytes of the file at `path`. After [`io::ErrorKind::NotFound`], an include is looked for
    /// in the next directory; any other error fails the build.
    fn load(&self, path: &str) -> io::Result<Vec<u8>>;
}

impl<F: Fn(&str) -> io::Result<Vec<u8>>> Loader for F {
    fn load(&self, path: &str) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// `.feature` has no choice of this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no feature `{0}`; there are {names}", names = Features::NAMES.join(", "))]
pub struct UnknownFeature(String);

#[derive(Clone, Debug)]
enum Unit {
    File(String),
    Runtime(String),
    Text(String, Vec<u8>),
    Code(String, Code),
}

/// The parts of a program. Each unit has its own symbols, and shares them by `.export` and `.import`.
#[derive(Clone, Debug)]
pub struct Assembly {
    layout: Layout,
    units: Vec<Unit>,
    provided: Vec<(String, Code)>,
    defines: Vec<(String, i64)>,
    directories: SearchPaths,
    settings: Settings,
    c_banks: Option<CBanks>,
    time: i64,
}

impl Assembly {
    /// Starts a program with nothing in it.
    pub fn new(layout: Layout) -> Assembly {
        Assembly {
            layout,
            units: Vec::new(),
            provided: Vec::new(),
            defines: Vec::new(),
            directories: SearchPaths::default(),
            settings: Settings::default(),
            c_banks: None,
            time: 0,
        }
    }

    /// Defines a constant in every unit, as `-D` does. A later value replaces an earlier one.
    pub fn define(&mut self, name: impl Into<String>, value: i64) -> &mut Self {
        let name = name.into();
        self.defines.retain(|(earlier, _)| *earlier != name);
        self.defines.push((name, value));
        self
    }

    /// Adds a source file or one of ca65's object files as a unit, or else a library, whose members
    /// are linked if the program needs them.
    pub fn add_file(&mut self, path: impl Into<String>) -> &mut Self {
        self.units.push(Unit::File(path.into()));
        self
    }

    /// Adds a source file that the user did not write, such as an engine's. A full memory area is
    /// blamed on the other units.
    pub fn add_runtime(&mut self, path: impl Into<String>) -> &mut Self {
        self.units.push(Unit::Runtime(path.into()));
        self
    }

    /// Adds text that no file holds, such as a compiler's output, as a unit. What it includes is
    /// looked for as if it were at `path`.
    pub fn add_text(&mut self, path: impl Into<String>, text: impl Into<Vec<u8>>) -> &mut Self {
        self.units.push(Unit::Text(path.into(), text.into()));
        self
    }

    /// Adds built code as a unit. What it uses without defining is imported.
    pub fn add_code(&mut self, name: impl Into<String>, code: Code) -> &mut Self {
        self.units.push(Unit::Code(name.into(), code));
        self
    }

    /// Makes `.include "name"` stand for built code, which then shares that unit's symbols and scopes.
    pub fn provide(&mut self, name: impl Into<String>, code: Code) -> &mut Self {
        let name = name.into();
        self.provided.retain(|(earlier, _)| *earlier != name);
        self.provided.push((name, code));
        self
    }

    /// Adds a directory in which `.include` and `.incbin` look, as `-I` does.
    pub fn include_directory(&mut self, path: impl Into<String>) -> &mut Self {
        self.directories.any.push(path.into());
        self
    }

    /// Adds a directory in which only `.incbin` looks.
    pub fn binary_include_directory(&mut self, path: impl Into<String>) -> &mut Self {
        self.directories.binary.push(path.into());
        self
    }

    /// Adds a directory in which `.include` and `.macpack` look last, such as cc65's `asminc`.
    pub fn system_include_directory(&mut self, path: impl Into<String>) -> &mut Self {
        self.directories.system.push(path.into());
        self
    }

    /// Starts every file as if with `.setcpu`.
    pub fn set_cpu(&mut self, cpu: Cpu) -> &mut Self {
        self.settings.cpu = cpu;
        self
    }

    /// Starts every file as if with `.autoimport`, or without.
    pub fn set_auto_import(&mut self, on: bool) -> &mut Self {
        self.settings.auto_import = on;
        self
    }

    /// Starts every file as if with `.case -`, which reads all names in capitals, or without.
    pub fn set_ignore_case(&mut self, on: bool) -> &mut Self {
        self.settings.ignore_case = on;
        self
    }

    /// Puts the code of C units in a board's first `banks` switchable banks, in place of the fixed one.
    ///
    /// Each bank that gets any also gets a copy of C's constants and of the libraries' code. A call
    /// from C to another bank goes to a `jsr` to the exported routine `far_call`, which is followed by
    /// the address to call and its bank. A unit is C if it has the `.dbg` lines of `cc65 -g`.
    pub fn bank_c_code(&mut self, banks: usize, far_call: impl Into<String>) -> &mut Self {
        let far_call = far_call.into();
        self.c_banks = Some(CBanks { banks, far_call });
        self
    }

    /// Turns a `.feature` on at the start of every file.
    pub fn feature(&mut self, name: &str) -> Result<&mut Self, UnknownFeature> {
        *self
            .settings
            .features
            .switch(name)
            .ok_or_else(|| UnknownFeature(name.to_owned()))? = true;
        Ok(self)
    }

    /// Sets what `.time` gives, in seconds since 1970. It is 0 otherwise, so that builds repeat exactly.
    pub fn set_time(&mut self, seconds: i64) -> &mut Self {
        self.time = seconds;
        self
    }

    /// Assembles every unit and links them.
    pub fn link(&self, loader: &(impl Loader + ?Sized)) -> Result<Program, Diagnostics> {
        self.build(&|path: &str| loader.load(path))
    }

    fn build(&self, loader: &dyn Loader) -> Result<Program, Diagnostics> {
        let mut object = Object::default();
        object.predefine(&self.defines);
        let mut files = Files::new(loader, &self.directories, &self.provided, self.time);
        let map = self.gather(&mut object, &mut files);
        let map = map.map_err(|problem| object.problems.stop(problem));
        let linked = map.ok().and_then(|map| link::link(&mut object, map));
        if let Some(linked) = linked.as_ref().filter(|_| !object.problems.has_errors()) {
            check::check(&mut object, linked);
        }
        match linked {
            Some(linked) if !object.problems.has_errors() => Ok(Program::new(object, linked)),
            _ => Err(Diagnostics {
                list: object.take_diagnostics(),
                messages: object.messages,
            }),
        }
    }

    /// Puts all that is to be linked in `object`, and says where it goes.
    fn gather(&self, object: &mut Object, files: &mut Files) -> Outcome<MemoryMap> {
        let map = self.layout.start_map(object, files)?;
        let mut libraries = Libraries::new(&map.tables, object);
        for unit in &self.units {
            let file = match unit {
                Unit::File(path) | Unit::Runtime(path) => {
                    let bytes = files.read_unit(path)?;
                    match cc65_files::Kind::of(&bytes) {
                        Some(cc65_files::Kind::Object) => {
                            cc65_files::load_object(path, &bytes, object, files)?;
                            continue;
                        }
                        Some(cc65_files::Kind::Library) => {
                            libraries.add(path, bytes, object)?;
                            continue;
                        }
                        None => files.add_source(path, &bytes, false, object, None)?,
                    }
                }
                Unit::Text(path, text) => files.add_source(path, text, true, object, None)?,
                Unit::Code(name, code) => {
                    let next_file = FileId(object.sources.files.len() as u32);
                    let mut out = self.start_unit(object, next_file);
                    builder::lower(code, name, &mut out, &mut FreshLabels::default());
                    out.finish(true);
                    continue;
                }
            };
            let first_section = object.sections.len();
            text::assemble(self.start_unit(object, file), files, file, self.settings);
            if let Unit::Runtime(_) = unit {
                let sections = (first_section..object.sections.len()).map(SectionId);
                object.runtime_sections.extend(sections);
            }
        }
        libraries.search_again(object)?;
        link::make_tables(&map.tables, object)?;
        if let Some(c_banks) = &self.c_banks {
            c_banks.arrange(object)?;
        }
        Ok(self.layout.finish_map(map, object))
    }

    fn start_unit<'a>(&self, object: &'a mut Object, file: FileId) -> Emitter<'a> {
        let mut out = Emitter::new(object, Location::start_of(file));
        out.is_for_board = self.layout.board().is_some();
        out.adopt_predefined();
        out
    }
}
