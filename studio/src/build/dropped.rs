//! Files that were dropped on the page, and the models among them.

use std::io::Cursor;
use std::path::Path;

use polycart_import::MODEL_EXTENSIONS;
use polycart_import::input::has_extension;
use serde::Deserialize;
use zip::ZipArchive;

use super::MemoryFiles;

/// The most that are offered to choose from.
const MOST_MODELS: usize = 500;

#[derive(Deserialize)]
pub struct DroppedFile {
    /// With the folders that were dropped, if any were.
    path: String,
    bytes: usize,
}

pub struct Dropped {
    pub files: MemoryFiles,
    /// There is at least one, though it may be no model: the importer has the best advice on that.
    pub models: Vec<String>,
}

impl Dropped {
    pub fn unpack(list: &[DroppedFile], mut payload: &[u8]) -> Result<Self, String> {
        let first = list.first().ok_or("there is no file in what was dropped")?;
        let (mut files, mut models) = (Vec::new(), Vec::new());
        for DroppedFile { path, bytes } in list {
            let contents = payload.split_off(..*bytes);
            let contents = contents.ok_or_else(|| format!("{path} did not arrive whole"))?;
            files.push((path, contents));
            match models_in_zip(path, contents) {
                several if several.len() > 1 => models.extend(several),
                _ => models.push(path.clone()),
            }
        }
        models.retain(|path| rank(path).is_some());
        models.sort_by_cached_key(|path| (rank(path), path.clone()));
        models.truncate(MOST_MODELS);
        if models.is_empty() {
            models.push(first.path.clone());
        }
        Ok(Self {
            files: files.into_iter().collect(),
            models,
        })
    }
}

/// The lowest is chosen first. `None` for what is not a model, such as the `._` twin that macOS makes of each file.
fn rank(path: &str) -> Option<usize> {
    let path = Path::new(path);
    let is_twin = path.file_name()?.to_string_lossy().starts_with("._");
    let mut extensions = MODEL_EXTENSIONS.iter().chain(&["zip"]);
    extensions.position(|extension| has_extension(path, extension) && !is_twin)
}

/// As a manifest names them, such as `pack.zip/tree.obj`.
fn models_in_zip(path: &str, contents: &[u8]) -> Vec<String> {
    let zip = has_extension(Path::new(path), "zip").then(|| ZipArchive::new(Cursor::new(contents)));
    let Some(Ok(zip)) = zip else {
        return Vec::new();
    };
    let names = zip.file_names().flatten();
    names
        .filter(|name| rank(name).is_some() && !has_extension(Path::new(&**name), "zip"))
        .map(|name| format!("{path}/{name}"))
        .collect()
}
