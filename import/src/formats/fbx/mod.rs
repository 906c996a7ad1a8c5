//! FBX, binary and text. The `ufbx` crate parses it, and works out its transforms and skins.

mod terminators;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use glam::{Affine2, DVec3, DVec4, Vec2, Vec3, Vec4, Vec4Swizzles};
use ufbx::{CoordinateAxis, Exporter};

use super::{Cause, companion};
use crate::Up;
use crate::colour::Colour;
use crate::input::{Inputs, Problem};
use crate::material::Material;
use crate::parts::Part;
use crate::soup::{MAX_ELEMENTS, Refusal, Soup};
use crate::texture::{Texture, Wrap};

/// The parser may use this much memory, and so many times the file's size, which is ample for
/// compressed arrays of real geometry.
const BASE_MEMORY: usize = 32 << 20;
const MEMORY_PER_BYTE: usize = 100;
const MOST_MEMORY: usize = 1 << 30;

pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<(Soup, Up), Cause> {
    let scene = parse(terminators::added(bytes).as_deref().unwrap_or(bytes))?;
    let meshes = scene.nodes.iter().filter_map(|node| node.mesh.as_ref());
    if meshes
        .map(|mesh| mesh.num_triangles.max(mesh.num_faces))
        .sum::<usize>()
        > MAX_ELEMENTS
    {
        return Err(Refusal::TooLarge.into());
    }
    let is_linear = matches!(
        scene.metadata.exporter,
        Exporter::BlenderBinary | Exporter::BlenderAscii
    );
    let mut textures = Textures {
        path,
        inputs,
        decoded: BTreeMap::new(),
    };
    let materials: Vec<_> = (scene.materials.iter())
        .map(|own| Rc::new(material(own, is_linear, &mut textures)))
        .collect();

    let mut soup = Soup::default();
    let mut parts = BTreeMap::new();
    // Parents come before their children.
    for node in &scene.nodes {
        let parent = node.parent.as_ref();
        let part = soup.add_part(Part {
            name: node.element.name.to_string(),
            parent: parent.and_then(|parent| parts.get(&parent.element.typed_id).copied()),
            is_hidden: !node.visible,
        });
        parts.insert(node.element.typed_id, part);
        if let Some(mesh) = &node.mesh {
            add_mesh(&mut soup, node, mesh, part, &materials)?;
        }
    }
    let up = match scene.settings.axes.up {
        CoordinateAxis::PositiveX => Up::X,
        CoordinateAxis::PositiveY | CoordinateAxis::Unknown => Up::Y,
        CoordinateAxis::PositiveZ => Up::Z,
        CoordinateAxis::NegativeX => Up::NegativeX,
        CoordinateAxis::NegativeY => Up::NegativeY,
        CoordinateAxis::NegativeZ => Up::NegativeZ,
    };
    // The parser's sines come from the platform, and may differ in their last bit.
    soup.round_positions();
    Ok((soup, up))
}

fn parse(bytes: &[u8]) -> Result<ufbx::SceneRoot, Cause> {
    let limited = || ufbx::AllocatorOpts {
        memory_limit: (BASE_MEMORY + bytes.len().saturating_mul(MEMORY_PER_BYTE)).min(MOST_MEMORY),
        ..Default::default()
    };
    let options = ufbx::LoadOpts {
        temp_allocator: limited(),
        result_allocator: limited(),
        file_format: ufbx::FileFormat::Fbx,
        ignore_animation: true,
        evaluate_skinning: true,
        use_blender_pbr_material: true,
        node_depth_limit: 1000,
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ufbx::ErrorType::MemoryLimit => {
            "the FBX unpacks to more than a file of its size may".into()
        }
        _ => format!("the FBX is cut short or damaged: {}", error.description).into(),
    })
}

fn add_mesh(
    soup: &mut Soup,
    node: &ufbx::Node,
    mesh: &ufbx::Mesh,
    part: usize,
    materials: &[Rc<Material>],
) -> Result<(), Cause> {
    let slots: Vec<_> = (node.materials.iter())
        .map(|own| {
            let part = soup.add_part(Part::within(part, &own.element.name));
            (part, &materials[own.element.typed_id as usize])
        })
        .collect();
    let plain = Rc::default();
    let is_mirrored = ufbx::matrix_determinant(&node.geometry_to_world) < 0.0;
    for (index, face) in mesh.faces.iter().enumerate() {
        let slot = mesh
            .face_material
            .get(index)
            .map_or(0, |&slot| slot as usize);
        let (part, material) = slots.get(slot).copied().unwrap_or((part, &plain));
        let (mut corners, mut uvs, mut tints) = (Vec::new(), Vec::new(), Vec::new());
        for corner in (face.index_begin as usize..).take(face.num_indices as usize) {
            let mut point = mesh.skinned_position[corner];
            if mesh.skinned_is_local {
                point = ufbx::transform_position(&node.geometry_to_world, point);
            }
            corners.push(soup.add_vertex(DVec3::new(point.x, point.y, point.z))?);
            if mesh.vertex_uv.exists {
                let uv = mesh.vertex_uv[corner];
                uvs.push(Vec2::new(uv.x as f32, uv.y as f32));
            }
            if mesh.vertex_color.exists {
                tints.push(Colour::from_srgb(vector(mesh.vertex_color[corner]).xyz()));
            }
        }
        if is_mirrored {
            corners.reverse();
            uvs.reverse();
        }
        // FBX does not say whether vertex colours are meant to show. Beside a texture they seldom are.
        let tint = (material.texture.is_none().then(|| soup.blend(&tints))).flatten();
        soup.current_part = part;
        soup.add_with_material(
            &corners,
            material,
            &uvs,
            tint.map(|tint| tint.linear().extend(1.0)),
        )?;
    }
    Ok(())
}

fn vector(ufbx::Vec4 { x, y, z, w }: ufbx::Vec4) -> Vec4 {
    DVec4::new(x, y, z, w).as_vec4()
}

fn material(material: &ufbx::Material, is_linear: bool, textures: &mut Textures) -> Material {
    let light = |map: &ufbx::MaterialMap| {
        let channels = map.has_value.then(|| vector(map.value_vec4).xyz())?;
        Some(if is_linear {
            channels
        } else {
            Colour::from_srgb(channels).linear()
        })
    };
    let number = |map: &ufbx::MaterialMap| map.has_value.then_some(map.value_vec4.x as f32);
    let maps = &material.pbr;
    let texture = textures.of(&maps.base_color);
    let emission_texture = textures.of(&maps.emission_color);
    let emission = match &maps.emission_color.texture {
        Some(_) => emission_texture.as_ref().map(|_| Vec3::ONE),
        None => light(&maps.emission_color),
    };
    // Exporters disagree on what `TransparencyFactor` means, but not on `Opacity`.
    let opacity = material.element.props.find_prop("Opacity");
    Material {
        colour: light(&maps.base_color),
        texture,
        texture_replaces_colour: true,
        emission: emission.unwrap_or_default() * number(&maps.emission_factor).unwrap_or(1.0),
        emission_texture,
        alpha: (opacity.map(|prop| prop.value_vec4.x as f32))
            .or(number(&maps.opacity))
            .unwrap_or(1.0),
        ..Material::default()
    }
}

/// Each image, decoded when it is first used. One that cannot be is a warning.
struct Textures<'a, 'b> {
    path: &'a Path,
    inputs: &'a mut Inputs<'b>,
    decoded: BTreeMap<String, Option<Texture>>,
}

impl Textures<'_, '_> {
    fn of(&mut self, map: &ufbx::MaterialMap) -> Option<Texture> {
        let file = map.texture.as_ref()?.file_textures.first()?;
        let name = [&file.relative_filename, &file.filename]
            .into_iter()
            .find(|name| !name.is_empty())?;
        let image = self.decoded.entry(name.to_string()).or_insert_with(|| {
            let image = match file.content.is_empty() {
                true => companion::texture(self.path, name, self.inputs),
                false => Texture::decode(&file.content)
                    .map_err(|error| format!("cannot read {name}: {error}").into()),
            };
            let warning =
                |cause| Problem::in_file(self.path, format!("{cause}; its colours are left out"));
            image.map_err(|cause| self.inputs.warn(warning(cause))).ok()
        });
        let mut texture = image.clone()?;
        let own = &file.uv_to_texture;
        let columns = [own.m00, own.m10, own.m01, own.m11, own.m03, own.m13];
        texture.transform =
            Texture::FROM_BOTTOM * Affine2::from_cols_array(&columns.map(|number| number as f32));
        texture.wraps = [file.wrap_u, file.wrap_v].map(|wrap| match wrap {
            ufbx::WrapMode::Repeat => Wrap::Repeat,
            ufbx::WrapMode::Clamp => Wrap::Clamp,
        });
        Some(texture)
    }
}
