//! What the engine draws for a mesh in one pose.

use glam::{Affine3A, Vec2, Vec3};
use polycart_engine::{Mesh, Order, Ordered, Shortcuts, Style, View, order};

use super::Cells;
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

/// The work of one picture.
pub struct Load {
    /// One for each of [`Load::TERMS`].
    pub counts: [f32; Self::TERMS.len()],
    /// The cells that each layer's edges pass through, from back to front.
    pub layers: Vec<Cells>,
}

impl Load {
    /// What is counted. Vertices and faces are the whole mesh's, and the rest are those drawn. A
    /// `crossing` is one edge in one cell, a `cell` has any edge in it, and an `overlap` is a cell
    /// that an earlier layer has drawn in too. `area` is that of the faces, in cells. A `looped` edge
    /// is one of a mesh that is too large for the engine to unroll, and a `covered` cell is one of an
    /// earlier layer that lies between a later one's edges.
    pub const TERMS: [&str; 11] = [
        "picture", "vertex", "face", "layer", "edge", "crossing", "cell", "overlap", "area",
        "looped", "covered",
    ];

    /// `costs` has the cycles for each term.
    pub fn cycles(&self, costs: &[f32; Self::TERMS.len()]) -> f32 {
        (self.counts.iter().zip(costs))
            .map(|(count, cost)| count * cost)
            .sum()
    }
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
        for edge in &mesh.edges {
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
    pub fn load(&self, to_view: Affine3A, view: &View) -> Load {
        let Ordered { mesh, root } = &self.ordered;
        let eye = Vec3::from(to_view.inverse().translation);
        let faces = mesh.faces.iter().zip(&self.normals);
        let shows: Vec<bool> = faces
            .map(|(face, normal)| {
                face.two_sided || normal.dot(eye - mesh.vertices[face.corners[0]]) > 0.0
            })
            .collect();
        let mut load = self.load_of(root.layers_from(eye), &shows, to_view, view);
        let agrees = |group: &Vec<usize>| group.iter().all(|&face| shows[face] == shows[group[0]]);
        if (self.shortcuts.one_layer_groups.as_ref())
            .is_some_and(|groups| groups.iter().all(agrees))
        {
            // The tiles stay as they are, since a full board has no room for this shortcut.
            let all = Vec::from_iter(0..shows.len());
            load.counts = self.load_of(vec![&all], &shows, to_view, view).counts;
        }
        load
    }

    fn load_of(
        &self,
        nearest_first: Vec<&[usize]>,
        shows: &[bool],
        to_view: Affine3A,
        view: &View,
    ) -> Load {
        let mesh = &self.ordered.mesh;
        let points: Vec<Vec3> = (mesh.vertices.iter())
            .map(|&vertex| to_view.transform_point3(vertex))
            .collect();
        let on_screen = |ends: [usize; 2]| project(ends.map(|end| points[end]), view.focal);

        let mut layers: Vec<Vec<[usize; 2]>> = Vec::new();
        let mut area = 0.0;
        for faces in nearest_first.into_iter().rev() {
            let faces: Vec<usize> = faces.iter().copied().filter(|&face| shows[face]).collect();
            let mut layer = Vec::new();
            if self.style != Style::Wire {
                layer.extend(
                    faces
                        .iter()
                        .flat_map(|&face| edges(&mesh.faces[face].corners)),
                );
                let segments = layer.iter().copied().filter_map(on_screen);
                area += segments.map(|[a, b]| a.perp_dot(b)).sum::<f32>().abs() / (2.0 * 64.0);
            }
            if matches!(self.style, Style::Wire | Style::Outline) {
                layer.extend(faces.iter().flat_map(|&face| &self.lines_on[face]));
            }
            layer.iter_mut().for_each(|ends| *ends = undirected(*ends));
            layer.sort_unstable();
            layer.dedup();
            layers.push(layer);
        }
        let on_no_face = mesh.edges.iter().filter(|edge| edge.faces.is_empty());
        layers.push(on_no_face.map(|edge| edge.ends).collect());
        layers.retain(|layer| !layer.is_empty());

        let (mut cells, mut crossings, mut overlaps) = (Cells::default(), 0, 0);
        let mut covered = 0;
        let mut layer_cells = Vec::new();
        for layer in &layers {
            let mut in_layer = Cells::default();
            for ends in layer.iter().copied().filter_map(on_screen) {
                let crossed = Cells::along(ends, view);
                crossings += crossed.count();
                in_layer |= crossed;
            }
            overlaps += (in_layer & cells).count();
            covered += (in_layer.filled() & cells).count();
            cells |= in_layer;
            layer_cells.push(in_layer);
        }
        let edges = layers.iter().map(Vec::len).sum::<usize>() as f32;
        let counts = [
            1.0,
            mesh.vertices.len() as f32,
            mesh.faces.len() as f32,
            layers.len() as f32,
            edges,
            crossings as f32,
            cells.count() as f32,
            overlaps as f32,
            area,
            if self.shortcuts.is_unrolled {
                0.0
            } else {
                edges
            },
            covered as f32,
        ];
        Load {
            counts,
            layers: layer_cells,
        }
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
