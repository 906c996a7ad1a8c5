//! A glTF's JSON and buffers, with every index and range checked as it is used.

use std::path::Path;

use data_url::DataUrl;
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};
use percent_encoding::percent_decode_str;

use crate::formats::Cause;
use crate::formats::texture::read_companion;
use crate::input::{self, Inputs, Problem};

/// A file may require any extension whose name starts with one of these. They are either supported,
/// or do not affect the shape.
const ACCEPTED_EXTENSIONS: &[&str] = &[
    "KHR_mesh_quantization",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_materials_",
    "KHR_lights_",
];
/// This one changes the shape even where it is not marked as required.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub struct Document<'a> {
    pub path: &'a Path,
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

impl<'a> Document<'a> {
    pub fn open(path: &'a Path, bytes: &[u8], inputs: &mut Inputs) -> Result<Self, Problem> {
        let is_binary = bytes.starts_with(b"glTF");
        let (json, mut blob) = if is_binary {
            let glb = gltf::Glb::from_slice(bytes).map_err(|error| {
                Problem::in_file(path, format!("the GLB is cut short or damaged: {error}"))
            })?;
            (glb.json, glb.bin)
        } else {
            (bytes.into(), None)
        };
        let root =
            Root::from_str(input::text(&json).trim_end_matches('\0')).map_err(|error| Problem {
                line: (!is_binary).then_some(error.line()),
                ..Problem::in_file(path, format!("this is not valid glTF 2.0: {error}"))
            })?;

        let unknown = |name: &&String| {
            !ACCEPTED_EXTENSIONS
                .iter()
                .any(|start| name.starts_with(start))
        };
        let instancing = root.extensions_used.iter().find(|name| *name == INSTANCING);
        if let Some(name) = root.extensions_required.iter().find(unknown).or(instancing) {
            let feature = match name.as_str() {
                "KHR_draco_mesh_compression" => "Draco compression",
                "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt compression",
                INSTANCING => "GPU instancing",
                _ => "an extension",
            };
            let cause = format!(
                "the file needs {feature} ({name}), which cannot be read; export it without"
            );
            return Err(Problem::in_file(path, cause));
        }

        let mut buffers = Vec::new();
        for (index, buffer) in root.buffers.iter().enumerate() {
            let contents = match &buffer.uri {
                Some(uri) => fetch(path, uri, inputs),
                None => Ok(blob.take().unwrap_or_default().into_owned()),
            };
            buffers.push(
                contents
                    .map_err(|cause| Problem::in_file(path, format!("buffer {index}: {cause}")))?,
            );
        }
        Ok(Self {
            path,
            root,
            buffers,
        })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, Cause>
    where
        Root: Get<T>,
    {
        let kind = std::any::type_name::<T>()
            .rsplit(':')
            .next()
            .unwrap_or_default();
        self.root
            .get(index)
            .ok_or_else(|| format!("there is no {} {index}", kind.to_lowercase()).into())
    }

    pub fn view(&self, index: Index<buffer::View>) -> Result<&[u8], Cause> {
        let view = self.get(index)?;
        let start = view.byte_offset.unwrap_or_default().0 as usize;
        let bytes = self.buffers.get(view.buffer.value());
        let bytes =
            bytes.and_then(|buffer| buffer.get(start..)?.get(..view.byte_length.0 as usize));
        bytes.ok_or_else(|| {
            format!(
                "buffer view {index} claims more than buffer {} holds",
                view.buffer
            )
            .into()
        })
    }
}

/// The contents of a `data:` URI, or of a file beside the model. Nothing is downloaded.
pub fn fetch(model: &Path, uri: &str, inputs: &mut Inputs) -> Result<Vec<u8>, Cause> {
    match DataUrl::process(uri) {
        Ok(data) => Ok(data.decode_to_vec()?.0),
        Err(_) => {
            Ok(read_companion(model, &percent_decode_str(uri).decode_utf8_lossy(), inputs)?.1)
        }
    }
}

pub fn valid<T: Copy>(value: Checked<T>, name: &str) -> Result<T, Cause> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(format!("`{name}` has a value that glTF does not define").into()),
    }
}
