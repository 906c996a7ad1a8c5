//! What import did to a model.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct ModelReport {
    pub name: String,
    pub vertices: usize,
    pub edges: usize,
    pub faces: usize,
}

impl fmt::Display for ModelReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}: {} vertices, {} edges, {} faces",
            self.name, self.vertices, self.edges, self.faces
        )
    }
}
