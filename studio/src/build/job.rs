//! One build.

use std::path::Path;
use std::time::{Duration, Instant};

use polycart_engine::Rom;
use polycart_import::{Files, Progress, Task};
use polycart_project::{Overrides, Project};
use polycart_verify::table::thousands;

use super::Subject;
use super::files::Overlay;
use crate::note::{MOST_NOTES, Note};

pub struct Build {
    pub project: Project,
    pub rom: Rom,
    /// If the studio wrote it.
    pub manifest: Option<String>,
    /// What `polycart rom` needs besides the manifest to make the same ROM, each after a space.
    pub options: String,
    pub warnings: Vec<Note>,
    pub time: Duration,
}

impl Build {
    /// `report` is told of each step before it is taken.
    pub fn new(subject: &Subject, report: &dyn Fn(String)) -> Result<Self, Vec<Note>> {
        let start = Instant::now();
        let (path, settings) = (&subject.manifest_path, &subject.settings);
        let manifest = subject.model().map(|model| settings.manifest(model));
        let under: &dyn Files = &*subject.files;
        let (files, overrides, options): (&dyn Files, _, _) = match &manifest {
            Some(text) => (
                &Overlay { path, text, under },
                Overrides::default(),
                String::new(),
            ),
            None => (under, settings.overrides(), settings.options()),
        };

        let mut project = Project::open(path, &overrides, files, &|it| report(describe(it)))
            .map_err(|problem| vec![Note::of_problem(&problem, files)])?;
        if let Some(stem) = subject.model().and_then(|it| Path::new(it).file_stem()) {
            project.name = stem.to_string_lossy().into_owned();
        }
        report("Assembling".to_owned());
        let rom = (project.compile(&*subject.files))
            .map_err(|error| Note::of_compile_error(&error, files))?;

        let warnings = (project.warnings.iter())
            .map(|warning| Note::of_problem(warning, files))
            .chain(rom.program.warnings().iter().map(Note::from))
            .take(MOST_NOTES)
            .collect();
        Ok(Self {
            project,
            rom,
            manifest,
            options,
            warnings,
            time: start.elapsed(),
        })
    }
}

fn describe(Progress { model, task }: Progress) -> String {
    let (verb, amount, unit) = match task {
        Task::Reading { bytes } => ("Reading", bytes.div_ceil(1 << 10), "KiB"),
        Task::Cleaning { triangles } => ("Cleaning", triangles, "triangles"),
        Task::Simplifying { triangles } => ("Simplifying", triangles, "triangles"),
    };
    format!("{verb} {} {unit} of {model}", thousands(amount as u64))
}
