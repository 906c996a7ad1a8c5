//! Each part of a model as a box.
//!
//! Many game models are a few blocks with bevelled edges. Collapsing edges pinches the small blocks
//! into spikes, where plain boxes would cost no more.

use std::collections::VecDeque;

use glam::{DVec3, Vec3};
use polycart_engine::Mesh;

use crate::facing;
use crate::likeness::{self, Backdrop, Portraits};
use crate::sight::Look;
use crate::surface::{Surface, Triangle, area_vector};

/// Only this many of the largest parts are tried.
const MOST_BOXES: usize = 40;
pub const MOST_PILED: usize = Mesh::MAX_VERTICES / 8;
/// A box thinner than this share of the model's radius is drawn as a single quad.
const THIN: f64 = 0.01;
/// Directions whose cosine is above this count as the same.
const ALIGNED: f64 = 0.99;

/// A box that reaches this many radii from the rest is worth double, since a limb or an antler is
/// missed more than a bump of its size.
const OUTREACH: f64 = 0.15;

/// Versions of the model, from one box up.
pub fn versions(mut surface: Surface, sketches: &Portraits) -> Vec<Surface> {
    facing::turn_outward(&mut surface, 0.0, Look::QUICK);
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

    let mut blocks: Vec<Block> = Vec::new();
    let boxed = |part: &Vec<Facet>| {
        let mut block = Block::round(part);
        blocks.iter().for_each(|larger| block.rest_against(larger));
        let surface = block.surface(|outward| best(part, |area| area.dot(outward)).triangle);
        blocks.push(block);
        surface
    };
    piled_up(parts.iter().take(MOST_BOXES).map(boxed).collect(), sketches)
}

/// A box that is square to the axes, with the least and greatest coordinate along each.
pub fn upright(extents: [[f64; 2]; 3], like: Triangle) -> Surface {
    let axes = DVec3::AXES;
    Block { axes, extents }.surface(|_| like)
}

/// The first box, then that with the one that most improves its pictures, and so on.
fn piled_up(mut boxes: Vec<Surface>, sketches: &Portraits) -> Vec<Surface> {
    let mut versions = Vec::new();
    let (mut pile, mut next) = (Vec::new(), (!boxes.is_empty()).then_some(0));
    while let Some(index) = next.filter(|_| pile.len() < MOST_PILED) {
        pile.push(boxes.remove(index));
        versions.push(joined(&pile));
        next = next_box(&pile, &boxes, sketches);
    }
    versions
}

pub fn joined(boxes: &[Surface]) -> Surface {
    let mut all = Surface::default();
    for block in boxes {
        let renumber = |&it: &Triangle| Triangle {
            corners: it.corners.map(|corner| corner + all.positions.len()),
            ..it
        };
        all.triangles.extend(block.triangles.iter().map(renumber));
        all.positions.extend(&block.positions);
    }
    all
}

pub fn facets<'a>(boxes: impl IntoIterator<Item = &'a Surface>) -> Vec<likeness::Facet> {
    let of_box = |block: &'a Surface| {
        block.triangles.iter().map(move |it| likeness::Facet {
            two_sided: block.triangles.len() == 2,
            ..likeness::Facet::of(block, it)
        })
    };
    boxes.into_iter().flat_map(of_box).collect()
}

/// Which of `boxes` does the most for the pile's pictures, if any helps.
pub fn next_box(pile: &[Surface], boxes: &[Surface], sketches: &Portraits) -> Option<usize> {
    let mut backdrop = Backdrop::new(sketches, &facets(pile), &[Vec3::ZERO], 1.0);
    let from_pile = |&corner: &DVec3| {
        let gaps = pile
            .iter()
            .map(|block| gaps(&block.positions, &[corner]).length());
        gaps.fold(f64::MAX, f64::min)
    };
    // A box is reached by way of those that join it to the pile, so that no tip floats free.
    let routes = boxes.iter().zip(routes(pile, boxes));
    let errors = routes.map(|(block, (first, steps))| {
        let reach = block.positions.iter().map(from_pile).fold(0.0, f64::max);
        let worth = (1.0 + reach * reach / (OUTREACH * OUTREACH)) / f64::from(steps);
        (first, worth * backdrop.error_with(&facets([block])))
    });
    let best = errors.min_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|best| best.1 < 0.0).map(|best| best.0)
}

/// For each box, the first on the shortest chain from the pile to it, and that chain's length. One
/// that no chain reaches counts as two steps away.
fn routes(pile: &[Surface], boxes: &[Surface]) -> Vec<(usize, u8)> {
    let mut routes = vec![None; boxes.len()];
    let mut queue = VecDeque::from_iter(pile.iter().map(|block| (&block.positions, None)));
    while let Some((corners, route)) = queue.pop_front() {
        for (index, block) in boxes.iter().enumerate() {
            if routes[index].is_none() && gaps(corners, &block.positions).max_element() < THIN {
                let (first, steps) = route.unwrap_or((index, 0));
                routes[index] = Some((first, steps + 1));
                queue.push_back((&block.positions, routes[index]));
            }
        }
    }
    let or_direct = |(index, route): (usize, Option<_>)| route.unwrap_or((index, 2));
    routes.into_iter().enumerate().map(or_direct).collect()
}

/// How far apart the bounding boxes of two sets of points are, along each axis.
fn gaps(one: &[DVec3], other: &[DVec3]) -> DVec3 {
    let least = |points: &[DVec3]| points.iter().copied().fold(DVec3::MAX, DVec3::min);
    let most = |points: &[DVec3]| points.iter().copied().fold(DVec3::MIN, DVec3::max);
    (least(one) - most(other))
        .max(least(other) - most(one))
        .max(DVec3::ZERO)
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

    /// Each face of the box copies the attributes of the triangle that `like` gives for its normal.
    fn surface(&self, like: impl Fn(DVec3) -> Triangle) -> Surface {
        let mut boxes = Surface::default();
        boxes
            .positions
            .extend((0..8).map(|bits| self.corner(bits).clamp_length_max(1.0)));
        let is_flat = self.extents[2][1] - self.extents[2][0] < THIN;
        let sides = [(2, 1), (2, 0), (1, 1), (1, 0), (0, 1), (0, 0)];
        for (axis, end) in sides.into_iter().take(if is_flat { 1 } else { 6 }) {
            let [across, up] = [1, 2].map(|step| 1 << ((axis + step) % 3));
            let [a, b, c, d] = [0, across, across + up, up].map(|offset| (end << axis) + offset);
            let outward = self.axes[axis] * [-1.0, 1.0][end];
            let like = like(outward);
            boxes
                .triangles
                .extend([[a, b, c], [a, c, d]].map(|corners| Triangle { corners, ..like }));
        }
        boxes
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
