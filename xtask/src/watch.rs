//! Waits for a project's files to be saved.
//!
//! It polls. A project has few files, and polling sees what notifications miss: a file in a folder
//! that does not exist yet, behind a link, or on a share mounted from another system.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use polycart_engine::Rom;
use polycart_project::{CSources, CompiledC, Environment};

use crate::{Disk, Files, Overrides, Problem, Project, progress};

const INTERVAL: Duration = Duration::from_millis(100);

/// When a file was last written, and its length.
type Stamp = (SystemTime, u64);

/// The disk, which notes the state of each file just before it is first read or looked for.
#[derive(Default)]
pub struct Watch(Mutex<Vec<(PathBuf, Option<Stamp>)>>);

impl Watch {
    /// Opens a project, with a watch that covers the file at fault should that fail.
    pub fn open(path: &Path, overrides: &Overrides) -> (Result<Project, Problem>, Self) {
        let watch = Self::default();
        (
            Project::open(path, overrides, &watch, &progress::print),
            watch,
        )
    }

    /// `Project::compile`, adding what the game's code includes to the watch.
    pub fn compile(&self, project: &mut Project) -> Result<Rom, polycart_engine::Error> {
        project.compile(self)
    }

    /// A file that has been written, made or removed since it was read.
    pub fn changed(&self) -> Option<PathBuf> {
        let files = self.files();
        let file = files.iter().find(|(path, then)| stamp(path) != *then);
        file.map(|(path, _)| path.clone())
    }

    /// Blocks until a file has changed and all have come to rest, so that an export can finish.
    /// Then it forgets them all, ready for the next build.
    pub fn wait(&self) -> PathBuf {
        let stamps = || Vec::from_iter(self.files().iter().map(|(path, _)| stamp(path)));
        loop {
            let before = stamps();
            sleep(INTERVAL);
            if let Some(path) = self.changed()
                && stamps() == before
            {
                self.files().clear();
                return path;
            }
        }
    }

    fn files(&self) -> MutexGuard<'_, Vec<(PathBuf, Option<Stamp>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path) {
        let mut files = self.files();
        if !files.iter().any(|(known, _)| known == path) {
            files.push((path.to_owned(), stamp(path)));
        }
    }
}

impl Files for Watch {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.note(path);
        Disk.read(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        Disk.names_in(folder)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        Disk.absolute(path)
    }
}

impl Environment for Watch {
    fn include_folders(&self) -> Vec<String> {
        Disk.include_folders()
    }

    fn compile_c(&self, sources: &CSources) -> Result<CompiledC, polycart_engine::Error> {
        Disk.compile_c(sources)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
