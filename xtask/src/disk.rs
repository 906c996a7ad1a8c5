//! The disk, as a source of files for the other crates.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use polycart_import::input::MAX_FILE_BYTES;

use crate::{Files, Overrides, Problem, Project, progress};

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!(
                "it holds {} MiB, and the limit is {} MiB",
                metadata.len().div_ceil(1 << 20),
                MAX_FILE_BYTES >> 20
            )));
        }
        fs::read(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten();
        entries.flatten().map(|entry| entry.file_name()).collect()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }
}

/// Reads a manifest or a bare model from the disk, and reports long work on standard error.
pub fn open_project(path: &Path, overrides: &Overrides) -> Result<Project, Problem> {
    Project::open(path, overrides, &Disk, &progress::print)
}
