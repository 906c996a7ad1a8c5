//! Finding files, and `.include`, `.incbin` and `.macpack`.

use std::io::ErrorKind;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Parser;
use super::token::Punct;
use crate::assembly::Loader;
use crate::builder::{self, Code};
use crate::cc65_files;
use crate::limits;
use crate::object::Object;
use crate::problem::{Outcome, error};
use crate::source::{FileId, Location};

const PACKAGES: [(&str, &str); 2] = [
    ("generic", include_str!("packages/generic.s")),
    ("longbranch", include_str!("packages/longbranch.s")),
];

/// The directories in which files are looked for.
#[derive(Clone, Debug, Default)]
pub struct SearchPaths {
    pub any: Vec<String>,
    /// For `.incbin` alone.
    pub binary: Vec<String>,
    /// For all but `.incbin`, when nothing else has the file.
    pub system: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Search {
    Include,
    Binary,
}

/// What all the units of a build share: the way to their files, and the work done against each limit.
pub struct Files<'a> {
    loader: &'a dyn Loader,
    directories: &'a SearchPaths,
    provided: &'a [(String, Code)],
    /// What the loader said to each path: its bytes, or `None` if there is no such file.
    loaded: FxHashMap<String, Option<Rc<[u8]>>>,
    sources: FxHashMap<String, FileId>,
    includes: usize,
    source_bytes: usize,
    pub(super) time: i64,
    pub(super) expansions: usize,
    pub(super) expanded_tokens: usize,
    pub(super) made_string_bytes: usize,
}

impl<'a> Files<'a> {
    pub fn new(
        loader: &'a dyn Loader,
        directories: &'a SearchPaths,
        provided: &'a [(String, Code)],
        time: i64,
    ) -> Files<'a> {
        Files {
            loader,
            directories,
            provided,
            loaded: FxHashMap::default(),
            sources: FxHashMap::default(),
            includes: 0,
            source_bytes: 0,
            time,
            expansions: 0,
            expanded_tokens: 0,
            made_string_bytes: 0,
        }
    }

    fn load(&mut self, path: &str, at: Option<Location>) -> Outcome<Option<Rc<[u8]>>> {
        if let Some(known) = self.loaded.get(path) {
            return Ok(known.clone());
        }
        let bytes = match self.loader.load(path) {
            Ok(bytes) => Some(Rc::from(bytes)),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                None
            }
            Err(cause) => return Err(error(at, format!("cannot read `{path}`: {cause}"))),
        };
        self.loaded.insert(path.to_owned(), bytes.clone());
        Ok(bytes)
    }

    /// The bytes of a file that the caller named.
    pub fn read_unit(&mut self, path: &str) -> Outcome<Rc<[u8]>> {
        let bytes = self.load(path, None)?;
        bytes.ok_or_else(|| error(None, format!("cannot find `{path}`")))
    }

    /// Opens the text that a unit starts from.
    pub fn open_unit(&mut self, path: &str, object: &mut Object) -> Outcome<FileId> {
        let text = self.read_unit(path)?;
        self.add_source(path, &text, false, object, None)
    }

    pub fn add_source(
        &mut self,
        path: &str,
        text: &[u8],
        generated: bool,
        object: &mut Object,
        at: Option<Location>,
    ) -> Outcome<FileId> {
        if let Some(complaint) = why_not_source(path, text) {
            return Err(error(at, format!("`{path}` {complaint}")));
        }
        self.count(path, text, at)?;
        Ok(*self
            .sources
            .entry(path.to_owned())
            .or_insert_with(|| object.sources.add(path, text, generated)))
    }

    /// Adds a file that is not assembled, and only shows where compiled code came from.
    pub fn add_reference(
        &mut self,
        path: &str,
        text: Option<&[u8]>,
        object: &mut Object,
    ) -> Outcome<FileId> {
        let Some(text) = text else {
            return Ok(object.sources.add_absent(path));
        };
        if let Some(&known) = self.sources.get(path) {
            return Ok(known);
        }
        self.count(path, text, None)?;
        let file = object.sources.add(path, text, false);
        self.sources.insert(path.to_owned(), file);
        Ok(file)
    }

    /// Adds a file that an object file was made from, with its text if that still has the same size.
    pub fn add_object_source(
        &mut self,
        path: &str,
        size: usize,
        object: &mut Object,
    ) -> Outcome<FileId> {
        let is_new = !self.loaded.contains_key(path);
        let text = self.load(path, None).ok().flatten();
        if let Some(unused) = text.as_ref().filter(|text| is_new && text.len() != size) {
            self.count(path, unused, None)?;
        }
        let text = text.filter(|text| text.len() == size);
        self.add_reference(path, text.as_deref(), object)
    }

    fn count(&mut self, path: &str, text: &[u8], at: Option<Location>) -> Outcome {
        self.includes += 1;
        self.source_bytes += text.len();
        if self.includes > limits::INCLUDES {
            return Err(error(
                at,
                format!(
                    "there are more than the limit of {} includes",
                    limits::INCLUDES
                ),
            ));
        }
        if self.source_bytes > limits::SOURCE_BYTES {
            return Err(error(
                at,
                format!(
                    "`{path}` takes the source past the limit of {} MiB",
                    limits::SOURCE_BYTES >> 20
                ),
            ));
        }
        Ok(())
    }
}

fn why_not_source(path: &str, text: &[u8]) -> Option<&'static str> {
    match text {
        [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [0, 0, 0xFE, 0xFF, ..]
        | [_, 0, _, 0, ..]
        | [0, _, 0, _, ..] => Some("is saved as UTF-16 or UTF-32; save it as UTF-8"),
        _ if cc65_files::Kind::of(text).is_some() => {
            Some("is an object file or a library; list it among the files to link")
        }
        _ if path.ends_with(".c") => Some("is C; compile it with cc65, and give the .s file"),
        _ if path.ends_with(".o")
            || path.ends_with(".lib") && (text.len() < 6 || text.contains(&0)) =>
        {
            Some("is damaged, or is not an object file or a library that cc65's tools made")
        }
        _ => None,
    }
}

impl Parser<'_, '_> {
    /// Looks beside each open file, innermost first, then in the include directories, then at `name`
    /// itself, and last in the system's directories. `.incbin` starts with `name` itself.
    pub(super) fn find_file(
        &mut self,
        name: &str,
        search: Search,
        at: Location,
    ) -> Outcome<(String, Rc<[u8]>)> {
        let name = name.replace('\\', "/");
        let name = name.trim_start_matches("./");
        let sources = &self.out.object.sources;
        let beside = self.stream.open_files().map(|file| {
            let path = &sources.file(file).path;
            &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
        });
        let mut tried = Vec::new();
        let directories = self.files.directories;
        let (first, own, last) = match search {
            Search::Include => (None, &[][..], &directories.system[..]),
            Search::Binary => (Some(""), &directories.binary[..], &[][..]),
        };
        for directory in (first.into_iter().chain(beside))
            .chain(own.iter().chain(&directories.any).map(String::as_str))
            .chain([""])
            .chain(last.iter().map(String::as_str))
        {
            let path = match directory {
                _ if directory.is_empty() || std::path::Path::new(name).is_absolute() => {
                    name.to_owned()
                }
                _ => format!("{}/{name}", directory.trim_end_matches(['/', '\\'])),
            };
            if let Some(bytes) = self.files.load(&path, Some(at))? {
                return Ok((path, bytes));
            }
            if !tried.contains(&path) {
                tried.push(path);
            }
        }
        Err(error(at, format!("cannot find `{name}`"))
            .help(format!("looked for {}", tried.join(", "))))
    }

    pub(super) fn include(&mut self) -> Outcome {
        let at = self.token.at;
        let name = self.string_text()?;
        self.require_line_end()?;
        self.out.bookmark(at);
        if let Some((name, code)) = self
            .files
            .provided
            .iter()
            .find(|(provided, _)| *provided == name)
        {
            builder::lower(code, name, &mut self.out, &mut self.fresh_labels);
            return Ok(());
        }
        match self.find_file(&name, Search::Include, at) {
            Ok((path, text)) => self.enter(&path, &text, false, at),
            // Going on would only report every use of the file's symbols and macros.
            Err(problem) => self.stop(problem),
        }
        Ok(())
    }

    fn enter(&mut self, path: &str, text: &[u8], generated: bool, at: Location) {
        match self
            .files
            .add_source(path, text, generated, self.out.object, Some(at))
        {
            Ok(file) => self.push_file(file),
            Err(problem) => self.stop(problem),
        }
    }

    pub(super) fn include_binary(&mut self) -> Outcome {
        let at = self.token.at;
        let name = self.string_text()?;
        let (_, bytes) = self.find_file(&name, Search::Binary, at)?;
        let mut bytes = &bytes[..];
        if self.eat(Punct::Comma) {
            bytes = &bytes
                [self.constant_in(0..=bytes.len() as i64, "an offset in this file")? as usize..];
        }
        if self.eat(Punct::Comma) {
            // A negative size means the rest of the file.
            let size = self.constant_in(
                i64::from(i32::MIN)..=bytes.len() as i64,
                "the size, given what is left of the file,",
            )?;
            bytes = bytes.get(..size as usize).unwrap_or(bytes);
        }
        self.out.bytes(bytes)
    }

    pub(super) fn macro_package(&mut self) -> Outcome {
        let at = self.token.at;
        let name = self.name()?;
        let name = self.text(name);
        self.require_line_end()?;
        let folded = name.to_ascii_lowercase();
        if folded == "cpu" {
            self.out.define_processors();
            return Ok(());
        }
        if let Some((name, text)) = PACKAGES.into_iter().find(|package| package.0 == folded) {
            self.enter(&format!("<{name}>"), text.as_bytes(), true, at);
            return Ok(());
        }
        match self.find_file(&format!("{name}.mac"), Search::Include, at) {
            Ok((path, text)) => self.enter(&path, &text, false, at),
            Err(_) if ["apple2", "atari", "cbm", "module"].contains(&folded.as_str()) => {
                self.stop(error(
                    at,
                    format!(
                        "the macro package `{name}` is for another computer, and is not supported"
                    ),
                ));
            }
            Err(problem) => {
                self.stop(problem.help("the built-in packages are cpu, generic and longbranch"))
            }
        }
        Ok(())
    }
}
