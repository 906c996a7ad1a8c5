//! A glTF's JSON and buffers, with every index and range checked as it is used.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::path::Path;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::compression::{self, DracoMesh};
use super::schema::{self, Root};
use crate::formats::{Cause, companion};
use crate::input::{self, Inputs, MAX_FILE_BYTES, Problem, quoted};

/// A file may require any extension whose name starts with one of these. They are either supported,
/// or do not affect the shape.
const ACCEPTED_EXTENSIONS: &[&str] = &[
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_node_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_materials_",
    "EXT_materials_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_",
    "KHR_interactivity",
    "KHR_technique",
    "KHR_xmp",
    "ADOBE_materials_",
    "NV_materials_",
    "MSFT_packing_",
    "MSFT_lod",
    "EXT_mesh_manifold",
    "EXT_mesh_primitive_edge_visibility",
    "CESIUM_primitive_outline",
    "GODOT_single_root",
    "AGI_",
    "VRM",
];

pub struct Document<'a> {
    pub path: &'a Path,
    pub root: Root,
    buffers: Vec<Vec<u8>>,
    /// For each buffer view, what it decompresses to.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    draco_meshes: Vec<OnceCell<DracoMesh>>,
    /// How many more bytes may be read or decompressed.
    room: Cell<usize>,
}

impl<'a> Document<'a> {
    pub fn open(path: &'a Path, bytes: &[u8], inputs: &mut Inputs) -> Result<Self, Problem> {
        let in_file = |cause: Cause| Problem::in_file(path, cause);
        let is_binary = bytes.starts_with(b"glTF");
        let (json, mut blob) = match is_binary {
            true => split_glb(bytes).map_err(in_file)?,
            false => (bytes, None),
        };
        let invalid =
            |error: &dyn Display| in_file(format!("this is not valid glTF 2.0: {error}").into());
        let json = serde_json::from_str(input::text(json).trim_end_matches('\0'));
        let mut json: Value = json.map_err(|error| Problem {
            line: (!is_binary).then_some(error.line()),
            ..invalid(&error)
        })?;
        if let Some(version) = unreadable_version(&json["asset"]) {
            return Err(in_file(other_version(quoted(version))));
        }
        schema::normalise(&mut json);
        let root: Root = serde_path_to_error::deserialize(json).map_err(|error| invalid(&error))?;
        let is_accepted = |name: &str| {
            ACCEPTED_EXTENSIONS
                .iter()
                .any(|start| name.starts_with(start))
        };
        if let Some(name) = (root.extensions_required.iter()).find(|name| !is_accepted(name)) {
            let name = quoted(name);
            let cause = format!(
                "the file needs the extension {name}, which cannot be read; export it without"
            );
            return Err(in_file(cause.into()));
        }

        let views = || root.buffer_views.iter();
        let mut document = Self {
            path,
            buffers: Vec::new(),
            unpacked: views().map(|_| OnceCell::new()).collect(),
            draco_meshes: views().map(|_| OnceCell::new()).collect(),
            room: Cell::new(MAX_FILE_BYTES as usize),
            root,
        };
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let is_fallback = (buffer.extensions.meshopt.as_ref()).is_some_and(|it| it.fallback);
            let contents = match &buffer.uri {
                _ if is_fallback => Ok(Vec::new()),
                Some(uri) => fetch(path, uri, inputs),
                None => Ok(blob.take().unwrap_or_default().to_vec()),
            };
            let contents =
                contents.map_err(|cause| in_file(format!("buffer {index}: {cause}").into()))?;
            document.reserve(contents.len()).map_err(in_file)?;
            document.buffers.push(contents);
        }
        Ok(document)
    }

    pub fn view(&self, index: usize) -> Result<&[u8], Cause> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let range = |buffer: usize, start: usize, length: usize| {
            let bytes = self
                .buffers
                .get(buffer)
                .and_then(|bytes| bytes.get(start..)?.get(..length));
            bytes.ok_or_else(|| {
                format!("buffer view {index} claims more than buffer {buffer} holds")
            })
        };
        let Some(packing) = &view.extensions.meshopt else {
            return Ok(range(view.buffer, view.byte_offset, view.byte_length)?);
        };
        let bytes = once(&self.unpacked[index], || {
            let packed = range(packing.buffer, packing.byte_offset, packing.byte_length)?;
            self.reserve(packing.count.saturating_mul(packing.byte_stride))?;
            compression::meshopt(packing, packed)
        })?;
        Ok(bytes)
    }

    pub fn draco_mesh(&self, view: usize) -> Result<&DracoMesh, Cause> {
        let packed = self.view(view)?;
        once(&self.draco_meshes[view], || {
            let mesh = DracoMesh::decode(packed, self.room.get())?;
            self.reserve(mesh.bytes())?;
            Ok(mesh)
        })
    }

    fn reserve(&self, bytes: usize) -> Result<(), Cause> {
        let too_much = || {
            format!(
                "its data unpacks to over the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )
        };
        self.room
            .set(self.room.get().checked_sub(bytes).ok_or_else(too_much)?);
        Ok(())
    }
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Cause>) -> Result<&T, Cause> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

/// A GLB's JSON, and its buffer if it has one. Chunks of other kinds are skipped.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Cause> {
    const DAMAGED: &str = "the GLB is cut short or damaged";
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map(|&word| u32::from_le_bytes(word) as usize)
            .ok_or(DAMAGED)
    };
    match word(bytes, 4)? {
        2 => {}
        version => return Err(other_version(version)),
    }
    let mut rest = bytes.get(12..word(bytes, 8)?).ok_or(DAMAGED)?;
    let (mut json, mut blob) = (None, None);
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let contents;
        (contents, rest) = after.split_at_checked(word(header, 0)?).ok_or(DAMAGED)?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(contents)),
            b"BIN\0" => blob = blob.or(Some(contents)),
            _ => {}
        }
    }
    Ok((json.ok_or(DAMAGED)?, blob))
}

/// Any 2.x can be read as 2.0, unless `minVersion` asks for more.
fn unreadable_version(asset: &Value) -> Option<&str> {
    match asset["minVersion"].as_str() {
        Some(least) if least.starts_with("2.") => Some(least).filter(|&it| it != "2.0"),
        _ => (asset["version"].as_str()).filter(|it| it.split('.').next() != Some("2")),
    }
}

fn other_version(version: impl Display) -> Cause {
    format!("this is glTF version {version}, and only 2.0 can be read; export it as that").into()
}

/// One of the file's meshes, nodes or the like, which messages call `kind`.
pub fn item<'a, T>(items: &'a [T], index: usize, kind: &str) -> Result<&'a T, Cause> {
    (items.get(index)).ok_or_else(|| format!("there is no {kind} {index}").into())
}

/// The contents of a `data:` URI, or of a file beside the model. Nothing is downloaded.
pub fn fetch(model: &Path, uri: &str, inputs: &mut Inputs) -> Result<Vec<u8>, Cause> {
    match DataUrl::process(uri) {
        Ok(data) => Ok(data.decode_to_vec()?.0),
        Err(_) => {
            Ok(companion::read(model, &percent_decode_str(uri).decode_utf8_lossy(), inputs)?.1)
        }
    }
}
