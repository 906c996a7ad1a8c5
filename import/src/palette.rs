//! The NES colours that suit a model, and the shade that each of its colours becomes.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles, Vec4Swizzles};
use polycart_engine::{Shade, View};
use polycart_ppu_tables::rgb;

use super::colour::Colour;
use super::surface::Surface;

/// Colours with less chroma than this are greys, which mostly means that nobody chose one.
const GREY: f32 = 0.03;
/// Colours this near may be parts of one gradient.
const SAME_COLOUR: f32 = 0.13;
/// How many of the commonest colours are weighed.
const MOST_SWATCHES: usize = 48;
/// A dither of two very different colours looks rough. This share of their contrast is added to its
/// error.
const DITHER_COST: f32 = 0.05;

/// A colour, and the share of the models' area that has it.
pub struct Swatch {
    look: Vec3,
    share: f32,
}

pub fn swatches<'a>(surfaces: impl Iterator<Item = &'a Surface>) -> Vec<Swatch> {
    let mut areas: BTreeMap<[u8; 3], (Vec3, f32)> = BTreeMap::new();
    for surface in surfaces {
        for triangle in &surface.triangles {
            if let Some(Colour(channels)) = triangle.colour {
                let area = surface.area_vector(triangle).length() as f32;
                let (sum, total) = areas
                    .entry(channels.map(|channel| channel / 32))
                    .or_default();
                *sum += Vec3::from_array(channels.map(f32::from)) / 255.0 * area;
                *total += area;
            }
        }
    }
    let whole: f32 = areas.values().map(|&(_, area)| area).sum();
    let swatch = |(sum, area): (Vec3, f32)| Swatch {
        look: look(Colour::from_srgb(sum / area)),
        share: area / whole,
    };
    let mut swatches: Vec<Swatch> = areas.into_values().map(swatch).collect();
    swatches.sort_by(|a, b| b.share.total_cmp(&a.share));
    swatches.truncate(MOST_SWATCHES);
    swatches
}

/// Three steps of the main hue, for shading by the light.
pub fn ramp(swatches: &[Swatch]) -> [u8; 4] {
    let default = View::default().palette;
    let hued = || {
        swatches
            .iter()
            .filter(|swatch| swatch.look.yz().length() > GREY * HUE_WEIGHT)
    };
    if hued().map(|swatch| swatch.share).sum::<f32>() < 0.1 {
        return default;
    }
    // Distances are not squared, so that the commonest hue wins rather than a blend of all.
    let mismatch = |hue: u8| -> f32 {
        let steps = [0x00, 0x10, 0x20, 0x30].map(|row| look(Colour(rgb(row + hue))));
        let nearest = |swatch: &Swatch| {
            steps
                .iter()
                .map(|step| step.distance(swatch.look))
                .fold(f32::MAX, f32::min)
        };
        hued()
            .map(|swatch| swatch.share * nearest(swatch).sqrt())
            .sum()
    };
    let hue = (1..=12)
        .min_by(|&a, &b| mismatch(a).total_cmp(&mismatch(b)))
        .unwrap_or(1);
    [default[0], hue, 0x10 + hue, 0x20 + hue]
}

/// The three colours whose five shades come nearest to the swatches.
pub fn nearest_colours(swatches: &[Swatch]) -> [u8; 4] {
    let fallback = ramp(swatches);
    // Every colour but the blacks, and white once.
    let usable =
        |colour: &u8| (colour & 0x0F <= 12 && *colour != 0x20) || [0x2D, 0x3D].contains(colour);
    let mut colours: Vec<u8> = (0..0x40).filter(usable).collect();
    colours.sort_by(|&a, &b| look(Colour(rgb(a))).x.total_cmp(&look(Colour(rgb(b))).x));
    // For each pair of colours, how far their dither is from each swatch.
    let errors_of = |a: u8, b: u8| -> Vec<f32> {
        let fill = Fill::new(a, b);
        swatches
            .iter()
            .map(|swatch| swatch.share * fill.error(swatch.look))
            .collect()
    };
    let errors: Vec<Vec<Vec<f32>>> = colours
        .iter()
        .map(|&a| colours.iter().map(|&b| errors_of(a, b)).collect())
        .collect();

    let mut best = (f32::MAX, fallback);
    for light in 0..colours.len() {
        for mid in 0..light {
            for dark in 0..mid {
                let fills = dithers([dark, mid, light]).map(|(a, b)| &errors[a][b]);
                let least = |swatch: usize| {
                    fills
                        .iter()
                        .map(|fill| fill[swatch])
                        .fold(f32::MAX, f32::min)
                };
                let palette = [fallback[0], colours[dark], colours[mid], colours[light]];
                // A palette entry that the model does not need is taken from the lighting ramp, for
                // any faces that are lit.
                let strays = palette
                    .iter()
                    .filter(|colour| !fallback.contains(colour))
                    .count();
                let error = (0..swatches.len()).map(least).sum::<f32>() + 1e-6 * strays as f32;
                if error < best.0 {
                    best = (error, palette);
                }
            }
        }
    }
    best.1
}

/// The two NES colours that each shade shows in some view, from dark to light.
#[derive(Clone, Copy, PartialEq)]
pub struct Paints([(u8, u8); 5]);

impl Paints {
    pub fn of(view: &View) -> Self {
        let [_, colours @ ..] = view.palette;
        let shown = |shade: Shade| view.ground.map_or(shade, |_| shade.on_ground(view.style));
        Self(Shade::ALL.map(|shade| dithers(colours)[shown(shade) as usize]))
    }
}

/// Gives each triangle that has a colour the shade that looks nearest to it.
pub fn paint(surface: &mut Surface, paints: Paints) {
    let fills = paints.0.map(|(a, b)| Fill::new(a, b));
    for patch in patches(surface) {
        let weighed = patch
            .iter()
            .map(|&index| &surface.triangles[index])
            .filter_map(|triangle| {
                Some(
                    look(triangle.colour?).extend(1.0)
                        * surface.area_vector(triangle).length() as f32,
                )
            });
        let paint = weighed.reduce(|a, b| a + b).and_then(|sum| {
            let error = |shade: &Shade| fills[*shade as usize].error(sum.xyz() / sum.w);
            Shade::ALL
                .into_iter()
                .min_by(|a, b| error(a).total_cmp(&error(b)))
        });
        patch
            .into_iter()
            .for_each(|index| surface.triangles[index].paint = paint);
    }
}

/// Groups neighbouring triangles of much the same colour. Each group gets one shade, so that a
/// gradient does not break up into fragments.
fn patches(surface: &Surface) -> Vec<Vec<usize>> {
    let neighbours = surface.neighbours();
    let looks: Vec<Option<Vec3>> = surface
        .triangles
        .iter()
        .map(|triangle| triangle.colour.map(look))
        .collect();
    let mut taken = vec![false; looks.len()];
    let mut patches = Vec::new();
    for seed in 0..looks.len() {
        let mut patch = Vec::new();
        let mut frontier = vec![seed];
        while let Some(index) = frontier.pop() {
            let alike = looks[index]
                .zip(looks[seed])
                .is_some_and(|(a, b)| a.distance(b) < SAME_COLOUR);
            if alike && !std::mem::replace(&mut taken[index], true) {
                patch.push(index);
                frontier.extend(
                    neighbours[index]
                        .iter()
                        .filter_map(|beyond| beyond.triangle()),
                );
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

/// The two colours in each shade, from dark to light.
fn dithers<T: Copy>(colours: [T; 3]) -> [(T, T); 5] {
    Shade::ALL.map(|shade| {
        [0, 1]
            .map(|x| colours[shade.palette_entry(x, 0) - 1])
            .into()
    })
}

/// With so few colours to choose from, the right hue matters more than the right lightness.
const HUE_WEIGHT: f32 = 2.0;

fn look(colour: Colour) -> Vec3 {
    colour.oklab() * Vec3::new(1.0, HUE_WEIGHT, HUE_WEIGHT)
}

/// A dither of two NES colours, which may be the same.
struct Fill {
    look: Vec3,
    roughness: f32,
}

impl Fill {
    fn new(one: u8, other: u8) -> Self {
        let [one, other] = [one, other].map(|colour| Colour(rgb(colour)));
        Self {
            look: look(Colour::from_linear(one.linear().midpoint(other.linear()))),
            roughness: DITHER_COST * look(one).distance_squared(look(other)),
        }
    }

    fn error(&self, wanted: Vec3) -> f32 {
        self.look.distance_squared(wanted) + self.roughness
    }
}
