//! What the studio builds: the user's input, or files that were dropped on the page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use polycart_import::input::has_extension;
use polycart_project::{Environment, Overrides};

use super::dropped::Dropped;
use super::{DroppedFile, Settings};

/// What the studio starts with.
pub struct Input {
    /// Of a manifest or a model.
    pub path: PathBuf,
    pub files: Arc<dyn Environment + Send + Sync>,
    /// The page's controls start with these.
    pub overrides: Overrides,
}

#[derive(Clone)]
pub struct Subject {
    pub files: Arc<dyn Environment + Send + Sync>,
    /// Where the manifest is, or is taken to be if the studio writes it.
    pub manifest_path: PathBuf,
    /// As the manifest would name them. The studio writes the manifest if there are any.
    pub models: Vec<String>,
    pub settings: Settings,
}

const MANIFEST: &str = "cart.toml";

impl From<Input> for Subject {
    fn from(input: Input) -> Self {
        let path = input.path;
        let (manifest_path, models) = match has_extension(&path, "toml") {
            true => (path, Vec::new()),
            false => (path.with_file_name(MANIFEST), vec![file_name(&path)]),
        };
        Self {
            files: input.files,
            manifest_path,
            models,
            settings: Settings::from(&input.overrides),
        }
    }
}

impl Subject {
    /// Dropped files, to follow this subject.
    pub fn replaced_by(&self, list: &[DroppedFile], payload: &[u8]) -> Result<Self, String> {
        let Dropped { files, models } = Dropped::unpack(list, payload)?;
        Ok(Self {
            files: Arc::new(files),
            manifest_path: MANIFEST.into(),
            models,
            settings: self.settings.for_another_model(),
        })
    }

    pub fn model(&self) -> Option<&str> {
        self.models.get(self.settings.model).map(String::as_str)
    }

    pub fn name(&self) -> String {
        file_name(self.model().map_or(&self.manifest_path, Path::new))
    }
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
