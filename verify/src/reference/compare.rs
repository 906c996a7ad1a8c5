//! Judges a frame against the reference, forgiving what rounding can explain and nothing more.

use std::fmt;

use glam::IVec2;
use polycart_emulator::Frame;
use polycart_engine::{Model, Scene};

use super::area::{Area, Grain};
use super::render::Drawing;
use super::shapes::{Ink, Leaning};

/// The pixels that are wrong by more than the tolerance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mismatch {
    /// The frame has a colour here that the reference has nowhere near.
    pub stray: Vec<IVec2>,
    /// The reference has a colour here that the frame has nowhere near.
    pub missing: Vec<IVec2>,
}

/// How far out of place anything may be, along each axis: the greater of the two. In `blocks`,
/// a block is added.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub pixels: u8,
    /// For what is so near the camera that the rounding of a vertex is magnified.
    pub share_of_radius: f64,
}

impl Tolerance {
    /// No magnification excuses more.
    const MOST_PIXELS: u8 = 12;

    pub const fn pixels(pixels: u8) -> Self {
        Self {
            pixels,
            share_of_radius: 0.0,
        }
    }

    /// For each pixel of the screen.
    fn reaches(self, drawing: &Drawing) -> Vec<u8> {
        let mut reaches = vec![self.pixels; Frame::WIDTH * Frame::HEIGHT];
        for &(centre, radius) in &drawing.magnified {
            let reach = ((radius * self.share_of_radius).ceil() as u8).min(Self::MOST_PIXELS);
            if reach > self.pixels {
                let near = Area::around(centre, IVec2::splat(reach.into())).pixels();
                for pixel in near.filter(|&pixel| Area::SCREEN.contains(pixel)) {
                    let index = Area::SCREEN.index(pixel);
                    reaches[index] = reaches[index].max(reach);
                }
            }
        }
        reaches
    }
}

/// Compares a frame with the scene as it is `seconds` after its start.
///
/// A face that is nearly edge on may show or not, and one nearly between two shades may take
/// either. Outside the view, only the background is allowed.
pub fn compare(
    frame: &Frame,
    models: &[Model],
    scene: &Scene,
    seconds: f64,
    tolerance: Tolerance,
) -> Result<(), Mismatch> {
    let view = Area::of(&scene.view);
    let block = Grain::of(&scene.view).coarseness();
    let margin = i32::from(tolerance.pixels.max(Tolerance::MOST_PIXELS)) + block;
    let drawings = [Leaning::Exact, Leaning::Less, Leaning::More]
        .map(|leaning| Drawing::new(models, scene, seconds, leaning, margin));
    let reaches = tolerance.reaches(&drawings[2]);
    let reach = |pixel| i32::from(reaches[Area::SCREEN.index(pixel)]) + block;
    let palette = scene.view.palette.map(u16::from);
    let actual = |pixel: IVec2| frame.pixel(pixel.x as usize, pixel.y as usize);

    let is_explained = |here: IVec2| {
        let mut entries = (0..palette.len()).filter(|&entry| palette[entry] == actual(here));
        let is_near = |entry| {
            let mut near = Area::around(here, reach(here)).pixels();
            near.any(|pixel| drawings.iter().any(|drawing| drawing.allows(pixel, entry)))
        };
        entries.any(is_near)
    };
    let is_missed = |drawing: &Drawing, here: IVec2| {
        let ink = drawing.ink(here);
        let is_thin = ink != Ink::Line
            && Area::around(here, block / 2 + 1)
                .pixels()
                .any(|pixel| drawing.ink(pixel) != ink);
        // A block has one ink, so a face that reaches into a line's block may take all of it.
        let shares_block = ink == Ink::Line
            && block != IVec2::ZERO
            && (Area::around(here, block).pixels()).any(|pixel| drawings[2].has_edge(pixel));
        let mut near = Area::around(here, reach(here)).pixels();
        !is_thin
            && !shares_block
            && !near.any(|pixel| actual(pixel) == palette[drawing.entry(here)])
    };

    let mut mismatch = Mismatch::default();
    for here in Area::SCREEN.pixels() {
        if !view.contains(here) {
            mismatch
                .stray
                .extend((actual(here) != palette[0]).then_some(here));
        } else if actual(here) != palette[drawings[0].entry(here)] {
            mismatch.stray.extend((!is_explained(here)).then_some(here));
            // What is within reach of the view's border may have slipped over it.
            if view.grown(-reach(here)).contains(here)
                && drawings.iter().all(|drawing| is_missed(drawing, here))
            {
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

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for (kind, pixels) in [("stray", &self.stray), ("missing", &self.missing)] {
            if let Some(first) = pixels.first() {
                write!(f, "{separator}{} {kind} pixels, from {first}", pixels.len())?;
                separator = "; ";
            }
        }
        Ok(())
    }
}

impl std::error::Error for Mismatch {}
