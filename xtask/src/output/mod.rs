//! Writes a file whole or not at all, and never over an input or a file of another kind.

mod kind;

pub use kind::Kind;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use path_clean::PathClean;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: this is an input, and would be overwritten; choose another name", .0.display())]
    IsInput(PathBuf),
    #[error(
        "{}: this is not {}, and would be overwritten; choose another name, or delete it first",
        .0.display(),
        .1.description()
    )]
    OtherKind(PathBuf, Kind),
    #[error("{}: two outputs would have this name; choose another", .0.display())]
    Twice(PathBuf),
    #[error("{}: cannot be written: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

/// A file that a command has made, at a path that its user chose.
pub struct Output {
    pub path: PathBuf,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn new(path: impl Into<PathBuf>, kind: Kind, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            kind,
            bytes: bytes.into(),
        }
    }

    /// Fails if it would replace an input, or a file that is plainly not of its kind.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<(), Error> {
        self.check_against(&canonical(inputs))
    }

    fn check_against(&self, inputs: &[PathBuf]) -> Result<(), Error> {
        check_not_input(&self.path, inputs)?;
        let Some(target) = destination(&self.path).filter(|target| target.is_file()) else {
            return Ok(());
        };
        let mut old = Vec::new();
        File::open(&target)
            .and_then(|file| file.take(kind::TELLING_BYTES as u64).read_to_end(&mut old))
            .map_err(|cause| Error::Io {
                path: self.path.clone(),
                cause,
            })?;
        match self.kind.may_replace(&target, &old, &self.bytes) {
            true => Ok(()),
            false => Err(Error::OtherKind(self.path.clone(), self.kind)),
        }
    }
}

/// Writes a command's outputs, in order. None is touched unless all pass [`Output::check`].
pub fn save(outputs: Vec<Output>, inputs: &[PathBuf]) -> Result<(), Error> {
    let (inputs, mut paths) = (canonical(inputs), HashSet::new());
    for output in &outputs {
        output.check_against(&inputs)?;
        if !paths.insert(output.path.clean()) {
            return Err(Error::Twice(output.path.clone()));
        }
    }
    for Output { path, kind, bytes } in &outputs {
        // Before it renames one file over another, ext4 waits for the disk. For a build's many debug
        // files, that would take longer than the build.
        if kind.is_debug_file() && path.is_file() && !path.is_symlink() {
            fs::remove_file(path).ok();
        }
        replace(path, bytes)?;
    }
    Ok(())
}

/// The file that `path` leads to, if there is one. A path through a missing folder and `..` counts,
/// since the folder will be made.
fn destination(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let (start, folder) = (path.ancestors().skip(1))
            .find_map(|start| Some((start, Path::new(".").join(start).canonicalize().ok()?)))?;
        folder
            .join(path.strip_prefix(start).ok()?)
            .clean()
            .canonicalize()
            .ok()
    })
}

/// Fails if `path` is one of the canonical paths `inputs`, by any of its names.
fn check_not_input(path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    match destination(path) {
        Some(target) if inputs.contains(&target) => Err(Error::IsInput(path.to_owned())),
        _ => Ok(()),
    }
}

fn canonical(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

/// Replaces a file whose name the program chose, whatever it holds.
pub fn write(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<(), Error> {
    check_not_input(path, &canonical(inputs))?;
    replace(path, bytes)
}

/// [`write`] for several files.
pub fn write_all(files: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Result<(), Error> {
    files
        .iter()
        .try_for_each(|(path, bytes)| write(path, bytes, inputs))
}

/// Makes the folder if need be. On failure the old file is intact.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let replaced =
        fs::create_dir_all(folder_of(path)).and_then(|()| replace_in_folder(path, bytes));
    replaced.map_err(|cause| Error::Io {
        path: path.to_owned(),
        cause,
    })
}

fn replace_in_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, bytes);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file =
        tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(target)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
