//! One reader for each file format.

mod obj;

use std::path::Path;

use super::Up;
use super::soup::Soup;
use crate::input::{Inputs, Problem};

/// A file's contents, and the axis that its format has pointing up.
pub fn read(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<(Soup, Up), Problem> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("obj") => Ok((obj::read(path, bytes, inputs)?, Up::Y)),
        _ => Err(Problem::in_file(path, "a model must be a .obj file")),
    }
}
