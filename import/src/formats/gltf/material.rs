//! The base colours and textures of a glTF's materials.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use gltf::json::{self, Index};

use super::document::{Document, fetch};
use crate::formats::Cause;
use crate::formats::texture::Texture;
use crate::input::{Inputs, Problem};

pub struct Material<'a> {
    /// Linear light, which multiplies the texture and vertex colours.
    /// `None` where it is white only so as to leave a texture unchanged.
    pub factor: Option<Vec3>,
    pub map: Option<Map<'a>>,
}

pub struct Map<'a> {
    pub texture: &'a Texture,
    /// Which `TEXCOORD_n` places it.
    pub set: u32,
    pub transform: Affine2,
}

/// Each image, decoded when it is first used. One that cannot be is a warning.
#[derive(Default)]
pub struct Images(BTreeMap<usize, Option<Texture>>);

impl Images {
    pub fn material(
        &mut self,
        document: &Document,
        index: Index<json::Material>,
        inputs: &mut Inputs,
    ) -> Result<Material<'_>, Cause> {
        let material = document.get(index)?;
        let glossy = material
            .extensions
            .as_ref()
            .and_then(|more| more.pbr_specular_glossiness.as_ref());
        let metal = &material.pbr_metallic_roughness;
        let (factor, info) = match glossy {
            Some(glossy) => (glossy.diffuse_factor.0, &glossy.diffuse_texture),
            None => (metal.base_color_factor.0, &metal.base_color_texture),
        };
        let mut material = Material {
            factor: Some(Vec3::from_slice(&factor))
                .filter(|&factor| factor != Vec3::ONE || info.is_none()),
            map: None,
        };
        if let Some(info) = info {
            let image = document.get(info.index)?.source;
            let texture = self.0.entry(image.value()).or_insert_with(|| {
                let warning = |cause| {
                    Problem::in_file(
                        document.path,
                        format!("texture {}: {cause}; its colours are left out", info.index),
                    )
                };
                decode(document, image, inputs)
                    .map_err(|cause| inputs.warn(warning(cause)))
                    .ok()
            });
            let moved = info
                .extensions
                .as_ref()
                .and_then(|more| more.texture_transform.as_ref());
            material.map = texture.as_ref().map(|texture| Map {
                texture,
                set: moved
                    .and_then(|moved| moved.tex_coord)
                    .unwrap_or(info.tex_coord),
                transform: moved.map_or(Affine2::IDENTITY, |moved| {
                    Affine2::from_scale_angle_translation(
                        Vec2::from(moved.scale.0),
                        -moved.rotation.0,
                        Vec2::from(moved.offset.0),
                    )
                }),
            });
        }
        Ok(material)
    }
}

fn decode(
    document: &Document,
    index: Index<json::Image>,
    inputs: &mut Inputs,
) -> Result<Texture, Cause> {
    match document.root.get(index) {
        Some(json::Image {
            buffer_view: Some(view),
            ..
        }) => Texture::decode(document.view(*view)?),
        Some(json::Image { uri: Some(uri), .. }) => {
            Texture::decode(&fetch(document.path, uri, inputs)?)
        }
        _ => Err("it has no PNG or JPEG image".into()),
    }
}
