//! The pictures that a failed comparison leaves to look at.

use std::path::{Path, PathBuf};

use super::Picture;

const ENDINGS: [&str; 3] = [".actual.png", ".expected.png", ".difference.png"];

/// The files to save: `STEM.actual.png` and, if a picture was expected, `STEM.expected.png` and
/// `STEM.difference.png`. The last is the one to look at first.
pub fn difference_files(
    folder: &Path,
    stem: &str,
    expected: Option<&Picture>,
    actual: &Picture,
) -> Vec<(PathBuf, Vec<u8>)> {
    let difference = expected.map(|expected| expected.difference(actual));
    let pictures = [Some(actual), expected, difference.as_ref()];
    (pictures.into_iter().flatten().zip(ENDINGS))
        .map(|(picture, ending)| (folder.join(format!("{stem}{ending}")), picture.to_png(1)))
        .collect()
}

/// Whether [`difference_files`] could have given a file this name.
pub fn is_difference_file(name: &str) -> bool {
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}
