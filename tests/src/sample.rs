//! A cart made from a manifest's text, which leaves what is needed to reproduce a failure.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use polycart::harness::{Console, Frame, Region, Setup};
use polycart::picture::{Picture, difference_files};
use polycart::{Overrides, Project, has_extension, output, reference};
use polycart_engine::{Cart, Rom};

use crate::path;
use crate::random::{Random, SceneMaker};

/// Every model that a manifest may name: the benchmarks', the showcase's and this package's.
static MODELS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    ["../xtask/bench", "../xtask/showcase", "models"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(path(folder)).unwrap())
        .map(|entry| entry.unwrap())
        .filter(|entry| has_extension(&entry.path(), "obj"))
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
});

/// The code of a game that does nothing, which is empty.
const IDLE_FILE: &str = "idle.s";

pub struct Sample {
    name: String,
    manifest: String,
    pub cart: Cart,
    pub rom: Rom,
}

impl Sample {
    /// A failure leaves its files in `target/failures/NAME`.
    pub fn new(name: impl Into<String>, manifest: impl Into<String>) -> Result<Self> {
        let (name, manifest) = (name.into(), manifest.into());
        let models = MODELS.iter().map(|(name, bytes)| (&**name, &**bytes));
        let models = Vec::from_iter(models.chain([(IDLE_FILE, &[][..])]));
        let cart = Project::embedded(&manifest, &models, &Overrides::default())?.cart;
        let rom = polycart_engine::compile_with(&cart, &|_: &str| Ok(Vec::new()))
            .map_err(|error| failure(&name, &manifest, error))?;
        Ok(Self {
            name,
            manifest,
            cart,
            rom,
        })
    }

    /// So many scenes from `make`, with a seed that goes by the name and the style.
    pub fn random(name: &str, style: &str, make: SceneMaker, scenes: usize) -> Result<Self> {
        let mut random = Random::new(name.bytes().chain(style.bytes()).map(u64::from).sum());
        let manifest: String = (0..scenes).map(|_| make(&mut random, style)).collect();
        Self::new(format!("{name}-{style}"), manifest)
    }

    /// The same scenes, in a game whose code does nothing.
    pub fn as_game(&self) -> Result<Self> {
        let manifest = format!("cart.code = ['{IDLE_FILE}']\n{}", self.manifest);
        Self::new(format!("{}-game", self.name), manifest)
    }

    /// Holds some pictures of every scene against the reference.
    pub fn check_scenes(&self, pictures: usize) -> Result<()> {
        let mut console = self.boot(Region::Ntsc)?;
        for scene in 0..self.cart.scenes.len() {
            (console.go_to_scene(scene)).map_err(|error| self.failure(error))?;
            for _ in 0..pictures {
                (console.run_to_picture()).map_err(|error| self.failure(error))?;
                self.check_picture(&console)?;
            }
        }
        Ok(())
    }

    /// A strict console that shows the first picture.
    pub fn boot(&self, region: Region) -> Result<Console<'_>> {
        self.boot_with(Setup::strict(region))
    }

    pub fn boot_with(&self, setup: Setup) -> Result<Console<'_>> {
        let mut console = Console::new(&self.rom.program, setup)?;
        console
            .run_to_picture()
            .map_err(|error| self.failure(error))?;
        Ok(console)
    }

    /// Holds the picture on the screen against the reference.
    pub fn check_picture(&self, console: &Console) -> Result<()> {
        let (index, seconds) = (console.scene_index()?, console.shown_seconds()?);
        let (models, scene, frame) = (&self.cart.models, &self.cart.scenes[index], console.frame());
        let is_coarse = console.is_coarse()?;
        reference::compare(&frame, models, scene, seconds, is_coarse).map_err(|mismatch| {
            let cause = format!(
                "scene {} at {seconds:.3} s on {}: {mismatch}",
                index + 1,
                console.region()
            );
            self.difference(&reference::render(models, scene, seconds), &frame, cause)
        })
    }

    pub fn check_equal(&self, expected: &Frame, actual: &Frame, what: impl Display) -> Result<()> {
        match expected == actual {
            true => Ok(()),
            false => Err(self.difference(expected, actual, what)),
        }
    }

    /// Saves the manifest and its models, and gives an error that says where.
    pub fn failure(&self, cause: impl Display) -> anyhow::Error {
        failure(&self.name, &self.manifest, cause)
    }

    /// As [`Sample::failure`], with pictures too.
    pub fn difference(
        &self,
        expected: &Frame,
        actual: &Frame,
        cause: impl Display,
    ) -> anyhow::Error {
        let [expected, actual] = [expected, actual].map(Picture::from);
        let files = difference_files(&folder(&self.name), "frame", Some(&expected), &actual);
        output::write_all(&files, &[]).unwrap();
        self.failure(cause)
    }
}

fn folder(name: &str) -> PathBuf {
    path("../target/failures").join(name)
}

fn failure(name: &str, manifest: &str, cause: impl Display) -> anyhow::Error {
    let save =
        |file: &str, bytes: &[u8]| output::write(&folder(name).join(file), bytes, &[]).unwrap();
    save("cart.toml", manifest.as_bytes());
    save(IDLE_FILE, &[]);
    for (model, bytes) in MODELS.iter().filter(|(model, _)| manifest.contains(model)) {
        save(model, bytes);
    }
    anyhow!("{cause}; see target/failures/{name}")
}
