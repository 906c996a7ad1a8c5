//! Runs a script as a test: in strict mode, in each of its regions, against its blessed frames.

use std::fs;
use std::path::{Path, PathBuf};

use super::expected::{Expected, Key, file_stem};
use super::{Observer, Script};
use crate::harness::{Cartridge, Console, Frame, Region, Setup, Watcher};
use crate::picture::{self, Picture};
use crate::{Problem, parallel};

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
}

/// The `.test` files in a folder, in order.
pub fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let mut paths: Vec<_> = entries
        .filter(|entry| !is_hidden(entry))
        .map(|entry| entry.path())
        .filter(|path| crate::input::has_extension(path, "test"))
        .collect();
    paths.sort();
    paths
}

/// What was seen in one region.
#[derive(Default)]
struct Run {
    /// Each with its line.
    frames: Vec<(usize, Key, Frame)>,
    failures: Vec<Problem>,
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
}

impl Script {
    /// An error is one that kept the test from being run or recorded.
    pub fn test(&self, cartridge: Cartridge, options: &TestOptions) -> Result<Outcome, Problem> {
        if self.commands.is_empty() {
            let cause = "the script does nothing; begin with a line such as `wait 60 frames`";
            return Err(Problem::in_file(&self.path, cause));
        }
        let mut expected = Expected::beside(&self.path);
        expected.load().map_err(|problem| Problem {
            cause: format!(
                "{}; mend the file, or delete it and bless again",
                problem.cause
            ),
            ..problem
        })?;
        picture::forget_differences(&self.failed_folder());

        let regions = match options.regions.as_slice() {
            [] => &self.regions,
            asked => asked,
        };
        let (mut outcome, mut frames) = (Outcome::default(), Vec::new());
        for run in parallel::map(regions, |&region| self.run_in(cartridge, region)) {
            let run = run?;
            outcome.failures.extend(run.failures);
            for (line, key, frame) in run.frames {
                if !options.bless && expected.hashes.get(&key) != Some(&frame.hash()) {
                    let cause = self.explain(&expected, &key, &frame)?;
                    let failure = Problem::at_line(&self.path, line, cause);
                    outcome.failures.push(in_region(failure, key.1));
                }
                frames.push((key, frame));
            }
        }
        if options.bless && outcome.failures.is_empty() {
            let still_wanted = |(name, region): &Key| {
                self.frame_names().any(|wanted| wanted == name)
                    && (self.regions.contains(region) || !options.regions.is_empty())
            };
            outcome.blessed = (expected.bless(&frames, still_wanted))
                .map_err(|error| Problem::in_file(&self.path, error))?;
        }
        Ok(outcome)
    }

    fn run_in(&self, cartridge: Cartridge, region: Region) -> Result<Run, Problem> {
        let mut console = Console::new(cartridge, Setup::strict(region))
            .map_err(|error| Problem::in_file(&self.path, error))?;
        let mut run = Run::default();
        let stop = self.play(&mut console, &mut run).err();
        let failures = run.failures.into_iter().chain(stop);
        run.failures = failures.map(|failure| in_region(failure, region)).collect();
        Ok(run)
    }

    /// Saves pictures of a frame that is not the blessed one, and says where they are.
    fn explain(&self, expected: &Expected, key: &Key, frame: &Frame) -> Result<String, Problem> {
        let (name, hash) = (&key.0, frame.hash());
        let (blessed, actual) = (expected.picture(key), Picture::from(frame));
        let folder = self.failed_folder();
        let saved = picture::save_difference(&folder, &file_stem(key), blessed.as_ref(), &actual)
            .map_err(|error| Problem::in_file(&self.path, error))?;
        let finding = match (expected.hashes.get(key), blessed) {
            (None, _) => "has not been blessed".to_owned(),
            (Some(wanted), Some(blessed)) if blessed != actual => format!(
                "is {hash}, not {wanted}, and {} pixels differ",
                blessed.count_differences(&actual)
            ),
            (Some(wanted), _) => format!("is {hash}, not {wanted}"),
        };
        Ok(format!(
            "frame `{name}` {finding}; look at {}, and bless it if it is right",
            saved.display()
        ))
    }

    fn failed_folder(&self) -> PathBuf {
        self.path.with_extension("failed")
    }
}

fn in_region(failure: Problem, region: Region) -> Problem {
    Problem {
        cause: format!("on {region}, {}", failure.cause),
        ..failure
    }
}
