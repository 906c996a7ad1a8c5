//! Files that are not on the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use polycart_import::Files;
use polycart_project::Environment;

/// A tree of files in memory. No path leads out of it.
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let files = files.into_iter();
        Self(
            files
                .map(|(path, bytes)| (rooted(path.as_ref()), bytes.into()))
                .collect(),
        )
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not among the files given");
        self.0.get(&rooted(path)).cloned().ok_or_else(missing)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let folder = rooted(folder);
        let paths = self.0.keys();
        let names = paths.filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        Vec::from_iter(BTreeSet::from_iter(names).into_iter().map(OsString::from))
    }
}

impl Environment for MemoryFiles {}

/// The one spelling of a path, with no `.` or `..`.
fn rooted(path: &Path) -> PathBuf {
    Path::new("/").join(path).clean()
}

/// Other files, with one more on top.
pub struct Overlay<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub under: &'a dyn Files,
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path == self.path {
            true => Ok(self.text.into()),
            false => self.under.read(path),
        }
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        self.under.names_in(folder)
    }
}
