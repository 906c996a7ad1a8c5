//! Writes a file whole or not at all, and never over an input.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use path_clean::PathClean;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: this is an input, and would be overwritten; choose another name", .0.display())]
    IsInput(PathBuf),
    #[error("{}: two outputs would have this name; choose another", .0.display())]
    Twice(PathBuf),
    #[error("{}: cannot be written: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

/// Fails if `path` is one of `inputs`, by any of its names.
pub fn check_not_input(path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let Ok(target) = path.canonicalize() else {
        return Ok(());
    };
    let mut inputs = inputs.iter().filter_map(|input| input.canonicalize().ok());
    if inputs.any(|input| input == target) {
        return Err(Error::IsInput(path.to_owned()));
    }
    Ok(())
}

/// Replaces the file at `path`, making its folder if need be. On failure the old file is intact.
pub fn write(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<(), Error> {
    let io_error = |cause| Error::Io {
        path: path.to_owned(),
        cause,
    };
    // A path through a missing folder and `..` leads somewhere only once the folder is there.
    fs::create_dir_all(folder_of(path)).map_err(io_error)?;
    check_not_input(path, inputs)?;
    replace(path, bytes).map_err(io_error)
}

/// Replaces several files, in order. None is touched if one is an input or two share a name.
pub fn write_all(files: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Result<(), Error> {
    let mut paths = HashSet::new();
    for (path, _) in files {
        check_not_input(path, inputs)?;
        if !paths.insert(path.clean()) {
            return Err(Error::Twice(path.clone()));
        }
    }
    files
        .iter()
        .try_for_each(|(path, bytes)| write(path, bytes, inputs))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
