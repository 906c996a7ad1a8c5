//! A manifest or a bare model, turned into the `Cart` that the engine compiles.

use std::path::{Path, PathBuf};

use polycart_engine::{Camera, Cart, Mapper, Object, Scene, Style};

use crate::framing;
use crate::import::{self, Colours, ModelReport};
use crate::input::{self, Inputs, Problem};
use crate::manifest::{Manifest, WORLD_LIMIT};

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// The input's file name without its extension, or the folder's name for `cart.toml`.
    pub name: String,
    pub cart: Cart,
    /// The files listed under `[cart] code`.
    pub code: Vec<CodeFile>,
    /// Every file read or looked for.
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
    /// What import did to each of `cart.models`.
    pub report: Vec<ModelReport>,
}

/// The user's own 6502 source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeFile {
    pub path: PathBuf,
    pub text: String,
}

/// Settings that take the place of the manifest's, in every scene and object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub mapper: Option<Mapper>,
    pub style: Option<Style>,
    /// The most faces in each model.
    pub faces: Option<usize>,
    pub colours: Option<Colours>,
}

impl Project {
    /// Reads a manifest (`.toml`) or a bare model.
    pub fn open(path: &Path, overrides: &Overrides) -> Result<Self, Problem> {
        Self::open_from(path, overrides, &mut Inputs::default())
    }

    /// Reads a manifest whose files are all in memory. The project's name is `cart`.
    pub fn embedded(
        manifest: &str,
        files: &[(&str, &[u8])],
        overrides: &Overrides,
    ) -> Result<Self, Problem> {
        let mut inputs = Inputs::embedded(files);
        let manifest = Manifest::parse(Path::new("cart.toml"), manifest, &mut inputs)?;
        Self::build("cart".to_owned(), &manifest, overrides, &mut inputs)
    }

    pub(crate) fn open_from(
        path: &Path,
        overrides: &Overrides,
        inputs: &mut Inputs,
    ) -> Result<Self, Problem> {
        let extension = path.extension().unwrap_or_default();
        let manifest = if extension.eq_ignore_ascii_case("toml") {
            let bytes = inputs
                .read(path)
                .map_err(|error| Problem::in_file(path, format!("cannot read it: {error}")))?;
            Manifest::parse(path, &input::text(&bytes), inputs)?
        } else {
            Manifest::tumbling(path)
        };
        Self::build(name_of(path), &manifest, overrides, inputs)
    }

    fn build(
        name: String,
        manifest: &Manifest,
        overrides: &Overrides,
        inputs: &mut Inputs,
    ) -> Result<Self, Problem> {
        let mut code = Vec::new();
        for file in &manifest.code {
            code.push(CodeFile {
                path: file.path.clone(),
                text: input::text(&manifest.read(file, inputs)?).into_owned(),
            });
        }
        let mut library = import::Library::default();
        let mut scenes = Vec::new();
        for entry in &manifest.scenes {
            let mut view = entry.view.view.clone();
            view.style = overrides.style.unwrap_or(view.style);
            let mut requests = Vec::new();
            for object in &entry.objects {
                let read = |inputs: &mut Inputs| manifest.read(&object.file, inputs);
                requests.push(import::Request {
                    source: library.load(&object.file.path, object.up, inputs, read)?,
                    faces: overrides.faces.or(object.faces),
                    colours: overrides.colours.unwrap_or(object.colours),
                    bare: object.file.line.is_none(),
                    may_be_distant: entry.objects.len() > 1 || !code.is_empty(),
                });
            }
            if !entry.view.has_palette {
                view.palette = library.palette(&requests, &view);
            }
            let mut objects = Vec::new();
            for (request, entry) in requests.iter().zip(&entry.objects) {
                objects.push(Object {
                    model: library.fit(request, &view, inputs)?,
                    ..entry.object.clone()
                });
            }
            let target = entry.camera.target;
            let fill = match requests.iter().any(|request| request.bare) {
                true => import::quick_fill(&library.models[objects[0].model].mesh, view.style)
                    .unwrap_or(1.0),
                false => 1.0,
            };
            let rho = match entry.camera.rho {
                Some(rho) => rho,
                None => reachable(framing::rho(&objects, target, &view, fill), &manifest.path)?,
            };
            let camera = Camera {
                theta: entry.camera.theta,
                phi: entry.camera.phi,
                rho,
                target,
            };
            scenes.push(Scene {
                view,
                camera,
                objects,
            });
        }
        Ok(Self {
            name,
            cart: Cart {
                game: None,
                mapper: overrides.mapper.unwrap_or(manifest.mapper),
                models: library.models,
                scenes,
            },
            code,
            inputs: inputs.files.iter().map(|(path, _)| path.clone()).collect(),
            warnings: inputs.warnings.clone(),
            report: library.reports,
        })
    }
}

fn name_of(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = absolute.parent().and_then(Path::file_name);
    let name = match folder {
        Some(folder) if path.ends_with("cart.toml") => folder,
        _ => path.file_stem().unwrap_or_default(),
    };
    name.to_string_lossy().into_owned()
}

fn reachable(rho: f32, manifest: &Path) -> Result<f32, Problem> {
    if rho > WORLD_LIMIT {
        let cause = format!(
            "framing the scene needs a `rho` of {rho}, and the limit is {WORLD_LIMIT}; \
             set `rho` under [camera], lower `focal`, or make the scene smaller"
        );
        return Err(Problem::in_file(manifest, cause));
    }
    Ok(rho)
}
