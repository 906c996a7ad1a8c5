//! A manifest or a bare model, turned into the `Cart` that the engine compiles.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use path_clean::PathClean;
use polycart_engine::{Cart, Mapper, PICTURE_TILES, Rom, Style, picture_tiles};
use polycart_import::effort::quick_fill;
use polycart_import::input::{self, Inputs, Problem};
use polycart_import::{Colours, Embedded, Files, ModelReport, Progress, Up};

use crate::framing;
use crate::game::{self, Environment};
use crate::importer::Importer;
use crate::manifest::{Manifest, WORLD_LIMIT};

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
    pub up: Option<Up>,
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

    /// Builds the ROM. A game's code, and whatever that includes, is read from `environment` and
    /// added to `inputs`.
    pub fn compile(
        &mut self,
        environment: &dyn Environment,
    ) -> Result<Rom, polycart_engine::Error> {
        let inputs = RefCell::new(Inputs::new(environment, &|_| {}));
        let compiled = game::compile_c(&self.cart, environment, &mut inputs.borrow_mut());
        let rom = compiled.and_then(|(cc65, c_texts)| {
            let load = |path: &str| {
                let bytes = inputs.borrow_mut().read(Path::new(path))?;
                Ok(c_texts
                    .get(&Path::new(path).clean())
                    .cloned()
                    .unwrap_or(bytes))
            };
            polycart_engine::compile_with_cc65(&self.cart, &load, &cc65)
        });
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
        let mut importer = Importer::new(manifest, overrides, inputs);
        let (scenes, game) = importer.scenes_and_game()?;
        let library = importer.into_library();
        let mut cart = Cart {
            mapper: overrides.mapper.unwrap_or(manifest.mapper),
            models: library.models,
            scenes,
            game,
        };
        frame(&mut cart, manifest)?;
        Ok(Self {
            name,
            cart,
            inputs: inputs.paths.clone(),
            warnings: inputs.warnings.clone(),
            report: library.reports,
        })
    }
}

/// Moves back each camera that the manifest gives no `rho`, now that the meshes are known.
fn frame(cart: &mut Cart, manifest: &Manifest) -> Result<(), Problem> {
    // If the screen cannot be laid out, compiling says why.
    let tiles = picture_tiles(cart).unwrap_or(PICTURE_TILES);
    for (scene, entry) in cart.scenes.iter_mut().zip(&manifest.scenes) {
        if entry.camera.rho.is_some() || scene.objects.is_empty() {
            continue;
        }
        if entry.objects[0].model.is_bare() {
            let mesh = &cart.models[scene.objects[0].model].mesh;
            let fill = quick_fill(mesh, scene.view.style).unwrap_or(1.0);
            scene.camera.rho =
                framing::rho_in_view(&scene.objects, scene.camera.target, &scene.view, fill);
        }
        check_reach(scene.camera.rho, &manifest.path)?;
        scene.camera.rho = framing::rho_within_tiles(scene, &cart.models, tiles);
    }
    Ok(())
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

fn check_reach(rho: f32, manifest: &Path) -> Result<(), Problem> {
    if rho > WORLD_LIMIT {
        let cause = format!(
            "framing the scene needs a `rho` of {rho}, and the limit is {WORLD_LIMIT}; \
             set `rho` under [camera], lower `focal`, or make the scene smaller"
        );
        return Err(Problem::in_file(manifest, cause));
    }
    Ok(())
}
