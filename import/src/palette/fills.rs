//! How well the five shades of a palette stand for a colour.

use glam::Vec3;
use polycart_engine::{Paint, Shade};
use polycart_ppu_tables::rgb;

use super::swatches::look;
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
/// No face may be black, so lightness is squeezed into the range above this.
const DARKEST: f32 = 0.33;
/// The NES has no muted colours. A weak one counts as this many times as strong, or it would come
/// out grey, and less so up to that chroma.
const VIVIDNESS: f32 = 1.8;
const STRONG_CHROMA: f32 = 0.3;
/// Shading shows the shape, so a lit paint should span this much lightness. The square of what it
/// lacks is added to its error, times the cost.
const SHADING_SPAN: f32 = 0.22;
const FLATNESS_COST: f32 = 0.55;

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
        let lightness = DARKEST + (1.0 - DARKEST) * wanted.x;
        let errors = STEPS.map(|(brightness, share)| {
            let wanted = if is_lit {
                vivid.with_x(lightness * brightness)
            } else {
                wanted
            };
            share * (self.look.distance_squared(wanted) + self.roughness)
        });
        Match {
            errors,
            lightness: self.look.x,
        }
    }
}

/// The two colours in each shade, from dark to light.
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

/// What it costs to show a colour with each paint. `matches` has one for each shade.
pub fn paint_errors(matches: [&Match; 5], is_lit: bool) -> impl Iterator<Item = (Paint, f32)> {
    let paints = all_paints().filter(move |paint| is_lit || paint.is_flat());
    paints.map(move |paint| {
        let steps = Shade::ALL.map(|lit| matches[paint.shade(lit) as usize].errors[lit as usize]);
        let span =
            matches[paint.lightest as usize].lightness - matches[paint.darkest as usize].lightness;
        let lacking = (SHADING_SPAN - span.abs()).max(0.0);
        let flatness = FLATNESS_COST * lacking * lacking;
        (
            paint,
            steps.iter().sum::<f32>() + if is_lit { flatness } else { 0.0 },
        )
    })
}
