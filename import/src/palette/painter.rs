//! The paint that each of a model's colours becomes.

use glam::Vec3;
use polycart_engine::{Paint, Shade, View};

use super::fills::{Fill, all_paints, dithers, paint_errors, runs};
use super::swatches::{self, Swatch, look};
use crate::colour::Colour;

/// Only colours at least this far apart have a line drawn between them.
const BORDER_CONTRAST: f32 = 0.22;
/// Two colours are told apart at a glance if their paints differ by this much.
const ENOUGH_CONTRAST: f32 = 0.2;
/// What keeping colours apart is worth, against keeping each true.
const CONTRAST_WEIGHT: f32 = 2.0;
/// What a face with no paint has.
const LIT: Paint = Paint {
    darkest: Shade::Dark,
    lightest: Shade::Light,
};

/// What a model's colours are turned into.
#[derive(Clone, Copy, PartialEq)]
pub enum Scheme {
    /// Nothing: the light alone shades it.
    Plain,
    /// Regions, whose borders are drawn as lines.
    Borders,
    Shades {
        /// The two NES colours that each shade shows.
        dithers: [(u8, u8); 5],
        is_lit: bool,
    },
}

impl Scheme {
    pub fn shades(view: &View, is_lit: bool) -> Self {
        let [_, colours @ ..] = view.palette;
        let shown = |shade: Shade| view.ground.map_or(shade, |_| shade.on_ground(view.style));
        let dithers = Shade::ALL.map(|shade| dithers(colours)[shown(shade) as usize]);
        Self::Shades { dithers, is_lit }
    }
}

pub struct Painter {
    /// Colours, each with its paint. Any other takes that of the nearest.
    known: Vec<(Vec3, Paint)>,
    /// What it costs to show each swatch with its paint.
    pub(super) errors: Vec<f32>,
    /// How each paint looks.
    looks: [Vec3; PAINT_NUMBERS],
}

const PAINT_NUMBERS: usize = Shade::ALL.len() * Shade::ALL.len();

/// How different one paint looks from each other.
pub struct Contrasts([f32; PAINT_NUMBERS]);

impl Contrasts {
    #[inline]
    pub fn with(&self, paint: Option<Paint>) -> f32 {
        self.0[number(paint)]
    }
}

pub struct ContrastTable([Contrasts; PAINT_NUMBERS]);

impl ContrastTable {
    #[inline]
    pub fn of(&self, paint: Option<Paint>) -> &Contrasts {
        &self.0[number(paint)]
    }
}

#[inline]
fn number(paint: Option<Paint>) -> usize {
    let Paint { darkest, lightest } = paint.unwrap_or(LIT);
    Shade::ALL.len() * darkest as usize + lightest as usize
}

impl Painter {
    pub fn new(swatches: &[Swatch], scheme: Scheme) -> Self {
        let mut painter = Self {
            known: Vec::new(),
            errors: Vec::new(),
            looks: [Vec3::ZERO; PAINT_NUMBERS],
        };
        match scheme {
            Scheme::Plain => {}
            // No shade shows, so the paints only tell the regions apart.
            Scheme::Borders => {
                let regions = swatches::merged(swatches.to_vec(), BORDER_CONTRAST);
                for (region, paint) in regions.iter().zip(all_paints()) {
                    painter.known.push((region.look, paint));
                    painter.set_look(paint, region.look);
                }
            }
            Scheme::Shades { dithers, is_lit } => {
                let fills = dithers.map(Fill::new);
                let runs = runs(fills.map(|fill| fill.look.x));
                for paint in runs.iter().map(|run| run.paint).chain([LIT]) {
                    let steps = Shade::ALL.map(|lit| fills[paint.shade(lit) as usize].look);
                    painter.set_look(paint, steps.iter().sum::<Vec3>() / 5.0);
                }
                for swatch in swatches {
                    let matches = fills.map(|fill| fill.matched_to(swatch.look, is_lit));
                    let paints = paint_errors(&runs, swatch, matches.each_ref(), is_lit).map(
                        |(paint, error)| {
                            let lost = painter.lost_contrast(swatch.look, paint, swatches);
                            (paint, if is_lit { error + lost } else { error })
                        },
                    );
                    let best = paints.min_by(|a, b| a.1.total_cmp(&b.1));
                    painter
                        .known
                        .extend(best.map(|(paint, _)| (swatch.look, paint)));
                    painter.errors.extend(best.map(|(_, error)| error));
                }
            }
        }
        painter
    }

    fn set_look(&mut self, paint: Paint, look: Vec3) {
        self.looks[number(Some(paint))] = look;
    }

    /// The cost of giving a colour a paint that is too like those of the commoner colours, among
    /// which an eye or a stripe would vanish.
    fn lost_contrast(&self, look: Vec3, paint: Paint, swatches: &[Swatch]) -> f32 {
        let lost = |(&(other, its_paint), swatch): (&(Vec3, Paint), &Swatch)| {
            let wanted = look.distance(other).min(ENOUGH_CONTRAST);
            let lost = (wanted - self.contrast(Some(paint), Some(its_paint))).max(0.0);
            swatch.share.sqrt() * lost * lost
        };
        CONTRAST_WEIGHT * self.known.iter().zip(swatches).map(lost).sum::<f32>()
    }

    pub fn paint(&self, colour: Option<Colour>) -> Option<Paint> {
        let wanted = look(colour.filter(|_| !self.known.is_empty())?);
        let gap = |known: &&(Vec3, Paint)| known.0.distance_squared(wanted).to_bits();
        Some(self.known.iter().min_by_key(gap)?.1).filter(|&paint| paint != LIT)
    }

    /// How different two paints look. Black and white are about 1 apart.
    pub fn contrast(&self, one: Option<Paint>, other: Option<Paint>) -> f32 {
        self.looks[number(one)].distance(self.looks[number(other)])
    }

    pub fn contrasts(&self) -> ContrastTable {
        let row = |one: Vec3| Contrasts(self.looks.map(|other| one.distance(other)));
        ContrastTable(self.looks.map(row))
    }
}
