//! Where files come from.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// A source of files, such as the disk, or the files that were dropped on a web page.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order. A folder that cannot be read has none.
    /// The empty path is the folder in which relative paths start.
    fn names_in(&self, folder: &Path) -> Vec<OsString>;

    /// `path`, with the names of the folders above it, if there are any.
    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// Files in memory, each with its path.
pub struct Embedded<'a>(pub &'a [(&'a str, &'a [u8])]);

impl Files for Embedded<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let paths = self.0.iter().map(|(name, _)| Path::new(name));
        paths
            .filter(|path| path.parent() == Some(folder))
            .filter_map(|path| Some(path.file_name()?.to_owned()))
            .collect()
    }
}
