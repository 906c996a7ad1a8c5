//! A manifest or a bare model, turned into the `Cart` that the engine compiles.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use polycart_engine::{Camera, Cart, Mapper, Object, Rom, Scene, Style};
use polycart_import::input::{self, Inputs, Problem};
use polycart_import::{
    Colours, Embedded, Files, Library, ModelReport, Progress, Request, quick_fill,
};

use crate::framing;
use crate::game;
use crate::manifest::{Manifest, ModelEntry, WORLD_LIMIT};

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// The input's file name without its extension, or the folder's name for `cart.toml`.
    pub name: String,
    pub cart: Cart,
    /// Every file read or looked for.
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
    /// What import did to each of `cart.models`.
    pub report: Vec<ModelReport>,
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
    pub fn open(
        path: &Path,
        overrides: &Overrides,
        files: &dyn Files,
        progress: &dyn Fn(Progress),
    ) -> Result<Self, Problem> {
        let inputs = &mut Inputs::new(files, progress);
        let manifest = if input::has_extension(path, "toml") {
            let bytes = inputs.read(path);
            let bytes = bytes.map_err(|error| Problem::unreadable(path, error))?;
            Manifest::parse(path, &input::text(&bytes), inputs)?
        } else {
            Manifest::tumbling(path)
        };
        Self::build(name_of(path, files), &manifest, overrides, inputs)
    }

    /// Reads a manifest whose files are all in memory. The project's name is `cart`, and it has no
    /// `inputs`.
    pub fn embedded(
        manifest: &str,
        files: &[(&str, &[u8])],
        overrides: &Overrides,
    ) -> Result<Self, Problem> {
        let files = Embedded(files);
        let mut inputs = Inputs::new(&files, &|_| {});
        let manifest = Manifest::parse(Path::new("cart.toml"), manifest, &mut inputs)?;
        Ok(Self {
            inputs: Vec::new(),
            ..Self::build("cart".to_owned(), &manifest, overrides, &mut inputs)?
        })
    }

    /// Builds the ROM. A game's code, and whatever that includes, is read from `files` and added
    /// to `inputs`.
    pub fn compile(&mut self, files: &dyn Files) -> Result<Rom, polycart_engine::Error> {
        let inputs = RefCell::new(Inputs::new(files, &|_| {}));
        let load = |path: &str| inputs.borrow_mut().read(Path::new(path));
        let rom = polycart_engine::compile_with(&self.cart, &load);
        for path in inputs.into_inner().paths {
            if !self.inputs.contains(&path) {
                self.inputs.push(path);
            }
        }
        rom
    }

    fn build(
        name: String,
        manifest: &Manifest,
        overrides: &Overrides,
        inputs: &mut Inputs,
    ) -> Result<Self, Problem> {
        let styles = || {
            let own = manifest.scenes.iter().map(|entry| entry.view.view.style);
            own.map(|style| overrides.style.unwrap_or(style))
        };
        // A game may show any model in any scene, so each must suit the most demanding style.
        let game_style = [Style::Solid, Style::Outline]
            .into_iter()
            .find(|&wanted| manifest.game.is_some() && styles().any(|style| style == wanted));
        let mut unplaced = manifest.game.as_ref().map_or(&[][..], |game| &game.models);
        let mut named = Vec::new();
        let mut library = Library::default();
        let mut scenes = Vec::new();
        for entry in &manifest.scenes {
            let mut view = entry.view.view.clone();
            view.style = overrides.style.unwrap_or(view.style);
            let mut models: Vec<&ModelEntry> = entry.objects.iter().map(|o| &o.model).collect();
            // Models that no scene starts with are imported along with the first scene of that
            // style.
            if game_style.is_none_or(|style| style == view.style) {
                models.extend(std::mem::take(&mut unplaced));
            }
            let mut requests = Vec::new();
            for object in &models {
                let read = |inputs: &mut Inputs| manifest.read(&object.file, inputs);
                requests.push(Request {
                    source: library.load(&object.file.path, object.up, inputs, read)?,
                    faces: overrides.faces.or(object.faces),
                    colours: overrides.colours.unwrap_or(object.colours),
                    bare: object.file.line.is_none(),
                    may_be_distant: entry.objects.len() > 1 || manifest.game.is_some(),
                });
            }
            if !entry.view.has_palette {
                view.palette = library.palette(&requests, &view);
            }
            let mut objects = Vec::new();
            let mut demands = view.clone();
            demands.style = game_style.unwrap_or(view.style);
            for (index, request) in requests.iter().enumerate() {
                let model = library.fit(request, &demands, inputs)?;
                named.push((models[index], model));
                objects.extend(entry.objects.get(index).map(|entry| Object {
                    model,
                    ..entry.object.clone()
                }));
            }
            let target = entry.camera.target;
            let fill = match requests.iter().any(|request| request.bare) {
                true => {
                    quick_fill(&library.models[objects[0].model].mesh, view.style).unwrap_or(1.0)
                }
                false => 1.0,
            };
            let rho = match entry.camera.rho {
                Some(rho) => rho,
                None if objects.is_empty() => 2.0 * view.focal,
                None => reachable(framing::rho(&objects, target, &view, fill), &manifest.path)?,
            };
            let camera = Camera {
                theta: entry.camera.theta,
                phi: entry.camera.phi,
                rho,
                target,
                roll: entry.camera.roll,
                spin: entry.camera.spin,
            };
            scenes.push(Scene {
                view,
                camera,
                objects,
            });
        }
        let game = manifest.game.as_ref();
        let game = game.map(|entry| game::open(entry, manifest, &named, inputs));
        Ok(Self {
            name,
            cart: Cart {
                game: game.transpose()?,
                mapper: overrides.mapper.unwrap_or(manifest.mapper),
                models: library.models,
                scenes,
            },
            inputs: inputs.paths.clone(),
            warnings: inputs.warnings.clone(),
            report: library.reports,
        })
    }
}

fn name_of(path: &Path, files: &dyn Files) -> String {
    let absolute = files.absolute(path);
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
