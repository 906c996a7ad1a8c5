//! Quadric edge collapse: merges the two ends of the edge that matters least, again and again.
//!
//! Topology is free to change: holes close, a thin plate becomes a single surface, and a thin pole a line.

pub mod by_picture;
mod in_batches;
mod site;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::DVec3;

use super::flatten::NEARLY_FLAT_DEGREES;
use super::quadric::Quadric;
use crate::surface::{Surface, area_vector, undirected};

/// A small cost for length, so that among edges that otherwise cost nothing, as in a plane, the
/// shortest collapses first.
const LENGTH_COST: f64 = 1e-5;
/// An edge with more triangles and lines than this at its ends is crowded, and slow to collapse.
const ORDINARY_CROWD: usize = 150;
/// With no more triangles and lines than this, the shapes of the faces begin to matter.
const FEW_ELEMENTS: usize = 1000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of a positive `f32`, which sort as the number does.
    cost: Reverse<u32>,
    ends: [u32; 2],
    /// The number of collapses made when the cost was worked out.
    time: u32,
    /// Whether `cost` came from `full_cost`, and is not just the quadric's.
    checked: bool,
}

pub struct Collapser {
    surface: Surface,
    alive: Vec<bool>,
    /// For each vertex, its triangles, of which some may be dead.
    fans: Vec<Vec<usize>>,
    /// For each vertex, the far ends of its lines.
    links: Vec<Vec<usize>>,
    quadrics: Vec<Quadric>,
    /// For each vertex, the time at which it last moved.
    moved: Vec<u32>,
    time: u32,
    queue: BinaryHeap<Candidate>,
    elements: usize,
    /// How many triangles and lines have been looked at round crowded vertices.
    work: usize,
}

impl Collapser {
    pub fn new(mut surface: Surface, quadrics: Vec<Quadric>) -> Self {
        let lines = std::mem::take(&mut surface.lines);
        let mut collapser = Self {
            alive: vec![true; surface.triangles.len()],
            fans: surface.fans(),
            links: vec![Vec::new(); quadrics.len()],
            moved: vec![0; quadrics.len()],
            quadrics,
            time: 0,
            work: 0,
            queue: BinaryHeap::new(),
            elements: surface.triangles.len(),
            surface,
        };
        for ends in lines {
            collapser.link(ends);
        }
        collapser
    }

    /// The number of triangles and lines.
    pub fn elements(&self) -> usize {
        self.elements
    }

    /// Stops short once the work done so far passes `most_work`.
    pub fn reduce_to(&mut self, elements: usize, most_work: usize) {
        if self.queue.is_empty() {
            self.edges()
                .into_iter()
                .for_each(|ends| self.consider(ends));
        }
        while self.elements > elements
            && self.work <= most_work
            && let Some(candidate) = self.queue.pop()
        {
            let ends = candidate.ends.map(|end| end as usize);
            if ends.iter().any(|&end| self.moved[end] > candidate.time) {
                continue;
            }
            let crowd = self.crowd(ends);
            let is_crowded = crowd > ORDINARY_CROWD;
            if is_crowded {
                self.work += crowd;
            }
            let (point, cost) = self.meeting_point(ends);
            match (!candidate.checked && !is_crowded).then(|| self.full_cost(ends, point, cost)) {
                Some(full_cost) if full_cost > cost => self.enqueue(ends, full_cost, true),
                _ => {
                    for other in self.collapse(ends, point) {
                        self.consider([ends[0], other]);
                    }
                }
            }
        }
    }

    /// The surface as it now is, without the vertices that have gone.
    pub fn surface(&self) -> Surface {
        let mut surface = Surface::default();
        let mut new_index = vec![None; self.fans.len()];
        let mut keep = |vertex: usize| {
            *new_index[vertex].get_or_insert_with(|| {
                surface.positions.push(self.surface.positions[vertex]);
                surface.positions.len() - 1
            })
        };
        for (triangle, _) in self
            .surface
            .triangles
            .iter()
            .zip(&self.alive)
            .filter(|(_, alive)| **alive)
        {
            let mut triangle = *triangle;
            triangle.corners = triangle.corners.map(&mut keep);
            surface.triangles.push(triangle);
        }
        for (vertex, links) in self.links.iter().enumerate() {
            surface.lines.extend(
                links
                    .iter()
                    .filter(|&&other| other > vertex)
                    .map(|&other| [vertex, other].map(&mut keep)),
            );
        }
        surface
    }

    fn edges(&self) -> Vec<[usize; 2]> {
        let from = |vertex| {
            self.neighbours(vertex)
                .into_iter()
                .map(move |other| [vertex, other])
        };
        (0..self.fans.len())
            .flat_map(from)
            .filter(|[a, b]| a < b)
            .collect()
    }

    /// About how many triangles and lines meet at an edge's ends.
    fn crowd(&self, ends: [usize; 2]) -> usize {
        ends.iter()
            .map(|&end| self.fans[end].len() + self.links[end].len())
            .sum()
    }

    fn fan(&self, vertex: usize) -> impl Iterator<Item = (usize, [usize; 3])> {
        let live = self.fans[vertex].iter().filter(|&&index| self.alive[index]);
        live.map(|&index| (index, self.surface.triangles[index].corners))
    }

    fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let mut others: Vec<usize> = self.fan(vertex).flat_map(|(_, corners)| corners).collect();
        others.extend(&self.links[vertex]);
        others.retain(|&other| other != vertex);
        others.sort_unstable();
        others.dedup();
        others
    }

    fn meeting_point(&self, [a, b]: [usize; 2]) -> (DVec3, f64) {
        let quadric = self.quadrics[a] + self.quadrics[b];
        let [a, b] = [a, b].map(|end| self.surface.positions[end]);
        let point = quadric.least(a.midpoint(b)).clamp_length_max(1.0);
        let squared = a.distance_squared(b);
        (point, quadric.at(point) + LENGTH_COST * (squared * squared))
    }

    fn consider(&mut self, ends: [usize; 2]) {
        self.enqueue(ends, self.meeting_point(ends).1, false);
    }

    fn enqueue(&mut self, ends: [usize; 2], cost: f64, checked: bool) {
        self.queue.push(Candidate {
            cost: Reverse((cost as f32).to_bits()),
            ends: undirected(ends).map(|end| end as u32),
            time: self.time,
            checked,
        });
    }

    /// The cost including the terms that are slow to work out. It is needed only once an edge
    /// reaches the head of the queue.
    fn full_cost(&self, ends: [usize; 2], point: DVec3, cost: f64) -> f64 {
        let folding = self.folding(&ends, point);
        let cost = if folding > 0.0 {
            4.0 * cost + folding
        } else {
            cost
        };
        if self.elements > FEW_ELEMENTS {
            return cost;
        }
        // Drawing time depends on creases, not triangles. Pinching an edge of a box spoils its
        // shape and removes no crease.
        let saved = self.creases(ends, None) as f64 - self.creases(ends, Some(point)) as f64;
        cost * 3.0 / saved.clamp(0.5, 3.0)
    }

    /// How many boundary edges and creases meet at an edge's ends, either now or once the ends are
    /// `merged` at a position.
    fn creases(&self, ends: [usize; 2], merged: Option<DVec3>) -> usize {
        let merge = |corner: usize| {
            if merged.is_some() && corner == ends[1] {
                ends[0]
            } else {
                corner
            }
        };
        let position = |corner: usize| {
            merged
                .filter(|_| ends.contains(&corner))
                .unwrap_or(self.surface.positions[corner])
        };
        let triangles: BTreeMap<usize, [usize; 3]> =
            ends.iter().flat_map(|&end| self.fan(end)).collect();
        let mut spokes: BTreeMap<[usize; 2], Vec<DVec3>> = BTreeMap::new();
        for corners @ [a, b, c] in triangles.into_values().map(|corners| corners.map(merge)) {
            if let Some(normal) = area_vector(corners.map(position)).try_normalize() {
                for edge in [[a, b], [b, c], [c, a]]
                    .into_iter()
                    .filter(|edge| edge.iter().any(|end| ends.contains(end)))
                {
                    spokes.entry(undirected(edge)).or_default().push(normal);
                }
            }
        }
        let flat = libm::cos(NEARLY_FLAT_DEGREES.to_radians());
        spokes
            .values()
            .filter(|normals| !matches!(normals[..], [a, b] if a.dot(b) > flat))
            .count()
    }

    /// A cost for the triangles that would flip if these vertices all went to one point.
    fn folding(&self, ends: &[usize], point: DVec3) -> f64 {
        let positions = &self.surface.positions;
        let surviving = ends
            .iter()
            .flat_map(|&end| self.fan(end))
            .filter(|(_, corners)| ends.iter().filter(|end| corners.contains(end)).count() == 1);
        let cost = |(_, corners): (usize, [usize; 3])| {
            let before = area_vector(corners.map(|corner| positions[corner]));
            let after = area_vector(corners.map(|corner| {
                if ends.contains(&corner) {
                    point
                } else {
                    positions[corner]
                }
            }));
            let turned = before.dot(after) < 0.2 * before.length() * after.length();
            if turned {
                before.length_squared().max(after.length_squared())
            } else {
                0.0
            }
        };
        surviving.map(cost).sum()
    }

    /// Gives the neighbours of the vertex that is kept.
    fn collapse(&mut self, [kept, gone]: [usize; 2], point: DVec3) -> Vec<usize> {
        let neighbours = self.neighbours(gone);
        self.time += 1;
        self.moved[kept] = self.time;
        self.moved[gone] = u32::MAX;
        self.surface.positions[kept] = point;
        let quadric = self.quadrics[gone];
        self.quadrics[kept] += quadric;

        let mut fan = std::mem::take(&mut self.fans[kept]);
        fan.append(&mut std::mem::take(&mut self.fans[gone]));
        let mut shapes = Vec::new();
        for index in fan {
            let corners = &mut self.surface.triangles[index].corners;
            *corners = corners.map(|corner| if corner == gone { kept } else { corner });
            let mut shape = *corners;
            shape.sort_unstable();
            shapes.push((shape, index));
        }
        shapes.retain(|&(_, index)| self.alive[index]);
        shapes.sort_unstable();
        shapes.dedup();
        let mut previous = None;
        for (shape @ [a, b, c], index) in shapes {
            if a == b || b == c || previous.replace(shape) == Some(shape) {
                // Two triangles that have met back to back live on as one.
                if let Some(&twin) = self.fans[kept].last().filter(|_| a != b && b != c) {
                    self.surface.triangles[twin].two_sided = true;
                }
                self.alive[index] = false;
                self.elements -= 1;
            } else {
                self.fans[kept].push(index);
            }
        }

        // Every neighbour of the removed vertex stays connected, by a line if no triangle is left
        // to do it.
        for other in std::mem::take(&mut self.links[gone]) {
            self.links[other].retain(|&end| end != gone);
            self.elements -= 1;
        }
        let mut joined = self.neighbours(kept);
        let boundary: Vec<usize> = neighbours
            .into_iter()
            .filter(|other| *other != kept && joined.binary_search(other).is_err())
            .collect();
        for &other in &boundary {
            self.link([kept, other]);
        }
        joined.extend(boundary);
        joined
    }

    fn link(&mut self, [a, b]: [usize; 2]) {
        self.links[a].push(b);
        self.links[b].push(a);
        self.elements += 1;
    }
}
