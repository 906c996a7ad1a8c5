//! What the engine draws for a mesh in one pose.

use glam::{Affine3A, Vec2, Vec3};
use polycart_engine::{Mesh, Order, Ordered, Shade, Shortcuts, Style, View, order};

use super::{Cells, Load};
use crate::polygons::edges;
use crate::surface::undirected;

/// A mesh, in the layers in which a style draws it.
pub struct Drawing {
    ordered: Ordered,
    normals: Vec<Vec3>,
    /// For each face, the lines that show when it does.
    lines_on: Vec<Vec<[usize; 2]>>,
    shortcuts: Shortcuts,
    style: Style,
}

/// A drawing, as the camera sees it.
pub struct Posed<'a> {
    drawing: &'a Drawing,
    view: &'a View,
    to_view: Affine3A,
    /// Where the camera is, in the mesh's own space.
    eye: Vec3,
    points: Vec<Vec3>,
    shows: Vec<bool>,
}

impl Drawing {
    pub fn new(mesh: &Mesh, style: Style) -> Self {
        match style {
            Style::Wire => Self::in_one_layer(mesh, style),
            _ => Self::of(order(mesh), style),
        }
    }

    /// As if no face could hide another.
    pub(super) fn in_one_layer(mesh: &Mesh, style: Style) -> Self {
        let root = Order::Layer((0..mesh.faces.len()).collect());
        let mesh = mesh.clone();
        Self::of(Ordered { mesh, root }, style)
    }

    fn of(ordered: Ordered, style: Style) -> Self {
        let mesh = &ordered.mesh;
        let mut lines_on = vec![Vec::new(); mesh.faces.len()];
        for edge in mesh.edges.iter().filter(|_| !style.is_shaded()) {
            edge.faces
                .iter()
                .for_each(|&face| lines_on[face].push(edge.ends));
        }
        Self {
            lines_on,
            normals: mesh.faces.iter().map(|face| mesh.normal(face)).collect(),
            shortcuts: Shortcuts::of(mesh, style),
            ordered,
            style,
        }
    }

    pub(super) fn style(&self) -> Style {
        self.style
    }

    /// `to_view` takes the mesh to where the camera is at the origin, looking along -Z with +Y up.
    pub fn posed<'a>(&'a self, to_view: Affine3A, view: &'a View) -> Posed<'a> {
        let mesh = &self.ordered.mesh;
        let eye = Vec3::from(to_view.inverse().translation);
        let faces = mesh.faces.iter().zip(&self.normals);
        let shows = faces.map(|(face, normal)| {
            face.two_sided || normal.dot(eye - mesh.vertices[face.corners[0]]) > 0.0
        });
        let points = mesh.vertices.iter().map(|&it| to_view.transform_point3(it));
        Posed {
            drawing: self,
            view,
            to_view,
            eye,
            points: points.collect(),
            shows: shows.collect(),
        }
    }
}

impl Posed<'_> {
    /// The cells that each layer's edges may take in any light, from back to front.
    pub fn layer_cells(&self) -> Vec<Cells> {
        let with_edges = |faces: &Vec<usize>| {
            let mut all = self.lines_on(faces);
            if self.drawing.style != Style::Wire {
                all.extend(self.borders(faces, |face| face));
            }
            all
        };
        let layers = self.layers();
        let layers = layers.iter().map(with_edges).chain([self.lines_alone()]);
        layers.map(|edges| self.cells(&edges).0).collect()
    }

    /// `toward_light` is a unit vector in the camera's space.
    pub fn load(&self, toward_light: Vec3) -> Load {
        let Drawing {
            ordered,
            normals,
            shortcuts,
            style,
            ..
        } = self.drawing;
        let mesh = &ordered.mesh;
        let toward_light = self
            .to_view
            .inverse()
            .transform_vector3(toward_light)
            .normalize();
        let ink = |face: usize| match style {
            Style::Solid => {
                let lit = Shade::lit(normals[face].dot(toward_light));
                mesh.faces[face].paint.map_or(lit, |paint| paint.shade(lit)) as usize
            }
            Style::Blocks => face,
            Style::Outline | Style::Wire => 0,
        };
        let shown = self.shown(0..mesh.faces.len());
        let mut load = Load {
            picture: 1.0,
            vertex: mesh.vertices.len() as f32,
            face: mesh.faces.len() as f32,
            shown: shown.len() as f32,
            ..Load::default()
        };
        if !shortcuts.is_unrolled {
            load.looped = load.shown;
        }
        let layers = match self.is_one_layer() {
            true => vec![shown],
            false => self.layers(),
        };
        let mut drawn = Cells::default();
        for faces in &layers {
            load.layer += 1.0;
            // In `outline` a face only rubs out what is already drawn.
            if style.is_shaded() || drawn.count() > 0 {
                let borders = self.borders(faces, ink);
                let (cells, steps) = self.cells(&borders);
                load.edge += borders.len() as f32;
                load.edge_step += steps as f32;
                load.edge_cell += cells.count() as f32;
                load.overlap += (cells & drawn).count() as f32;
                if style.is_shaded() {
                    drawn |= cells;
                }
            }
            self.add_lines(&self.lines_on(faces), &mut drawn, &mut load);
        }
        self.add_lines(&self.lines_alone(), &mut drawn, &mut load);
        load.tile = drawn.count() as f32;
        load
    }

    fn add_lines(&self, lines: &[[usize; 2]], drawn: &mut Cells, load: &mut Load) {
        let (cells, steps) = self.cells(lines);
        load.line += lines.len() as f32;
        load.line_step += steps as f32;
        *drawn |= cells;
    }

    /// Whether the engine finds that no face can be hiding another.
    fn is_one_layer(&self) -> bool {
        let agrees = |group: &Vec<usize>| {
            (group.iter()).all(|&face| self.shows[face] == self.shows[group[0]])
        };
        (self.drawing.shortcuts.one_layer_groups.as_ref())
            .is_some_and(|groups| groups.iter().all(agrees))
    }

    fn shown(&self, faces: impl Iterator<Item = usize>) -> Vec<usize> {
        faces.filter(|&face| self.shows[face]).collect()
    }

    /// The faces that show, from back to front.
    fn layers(&self) -> Vec<Vec<usize>> {
        let layers = self.drawing.ordered.root.layers_from(self.eye).into_iter();
        let layers = layers.rev().map(|faces| self.shown(faces.iter().copied()));
        layers.filter(|faces| !faces.is_empty()).collect()
    }

    /// The edges of some faces, except those that have the same ink on both sides.
    fn borders(&self, faces: &[usize], ink: impl Fn(usize) -> usize) -> Vec<[usize; 2]> {
        let mut sides = Vec::new();
        for &face in faces {
            let corners = &self.drawing.ordered.mesh.faces[face].corners;
            let ink = ink(face);
            sides.extend(edges(corners).map(|ends| (undirected(ends), ink)));
        }
        sides.sort_unstable();
        let shared = sides.chunk_by(|one, other| one.0 == other.0);
        let borders = shared.filter(|sides| !matches!(sides, [one, other] if one == other));
        borders.map(|sides| sides[0].0).collect()
    }

    fn lines_on(&self, faces: &[usize]) -> Vec<[usize; 2]> {
        let lines = faces.iter().flat_map(|&face| &self.drawing.lines_on[face]);
        let mut lines = Vec::from_iter(lines.copied());
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn lines_alone(&self) -> Vec<[usize; 2]> {
        let edges = self.drawing.ordered.mesh.edges.iter();
        let on_no_face = edges.filter(|edge| edge.faces.is_empty());
        on_no_face.map(|edge| edge.ends).collect()
    }

    /// The cells that some edges pass through, and the sum of how many each does.
    fn cells(&self, edges: &[[usize; 2]]) -> (Cells, usize) {
        let (mut cells, mut steps) = (Cells::default(), 0);
        for ends in edges {
            if let Some(ends) = project(ends.map(|end| self.points[end]), self.view.focal) {
                let crossed = Cells::along(ends, self.view);
                steps += crossed.count();
                cells |= crossed;
            }
        }
        (cells, steps)
    }
}

/// The part of a segment that is ahead of the camera, in pixels right and down from the middle.
fn project(ends @ [a, b]: [Vec3; 2], focal: f32) -> Option<[Vec2; 2]> {
    let near = a.z.min(b.z) / 1000.0;
    let ahead = |end: Vec3| match end.z > near {
        true => a.lerp(b, (near - a.z) / (b.z - a.z)).with_z(near),
        false => end,
    };
    (near < 0.0).then(|| {
        ends.map(ahead)
            .map(|end| Vec2::new(-end.x, end.y) * focal / end.z)
    })
}
