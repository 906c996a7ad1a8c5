//! What import did to a model.

use std::fmt;

use crate::{LeftOut, Likeness, Up};

#[derive(Clone, Debug, PartialEq)]
pub struct ModelReport {
    pub name: String,
    pub vertices: usize,
    pub edges: usize,
    pub faces: usize,
    /// `None` if the model has kept its shape.
    pub simplified: Option<Simplified>,
    /// The number of faces in each coarser level of detail (LOD).
    pub distant_faces: Vec<usize>,
    /// The axis that was taken for up, if none was given.
    pub assumed_up: Option<Up>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simplified {
    /// What the file held, once cleaned.
    pub from_triangles: usize,
    pub from_lines: usize,
    /// How far the two shapes are apart, as shares of the model's radius.
    pub mean_error: f64,
    pub worst_error: f64,
    /// `None` for a room or a drawing in lines, which pictures from outside cannot judge.
    pub likeness: Option<Likeness>,
    /// It has lost parts that people would miss, or is crumpled.
    pub is_poor: bool,
}

impl fmt::Display for ModelReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            name,
            vertices,
            edges,
            faces,
            ..
        } = self;
        write!(
            f,
            "{name}: {vertices} vertices, {edges} edges, {faces} faces"
        )?;
        if let Some(simplified) = self.simplified {
            write!(f, ", {simplified}")?;
        }
        if !self.distant_faces.is_empty() {
            let counts: Vec<String> = self.distant_faces.iter().map(usize::to_string).collect();
            write!(f, "; {} faces when far away", counts.join(", then "))?;
        }
        if let Some(up) = self.assumed_up {
            write!(f, "; {up} taken as up")?;
        }
        if !self.left_out.is_empty() {
            let groups: Vec<String> = self.left_out.iter().map(LeftOut::to_string).collect();
            write!(f, "; left out {}", groups.join(", and "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Simplified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.from_triangles, self.from_lines) {
            (triangles, 0) => write!(f, "simplified from {triangles} triangles"),
            (0, lines) => write!(f, "simplified from {lines} lines"),
            (triangles, lines) => {
                write!(f, "simplified from {triangles} triangles and {lines} lines")
            }
        }?;
        let [mean, worst] = [self.mean_error, self.worst_error].map(|share| 100.0 * share);
        write!(
            f,
            " (error {mean:.1}% of its radius on average, {worst:.1}% at worst"
        )?;
        if let Some(likeness) = self.likeness {
            write!(f, "; silhouettes {:.0}% alike", 100.0 * likeness.overlap)?;
        }
        write!(f, ")")
    }
}
