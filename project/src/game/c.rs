//! Gathers a game's C for the compiler, which is another program, and so is the caller's to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use polycart_engine::{Cart, Error, FromCc65, Game, c_headers};
use polycart_import::input::{self, Inputs};
use polycart_import::{Embedded, Files};

/// The most files that one C file may include.
const MAX_HEADERS: usize = 1000;

/// Where a game is built: its files, and cc65 if that is installed.
pub trait Environment: Files {
    /// Where `.include` looks last.
    fn include_folders(&self) -> Vec<String> {
        Vec::new()
    }

    /// Compiles with `-g`, and with [`polycart_engine::INCLUDE_FOLDER`] as an include folder.
    fn compile_c(&self, sources: &CSources) -> Result<CompiledC, Error> {
        Err(sources.failure("there is no C compiler here"))
    }
}

impl Environment for Embedded<'_> {}

/// One C file, and all that it includes but the compiler's own headers.
pub struct CSources {
    pub path: PathBuf,
    /// Their text, in the form that cc65 takes. The engine's headers are in a folder beside `path`.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

pub struct CompiledC {
    pub assembly: Vec<u8>,
    /// The path of the compiler's runtime library.
    pub library: String,
}

impl CSources {
    pub fn failure(&self, cause: impl ToString) -> Error {
        Error::NotCompiled {
            path: self.path.display().to_string(),
            cause: cause.to_string(),
        }
    }

    /// A header that is not found is left for the compiler to report, since an `#if` may skip it.
    fn gather(path: &Path, inputs: &mut Inputs) -> Result<CSources, Error> {
        let mut sources = CSources {
            path: path.to_owned(),
            files: BTreeMap::new(),
        };
        let mut waiting = vec![path.to_owned()];
        while let Some(file) = waiting.pop() {
            if sources.files.contains_key(&file.clean()) {
                continue;
            }
            let text = match inputs.read(&file) {
                Ok(bytes) => plain_text(bytes),
                Err(cause) if file == path => return Err(sources.failure(cause)),
                Err(_) => continue,
            };
            for name in included_names(&String::from_utf8_lossy(&text)) {
                waiting.extend([&file, path].map(|includer| input::beside(includer, name)));
            }
            sources.files.insert(file.clean(), text);
            if sources.files.len() + waiting.len() / 2 > MAX_HEADERS {
                return Err(sources.failure(format!(
                    "it includes more than the limit of {MAX_HEADERS} files"
                )));
            }
        }
        Ok(sources)
    }
}

/// Compiles each C file of the cart's game. Also gives the text that the compiler saw, by its path.
pub fn compile_c(
    cart: &Cart,
    environment: &dyn Environment,
    inputs: &mut Inputs,
) -> Result<(FromCc65, BTreeMap<PathBuf, Vec<u8>>), Error> {
    let (mut cc65, mut texts) = (FromCc65::default(), BTreeMap::new());
    let Some(game) = &cart.game else {
        return Ok((cc65, texts));
    };
    cc65.include_folders = environment.include_folders();
    for path in game.code.iter().filter(|path| Game::is_c(path)) {
        let mut sources = CSources::gather(Path::new(path), inputs)?;
        texts.extend(sources.files.clone());
        for (header, text) in c_headers(cart)? {
            sources
                .files
                .insert(input::beside(&sources.path, &header).clean(), text.into());
        }
        let CompiledC { assembly, library } = environment.compile_c(&sources)?;
        cc65.assembly.insert(path.clone(), assembly);
        cc65.library = Some(library);
    }
    Ok((cc65, texts))
}

/// cc65 takes no byte order mark, no line that ends in a lone carriage return, and no Control-Z.
/// Other bytes stay as they are, since a string may hold any.
fn plain_text(mut bytes: Vec<u8>) -> Vec<u8> {
    if let [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = bytes[..] {
        bytes = input::text(&bytes).into_owned().into_bytes();
    }
    bytes.pop_if(|last| *last == 0x1A);
    for index in 0..bytes.len() {
        if bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n') {
            bytes[index] = b'\n';
        }
    }
    bytes
}

/// The names in `#include "name"`, and those that a `#define` gives a header.
fn included_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let (directive, rest) = line.trim_start().strip_prefix('#')?.split_once('"')?;
        let (directive, (name, _)) = (directive.trim(), rest.split_once('"')?);
        (directive == "include" || directive.starts_with("define") && name.ends_with(".h"))
            .then_some(name)
    })
}
