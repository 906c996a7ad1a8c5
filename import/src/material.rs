//! What gives a face its colour, in any format.

use std::rc::Rc;

use glam::{DVec3, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::colour::Colour;
use crate::surface::area_vector;
use crate::texture::Texture;

/// Where alpha blends, less than this is as good as invisible. Tinted glass has more.
pub const FAINT: f32 = 0.1;
/// A face is transparent if less than this share of it shows.
const LEAST_SHOWN: f32 = 0.2;
/// The most samples of a texture along one edge of a triangle.
const MOST_SAMPLES: usize = 8;

#[derive(Clone)]
pub struct Material {
    /// Linear light, which multiplies the texture and vertex colours.
    pub colour: Option<Vec3>,
    pub texture: Option<Texture>,
    /// `colour` is only for faces that the texture does not reach. In OBJ and FBX it is often left
    /// grey or black under one.
    pub texture_replaces_colour: bool,
    /// Linear light that is added, times its own texture.
    pub emission: Vec3,
    pub emission_texture: Option<Texture>,
    pub alpha: f32,
    /// Nothing shows where alpha is below this, so 0 is opaque.
    pub cutoff: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            colour: None,
            texture: None,
            texture_replaces_colour: false,
            emission: Vec3::ZERO,
            emission_texture: None,
            alpha: 1.0,
            cutoff: FAINT,
        }
    }
}

/// How a whole polygon looks.
pub struct Appearance {
    /// The average of what shows.
    pub colour: Option<Colour>,
    pub is_transparent: bool,
    /// Its texture has more than one colour.
    pub is_patterned: bool,
}

impl Material {
    /// `uvs` are the texture coordinates of the polygon's corners, if it has any. `tint` is its
    /// vertex colour.
    pub fn appearance(&self, uvs: &[Vec2], tint: Option<Vec4>) -> Appearance {
        let texture = self.texture.as_ref().or(self.emission_texture.as_ref());
        let Some(texture) = texture.filter(|_| uvs.len() >= 3) else {
            let (light, shows) = self.at(None, tint);
            let has_colour = self.colour.is_some() || tint.is_some() || light != Vec3::ONE;
            return Appearance {
                colour: has_colour.then(|| Colour::from_linear(light)),
                is_transparent: !shows,
                is_patterned: false,
            };
        };
        // The sums of light, with their counts, of the samples that are hidden and that show.
        let mut sums = [Vec4::ZERO; 2];
        let (mut least, mut most) = (Vec3::MAX, Vec3::MIN);
        for &[b, c] in uvs[1..].array_windows() {
            let span = (texture.pixels_between(uvs[0], b)).max(texture.pixels_between(uvs[0], c));
            for uv in spread_over([uvs[0], b, c], (span as usize).clamp(2, MOST_SAMPLES)) {
                let (light, shows) = self.at(Some(uv), tint);
                sums[usize::from(shows)] += light.extend(1.0);
                (least, most) = (least.min(light), most.max(light));
            }
        }
        let [hidden, shown] = sums;
        let sum = if shown.w > 0.0 { shown } else { hidden };
        Appearance {
            colour: Some(Colour::from_linear(sum.xyz() / sum.w)),
            is_transparent: shown.w < LEAST_SHOWN * (shown.w + hidden.w),
            is_patterned: (most - least).max_element() > 0.02,
        }
    }

    /// The linear light at one point, and whether it shows.
    fn at(&self, uv: Option<Vec2>, tint: Option<Vec4>) -> (Vec3, bool) {
        let texel = |texture: &Option<Texture>| Some(texture.as_ref()?.at(uv?));
        let textured = texel(&self.texture);
        let colour = (self.colour).filter(|_| textured.is_none() || !self.texture_replaces_colour);
        let base = colour.unwrap_or(Vec3::ONE).extend(self.alpha)
            * textured.unwrap_or(Vec4::ONE)
            * tint.unwrap_or(Vec4::ONE);
        let emission = self.emission * texel(&self.emission_texture).unwrap_or(Vec4::ONE).xyz();
        // Light that is brighter than the screen keeps its hue.
        let light = base.xyz() + emission;
        let light = light / light.max_element().max(1.0);
        (light, base.w >= self.cutoff)
    }
}

/// Points that cover a triangle evenly, in so many rows.
fn spread_over([a, b, c]: [Vec2; 3], rows: usize) -> impl Iterator<Item = Vec2> {
    let share = move |step: usize| (step as f32 + 1.0 / 3.0) / rows as f32;
    (0..rows).flat_map(move |row| {
        (0..rows - row).map(move |column| a + (b - a) * share(row) + (c - a) * share(column))
    })
}

/// A texture of several colours, as it lies on one polygon.
#[derive(Clone)]
pub struct Pattern {
    pub material: Rc<Material>,
    pub tint: Option<Vec4>,
    /// Three of the polygon's vertices, and their texture coordinates.
    pub anchors: [usize; 3],
    pub uvs: [Vec2; 3],
}

impl Pattern {
    /// `None` where the texture is transparent.
    pub fn light_at(&self, point: DVec3, positions: &[DVec3]) -> Option<Vec3> {
        let [a, b, c] = self.anchors.map(|vertex| positions[vertex]);
        let whole = area_vector([a, b, c]);
        let share = |corners| (area_vector(corners).dot(whole) / whole.length_squared()) as f32;
        let [from, along, across] = self.uvs;
        let uv =
            from + (along - from) * share([a, point, c]) + (across - from) * share([a, b, point]);
        let (light, shows) = self.material.at(Some(uv), self.tint);
        shows.then_some(light)
    }
}
