//! A model as its file gives it, before any clean-up.

use glam::DVec3;

use super::colour::Colour;

/// The most triangles and line segments in a model, with polygons counted as triangles.
pub const MAX_ELEMENTS: usize = 4_000_000;
/// The most vertices: three for every triangle, as when none is shared.
pub const MAX_POSITIONS: usize = 3 * MAX_ELEMENTS;
const MAX_CORNERS: usize = 10_000;

#[derive(Default)]
pub struct Soup {
    positions: Vec<DVec3>,
    /// The corners of all polygons, one polygon after another.
    corners: Vec<usize>,
    /// Each polygon's number of corners, and its colour.
    polygons: Vec<(usize, Option<Colour>)>,
    lines: Vec<[usize; 2]>,
}

/// Why something cannot be part of a model.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("a vertex has a coordinate that is not a finite number")]
    NotFinite,
    #[error("vertex {index} is used, counting from 0, but there are only {count} vertices")]
    NoSuchVertex { index: usize, count: usize },
    #[error("a face has {0} corners, and the limit is {MAX_CORNERS}; triangulate it on export")]
    TooManyCorners(usize),
    #[error(
        "the model is over the limit of {MAX_ELEMENTS} triangles and lines or {MAX_POSITIONS} \
         vertices; decimate it before export"
    )]
    TooLarge,
}

impl Soup {
    pub fn positions(&self) -> &[DVec3] {
        &self.positions
    }

    pub fn polygons(&self) -> impl Iterator<Item = (&[usize], Option<Colour>)> {
        let mut end = 0;
        self.polygons.iter().map(move |&(count, colour)| {
            end += count;
            (&self.corners[end - count..end], colour)
        })
    }

    /// How many triangles the polygons make.
    pub fn triangles(&self) -> usize {
        self.corners.len() - 2 * self.polygons.len()
    }

    pub fn lines(&self) -> &[[usize; 2]] {
        &self.lines
    }

    /// The vertex at every corner of a polygon and every end of a line.
    pub fn used_vertices(&self) -> impl Iterator<Item = usize> + Clone {
        self.corners
            .iter()
            .chain(self.lines.as_flattened())
            .copied()
    }

    pub fn add_vertex(&mut self, position: DVec3) -> Result<usize, Refusal> {
        if !position.as_vec3().is_finite() {
            return Err(Refusal::NotFinite);
        }
        if self.positions.len() == MAX_POSITIONS {
            return Err(Refusal::TooLarge);
        }
        self.positions.push(position);
        Ok(self.positions.len() - 1)
    }

    /// A polygon of two corners is a line, and one of fewer is nothing.
    pub fn add_polygon(
        &mut self,
        corners: &[usize],
        colour: Option<Colour>,
    ) -> Result<(), Refusal> {
        match corners.len() {
            0..3 => return self.add_polyline(corners),
            3..=MAX_CORNERS => {}
            count => return Err(Refusal::TooManyCorners(count)),
        }
        self.corners.extend(corners);
        self.polygons.push((corners.len(), colour));
        self.check(corners)
    }

    pub fn add_polyline(&mut self, points: &[usize]) -> Result<(), Refusal> {
        self.lines.extend(points.array_windows());
        self.check(points)
    }

    fn check(&self, added: &[usize]) -> Result<(), Refusal> {
        let count = self.positions.len();
        if let Some(&index) = added.iter().find(|&&index| index >= count) {
            return Err(Refusal::NoSuchVertex { index, count });
        }
        if self.triangles() + self.lines.len() > MAX_ELEMENTS {
            return Err(Refusal::TooLarge);
        }
        Ok(())
    }
}
