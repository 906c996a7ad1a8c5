//! The NES colours that suit a model, and the shades that each of its colours becomes.

mod fills;
mod painter;
pub mod swatches;

use glam::Vec3Swizzles;
use polycart_engine::View;
use polycart_ppu_tables::rgb;

use self::fills::{Fill, dithers, paint_errors, runs};
pub use self::painter::{ContrastTable, Contrasts, Painter, Scheme};
pub use self::swatches::Swatch;
use self::swatches::{HUE_WEIGHT, look};
use super::colour::Colour;

/// Colours with less chroma than this are greys, which mostly means that nobody chose one.
const GREY: f32 = 0.03;
/// How many of the commonest colours choose a palette.
const MAIN_COLOURS: usize = 8;
/// How many palettes are judged with all their colours together. With one colour, a thousand tie.
const FINALISTS: usize = 1500;
/// A colour weighs its share to this power, so that a small one, such as a beak's, still counts.
const SHARE_POWER: f32 = 0.6;
/// A palette with its darkest colour in the middle has rougher dithers, so its error is multiplied by this.
const REORDERING_COST: f32 = 1.05;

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

/// The three colours whose five shades come nearest to the swatches, lit or as they are. They run
/// from dark to light, except that with `may_reorder` the darkest may be in the middle.
pub fn nearest_colours(swatches: &[Swatch], is_lit: bool, may_reorder: bool) -> [u8; 4] {
    let fallback = ramp(swatches);
    let swatches = &swatches[..swatches.len().min(MAIN_COLOURS)];
    let weights = Vec::from_iter(swatches.iter().map(|it| libm::powf(it.share, SHARE_POWER)));
    // Every colour but the blacks, and white once.
    let usable =
        |colour: &u8| (colour & 0x0F <= 12 && *colour != 0x20) || [0x2D, 0x3D].contains(colour);
    let mut colours: Vec<u8> = (0..0x40).filter(usable).collect();
    colours.sort_by_cached_key(|&colour| look(Colour(rgb(colour))).x.to_bits());
    // For each pair of colours, how far their dither is from each swatch.
    let errors_of = |a: u8, b: u8| {
        let fill = Fill::new((a, b));
        Vec::from_iter(swatches.iter().map(|it| fill.matched_to(it.look, is_lit)))
    };
    let errors: Vec<Vec<_>> = (colours.iter())
        .map(|&a| colours.iter().map(|&b| errors_of(a, b)).collect())
        .collect();

    let mut palettes = Vec::new();
    // Each order has the ranks of the palette's entries, from dark to light.
    let orders = [[0, 1, 2], [1, 0, 2]];
    for order in &orders[..if may_reorder { 2 } else { 1 }] {
        let runs = runs(dithers(*order).map(|(a, b)| (a + b) as f32));
        let shades = dithers(*order);
        for ranked in rising_triples(colours.len()) {
            let fills = shades.map(|(a, b)| &errors[ranked[a]][ranked[b]]);
            let error = |(index, swatch): (usize, &Swatch)| {
                let matches = fills.map(|fill| &fill[index]);
                let paints = paint_errors(&runs, swatch, matches, is_lit);
                weights[index] * paints.map(|(_, error)| error).fold(f32::MAX, f32::min)
            };
            let error: f32 = swatches.iter().enumerate().map(error).sum();
            palettes.push((error, order.map(|rank| colours[ranked[rank]])));
        }
    }
    // That took each colour alone. The best are judged again, by how they keep the colours apart.
    palettes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let error = |&(_, colours): &(f32, [u8; 3])| {
        let painter = Painter::new(
            swatches,
            Scheme::Shades {
                dithers: dithers(colours),
                is_lit,
            },
        );
        let errors = painter
            .errors
            .iter()
            .zip(&weights)
            .map(|(error, weight)| error * weight);
        // An entry that the model does not need is taken from the lighting ramp, for any faces that
        // have no colour.
        let strays = colours.iter().filter(|colour| !fallback.contains(colour));
        let [first, second] = [colours[0], colours[1]].map(|it| Fill::new((it, it)).look.x);
        let handicap = if first > second { REORDERING_COST } else { 1.0 };
        (handicap * errors.sum::<f32>() + 1e-6 * strays.count() as f32).to_bits()
    };
    let best = palettes.into_iter().take(FINALISTS).min_by_key(error);
    best.map_or(fallback, |(_, [a, b, c])| [fallback[0], a, b, c])
}

fn rising_triples(count: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..count).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])))
}
