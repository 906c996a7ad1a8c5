//! A model's main colours.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4, Vec4Swizzles};

use crate::clean::Original;
use crate::colour::Colour;
use crate::likeness::visible_colours;

/// Colours this near may be parts of one gradient, and make one swatch.
pub const SAME_COLOUR: f32 = 0.13;
/// There are as many paints.
const MOST_SWATCHES: usize = 15;
/// The weight of the whole surface, where what is seen from outside has 1. It is there for rooms.
const AREA_WEIGHT: f32 = 0.1;
/// With so few colours to choose from, the right hue matters more than the right lightness.
pub const HUE_WEIGHT: f32 = 2.0;

/// A colour, and the share of the model that has it.
#[derive(Clone, Copy)]
pub struct Swatch {
    pub look: Vec3,
    pub share: f32,
}

/// A colour as a point, such that distance is what a wrong colour costs.
pub fn look(colour: Colour) -> Vec3 {
    colour.oklab() * Vec3::new(1.0, HUE_WEIGHT, HUE_WEIGHT)
}

/// The commonest first.
pub fn of(original: &Original) -> Vec<Swatch> {
    let surface = &original.surface;
    if surface.triangles.iter().all(|it| it.colour.is_none()) {
        return Vec::new();
    }
    let area = |triangle| surface.area_vector(triangle).length() as f32;
    let whole: f32 = surface.triangles.iter().map(area).sum();
    let by_area = (surface.triangles.iter()).map(|it| (it.colour, AREA_WEIGHT * area(it) / whole));
    let seen = visible_colours(original);
    let by_sight = seen.iter().map(|&colour| (colour, 1.0 / seen.len() as f32));

    let mut bins: BTreeMap<[u8; 3], Vec4> = BTreeMap::new();
    for (colour, share) in by_area.chain(by_sight) {
        if let Some(Colour(channels)) = colour {
            let srgb = Vec3::from_array(channels.map(f32::from)) / 255.0;
            *bins
                .entry(channels.map(|channel| channel / 16))
                .or_default() += srgb.extend(1.0) * share;
        }
    }
    let swatch = |sum: Vec4| Swatch {
        look: look(Colour::from_srgb(sum.xyz() / sum.w)),
        share: sum.w,
    };
    merged(
        bins.into_values()
            .filter(|sum| sum.w > 0.0)
            .map(swatch)
            .collect(),
        SAME_COLOUR,
    )
}

/// Joins each swatch to a commoner one that is within `reach`, and makes the shares add up to 1.
pub fn merged(mut swatches: Vec<Swatch>, reach: f32) -> Vec<Swatch> {
    swatches.sort_by(|a, b| b.share.total_cmp(&a.share));
    let whole: f32 = swatches.iter().map(|swatch| swatch.share).sum();
    let mut kept: Vec<Swatch> = Vec::new();
    for Swatch { look, share } in swatches {
        let share = share / whole;
        match kept
            .iter_mut()
            .find(|near| near.look.distance(look) < reach)
        {
            Some(near) => {
                near.share += share;
                near.look = near.look.lerp(look, share / near.share);
            }
            None => kept.push(Swatch { look, share }),
        }
    }
    kept.sort_by(|a, b| b.share.total_cmp(&a.share));
    kept.truncate(MOST_SWATCHES);
    kept
}
