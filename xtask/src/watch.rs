//! Waits for a project's files to be saved.
//!
//! It polls. A project has few files, and polling sees what notifications miss: a file in a folder
//! that does not exist yet, behind a link, or on a share mounted from another system.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use polycart_engine::Rom;

use crate::input::{Inputs, Problem, Stamp, stamp};
use crate::{Overrides, Project};

const INTERVAL: Duration = Duration::from_millis(100);

/// The files that opening a project read or looked for, as they were then.
pub struct Watch(Vec<(PathBuf, Option<Stamp>)>);

impl Watch {
    /// `Project::open`, with a watch that covers the file at fault should it fail.
    pub fn open(path: &Path, overrides: &Overrides) -> (Result<Project, Problem>, Self) {
        let mut inputs = Inputs::default();
        let project = Project::open_from(path, overrides, &mut inputs);
        (project, Self(inputs.files))
    }

    /// `Project::compile`, adding what the game's code includes to the watch.
    pub fn compile(&mut self, project: &mut Project) -> Result<Rom, polycart_engine::Error> {
        project.compile_noting(&mut self.0)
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
