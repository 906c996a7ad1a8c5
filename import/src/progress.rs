//! What the importer is about to do, for a caller that shows progress.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The name of the model's file.
    pub model: &'a str,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Reading {
        bytes: usize,
    },
    Cleaning {
        triangles: usize,
    },
    /// Reported again each time that the number of triangles has been halved.
    Simplifying {
        triangles: usize,
    },
}
