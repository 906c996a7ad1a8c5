//! A glTF's materials, with their textures.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Affine2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::document::{Document, fetch, item};
use super::schema::TextureUse;
use crate::formats::Cause;
use crate::input::{Inputs, Problem};
use crate::material::{FAINT, Material};
use crate::texture::{Texture, Wrap};

const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

#[derive(Default)]
pub struct Dressing {
    pub name: String,
    pub material: Rc<Material>,
    /// Which `TEXCOORD_n` places its textures, if it has any.
    pub uv_set: Option<usize>,
}

/// Each image, decoded when it is first used. One that cannot be is a warning.
#[derive(Default)]
pub struct Images(BTreeMap<Option<usize>, Option<Texture>>);

impl Images {
    pub fn dressing(
        &mut self,
        document: &Document,
        index: Option<usize>,
        inputs: &mut Inputs,
    ) -> Result<Dressing, Cause> {
        let Some(index) = index else {
            // glTF's default material is opaque, whatever alpha the vertex colours have.
            let opaque = Material {
                cutoff: 0.0,
                ..Material::default()
            };
            return Ok(Dressing {
                material: Rc::new(opaque),
                ..Dressing::default()
            });
        };
        let own = item(&document.root.materials, index, "material")?;
        let base = (own.extensions.glossy.as_deref()).unwrap_or(&own.pbr_metallic_roughness);
        let factor = base.base_color_factor.map_or(Vec4::ONE, Vec4::from);
        let mut load = |usage: Option<&TextureUse>| match usage {
            Some(usage) => self.texture(document, usage, inputs),
            None => Ok(None),
        };
        let texture = load(base.base_color_texture.as_ref())?;
        let strength = match (&own.extensions.unlit, &own.extensions.glow) {
            // Its emission is only for viewers that lack the extension.
            (Some(_), _) => 0.0,
            (None, glow) => (glow.as_ref().and_then(|it| it.emissive_strength)).unwrap_or(1.0),
        };
        let mut emission = Vec3::from(own.emissive_factor) * strength;
        let glow = load(
            own.emissive_texture
                .as_ref()
                .filter(|_| emission != Vec3::ZERO),
        )?;
        let uv_set = texture.as_ref().or(glow.as_ref()).map(|(_, set)| *set);
        let glow = glow.filter(|(_, set)| Some(*set) == uv_set);
        if own.emissive_texture.is_some() && glow.is_none() {
            emission = Vec3::ZERO;
        }
        let material = Material {
            // White that is there only to leave a texture unchanged is no colour of its own.
            colour: Some(factor.xyz())
                .filter(|&light| light != Vec3::ONE || base.base_color_texture.is_none()),
            texture: texture.map(|(texture, _)| texture),
            texture_replaces_colour: false,
            emission,
            emission_texture: glow.map(|(texture, _)| texture),
            alpha: factor.w,
            cutoff: match &*own.alpha_mode {
                "MASK" => own.alpha_cutoff.unwrap_or(0.5),
                "BLEND" => FAINT,
                _ => 0.0,
            },
        };
        Ok(Dressing {
            name: own.name.clone(),
            material: Rc::new(material),
            uv_set,
        })
    }

    /// A texture, and the set of coordinates that places it.
    fn texture(
        &mut self,
        document: &Document,
        usage: &TextureUse,
        inputs: &mut Inputs,
    ) -> Result<Option<(Texture, usize)>, Cause> {
        let own = item(&document.root.textures, usage.index, "texture")?;
        let image = (own.source).or(own.extensions.webp.as_ref().and_then(|webp| webp.source));
        let decoded = self.0.entry(image).or_insert_with(|| {
            let warning = |cause| {
                let cause = format!("texture {}: {cause}; its colours are left out", usage.index);
                Problem::in_file(document.path, cause)
            };
            decode(document, image, inputs)
                .map_err(|cause| inputs.warn(warning(cause)))
                .ok()
        });
        let Some(mut texture) = decoded.clone() else {
            return Ok(None);
        };
        if let Some(sampler) = own.sampler {
            let sampler = item(&document.root.samplers, sampler, "sampler")?;
            texture.wraps = [sampler.wrap_s, sampler.wrap_t].map(|code| match code {
                CLAMP_TO_EDGE => Wrap::Clamp,
                MIRRORED_REPEAT => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        let mut set = usage.tex_coord;
        if let Some(moved) = &usage.extensions.transform {
            let scale = moved.scale.map_or(Vec2::ONE, Vec2::from);
            texture.transform =
                Affine2::from_scale_angle_translation(scale, -moved.rotation, moved.offset.into());
            set = moved.tex_coord.unwrap_or(set);
        }
        Ok(Some((texture, set)))
    }
}

fn decode(
    document: &Document,
    index: Option<usize>,
    inputs: &mut Inputs,
) -> Result<Texture, Cause> {
    let image = index.and_then(|index| document.root.images.get(index));
    match image.map(|image| (image.buffer_view, &image.uri)) {
        Some((Some(view), _)) => Ok(Texture::decode(document.view(view)?)?),
        Some((_, Some(uri))) => Ok(Texture::decode(&fetch(document.path, uri, inputs)?)?),
        _ => Err("it has no PNG, JPEG or WebP image".into()),
    }
}
