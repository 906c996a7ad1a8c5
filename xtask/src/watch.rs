//! Waits for a project's files to be saved.
//!
//! It polls. A project has few files, and polling sees what notifications miss: a file in a folder
//! that does not exist yet, behind a link, or on a share mounted from another system.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use polycart_engine::Rom;
use polycart_project::{CSources, CompiledC, Environment};

use crate::{Disk, Files, Overrides, Problem, Project, progress};

const INTERVAL: Duration = Duration::from_millis(100);

/// When a file was last written, and its length.
type Stamp = (SystemTime, u64);

/// The files that opening a project read or looked for, as they were then.
pub struct Watch(Vec<(PathBuf, Option<Stamp>)>);

impl Watch {
    /// Opens a project, with a watch that covers the file at fault should that fail.
    pub fn open(path: &Path, overrides: &Overrides) -> (Result<Project, Problem>, Self) {
        let mut watch = Self(Vec::new());
        let disk = WatchedDisk(RefCell::new(&mut watch));
        (
            Project::open(path, overrides, &disk, &progress::print),
            watch,
        )
    }

    /// `Project::compile`, adding what the game's code includes to the watch.
    pub fn compile(&mut self, project: &mut Project) -> Result<Rom, polycart_engine::Error> {
        project.compile(&WatchedDisk(RefCell::new(self)))
    }

    /// A file that has been written, made or removed since it was read.
    pub fn changed(&self) -> Option<&Path> {
        let file = self.0.iter().find(|(path, then)| stamp(path) != *then);
        file.map(|(path, _)| path.as_path())
    }

    /// Blocks until a file has changed and all have come to rest, so that an export can finish.
    pub fn wait(&self) -> &Path {
        let stamps = || {
            self.0
                .iter()
                .map(|(path, _)| stamp(path))
                .collect::<Vec<_>>()
        };
        loop {
            let before = stamps();
            sleep(INTERVAL);
            if let Some(path) = self.changed()
                && stamps() == before
            {
                return path;
            }
        }
    }
}

/// The disk, which adds each file to a watch just before it is first read.
struct WatchedDisk<'a>(RefCell<&'a mut Watch>);

impl Files for WatchedDisk<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Watch(files) = &mut **self.0.borrow_mut();
        if !files.iter().any(|(known, _)| known == path) {
            files.push((path.to_owned(), stamp(path)));
        }
        Disk.read(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        Disk.names_in(folder)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        Disk.absolute(path)
    }
}

impl Environment for WatchedDisk<'_> {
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
