//! How hard the engine must work to draw a mesh that fills the view.
//!
//! The costs are a least-squares fit to measured carts; `docs/models.md` gives the method. When the
//! engine changes, `a_bare_model_is_quick_in_every_style` shows whether they still hold.

use std::collections::BTreeSet;

use glam::Vec2;
use polycart_engine::{Mesh, Order, Ordered, Style, View, order};

use super::polygons::edges;
use super::sight::viewpoints;
use super::surface::undirected;
use crate::radii_away;

/// The cycles that one picture may take at 6 pictures a second on NTSC, less a margin for the error
/// of the fit.
const QUICK_CYCLES: f32 = 0.95 * 1_789_773.0 / 6.0;
/// With more tiles in use than this, the engine draws a coarser picture, and slowly.
const TILES: usize = 180;
/// The shares of the view's height that a model may fill. A smaller model takes less time and fewer
/// tiles.
const FILLS: [f32; 3] = [1.0, 0.93, 0.86];
const VIEWS: usize = 24;

/// The cycles that each of these costs.
struct Costs {
    vertex: f32,
    /// A line, or an edge of a filled face.
    edge: f32,
    /// A cell of 8x8 pixels that an edge passes through.
    cell: f32,
    /// A cell that an earlier layer has drawn in too.
    blended_cell: f32,
}

impl Costs {
    fn of(style: Style) -> Self {
        let [vertex, edge, cell, blended_cell] = match style {
            Style::Wire => [300.0, 480.0, 410.0, 0.0],
            Style::Solid => [430.0, 810.0, 840.0, 1270.0],
            Style::Outline => [380.0, 120.0, 940.0, 1940.0],
        };
        Self {
            vertex,
            edge,
            cell,
            blended_cell,
        }
    }
}

/// The largest share of the view's height that a mesh can fill while it is quick to draw and does
/// not run out of tiles.
pub fn quick_fill(mesh: &Mesh, style: Style) -> Option<f32> {
    let effort = Effort::new(mesh, style);
    FILLS
        .into_iter()
        .find(|&fill| effort.has_tiles(fill) && effort.is_quick(fill))
}

struct Effort {
    ordered: Ordered,
    style: Style,
}

struct Picture {
    cycles: f32,
    tiles: usize,
}

impl Effort {
    fn new(mesh: &Mesh, style: Style) -> Self {
        let root = Order::Layer((0..mesh.faces.len()).collect());
        let one_layer = Self {
            ordered: Ordered {
                mesh: mesh.clone(),
                root,
            },
            style,
        };
        // Building a large mesh's BSP tree takes a while, and can only add to its cost.
        if style == Style::Wire || !one_layer.is_quick(FILLS[2]) {
            return one_layer;
        }
        Self {
            ordered: order(mesh),
            style,
        }
    }

    fn has_tiles(&self, fill: f32) -> bool {
        self.pictures(fill).all(|picture| picture.tiles <= TILES)
    }

    /// Goes by the slowest quarter of the poses, in which a tumbling model can linger for seconds.
    fn is_quick(&self, fill: f32) -> bool {
        let mut cycles: Vec<f32> = self.pictures(fill).map(|picture| picture.cycles).collect();
        cycles.sort_by(|a, b| b.total_cmp(a));
        let slowest = &cycles[..VIEWS / 4];
        slowest.iter().sum::<f32>() <= QUICK_CYCLES * slowest.len() as f32
    }

    fn pictures(&self, fill: f32) -> impl Iterator<Item = Picture> {
        let view = View::default();
        let distance = radii_away(&view, fill);
        viewpoints(VIEWS).map(move |axes| {
            let [right, up, toward_eye] = axes.map(|axis| axis.as_vec3());
            let Ordered { mesh, root } = &self.ordered;
            let eye = toward_eye * distance;
            let in_cells = |vertex: usize| {
                let point = mesh.vertices[vertex];
                Vec2::new(point.dot(right), point.dot(up)) * view.focal
                    / (distance - point.dot(toward_eye))
                    / 8.0
            };
            let shows = |face: &usize| {
                let face = &mesh.faces[*face];
                face.two_sided || mesh.normal(face).dot(eye - mesh.vertices[face.corners[0]]) > 0.0
            };
            let is_wire = self.style == Style::Wire;
            let lines = mesh
                .edges
                .iter()
                .filter(|edge| edge.faces.is_empty() || is_wire && edge.faces.iter().any(shows));
            let mut layers: Vec<BTreeSet<[usize; 2]>> = vec![lines.map(|edge| edge.ends).collect()];
            for layer in root.layers_from(eye).into_iter().filter(|_| !is_wire) {
                let faces = layer.iter().copied().filter(shows);
                layers.push(
                    faces
                        .flat_map(|face| edges(&mesh.faces[face].corners))
                        .map(undirected)
                        .collect(),
                );
            }
            let layers = layers
                .into_iter()
                .map(|layer| layer.into_iter().map(|ends| ends.map(in_cells)).collect());
            draw(layers, mesh.vertices.len(), &Costs::of(self.style))
        })
    }
}

fn draw(layers: impl Iterator<Item = Vec<[Vec2; 2]>>, vertices: usize, costs: &Costs) -> Picture {
    let mut picture = Picture {
        cycles: costs.vertex * vertices as f32,
        tiles: 0,
    };
    let mut drawn = BTreeSet::new();
    for layer in layers.filter(|layer| !layer.is_empty()) {
        let cells: BTreeSet<[i32; 2]> = layer.iter().flat_map(|&edge| cells_along(edge)).collect();
        picture.cycles += costs.edge * layer.len() as f32
            + costs.blended_cell * cells.intersection(&drawn).count() as f32;
        picture.tiles = picture.tiles.max(drawn.len() + cells.len());
        drawn.extend(cells);
    }
    picture.cycles += costs.cell * drawn.len() as f32;
    picture
}

fn cells_along([start, end]: [Vec2; 2]) -> impl Iterator<Item = [i32; 2]> {
    let steps = (start.distance(end) * 4.0) as usize + 1;
    (0..=steps).map(move |step| {
        start
            .lerp(end, step as f32 / steps as f32)
            .floor()
            .as_ivec2()
            .to_array()
    })
}
