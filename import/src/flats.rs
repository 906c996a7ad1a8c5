//! Finds a surface's flats, which are regions of coplanar triangles, and removes the vertices that
//! add nothing to their shape.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use polycart_engine::Paint;

use super::surface::{Beyond, Surface, area_vector, distance_to_segment, undirected};

/// Triangles whose normals are within this many degrees lie in one plane.
const COPLANAR_DEGREES: f64 = 1.0;
/// A corner that sticks out by less than this share of the model's radius counts as straight.
pub const STRAIGHT: f64 = 1e-4;

pub struct Flats {
    pub surface: Surface,
    /// For each triangle, the flat that it is part of.
    pub flat_of: Vec<usize>,
    /// For each flat.
    pub normals: Vec<DVec3>,
    /// Pairs of flats that meet only because a bent polygon was cut.
    pub cuts: BTreeSet<[usize; 2]>,
}

impl Flats {
    /// `None` if there are more than `most`.
    pub fn find(surface: &Surface, most: usize) -> Option<Self> {
        let neighbours = surface.neighbours();
        let (flat_of, normals) = group(surface, &neighbours, COPLANAR_DEGREES, most)?;
        let mut cuts = BTreeSet::new();
        for (index, triangle) in surface.triangles.iter().enumerate() {
            for beyond in neighbours[index] {
                if let Beyond::Triangle(other) = beyond
                    && surface.triangles[other].polygon == triangle.polygon
                {
                    cuts.insert(undirected([flat_of[index], flat_of[other]]));
                }
            }
        }
        let mut surface = surface.clone();
        let two_sided: BTreeSet<usize> = (surface.triangles.iter().zip(&flat_of))
            .filter_map(|(triangle, &flat)| triangle.two_sided.then_some(flat))
            .collect();
        for (triangle, flat) in surface.triangles.iter_mut().zip(&flat_of) {
            triangle.two_sided = two_sided.contains(flat);
        }
        let mut flats = Self {
            surface,
            flat_of,
            normals,
            cuts,
        };
        flats.dissolve_needless_vertices();
        Some(flats)
    }

    /// Equal for triangles that may be joined into one face.
    pub fn patch(&self, triangle: usize) -> (usize, Option<Paint>) {
        (
            self.flat_of[triangle],
            self.surface.triangles[triangle].paint,
        )
    }

    /// Slides each vertex inside a patch, or on a straight border, onto a neighbour.
    fn dissolve_needless_vertices(&mut self) {
        let mut fans = self.surface.fans();
        let mut alive = vec![true; self.surface.triangles.len()];
        let mut pending: Vec<usize> = (0..fans.len()).collect();
        while !pending.is_empty() {
            // A vertex next to one that has moved waits for the next round, so that no vertex
            // collects a large fan of triangles.
            let mut disturbed = BTreeSet::new();
            for vertex in pending {
                if disturbed.contains(&vertex) {
                    continue;
                }
                fans[vertex].retain(|&index| alive[index]);
                let Some(target) = self.target(vertex, &fans[vertex]) else {
                    continue;
                };
                for index in std::mem::take(&mut fans[vertex]) {
                    let corners = &mut self.surface.triangles[index].corners;
                    disturbed.extend(*corners);
                    alive[index] = !corners.contains(&target);
                    *corners = corners.map(|corner| if corner == vertex { target } else { corner });
                    fans[target].push(index);
                }
            }
            pending = disturbed.into_iter().collect();
        }
        let kept = (0..alive.len()).filter(|&index| alive[index]);
        (self.surface.triangles, self.flat_of) = kept
            .map(|index| (self.surface.triangles[index], self.flat_of[index]))
            .unzip();
    }

    /// A neighbour onto which `vertex` can slide without changing any patch's shape.
    fn target(&self, vertex: usize, fan: &[usize]) -> Option<usize> {
        let positions = &self.surface.positions;
        let mut spokes: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for &index in fan {
            for corner in self.surface.triangles[index].corners {
                if corner != vertex {
                    spokes.entry(corner).or_default().push(self.patch(index));
                }
            }
        }
        let on_border = |end: &usize| !matches!(spokes[end][..], [a, b] if a == b);
        let mut targets: Vec<usize> = spokes.keys().copied().filter(on_border).collect();
        match targets[..] {
            [] => targets.extend(spokes.keys()),
            [a, b] if is_straight(positions[a], positions[vertex], positions[b]) => {}
            _ => return None,
        }
        targets.sort_by_key(|&target| {
            (positions[target].distance(positions[vertex]) * 1e6).round() as u32
        });
        targets.into_iter().find(|&target| {
            fan.iter().all(|&index| {
                let corners = self.surface.triangles[index].corners;
                let moved =
                    corners.map(|corner| positions[if corner == vertex { target } else { corner }]);
                let longest = (0..3)
                    .map(|i| moved[i].distance(moved[(i + 1) % 3]))
                    .fold(0.0, f64::max);
                let area = area_vector(moved).dot(self.normals[self.flat_of[index]]);
                corners.contains(&target) || 2.0 * area > longest * STRAIGHT
            })
        })
    }
}

/// Gathers neighbours whose normals are within `degrees` of their largest one's. Returns each
/// triangle's group and each group's normal, or `None` if there are more than `most` groups.
pub fn group(
    surface: &Surface,
    neighbours: &[[Beyond; 3]],
    degrees: f64,
    most: usize,
) -> Option<(Vec<usize>, Vec<DVec3>)> {
    let areas: Vec<DVec3> = surface
        .triangles
        .iter()
        .map(|t| surface.area_vector(t))
        .collect();
    // Large triangles have the most trustworthy normals.
    let mut seeds: Vec<usize> = (0..areas.len()).collect();
    seeds.sort_by_cached_key(|&index| std::cmp::Reverse((areas[index].length() * 1e6) as u32));

    let least_cosine = libm::cos(degrees.to_radians());
    let mut flat_of = vec![usize::MAX; areas.len()];
    let mut normals = Vec::new();
    for seed in seeds {
        if flat_of[seed] != usize::MAX {
            continue;
        }
        if normals.len() == most {
            return None;
        }
        let normal = areas[seed].normalize_or_zero();
        flat_of[seed] = normals.len();
        let mut frontier = vec![seed];
        while let Some(index) = frontier.pop() {
            for beyond in neighbours[index] {
                if let Beyond::Triangle(other) = beyond
                    && flat_of[other] == usize::MAX
                    && areas[other].normalize_or_zero().dot(normal) >= least_cosine
                {
                    flat_of[other] = normals.len();
                    frontier.push(other);
                }
            }
        }
        normals.push(normal);
    }

    Some((flat_of, normals))
}

/// Whether a border bends by less than about a quarter of a degree.
fn is_straight(start: DVec3, middle: DVec3, end: DVec3) -> bool {
    distance_to_segment(middle, [start, end]) < STRAIGHT + 0.001 * start.distance(end)
}
