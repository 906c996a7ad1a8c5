//! A model as welded triangles and lines: the form in which it is cleaned and simplified.

use glam::DVec3;
use polycart_engine::Paint;

use super::colour::Colour;

/// Lies within the unit sphere, Z up.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<Triangle>,
    pub lines: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [usize; 3],
    /// Equal for the triangles cut from one polygon of the file.
    pub polygon: usize,
    pub colour: Option<Colour>,
    pub paint: Option<Paint>,
    pub two_sided: bool,
    /// It is in a closed shell that the file winds inward.
    pub was_inward: bool,
    /// Its shell is seen from inside.
    pub is_room_wall: bool,
}

impl Triangle {
    /// Each edge from its start to its end.
    pub fn edges(&self) -> [[usize; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    pub fn flip(&mut self) {
        self.corners.swap(1, 2);
    }
}

/// What lies beyond one edge of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Nothing,
    Triangle(usize),
    Several,
}

impl Beyond {
    pub fn triangle(self) -> Option<usize> {
        match self {
            Self::Triangle(index) => Some(index),
            Self::Nothing | Self::Several => None,
        }
    }
}

impl Surface {
    #[inline]
    pub fn points(&self, triangle: &Triangle) -> [DVec3; 3] {
        let [a, b, c] = triangle.corners;
        [self.positions[a], self.positions[b], self.positions[c]]
    }

    pub fn is_room(&self) -> bool {
        self.triangles.iter().any(|triangle| triangle.is_room_wall)
    }

    pub fn unpainted(&self) -> Self {
        let mut surface = self.clone();
        surface.triangles.iter_mut().for_each(|it| it.paint = None);
        surface
    }

    #[inline]
    pub fn area_vector(&self, triangle: &Triangle) -> DVec3 {
        area_vector(self.points(triangle))
    }

    /// For each triangle, what lies beyond each of its `edges`.
    pub fn neighbours(&self) -> Vec<[Beyond; 3]> {
        let all = || (self.triangles.iter().flat_map(Triangle::edges)).map(undirected);
        // A counting sort by their lower ends leaves only a few edges to sort at each vertex.
        let mut ends = vec![0; self.positions.len()];
        all().for_each(|[low, _]| ends[low] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut edges = vec![([0; 2], 0); total];
        for (slot, [low, high]) in all().enumerate() {
            edges[ends[low]] = ([low as u32, high as u32], slot);
            ends[low] += 1;
        }
        (edges.chunk_by_mut(|a, b| a.0[0] == b.0[0])).for_each(<[_]>::sort_unstable);
        let mut neighbours = vec![[Beyond::Nothing; 3]; self.triangles.len()];
        let slots = neighbours.as_flattened_mut();
        for sharers in edges.chunk_by(|a, b| a.0 == b.0) {
            match *sharers {
                [_] => {}
                [(_, a), (_, b)] => {
                    slots[a] = Beyond::Triangle(b / 3);
                    slots[b] = Beyond::Triangle(a / 3);
                }
                _ => sharers
                    .iter()
                    .for_each(|&(_, slot)| slots[slot] = Beyond::Several),
            }
        }
        neighbours
    }

    /// Each boundary edge (one with no triangle beyond it), with the index of its triangle, in the
    /// order of the triangles.
    pub fn boundary_edges(&self) -> Vec<(usize, [usize; 2])> {
        let edges = self.triangles.iter().flat_map(Triangle::edges);
        let beyond = self.neighbours().into_flattened();
        let boundary = edges
            .enumerate()
            .filter(|&(slot, _)| beyond[slot] == Beyond::Nothing);
        boundary.map(|(slot, edge)| (slot / 3, edge)).collect()
    }

    /// For each vertex, the triangles that have it as a corner.
    pub fn fans(&self) -> Vec<Vec<usize>> {
        let mut fans = vec![Vec::new(); self.positions.len()];
        for (index, triangle) in self.triangles.iter().enumerate() {
            for corner in triangle.corners {
                fans[corner].push(index);
            }
        }
        fans
    }
}

/// A triangle's normal, as long as the triangle's area.
#[inline]
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

/// The same pair whichever way a line runs.
#[inline]
pub fn undirected([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

#[inline]
pub fn distance_to_segment(point: DVec3, [start, end]: [DVec3; 2]) -> f64 {
    let span = end - start;
    let along = (point - start).dot(span) / span.length_squared().max(f64::MIN_POSITIVE);
    point.distance(start + span * along.clamp(0.0, 1.0))
}
