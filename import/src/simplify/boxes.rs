//! Each part of a model as a box.
//!
//! Many game models are a few blocks with bevelled edges. Collapsing edges pinches the small blocks
//! into spikes, where plain boxes would cost no more.

use glam::DVec3;
use polycart_engine::Mesh;

use crate::facing;
use crate::surface::{Surface, Triangle, area_vector};

const MOST_BOXES: usize = Mesh::MAX_VERTICES / 8;
/// A box thinner than this share of the model's radius is drawn as a single quad.
const THIN: f64 = 0.01;
/// Directions whose cosine is above this count as the same.
const ALIGNED: f64 = 0.99;

/// Versions of the model, from coarse to fine: its largest part as a box, then its largest two, and
/// so on.
pub fn versions(mut surface: Surface) -> Vec<Surface> {
    facing::turn_outward(&mut surface, 0.0);
    let shells = facing::wind_consistently(&mut surface);
    let facet = |&index: &usize| Facet {
        triangle: surface.triangles[index],
        points: surface.points(&surface.triangles[index]),
    };
    let mut parts: Vec<Vec<Facet>> = shells
        .iter()
        .map(|shell| shell.triangles.iter().map(facet).collect())
        .collect();
    let area = |part: &[Facet]| part.iter().map(|facet| facet.area().length()).sum::<f64>();
    parts.sort_by_cached_key(|part| std::cmp::Reverse(area(part).to_bits()));

    let mut blocks = Vec::new();
    let mut boxes = Surface::default();
    let add = |part: &Vec<Facet>| {
        let mut block = Block::round(part);
        blocks.iter().for_each(|larger| block.rest_against(larger));
        block.add_to(&mut boxes, part);
        blocks.push(block);
        boxes.clone()
    };
    parts.iter().take(MOST_BOXES).map(add).collect()
}

struct Facet {
    triangle: Triangle,
    points: [DVec3; 3],
}

impl Facet {
    fn area(&self) -> DVec3 {
        area_vector(self.points)
    }
}

/// The facet whose area vector scores highest. A part is never empty.
fn best(part: &[Facet], score: impl Fn(DVec3) -> f64) -> &Facet {
    part.iter().fold(&part[0], |best, other| {
        if score(other.area()) > score(best.area()) {
            other
        } else {
            best
        }
    })
}

struct Block {
    /// Right-handed. The last is the normal of the part's largest triangle.
    axes: [DVec3; 3],
    /// The least and greatest coordinate along each axis.
    extents: [[f64; 2]; 3],
}

impl Block {
    fn round(part: &[Facet]) -> Self {
        let top = best(part, DVec3::length);
        let z = top.area().normalize();
        let squareness = |area: DVec3| area.cross(z).length() - 4.0 * area.dot(z).abs();
        let wall = best(part, squareness).area();
        let [a, b, c] = top.points;
        let shortest_edge = [b - a, c - b].into_iter().fold(a - c, |one, other| {
            if other.length() < one.length() {
                other
            } else {
                one
            }
        });
        let x = if squareness(wall) > 0.0 {
            wall.cross(z)
        } else {
            shortest_edge
        }
        .normalize();
        let axes = [x, z.cross(x), z];
        let extents = axes.map(|axis| {
            let (from, to) = (-reach(part, -axis), reach(part, axis));
            [from.min(to), from.max(to)]
        });
        Self { axes, extents }
    }

    fn corner(&self, bits: usize) -> DVec3 {
        (0..3)
            .map(|axis| self.axes[axis] * self.extents[axis][bits >> axis & 1])
            .sum()
    }

    /// Cuts off the end that is sunk into another block, since faces that cross are slow to draw.
    fn rest_against(&mut self, other: &Self) {
        let is_aligned = |axis: &DVec3| {
            other
                .axes
                .iter()
                .any(|theirs| theirs.dot(*axis).abs() > ALIGNED)
        };
        if !self.axes.iter().all(is_aligned) {
            return;
        }
        let theirs = self.axes.map(|axis| {
            let heights = || (0..8).map(|bits| other.corner(bits).dot(axis));
            [
                heights().fold(f64::MAX, f64::min),
                heights().fold(f64::MIN, f64::max),
            ]
        });
        // For each end of each axis, the share of this block that lies beyond the other.
        let beyond = |(axis, end): (usize, usize)| {
            let [from, to] = self.extents[axis];
            [theirs[axis][0] - from, to - theirs[axis][1]][end] / (to - from).max(THIN)
        };
        let mut ends = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)];
        ends.sort_by(|&a, &b| beyond(b).total_cmp(&beyond(a)));
        let (axis, end) = ends[0];
        if (0.0..1.0).contains(&beyond(ends[0])) && beyond(ends[1]) < 0.25 {
            self.extents[axis][1 - end] = theirs[axis][end];
        }
    }

    /// Each face of the box copies the attributes of the largest facet that points the same way.
    fn add_to(&self, boxes: &mut Surface, part: &[Facet]) {
        let first = boxes.positions.len();
        boxes
            .positions
            .extend((0..8).map(|bits| self.corner(bits).clamp_length_max(1.0)));
        let is_flat = self.extents[2][1] - self.extents[2][0] < THIN;
        let sides = [(2, 1), (2, 0), (1, 1), (1, 0), (0, 1), (0, 0)];
        for (axis, end) in sides.into_iter().take(if is_flat { 1 } else { 6 }) {
            let [across, up] = [1, 2].map(|step| 1 << ((axis + step) % 3));
            let [a, b, c, d] =
                [0, across, across + up, up].map(|offset| first + (end << axis) + offset);
            let outward = self.axes[axis] * [-1.0, 1.0][end];
            let like = best(part, |area| area.dot(outward)).triangle;
            boxes
                .triangles
                .extend([[a, b, c], [a, c, d]].map(|corners| Triangle { corners, ..like }));
        }
    }
}

/// Where to put one face of a part's box. It goes beyond all but a sixth of the area that points
/// that way, so that a small knob does not push it out. If nothing points that way, it goes at the
/// part's farthest point.
fn reach(part: &[Facet], direction: DVec3) -> f64 {
    let facing = part
        .iter()
        .filter(|facet| facet.area().normalize().dot(direction) > ALIGNED);
    let mut levels: Vec<(f64, f64)> = facing
        .map(|facet| (facet.points[0].dot(direction), facet.area().length()))
        .collect();
    levels.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut left = levels.iter().map(|(_, area)| area).sum::<f64>() / 6.0;
    for (height, area) in levels {
        left -= area;
        if left <= 0.0 {
            return height;
        }
    }
    part.iter()
        .flat_map(|facet| facet.points)
        .map(|point| point.dot(direction))
        .fold(f64::MIN, f64::max)
}
