//! The parts of glTF's JSON that bear on shape and colour. The rest is never looked at, so it
//! cannot make a file unreadable. Indices are checked where they are used.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// Declares JSON objects whose properties may all be left out.
macro_rules! objects {
    ($($name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$note])* pub $field: $kind,)*
        }
    )*};
}

/// Each attribute's name, and its accessor.
pub type Attributes = BTreeMap<String, usize>;

objects! {
    Root {
        extensions_required: Vec<String>,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
    }
    Scene {
        nodes: Vec<usize>,
    }
    Node {
        name: String,
        children: Vec<usize>,
        mesh: Option<usize>,
        skin: Option<usize>,
        weights: Option<Vec<f32>>,
        matrix: Option<[f64; 16]>,
        translation: [f64; 3],
        rotation: [f64; 4],
        scale: Option<[f64; 3]>,
        extensions: Extensions,
    }
    Mesh {
        name: String,
        primitives: Vec<Primitive>,
        weights: Vec<f32>,
    }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Attributes>,
        extensions: Extensions,
    }
    Skin {
        joints: Vec<usize>,
        inverse_bind_matrices: Option<usize>,
    }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")]
        kind: String,
        sparse: Option<Sparse>,
    }
    Sparse {
        count: usize,
        indices: SparseArray,
        values: SparseArray,
    }
    SparseArray {
        buffer_view: usize,
        byte_offset: usize,
        component_type: u32,
    }
    BufferView {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        extensions: Extensions,
    }
    Buffer {
        uri: Option<String>,
        extensions: Extensions,
    }
    Material {
        name: String,
        pbr_metallic_roughness: BaseColour,
        emissive_factor: [f32; 3],
        emissive_texture: Option<TextureUse>,
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        extensions: Extensions,
    }
    BaseColour {
        #[serde(alias = "diffuseFactor")]
        base_color_factor: Option<[f32; 4]>,
        #[serde(alias = "diffuseTexture")]
        base_color_texture: Option<TextureUse>,
    }
    TextureUse {
        index: usize,
        tex_coord: usize,
        extensions: Extensions,
    }
    Texture {
        source: Option<usize>,
        sampler: Option<usize>,
        extensions: Extensions,
    }
    Sampler {
        wrap_s: u32,
        wrap_t: u32,
    }
    Image {
        uri: Option<String>,
        buffer_view: Option<usize>,
    }

    Extensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco: Option<Box<Draco>>,
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Box<Meshopt>>,
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Option<Box<Instancing>>,
        #[serde(rename = "KHR_node_visibility")]
        visibility: Option<Visibility>,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        glossy: Option<Box<BaseColour>>,
        #[serde(rename = "KHR_materials_emissive_strength")]
        glow: Option<Glow>,
        #[serde(rename = "KHR_materials_unlit")]
        unlit: Option<Unlit>,
        #[serde(rename = "KHR_texture_transform")]
        transform: Option<Box<TextureTransform>>,
        #[serde(rename = "EXT_texture_webp")]
        webp: Option<Box<Texture>>,
    }
    Draco {
        buffer_view: usize,
        attributes: BTreeMap<String, u32>,
    }
    Meshopt {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
        fallback: bool,
    }
    Instancing {
        attributes: Attributes,
    }
    Visibility {
        visible: Option<bool>,
    }
    Glow {
        emissive_strength: Option<f32>,
    }
    Unlit {}
    TextureTransform {
        offset: [f32; 2],
        rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<usize>,
    }
}

/// Rewrites two things that exporters differ in: a whole number may be written as `4.0` or `4e0`,
/// and a property that is left out may be `null`.
pub fn normalise(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Object(properties) => properties.retain(|_, value| {
            normalise(value);
            !value.is_null()
        }),
        _ => {
            if let Some(number) = value.as_f64()
                && (number as u32) as f64 == number
            {
                *value = (number as u32).into();
            }
        }
    }
}
