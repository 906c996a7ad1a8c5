//! Boxes on a grid, each stretched to where the pictures are best.
//!
//! There is time to draw only a dozen or so. One that is stretched over a stepped dome, or over the
//! scattered voxels of an antler, does the work of several that fit exactly.

use glam::DVec3;

use super::boxes::{self, MOST_PILED};
use crate::likeness::{Backdrop, Portraits};
use crate::surface::{Surface, Triangle};

/// A side moves by up to this many planes at a time, and the box by no more than this many radii.
const STRIDE: usize = 2;
const LEEWAY: f64 = 0.2;

/// Along each axis, the numbers of the two planes that bound it.
#[derive(Clone, Copy, PartialEq)]
pub struct Block(pub [[usize; 2]; 3]);

impl Block {
    fn pairs(self, other: Self) -> impl Iterator<Item = ([usize; 2], [usize; 2])> {
        self.0.into_iter().zip(other.0)
    }

    fn overlaps(self, other: Self) -> bool {
        self.pairs(other).all(|(a, b)| a[0] < b[1] && b[0] < a[1])
    }

    fn touches(self, other: Self) -> bool {
        self.pairs(other).all(|(a, b)| a[0] <= b[1] && b[0] <= a[1])
    }

    fn cells(self) -> usize {
        let lengths = self.0.map(|[from, to]| to.saturating_sub(from));
        lengths.iter().product()
    }

    fn with_side(mut self, (axis, end): (usize, usize), plane: usize) -> Self {
        self.0[axis][end] = plane;
        self
    }

    /// Its largest part that is clear of another, if any is.
    fn clear_of(self, other: Self) -> Option<Self> {
        if !self.overlaps(other) {
            return Some(self);
        }
        let parts = sides().map(|(axis, end)| self.with_side((axis, end), other.0[axis][1 - end]));
        parts
            .filter(|it| it.cells() > 0)
            .max_by_key(|it| it.cells())
    }
}

/// Each as an axis, and an end of it.
fn sides() -> impl Iterator<Item = (usize, usize)> {
    (0..3).flat_map(|axis| [(axis, 0), (axis, 1)])
}

pub struct Pile<'a> {
    planes: &'a [Vec<f64>; 3],
    /// Every triangle copies the attributes of this one.
    like: Triangle,
    sketches: &'a Portraits,
    blocks: Vec<Block>,
}

impl<'a> Pile<'a> {
    pub fn new(planes: &'a [Vec<f64>; 3], like: Triangle, sketches: &'a Portraits) -> Self {
        Self {
            planes,
            like,
            sketches,
            blocks: Vec::new(),
        }
    }

    /// The first spare block, then that with the one that most improves its pictures, and so on.
    /// None is stretched until there are `stretch_from`.
    pub fn versions(mut self, mut spare: Vec<Block>, stretch_from: usize) -> Vec<Surface> {
        let mut versions = Vec::new();
        let mut next = spare.first().copied();
        while let Some(block) = next.filter(|_| self.blocks.len() < MOST_PILED) {
            self.blocks.push(block);
            let count = self.blocks.len();
            for index in (0..count).rev().filter(|_| count >= stretch_from) {
                if count == stretch_from || self.blocks[index].touches(block) {
                    self.stretch(index);
                }
            }
            let pile = self.surfaces(&self.blocks);
            versions.push(boxes::joined(&pile));

            spare.retain(|it| !it.overlaps(block));
            let clear = |&it: &Block| self.blocks.iter().copied().try_fold(it, Block::clear_of);
            let choices = Vec::from_iter(spare.iter().filter_map(clear));
            next = boxes::next_box(&pile, &self.surfaces(&choices), self.sketches)
                .map(|index| choices[index]);
        }
        versions
    }

    /// Moves each side of a block to its best plane. It stays joined to all that it touched.
    fn stretch(&mut self, index: usize) {
        let mut others = self.blocks.clone();
        let start = others.remove(index);
        let site = self.surface(start).positions.into_iter();
        let mut backdrop = Backdrop::new(
            self.sketches,
            &boxes::facets(&self.surfaces(&others)),
            &Vec::from_iter(site.map(|corner| corner.as_vec3())),
            LEEWAY as f32,
        );
        let mut error = |block| backdrop.error_with(&boxes::facets([&self.surface(block)]));
        let is_allowed = |block: &Block| {
            let ([least, most], [old_least, old_most]) =
                (self.corners(*block), self.corners(start));
            block.cells() > 0
                && least.abs().max(most.abs()).length() <= 1.001
                && (old_least - least)
                    .max(most - old_most)
                    .max(DVec3::ZERO)
                    .length()
                    <= LEEWAY
                && (others.iter())
                    .all(|&it| !block.overlaps(it) && (block.touches(it) || !start.touches(it)))
        };
        let mut best = (start, error(start));
        for side @ (axis, end) in sides().chain(sides()) {
            let (from, at) = (best.0, best.0.0[axis][end]);
            let planes = at.saturating_sub(STRIDE)..self.planes[axis].len().min(at + STRIDE + 1);
            let tries = planes
                .filter(|&plane| plane != at)
                .map(|plane| from.with_side(side, plane));
            for block in tries.filter(is_allowed) {
                let error = error(block);
                if error < best.1 {
                    best = (block, error);
                }
            }
        }
        self.blocks[index] = best.0;
    }

    /// The least and the greatest.
    fn corners(&self, block: Block) -> [DVec3; 2] {
        [0, 1].map(|end| DVec3::from([0, 1, 2].map(|axis| self.planes[axis][block.0[axis][end]])))
    }

    fn surface(&self, block: Block) -> Surface {
        let [least, most] = self.corners(block);
        boxes::upright([0, 1, 2].map(|axis| [least[axis], most[axis]]), self.like)
    }

    fn surfaces(&self, blocks: &[Block]) -> Vec<Surface> {
        blocks.iter().map(|&block| self.surface(block)).collect()
    }
}
