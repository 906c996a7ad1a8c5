//! A model that is square to the axes, such as voxel art, as a few boxes.
//!
//! Collapsing edges would cut its corners and leave a scribble. Here the model's own planes make a
//! grid, and each box in turn is the one that fills the most of what is left. Pictures choose among
//! those, and stretch the chosen ones to stand for their neighbours too.

use std::ops::Range;

use glam::DVec3;

use super::pile::{Block, Pile};
use crate::largest_sum::best_rectangle;
use crate::likeness::Portraits;
use crate::surface::Surface;

/// How many boxes are found. Pictures then choose among them.
const MOST_BLOCKS: usize = 80;
/// How many boxes there are when stretching starts. To start at once leaves more boxes for the limbs,
/// but the first may swell to fill a hollow that the later ones would have shaped.
const STRETCH_FROM: [usize; 2] = [1, 8];
/// Along each axis.
const MOST_PLANES: usize = 26;
/// Planes are at least this far apart, in radii.
const LEAST_GAP: f64 = 0.03;
/// A cell counts for its volume, and for a layer this thick wherever it meets the model's surface.
/// That keeps swords and tails.
const SKIN: f64 = 0.15;
/// Covering an empty cell costs this many times what a full one gains.
const OVERFILL_COST: f64 = 1.5;
/// The gain of a cell that is taken, or that reaches outside the unit sphere.
const BARRED: f32 = -1e3;

/// The share of its area that is square to the axes.
pub fn squareness(surface: &Surface) -> f64 {
    let areas = || {
        surface
            .triangles
            .iter()
            .map(|triangle| surface.area_vector(triangle))
    };
    let square = areas().filter(|&area| axis_of(area).is_some());
    square.map(DVec3::length).sum::<f64>() / areas().map(DVec3::length).sum::<f64>()
}

/// Lists of versions of the model, each from one box up.
pub fn versions(
    surface: &Surface,
    portraits: &Portraits,
    sketches: &Portraits,
) -> Vec<Vec<Surface>> {
    let planes = [0, 1, 2].map(|axis| planes(surface, axis));
    let counts = planes.each_ref().map(|planes| planes.len() - 1);
    if counts.contains(&0) {
        return Vec::new();
    }
    let mut gains = gains(&planes, counts, portraits);
    let blocks = std::iter::from_fn(|| take_best_box(&mut gains, counts));
    let blocks = blocks.map(|spans| Block(spans.map(|span| [span.start, span.end])));
    let blocks = Vec::from_iter(blocks.take(MOST_BLOCKS));
    let pile =
        |from| Pile::new(&planes, surface.triangles[0], sketches).versions(blocks.clone(), from);
    STRETCH_FROM.map(pile).into()
}

fn axis_of(area: DVec3) -> Option<usize> {
    (0..3).find(|&axis| area[axis].abs() > 0.999 * area.length())
}

/// The planes square to an axis that hold the most of the surface, and the two that bound it.
fn planes(surface: &Surface, axis: usize) -> Vec<f64> {
    let mut areas = std::collections::BTreeMap::new();
    let (mut least, mut most) = (f64::MAX, f64::MIN);
    for triangle in &surface.triangles {
        let heights = surface.points(triangle).map(|point| point[axis]);
        (least, most) = (
            heights.into_iter().fold(least, f64::min),
            heights.into_iter().fold(most, f64::max),
        );
        let area = surface.area_vector(triangle);
        if axis_of(area) == Some(axis) {
            let plane = areas.entry((heights[0] * 1e3).round() as i32);
            plane.or_insert((heights[0], 0.0)).1 += area.length();
        }
    }
    let mut by_area = Vec::from_iter(areas.into_values());
    by_area.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut planes: Vec<f64> = Vec::new();
    for height in [least, most]
        .into_iter()
        .chain(by_area.into_iter().map(|plane| plane.0))
    {
        if planes.len() < MOST_PLANES
            && planes
                .iter()
                .all(|other| (other - height).abs() >= LEAST_GAP)
        {
            planes.push(height);
        }
    }
    planes.sort_by(f64::total_cmp);
    planes
}

/// What a box gains by covering each cell. X varies fastest.
fn gains(planes: &[Vec<f64>; 3], counts: [usize; 3], portraits: &Portraits) -> Vec<f32> {
    let strides = [1, counts[0], counts[0] * counts[1]];
    let place = |cell: usize, axis: usize| cell / strides[axis] % counts[axis];
    let corner =
        |cell, step| DVec3::from([0, 1, 2].map(|axis| planes[axis][place(cell, axis) + step]));
    let cells = 0..counts.iter().product();
    let is_full: Vec<bool> = (cells.clone())
        .map(|cell| portraits.hides(corner(cell, 0).midpoint(corner(cell, 1)).as_vec3()))
        .collect();
    let gain = |cell: usize| {
        if corner(cell, 0).abs().max(corner(cell, 1).abs()).length() > 1.001 {
            return BARRED;
        }
        let size = corner(cell, 1) - corner(cell, 0);
        let skin = (0..3).map(|axis| {
            let before = place(cell, axis) > 0 && is_full[cell - strides[axis]];
            let after = place(cell, axis) + 1 < counts[axis] && is_full[cell + strides[axis]];
            let unlike = [before, after]
                .iter()
                .filter(|&&other| other != is_full[cell])
                .count();
            unlike as f64 * SKIN / size[axis]
        });
        let weight = size.element_product() * (1.0 + skin.sum::<f64>());
        (weight * if is_full[cell] { 1.0 } else { -OVERFILL_COST }) as f32
    };
    cells.map(gain).collect()
}

/// The cells of the box that gains the most, along each axis. No later box may have them.
fn take_best_box(
    gains: &mut [f32],
    [columns, rows, layers]: [usize; 3],
) -> Option<[Range<usize>; 3]> {
    let mut best = (0.0, None);
    for first in 0..layers {
        let mut slab = vec![0.0; columns * rows];
        for (last, layer) in gains.chunks(slab.len()).enumerate().skip(first) {
            slab.iter_mut()
                .zip(layer)
                .for_each(|(sum, gain)| *sum += gain);
            let (gain, xs, ys) = best_rectangle(&slab, columns);
            if gain > best.0 {
                best = (gain, Some([xs, ys, first..last + 1]));
            }
        }
    }
    let [xs, ys, zs] = best.1.clone()?;
    for row in zs.flat_map(|z| ys.clone().map(move |y| z * rows + y)) {
        gains[row * columns..][xs.clone()].fill(BARRED);
    }
    best.1
}
