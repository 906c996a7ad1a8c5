//! How well the five shades of a palette stand for a colour.

use std::sync::LazyLock;

use glam::{FloatExt, Vec3};
use polycart_engine::{Paint, Shade};
use polycart_ppu_tables::rgb;

use super::swatches::{Swatch, look};
use crate::colour::Colour;

/// A dither of two very different colours looks rough. This share of their contrast is added to its
/// error.
const DITHER_COST: f32 = 0.05;
/// How bright a colour should look under each of the light's five steps, and the share of a picture
/// that is so lit when the camera is on the light's side.
const STEPS: [(f32, f32); 5] = [
    (0.6, 0.14),
    (0.71, 0.14),
    (0.82, 0.18),
    (0.93, 0.24),
    (1.03, 0.3),
];
/// No face may be black, so dark colours are lifted to at least this lightness.
const DARKEST: f32 = 0.42;
/// The eye takes a thing's colour from its lit side. So a wrong hue counts for less in less light,
/// down to this share in none.
const SHADOW_HUE: f32 = 0.4;
/// The NES has no muted colours. A weak one counts as this many times as strong, or it would come
/// out grey, and less so up to that chroma.
const VIVIDNESS: f32 = 1.8;
const STRONG_CHROMA: f32 = 0.3;
/// Shading shows the shape, so a lit paint should span this much lightness. The square of what it
/// lacks is added to its error, times the cost.
const SHADING_SPAN: f32 = 0.22;
const FLATNESS_COST: f32 = 0.55;
/// A colour with this share of a model is never left unlit, even if its shadow must have another hue.
const MAIN_SHARE: f32 = 0.15;
const NES_COLOURS: u8 = 0x40;

/// How well a fill shows one colour.
pub struct Match {
    /// Under each step of the light.
    errors: [f32; 5],
    lightness: f32,
}

/// A dither of two NES colours, which may be the same.
#[derive(Clone, Copy)]
pub struct Fill {
    pub look: Vec3,
    roughness: f32,
}

impl Fill {
    pub fn new((one, other): (u8, u8)) -> Self {
        static ALL: LazyLock<Vec<Vec<Fill>>> = LazyLock::new(|| {
            let row = |one| (0..=one).map(|other| Fill::mixed(one, other)).collect();
            (0..NES_COLOURS).map(row).collect()
        });
        let [one, other] = [one, other].map(|colour| usize::from(colour % NES_COLOURS));
        ALL[one.max(other)][one.min(other)]
    }

    fn mixed(one: u8, other: u8) -> Self {
        let [one, other] = [one, other].map(|colour| Colour(rgb(colour)));
        Self {
            look: look(Colour::from_linear(one.linear().midpoint(other.linear()))),
            roughness: DITHER_COST * look(one).distance_squared(look(other)),
        }
    }

    pub fn matched_to(&self, wanted: Vec3, is_lit: bool) -> Match {
        // Weak colours are made more vivid, and strong ones left as they are.
        let chroma = wanted.with_x(0.0);
        let vivid =
            chroma * (VIVIDNESS - chroma.length() * (VIVIDNESS - 1.0) / STRONG_CHROMA).max(1.0);
        let lightness = (DARKEST * DARKEST).lerp(1.0, wanted.x * wanted.x).sqrt();
        let errors = STEPS.map(|(brightness, share)| {
            let hue = if is_lit {
                SHADOW_HUE.lerp(1.0, brightness)
            } else {
                1.0
            };
            let wanted = if is_lit {
                vivid.with_x(lightness * brightness)
            } else {
                wanted
            };
            let miss = (self.look - wanted) * Vec3::new(1.0, hue, hue);
            share * (miss.length_squared() + self.roughness)
        });
        Match {
            errors,
            lightness: self.look.x,
        }
    }
}

/// The two colours in each shade.
pub fn dithers<T: Copy>(colours: [T; 3]) -> [(T, T); 5] {
    Shade::ALL.map(|shade| {
        [0, 1]
            .map(|x| colours[shade.palette_entry(x, 0) - 1])
            .into()
    })
}

/// Every paint, from the darkest.
pub fn all_paints() -> impl Iterator<Item = Paint> {
    Shade::ALL.into_iter().flat_map(|darkest| {
        let lighter = Shade::ALL[darkest as usize..].iter();
        lighter.map(move |&lightest| Paint { darkest, lightest })
    })
}

/// A paint, with its shade under each of the light's steps.
#[derive(Clone, Copy)]
pub struct Run {
    pub paint: Paint,
    shades: [usize; 5],
}

/// The paints that grow no darker in more light, given each shade's lightness. A run may go either way
/// through the shades, so a dark colour in the middle of a palette can shade both of the others.
pub fn runs(lightness: [f32; 5]) -> Vec<Run> {
    let reversed = all_paints().filter(|it| !it.is_flat()).map(|it| Paint {
        darkest: it.lightest,
        lightest: it.darkest,
    });
    let runs = all_paints().chain(reversed).map(|paint| Run {
        paint,
        shades: Shade::ALL.map(|lit| paint.shade(lit) as usize),
    });
    runs.filter(|run| run.shades.is_sorted_by_key(|&shade| lightness[shade]))
        .collect()
}

/// What it costs to show a swatch with each paint that it may have. `matches` has one for each shade.
#[inline]
pub fn paint_errors(
    runs: &[Run],
    swatch: &Swatch,
    matches: [&Match; 5],
    is_lit: bool,
) -> impl Iterator<Item = (Paint, f32)> {
    let may_be_flat = swatch.share < MAIN_SHARE;
    let allowed = runs
        .iter()
        .filter(move |run| match run.shades[0] == run.shades[4] {
            true => !is_lit || may_be_flat,
            false => is_lit,
        });
    allowed.map(move |&Run { paint, shades }| {
        let error: f32 = (0..5).map(|lit| matches[shades[lit]].errors[lit]).sum();
        let span = matches[shades[4]].lightness - matches[shades[0]].lightness;
        let lacking = (SHADING_SPAN - span).max(0.0);
        let flatness = FLATNESS_COST * lacking * lacking;
        (paint, error + if is_lit { flatness } else { 0.0 })
    })
}
