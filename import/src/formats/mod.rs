//! One reader for each file format.

mod gltf;
mod mtl;
mod obj;
mod ply;
mod stl;
mod texture;
mod words;

use std::error::Error;
use std::path::Path;

use super::Up;
use super::soup::Soup;
use crate::input::{Inputs, Problem};

/// What is wrong with a part of a file. The reader adds the place.
type Cause = Box<dyn Error>;

/// A file's contents, and the axis that its format has pointing up.
pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<(Soup, Up), Problem> {
    if bytes.is_empty() {
        return Err(Problem::in_file(path, "the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Problem::in_file(
            path,
            "this is a Git LFS pointer; run `git lfs pull`",
        ));
    }
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("obj") => Ok((obj::read(path, bytes, inputs)?, Up::Y)),
        Some("gltf" | "glb") => Ok((gltf::read(path, bytes, inputs)?, Up::Y)),
        Some("stl") => Ok((stl::read(path, bytes)?, Up::Z)),
        Some("ply") => Ok((ply::read(path, bytes)?, Up::Z)),
        _ => Err(Problem::in_file(
            path,
            "a model's name must end in .obj, .stl, .ply, .gltf or .glb; export it as one of those",
        )),
    }
}
