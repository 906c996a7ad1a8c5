//! One reader for each file format.

mod companion;
mod fbx;
mod gltf;
mod mtl;
mod obj;
mod ply;
mod stl;
mod unread;
mod vox;
mod words;
pub mod zip;

use std::error::Error;
use std::path::Path;

use super::Up;
use super::soup::Soup;
use crate::input::{Inputs, Problem};

/// What is wrong with a part of a file. The reader adds the place.
type Cause = Box<dyn Error>;

/// The formats that are read, from the one that keeps the most of a model to the least.
pub const EXTENSIONS: [&str; 8] = ["glb", "gltf", "vrm", "vox", "obj", "fbx", "ply", "stl"];

/// A file's contents, and the axis that it or its format has pointing up.
pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<(Soup, Up), Problem> {
    let in_file = |cause| Problem::in_file(path, cause);
    if bytes.is_empty() {
        return Err(in_file("the file is empty".into()));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(in_file(
            "this is a Git LFS pointer; run `git lfs pull`".into(),
        ));
    }
    match &*extension(path) {
        "obj" => Ok((obj::read(path, bytes, inputs)?, Up::Y)),
        "gltf" | "glb" | "vrm" => Ok((gltf::read(path, bytes, inputs)?, Up::Y)),
        "stl" => Ok((stl::read(path, bytes)?, Up::Z)),
        "ply" => Ok((ply::read(path, bytes)?, Up::Z)),
        "vox" => Ok((vox::read(bytes).map_err(in_file)?, Up::Z)),
        "fbx" => fbx::read(path, bytes, inputs).map_err(in_file),
        "zip" => zip::read(path, bytes, None, inputs),
        _ => Err(in_file(unread::advice(path, bytes).into())),
    }
}

/// In lower case.
fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}
