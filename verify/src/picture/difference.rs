//! The pictures that a failed comparison leaves to look at.

use std::fs;
use std::path::{Path, PathBuf};

use super::Picture;
use crate::output;

const ENDINGS: [&str; 3] = [".actual.png", ".expected.png", ".difference.png"];

/// Saves `STEM.actual.png` and, if a picture was expected, `STEM.expected.png` and
/// `STEM.difference.png`. Gives the path of the last.
pub fn save_difference(
    folder: &Path,
    stem: &str,
    expected: Option<&Picture>,
    actual: &Picture,
) -> Result<PathBuf, output::Error> {
    let difference = expected.map(|expected| expected.difference(actual));
    let pictures = [Some(actual), expected, difference.as_ref()];
    let mut path = PathBuf::new();
    for (picture, ending) in pictures.into_iter().flatten().zip(ENDINGS) {
        path = folder.join(format!("{stem}{ending}"));
        output::write(&path, &picture.to_png(1), &[])?;
    }
    Ok(path)
}

/// Removes what [`save_difference`] left in a folder, and the folder if it holds nothing else.
pub fn forget_differences(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            fs::remove_file(entry.path()).ok();
        }
    }
    fs::remove_dir(folder).ok();
}
