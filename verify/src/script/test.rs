//! Runs a script as a test: in strict mode, in each of its regions, against its blessed frames.

use std::path::{Path, PathBuf};

use polycart_emulator::{Cartridge, Console, Frame, Region, Setup, Watcher};
use polycart_import::{Files, Problem, input};

use super::expected::{Expected, Key, file_stem};
use super::{Observer, Script};
use crate::picture::{self, Picture};

#[derive(Clone, Debug, Default)]
pub struct TestOptions {
    /// Takes the frames as right, if nothing else fails.
    pub bless: bool,
    /// Runs in these regions, if there are any, and not in the script's.
    pub regions: Vec<Region>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// The test passed if there are none.
    pub failures: Vec<Problem>,
    /// How many frames were new or changed, and are now blessed.
    pub blessed: usize,
    /// What each `print` gave, with its line and region.
    pub printed: Vec<String>,
}

/// What a test wants done to the files beside its script.
#[derive(Debug, Default)]
pub struct Changes {
    /// Blessed frames and their hashes, or pictures of the frames that failed.
    pub writes: Vec<(PathBuf, Vec<u8>)>,
    /// Pictures of frames that the script no longer names.
    pub removals: Vec<PathBuf>,
}

/// The `.test` files in a folder, in order.
pub fn scripts_in(folder: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let mut paths: Vec<_> = (files.names_in(folder).into_iter())
        .filter(|name| !name.to_string_lossy().starts_with('.'))
        .map(|name| folder.join(name))
        .filter(|path| input::has_extension(path, "test"))
        .collect();
    paths.sort();
    paths
}

/// What was seen in one region.
#[derive(Default)]
pub struct Run {
    /// Each with its line.
    frames: Vec<(usize, Key, Frame)>,
    failures: Vec<Problem>,
    printed: Vec<(usize, Region, String)>,
}

impl Watcher for Run {}

impl Observer for Run {
    fn named_frame(&mut self, console: &Console, line: usize, name: &str) {
        let key = (name.to_owned(), console.region());
        self.frames.push((line, key, console.frame()));
    }

    fn unmet(&mut self, problem: Problem) {
        self.failures.push(problem);
    }

    fn printed(&mut self, console: &Console, line: usize, text: String) {
        self.printed.push((line, console.region(), text));
    }
}

/// A script with its blessed frames. [`Test::run`] it in each of [`Test::regions`], in parallel if
/// you like, and then [`Test::judge`] the runs.
pub struct Test<'a> {
    script: &'a Script,
    options: &'a TestOptions,
    expected: Expected,
}

impl<'a> Test<'a> {
    pub fn open(
        script: &'a Script,
        options: &'a TestOptions,
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        if script.commands.is_empty() {
            let cause = "the script does nothing; begin with a line such as `wait 60 frames`";
            return Err(Problem::in_file(&script.path, cause));
        }
        let mut expected = Expected::beside(&script.path);
        expected.load(files).map_err(|problem| Problem {
            cause: format!(
                "{}; mend the file, or delete it and bless again",
                problem.cause
            ),
            ..problem
        })?;
        Ok(Self {
            script,
            options,
            expected,
        })
    }

    pub fn regions(&self) -> &[Region] {
        match self.options.regions.as_slice() {
            [] => &self.script.regions,
            asked => asked,
        }
    }

    /// Where the pictures of frames that fail go.
    pub fn failed_folder(&self) -> PathBuf {
        self.script.path.with_extension("failed")
    }

    /// An error is one that kept the script from being run.
    pub fn run(&self, cartridge: Cartridge, region: Region) -> Result<Run, Problem> {
        let mut console = Console::new(cartridge, Setup::strict(region))
            .map_err(|error| Problem::in_file(&self.script.path, error))?;
        let mut run = Run::default();
        let stop = self.script.play(&mut console, &mut run).err();
        let failures = run.failures.into_iter().chain(stop);
        run.failures = failures.map(|failure| in_region(failure, region)).collect();
        Ok(run)
    }

    pub fn judge(mut self, runs: Vec<Run>, files: &dyn Files) -> (Outcome, Changes) {
        let (script, options) = (self.script, self.options);
        let (mut outcome, mut changes) = (Outcome::default(), Changes::default());
        let mut frames = Vec::new();
        for run in runs {
            outcome.failures.extend(run.failures);
            for (line, region, text) in run.printed {
                let path = script.path.display();
                (outcome.printed).push(format!("{path}:{line}: on {region}, {text}"));
            }
            for (line, key, frame) in run.frames {
                if !options.bless && self.expected.hashes.get(&key) != Some(&frame.hash()) {
                    let cause = self.explain(&key, &frame, files, &mut changes);
                    let failure = Problem::at_line(&script.path, line, cause);
                    outcome.failures.push(in_region(failure, key.1));
                }
                frames.push((key, frame));
            }
        }
        if options.bless && outcome.failures.is_empty() {
            let still_wanted = |(name, region): &Key| {
                script.frame_names().any(|wanted| wanted == name)
                    && (script.regions.contains(region) || !options.regions.is_empty())
            };
            outcome.blessed = self
                .expected
                .bless(&frames, still_wanted, files, &mut changes);
        }
        (outcome, changes)
    }

    /// Adds pictures of a frame that is not the blessed one to `changes`, and says where they go.
    fn explain(
        &self,
        key: &Key,
        frame: &Frame,
        files: &dyn Files,
        changes: &mut Changes,
    ) -> String {
        let (name, hash) = (&key.0, frame.hash());
        let (blessed, actual) = (self.expected.picture(key, files), Picture::from(frame));
        let folder = self.failed_folder();
        let pictures =
            picture::difference_files(&folder, &file_stem(key), blessed.as_ref(), &actual);
        let finding = match (self.expected.hashes.get(key), blessed) {
            (None, _) => "has not been blessed".to_owned(),
            (Some(wanted), Some(blessed)) if blessed != actual => format!(
                "is {hash}, not {wanted}, and {} pixels differ",
                blessed.count_differences(&actual)
            ),
            (Some(wanted), _) => format!("is {hash}, not {wanted}"),
        };
        let (saved, _) = pictures
            .last()
            .expect("the actual frame is always among them");
        let cause = format!(
            "frame `{name}` {finding}; look at {}, and bless it if it is right",
            saved.display()
        );
        changes.writes.extend(pictures);
        cause
    }
}

fn in_region(failure: Problem, region: Region) -> Problem {
    Problem {
        cause: format!("on {region}, {}", failure.cause),
        ..failure
    }
}
