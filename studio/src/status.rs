//! All that the page shows but the frames. It is sent whole whenever any of it changes.

use polycart_engine::{PICTURE_TILES, picture_tiles};
use polycart_project::{STYLES, name_in};
use serde::Serialize;

use crate::build::{Build, Settings};
use crate::note::Note;
use crate::play::RecordingState;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    /// The name of the file that is being built.
    pub subject: String,
    /// The name of the input, while dropped files take its place.
    pub set_aside: Option<String>,
    /// The models to choose from, or none for a manifest.
    pub models: &'a [String],
    pub settings: &'a Settings,
    /// What the build is doing, if one is under way.
    pub building: Option<&'a str>,
    /// Why the last build failed.
    pub errors: &'a [Note],
    /// The last that was built.
    pub cart: Option<CartFacts<'a>>,
    pub fault: Option<&'a Note>,
    pub is_paused: bool,
    pub region: &'static str,
    pub frames_a_second: f64,
    /// A count that goes up each time that the console is switched on.
    pub power_ons: u64,
    pub recording: Option<RecordingState>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CartFacts<'a> {
    name: &'a str,
    board: String,
    file_bytes: usize,
    model_bytes: usize,
    /// Of the model that has most.
    faces: usize,
    /// What import did to each model.
    reports: Vec<String>,
    scenes: Vec<SceneFacts>,
    tile_limit: usize,
    /// Whether the studio wrote its manifest.
    has_manifest: bool,
    warnings: &'a [Note],
    build_seconds: f64,
}

#[derive(Serialize)]
struct SceneFacts {
    /// `None` for a still picture.
    style: Option<&'static str>,
    palette: [u8; 4],
}

impl<'a> From<&'a Build> for CartFacts<'a> {
    fn from(build: &'a Build) -> Self {
        let (project, rom) = (&build.project, &build.rom);
        let cart = &project.cart;
        let scenes = cart.scenes.iter().enumerate();
        let scenes = scenes.map(|(index, scene)| SceneFacts {
            style: (!cart.is_still(index)).then(|| name_in(STYLES, scene.view.style)),
            palette: scene.view.palette,
        });
        let mut reports = Vec::from_iter(project.report.iter().map(ToString::to_string));
        reports.dedup();
        Self {
            name: &project.name,
            board: cart.mapper.descriptor().board.to_string(),
            file_bytes: rom.program.image().len(),
            model_bytes: rom.models.iter().map(|model| model.bytes).sum(),
            faces: (rom.models.iter().map(|model| model.faces).max()).unwrap_or(0),
            reports,
            scenes: scenes.collect(),
            tile_limit: picture_tiles(cart).unwrap_or(PICTURE_TILES),
            has_manifest: build.manifest.is_some(),
            warnings: &build.warnings,
            build_seconds: build.time.as_secs_f64(),
        }
    }
}
