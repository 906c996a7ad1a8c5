//! Judges a frame against the reference, forgiving what rounding can explain and nothing more.

use std::fmt;

use polycart_engine::{Model, Scene};

use super::render::{Ink, Leaning, draw, rows};
use crate::harness::Frame;

/// The pixels, as (x, y), that are wrong by more than the tolerance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mismatch {
    /// The frame has a colour here that the reference has nowhere near.
    pub stray: Vec<(usize, usize)>,
    /// The reference has a colour here that the frame has nowhere near.
    pub missing: Vec<(usize, usize)>,
}

/// Compares a frame with the scene as it is `seconds` after its start.
///
/// Everything may be up to `reach` pixels out of place, along each axis. A face that is nearly
/// edge on may show or not, and one nearly between two shades may take either.
/// Outside the view, only the background is allowed.
pub fn compare(
    frame: &Frame,
    models: &[Model],
    scene: &Scene,
    seconds: f64,
    reach: usize,
) -> Result<(), Mismatch> {
    let view = &scene.view;
    let drawings = [Leaning::Less, Leaning::Exact, Leaning::More]
        .map(|leaning| draw(models, scene, seconds, leaning));
    let ink = |inks: &[Ink], (x, y): (usize, usize)| inks[y * Frame::WIDTH + x];
    let colour = |inks: &[Ink], (x, y)| ink(inks, (x, y)).colour(view, x, y);

    let mut mismatch = Mismatch::default();
    for y in 0..Frame::HEIGHT {
        let reach = if rows(view).contains(&y) { reach } else { 0 };
        for x in 0..Frame::WIDTH {
            let (here, actual) = ((x, y), frame.pixel(x, y));
            if actual == colour(&drawings[1], here) {
                continue;
            }
            let explains =
                |inks: &Vec<Ink>| around(here, reach).any(|at| colour(inks, at) == actual);
            if !drawings.iter().any(explains) {
                mismatch.stray.push(here);
            }

            // What is within reach of the view's border may have slipped over it.
            let inside = |(x, y): (usize, usize)| {
                (reach..Frame::WIDTH - reach).contains(&x)
                    && rows(view).contains(&y.saturating_sub(reach))
                    && rows(view).contains(&(y + reach))
            };
            let is_missed = |inks: &Vec<Ink>| {
                let is_sliver = ink(inks, here) != Ink::Line
                    && around(here, 1).any(|at| ink(inks, at) != ink(inks, here));
                let wanted = colour(inks, here);
                !is_sliver && !around(here, reach).any(|(x, y)| frame.pixel(x, y) == wanted)
            };
            if inside(here) && drawings.iter().all(is_missed) {
                mismatch.missing.push(here);
            }
        }
    }
    if mismatch == Mismatch::default() {
        Ok(())
    } else {
        Err(mismatch)
    }
}

fn around((x, y): (usize, usize), reach: usize) -> impl Iterator<Item = (usize, usize)> {
    let span = move |at: usize, size: usize| at.saturating_sub(reach)..size.min(at + reach + 1);
    span(y, Frame::HEIGHT).flat_map(move |y| span(x, Frame::WIDTH).map(move |x| (x, y)))
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for (kind, pixels) in [("stray", &self.stray), ("missing", &self.missing)] {
            if let Some(first) = pixels.first() {
                write!(
                    f,
                    "{separator}{} {kind} pixels, from {first:?}",
                    pixels.len()
                )?;
                separator = "; ";
            }
        }
        Ok(())
    }
}

impl std::error::Error for Mismatch {}
