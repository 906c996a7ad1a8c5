//! Finds the files that a model names, such as its materials and textures.

use std::path::{Path, PathBuf};

use super::Cause;
use crate::input::{Inputs, beside};
use crate::texture::Texture;

/// Where such a file may be, from the model's folder. Sites for sharing models use the last two.
const FOLDERS: [&str; 3] = ["", "textures/", "../textures/"];

/// Exporters often write a path on their own machine, or one whose case only Windows would match.
/// So this also looks in the usual folders, and accepts the name in any case.
pub fn read(model: &Path, name: &str, inputs: &mut Inputs) -> Result<(PathBuf, Vec<u8>), Cause> {
    let name = name.trim_matches('"');
    let given = beside(model, name);
    let error = match inputs.read(&given) {
        Ok(bytes) => return Ok((given, bytes)),
        Err(error) => error,
    };
    let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let usual = FOLDERS.map(|folder| beside(model, &format!("{folder}{last_part}")));
    let respelt = [&given].into_iter().chain(&usual);
    let respelt: Vec<_> = respelt
        .filter_map(|path| inputs.in_any_case(path))
        .collect();
    let read = |path: &PathBuf| Some((path.clone(), inputs.read(path).ok()?));
    let found = usual[..1].iter().chain(&respelt).find_map(read);
    found.ok_or_else(|| format!("cannot read {name}: {error}").into())
}

pub fn texture(model: &Path, name: &str, inputs: &mut Inputs) -> Result<Texture, Cause> {
    let (_, bytes) = read(model, name, inputs)?;
    Texture::decode(&bytes).map_err(|error| format!("cannot read {name}: {error}").into())
}
