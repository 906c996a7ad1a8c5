//! The arguments that say which cart a command works on.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycart::harness::Cartridge;
use polycart::rom_file::RomFile;
use polycart::{
    COLOURS, Colours, Disk, FACE_BUDGETS, MAPPERS, Overrides, Project, STYLES, builtin,
    has_extension, open_project,
};
use polycart_engine::{Error, Mapper, Rom, Style};
use polycart_import::Up;
use polycart_project::UP_AXES;

const MANIFEST: &str = "cart.toml";

#[derive(clap::Args)]
pub struct Source {
    /// A manifest, its folder, or a model [default: ./cart.toml, or else the showcase]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

/// What takes the place of the manifest's own settings.
#[derive(clap::Args)]
pub struct Settings {
    /// The board, in place of the manifest's
    #[arg(long, ignore_case = true, value_parser = choice(MAPPERS))]
    mapper: Option<Mapper>,
    /// The style of every scene, in place of the manifest's
    #[arg(long, ignore_case = true, value_parser = choice(STYLES))]
    style: Option<Style>,
    /// Simplifies each model to at most this many faces
    #[arg(long, value_name = "N", value_parser = face_budget())]
    faces: Option<usize>,
    /// What colours solid faces: the light (lit), the model's colours (flat), or both (shaded; model, with no palette)
    #[arg(long, alias = "colors", ignore_case = true, value_parser = choice(COLOURS))]
    colours: Option<Colours>,
    /// The axis that points up in the model files [default: the format's own]
    #[arg(long, value_name = "AXIS", ignore_case = true, allow_hyphen_values = true, value_parser = choice(UP_AXES))]
    up: Option<Up>,
}

pub struct Built {
    pub project: Project,
    pub rom: Rom,
}

/// What `shot` and `test` run.
pub enum Runnable {
    Built(Box<Built>),
    File(RomFile),
}

impl Source {
    /// `None` for the showcase.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.input {
            Some(input) => Some(manifest_or_file(input)),
            None => manifest_here(),
        }
    }

    pub fn build(&self) -> Result<Built> {
        match self.path() {
            Some(path) => Built::open(&path, &self.settings),
            None => Built::compile_by(builtin::showcase(&self.settings.overrides())?, |project| {
                builtin::compile(&project.cart)
            }),
        }
    }

    /// Takes a `.nes` file too.
    pub fn runnable(&self, labels: Option<&Path>) -> Result<Runnable> {
        match self.path().filter(|path| has_extension(path, "nes")) {
            Some(path) if self.settings.overrides() != Overrides::default() => bail!(
                "{}: a ROM is already built, so --mapper, --style, --faces, --colours and --up cannot change it",
                path.display()
            ),
            Some(path) => Ok(Runnable::File(RomFile::open(&path, labels)?)),
            None if labels.is_some() => {
                bail!("--labels is for a .nes file; a cart has its own symbols")
            }
            None => Ok(Runnable::Built(self.build()?.into())),
        }
    }
}

impl Settings {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            mapper: self.mapper,
            style: self.style,
            faces: self.faces,
            colours: self.colours,
            up: self.up,
        }
    }
}

impl Built {
    pub fn open(path: &Path, settings: &Settings) -> Result<Self> {
        refuse_rom(path)?;
        Self::compile(open_project(
            &manifest_or_file(path),
            &settings.overrides(),
        )?)
    }

    pub fn compile(project: Project) -> Result<Self> {
        Self::compile_by(project, |project| project.compile(&Disk))
    }

    pub fn compile_by(
        mut project: Project,
        compile: impl FnOnce(&mut Project) -> Result<Rom, Error>,
    ) -> Result<Self> {
        for warning in &project.warnings {
            eprintln!("warning: {warning}");
        }
        let rom = compile(&mut project).map_err(|error| {
            let name = match project.inputs.first() {
                Some(input) => input.display().to_string(),
                None => project.name.clone(),
            };
            match error {
                Error::Assembly(diagnostics) => {
                    print_lines(diagnostics.messages());
                    eprintln!("{diagnostics}\n");
                    anyhow!("{name} was not built")
                }
                Error::NeedsKey { .. } | Error::NotItsBank { .. } => error.into(),
                _ => anyhow!(error).context(name),
            }
        })?;
        print_lines(rom.program.messages());
        print_lines(rom.program.warnings());
        Ok(Self { project, rom })
    }

    /// From a scene's number, as a person counts, to its index.
    pub fn scene_index(&self, number: usize) -> Result<usize> {
        let scenes = self.project.cart.scenes.len();
        if !(1..=scenes).contains(&number) {
            bail!("there is no scene {number}; the cart's are 1 to {scenes}");
        }
        Ok(number - 1)
    }

    /// The project's name, with the scene's number if there are several.
    pub fn scene_name(&self, index: usize) -> String {
        match self.project.cart.scenes.len() {
            1 => self.project.name.clone(),
            _ => format!("{} {}", self.project.name, index + 1),
        }
    }
}

impl Runnable {
    pub fn cartridge(&self) -> Cartridge<'_> {
        match self {
            Self::Built(built) => (&built.rom.program).into(),
            Self::File(file) => file.cartridge(),
        }
    }
}

pub fn refuse_rom(path: &Path) -> Result<()> {
    if has_extension(path, "nes") {
        bail!(
            "{}: this command needs a manifest or a model, not a ROM",
            path.display()
        );
    }
    Ok(())
}

fn print_lines(lines: &[impl Display]) {
    lines.iter().for_each(|line| eprintln!("{line}"));
}

/// The manifest in the working directory, if there is one.
pub fn manifest_here() -> Option<PathBuf> {
    Path::new(MANIFEST).exists().then(|| MANIFEST.into())
}

fn manifest_or_file(path: &Path) -> PathBuf {
    match path.is_dir() {
        true => path.join(MANIFEST),
        false => path.to_owned(),
    }
}

fn choice<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).map(|name| {
        let chosen = choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(&name));
        chosen.expect("only a listed name gets this far").1
    })
}

fn face_budget() -> impl TypedValueParser<Value = usize> {
    let (least, most) = FACE_BUDGETS.into_inner();
    clap::builder::RangedU64ValueParser::new().range(least as u64..=most as u64)
}

/// A stretch of emulated time.
pub fn seconds(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(seconds) if (0.1..=600.0).contains(&seconds) => Ok(seconds),
        _ => Err("give a number from 0.1 to 600".to_owned()),
    }
}
