//! The outside of a model, found on a grid.
//!
//! A model of many loose parts, such as a tree or a brick wall, loses them one by one when edges
//! collapse. One skin wrapped round them all keeps its bulk.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

use crate::surface::{Surface, Triangle};

/// A point of the model, and the triangle that it is on if it is not on a line.
#[derive(Clone, Copy)]
pub struct Sample {
    pub point: DVec3,
    pub triangle: Option<usize>,
}

pub struct Wrap {
    /// Cells along each axis.
    size: i32,
    cells: Vec<Cell>,
    /// For each cell that the model passes through, its index and a point of the model in it.
    samples: Vec<(i32, Sample)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Outside,
    Crossed,
    Inside,
}

/// A model with more area than this, in squared radii, has so many layers that a sample of its
/// triangles is enough to fill the grid.
const MOST_AREA: f64 = 2000.0;

const STEPS: [IVec3; 6] = [
    IVec3::X,
    IVec3::Y,
    IVec3::Z,
    IVec3::NEG_X,
    IVec3::NEG_Y,
    IVec3::NEG_Z,
];

impl Wrap {
    pub fn new(surface: &Surface, cells_in_radius: u8) -> Self {
        let scale = f64::from(cells_in_radius);
        // A margin of empty cells lets the flood fill of the outside get all round the model.
        let size = 2 * i32::from(cells_in_radius) + 5;
        let cells = size.pow(3) as usize;
        let mut wrap = Self {
            size,
            cells: vec![Cell::Inside; cells],
            samples: Vec::new(),
        };
        let mut mark = |start: DVec3, end: DVec3, triangle: Option<usize>| {
            for point in points_between(start, end, scale) {
                let cell = (point * scale + f64::from(size) / 2.0).as_ivec3();
                if let Some(index) = wrap.index(cell)
                    && wrap.cells[index] == Cell::Inside
                {
                    wrap.cells[index] = Cell::Crossed;
                    wrap.samples
                        .push((index as i32, Sample { point, triangle }));
                }
            }
        };
        let area: f64 = surface
            .triangles
            .iter()
            .map(|triangle| surface.area_vector(triangle).length())
            .sum();
        let stride = 1 + (area / MOST_AREA) as usize;
        for (index, triangle) in surface.triangles.iter().enumerate().step_by(stride) {
            let [a, b, c] = surface.points(triangle);
            let by_base = |[_, b, c]: &[DVec3; 3], [_, d, e]: &[DVec3; 3]| {
                b.distance(*c).total_cmp(&d.distance(*e))
            };
            let [apex, from, to] = std::cmp::min_by(
                std::cmp::min_by([a, b, c], [b, c, a], by_base),
                [c, a, b],
                by_base,
            );
            points_between(from, to, scale).for_each(|foot| mark(foot, apex, Some(index)));
        }
        for &[start, end] in &surface.lines {
            mark(surface.positions[start], surface.positions[end], None);
        }

        wrap.samples.sort_unstable_by_key(|&(index, _)| index);

        let mut frontier = vec![IVec3::ZERO];
        while let Some(cell) = frontier.pop() {
            for next in STEPS.map(|step| cell + step) {
                if let Some(index) = wrap.index(next)
                    && wrap.cells[index] == Cell::Inside
                {
                    wrap.cells[index] = Cell::Outside;
                    frontier.push(next);
                }
            }
        }
        wrap
    }

    /// Points spread evenly over the outside of the model.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.walls().map(|(_, _, sample)| sample)
    }

    /// A closed skin, made of the outer walls of the outermost cells and then shrunk onto the
    /// model. Lines are left out.
    pub fn skin(&self, surface: &Surface) -> Surface {
        let mut vertices = FxHashMap::default();
        let mut sums: Vec<(DVec3, f64)> = Vec::new();
        let mut triangles = Vec::new();
        for (cell, outward, sample) in self.walls() {
            let Some(source) = sample.triangle else {
                continue;
            };
            let across = IVec3::new(outward.y, outward.z, outward.x);
            let up = outward.cross(across);
            let [a, b, c, d] =
                [across + up, up - across, -across - up, across - up].map(|offset| {
                    let vertex = *vertices
                        .entry((2 * cell + outward + offset).to_array())
                        .or_insert(sums.len());
                    sums.resize(vertices.len(), (DVec3::ZERO, 0.0));
                    sums[vertex] = (sums[vertex].0 + sample.point, sums[vertex].1 + 1.0);
                    vertex
                });
            triangles.extend([[a, b, c], [a, c, d]].map(|corners| Triangle {
                corners,
                ..surface.triangles[source]
            }));
        }
        let positions = sums.into_iter().map(|(sum, count)| sum / count).collect();
        Surface {
            positions,
            triangles,
            lines: Vec::new(),
        }
    }

    /// Each cell of the model that meets the outside, with the direction in which it does.
    fn walls(&self) -> impl Iterator<Item = (IVec3, IVec3, Sample)> {
        self.samples.iter().flat_map(move |&(index, sample)| {
            let cell =
                IVec3::new(index, index / self.size, index / self.size / self.size) % self.size;
            let is_open = move |step: &IVec3| {
                self.index(cell + *step)
                    .is_some_and(|index| self.cells[index] == Cell::Outside)
            };
            STEPS
                .into_iter()
                .filter(is_open)
                .map(move |step| (cell, step, sample))
        })
    }

    #[inline]
    fn index(&self, cell: IVec3) -> Option<usize> {
        let inside = cell.min_element() >= 0 && cell.max_element() < self.size;
        inside.then(|| (cell.x + self.size * (cell.y + self.size * cell.z)) as usize)
    }
}

/// Points along a line, close enough together to touch every cell on the way.
fn points_between(start: DVec3, end: DVec3, cells_in_radius: f64) -> impl Iterator<Item = DVec3> {
    let steps = (start.distance(end) * cells_in_radius * 1.5) as usize + 1;
    (0..=steps).map(move |step| start.lerp(end, step as f64 / steps as f64))
}
