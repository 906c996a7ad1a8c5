//! The front door: says what goes into a program, and builds it.

use std::io;

use crate::builder::{self, Code, FreshLabels};
use crate::check;
use crate::diagnostic::Diagnostics;
use crate::layout::Layout;
use crate::link;
use crate::object::{Emitter, Object};
use crate::program::Program;
use crate::source::{FileId, Location};
use crate::text::{self, Features, Files};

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
    Code(String, Code),
}

/// The parts of a program. Each unit has its own symbols, and shares them by `.export` and `.import`.
#[derive(Clone, Debug)]
pub struct Assembly {
    layout: Layout,
    units: Vec<Unit>,
    provided: Vec<(String, Code)>,
    defines: Vec<(String, i64)>,
    include_directories: Vec<String>,
    features: Features,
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
            include_directories: Vec::new(),
            features: Features::default(),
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

    /// Adds a source file as a unit.
    pub fn add_file(&mut self, path: impl Into<String>) -> &mut Self {
        self.units.push(Unit::File(path.into()));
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
        self.include_directories.push(path.into());
        self
    }

    /// Turns a `.feature` on at the start of every file.
    pub fn feature(&mut self, name: &str) -> Result<&mut Self, UnknownFeature> {
        *self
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
        let mut files = Files::new(loader, &self.include_directories, &self.provided, self.time);
        for unit in &self.units {
            match unit {
                Unit::File(path) => match files.open_unit(path, &mut object) {
                    Ok(file) => text::assemble(
                        self.start_unit(&mut object, file),
                        &mut files,
                        file,
                        self.features,
                    ),
                    Err(problem) => object.problems.stop(problem),
                },
                Unit::Code(name, code) => {
                    let next_file = FileId(object.sources.files.len() as u32);
                    let mut out = self.start_unit(&mut object, next_file);
                    builder::lower(code, name, &mut out, &mut FreshLabels::default());
                    out.finish(true);
                }
            }
        }
        let map = self
            .layout
            .memory_map(&mut object, &mut files)
            .map_err(|problem| object.problems.stop(problem));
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

    fn start_unit<'a>(&self, object: &'a mut Object, file: FileId) -> Emitter<'a> {
        let mut out = Emitter::new(object, Location::start_of(file));
        out.is_for_board = self.layout.board().is_some();
        out.adopt_predefined();
        out
    }
}
