//! A model as its file gives it, before any clean-up.

use std::rc::Rc;

use glam::{DVec3, Vec2, Vec4};

use super::colour::Colour;
use super::material::{Material, Pattern};
use super::parts::Part;
use super::surface::area_vector;

/// The most triangles and line segments in a model, with polygons counted as triangles.
pub const MAX_ELEMENTS: usize = 4_000_000;
/// The most vertices: three for every triangle, as when none is shared.
pub const MAX_POSITIONS: usize = 3 * MAX_ELEMENTS;
const MAX_CORNERS: usize = 10_000;

pub struct Soup {
    positions: Vec<DVec3>,
    /// The corners of all polygons, one polygon after another.
    corners: Vec<usize>,
    polygons: Vec<Polygon>,
    /// Each with its part.
    lines: Vec<([usize; 2], usize)>,
    /// The first has no name, and holds whatever the file puts in no other.
    pub parts: Vec<Part>,
    /// The part that polygons and lines are being added to.
    pub current_part: usize,
    /// Some polygon has vertex colours that differ, and so fade into one another.
    pub has_gradients: bool,
}

pub struct Polygon {
    corners: u16,
    pub colour: Option<Colour>,
    is_transparent: bool,
    pub part: usize,
    pub pattern: Option<Box<Pattern>>,
}

impl Default for Soup {
    fn default() -> Self {
        Self {
            positions: Vec::new(),
            corners: Vec::new(),
            polygons: Vec::new(),
            lines: Vec::new(),
            parts: vec![Part::default()],
            current_part: 0,
            has_gradients: false,
        }
    }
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

    /// Each polygon, with its corners.
    pub fn polygons(&self) -> impl Iterator<Item = (&[usize], &Polygon)> {
        let mut rest = self.corners.as_slice();
        self.polygons.iter().map(move |polygon| {
            let corners;
            (corners, rest) = rest.split_at(polygon.corners.into());
            (corners, polygon)
        })
    }

    /// How many triangles the polygons make.
    pub fn triangles(&self) -> usize {
        self.corners.len() - 2 * self.polygons.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.lines.iter().map(|&(ends, _)| ends)
    }

    /// The vertex at every corner of a polygon and every end of a line.
    pub fn used_vertices(&self) -> impl Iterator<Item = usize> + Clone {
        self.corners.iter().copied().chain(self.lines().flatten())
    }

    /// The part of each polygon and line, and whether it is transparent.
    pub fn elements(&self) -> impl Iterator<Item = (usize, bool)> {
        let polygons = self.polygons.iter().map(|it| (it.part, it.is_transparent));
        polygons.chain(self.lines.iter().map(|&(_, part)| (part, false)))
    }

    /// Keeps those of `elements` that `keeps` accepts.
    pub fn retain(&mut self, keeps: impl Fn(usize, bool) -> bool) {
        let is_kept = |polygon: &Polygon| keeps(polygon.part, polygon.is_transparent);
        let kept = self.polygons().filter(|(_, polygon)| is_kept(polygon));
        self.corners = kept.flat_map(|(corners, _)| corners).copied().collect();
        self.polygons.retain(is_kept);
        self.lines.retain(|&(_, part)| keeps(part, false));
    }

    /// Rounds to about nine digits of the largest coordinate.
    pub fn round_positions(&mut self) {
        let reach = self.positions.iter().map(|at| at.abs().max_element());
        let step = libm::ldexp(1.0, libm::frexp(reach.fold(0.0, f64::max)).1 - 30);
        for position in &mut self.positions {
            *position = (*position / step).round() * step;
        }
    }

    /// The colour of a polygon whose corners have these.
    pub fn blend(&mut self, colours: &[Colour]) -> Option<Colour> {
        self.has_gradients |= colours.array_windows().any(|[a, b]| a != b);
        Colour::blend(colours.iter().copied())
    }

    pub fn add_part(&mut self, part: Part) -> usize {
        self.parts.push(part);
        self.parts.len() - 1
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
        self.polygons.push(Polygon {
            corners: corners.len() as u16,
            colour,
            is_transparent: false,
            part: self.current_part,
            pattern: None,
        });
        self.check(corners)
    }

    /// `uvs` has the texture coordinates of every corner or of none. `tint` is a vertex colour.
    pub fn add_with_material(
        &mut self,
        corners: &[usize],
        material: &Rc<Material>,
        uvs: &[Vec2],
        tint: Option<Vec4>,
    ) -> Result<(), Refusal> {
        let appearance = material.appearance(uvs, tint);
        self.add_polygon(corners, appearance.colour)?;
        let Some(polygon) = self.polygons.last_mut().filter(|_| corners.len() > 2) else {
            return Ok(());
        };
        polygon.is_transparent = appearance.is_transparent;
        if appearance.is_patterned {
            let area = |anchors: &[usize; 3]| {
                let points = anchors.map(|corner| self.positions[corners[corner]]);
                area_vector(points).length().to_bits()
            };
            let fan = (2..corners.len()).map(|corner| [0, corner - 1, corner]);
            polygon.pattern = fan.max_by_key(area).map(|largest| {
                Box::new(Pattern {
                    material: Rc::clone(material),
                    tint,
                    anchors: largest.map(|corner| corners[corner]),
                    uvs: largest.map(|corner| uvs[corner]),
                })
            });
        }
        Ok(())
    }

    pub fn add_polyline(&mut self, points: &[usize]) -> Result<(), Refusal> {
        let lines = points
            .array_windows()
            .map(|&ends| (ends, self.current_part));
        self.lines.extend(lines);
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
