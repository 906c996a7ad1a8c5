//! Judges a frame against what is expected of it.

use std::fmt;

use glam::IVec2;
use polycart_emulator::Frame;
use polycart_engine::{Model, Scene};

use super::area::{Area, Grain, Map};
use super::expected::Expected;
use super::shading::{Entries, Inks, LINE_ENTRY};
use super::shapes::is_filled;

const CELL: i32 = 8;

/// The pixels that are wrong by more than the tolerance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mismatch {
    /// The frame has a colour here that the reference has nowhere near.
    pub stray: Vec<IVec2>,
    /// The reference has a colour here that the frame has nowhere near.
    pub missing: Vec<IVec2>,
}

/// Compares a frame with the scene as it is `seconds` after its start. Outside the view, only the
/// background is allowed. If the picture ran out of tiles, `is_coarse` allows for fixed ones.
pub fn compare(
    frame: &Frame,
    models: &[Model],
    scene: &Scene,
    seconds: f64,
    is_coarse: bool,
) -> Result<(), Mismatch> {
    let shown = Map::from_fn(Area::SCREEN, |pixel| {
        let colour = frame.pixel(pixel.x as usize, pixel.y as usize);
        Entries::of_colour(colour, scene.view.palette)
    });
    let comparison = Comparison {
        expected: Expected::new(models, scene, seconds),
        view: Area::of(&scene.view),
        grain: Grain::of(&scene.view),
        shown,
        is_coarse,
    };
    let mismatch = comparison.mismatch();
    match mismatch == Mismatch::default() {
        true => Ok(()),
        false => Err(mismatch),
    }
}

struct Comparison<'a> {
    expected: Expected<'a>,
    view: Area,
    grain: Grain,
    /// Those of the palette that have each pixel's colour.
    shown: Map<Entries>,
    is_coarse: bool,
}

impl Comparison<'_> {
    fn mismatch(&self) -> Mismatch {
        let lines = self.expected.sure_lines.iter().copied();
        let mut mismatch = Mismatch {
            stray: Vec::new(),
            missing: lines.filter(|&pixel| self.lacks_line(pixel)).collect(),
        };
        for pixel in Area::SCREEN.pixels() {
            if !self.view.contains(pixel) {
                let is_blank = self.shown[pixel].meet(Entries::only(0));
                mismatch.stray.extend((!is_blank).then_some(pixel));
            } else if !self.shown[pixel].meet(self.fill(pixel)) {
                mismatch.stray.extend(self.is_stray(pixel).then_some(pixel));
                (mismatch.missing).extend(self.lacks_fill(pixel).then_some(pixel));
            }
        }
        mismatch.missing.sort_by_key(|pixel| (pixel.y, pixel.x));
        mismatch.missing.dedup();
        mismatch
    }

    fn fill(&self, pixel: IVec2) -> Entries {
        self.expected.fills[pixel].entries_at(self.grain.number(pixel))
    }

    fn is_stray(&self, pixel: IVec2) -> bool {
        let near = Area::around(pixel, self.expected.reach).pixels();
        let mut inks = near.fold(Inks::NONE, |inks, near| inks | self.expected.possible[near]);
        if self.may_be_coarse(pixel) {
            inks |= match is_filled(self.expected.view) {
                true => Inks::SHADES,
                false => Inks::LINE,
            };
        }
        !self.shown[pixel].meet(inks.entries())
    }

    /// A patch of one fill must show if it is wider than the tolerance, and has no line on it.
    fn lacks_fill(&self, pixel: IVec2) -> bool {
        let Expected {
            fills,
            possible,
            reach,
            ..
        } = &self.expected;
        let reach = *reach;
        let patch = Area {
            least: pixel - reach / 2,
            most: pixel - reach / 2 + reach,
        };
        let is_same = |near| fills[near] == fills[pixel] && !possible[near].has(Inks::LINE);
        patch.pixels().all(is_same)
            && self.lacks(pixel, self.fill(pixel), reach)
            && !self.may_be_coarse(pixel)
    }

    fn lacks_line(&self, pixel: IVec2) -> bool {
        let lacks = |reach| self.lacks(pixel, Entries::only(LINE_ENTRY), reach);
        lacks(self.expected.reach)
            && match self.is_coarse {
                // The fixed tiles of `solid` have no lines.
                true => !is_filled(self.expected.view) && lacks(self.expected.reach + CELL - 1),
                false => true,
            }
    }

    /// Whether none of these is near a pixel, nor can have slipped out of the view.
    fn lacks(&self, pixel: IVec2, entries: Entries, reach: IVec2) -> bool {
        self.view.grown(-reach).contains(pixel)
            && !(Area::around(pixel, reach).pixels()).any(|near| self.shown[near].meet(entries))
    }

    /// Whether a pixel is in a cell that may have been given a fixed tile.
    fn may_be_coarse(&self, pixel: IVec2) -> bool {
        let least = self.view.least + (pixel - self.view.least) / CELL * CELL;
        let cell = Area {
            least,
            most: least + CELL - 1,
        };
        let mut near = cell.grown(self.expected.reach).pixels();
        self.is_coarse && near.any(|near| self.expected.has_edge.get(near) == Some(true))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for (kind, pixels) in [("stray", &self.stray), ("missing", &self.missing)] {
            if let Some(first) = pixels.first() {
                let (count, plural) = (pixels.len(), if pixels.len() == 1 { "" } else { "s" });
                write!(f, "{separator}{count} {kind} pixel{plural}, from {first}")?;
                separator = "; ";
            }
        }
        Ok(())
    }
}

impl std::error::Error for Mismatch {}
