//! Runs a test script from the disk, and saves what it records.

use std::fs;
use std::path::Path;

use polycart_emulator::Cartridge;
use polycart_verify::picture::is_difference_file;
use polycart_verify::script::Test;
pub use polycart_verify::script::{Observer, Outcome, Script, TestOptions, scripts_in};

use crate::{Disk, Files, Problem, output, parallel};

/// Plays a script in all its regions at once. An error is one that kept the test from being run or
/// recorded.
pub fn run_test(
    script: &Script,
    cartridge: Cartridge,
    options: &TestOptions,
) -> Result<Outcome, Problem> {
    let test = Test::open(script, options, &Disk)?;
    forget_differences(&test.failed_folder());
    let runs = parallel::map(test.regions(), |&region| test.run(cartridge, region));
    let (outcome, changes) = test.judge(runs.into_iter().collect::<Result<_, _>>()?, &Disk);
    for (path, bytes) in &changes.writes {
        output::write(path, bytes, &[]).map_err(|error| Problem::in_file(&script.path, error))?;
    }
    for path in &changes.removals {
        fs::remove_file(path).ok();
    }
    Ok(outcome)
}

/// Removes the pictures of earlier failures, and their folder if it holds nothing else.
fn forget_differences(folder: &Path) {
    for name in Disk.names_in(folder) {
        if is_difference_file(&name.to_string_lossy()) {
            fs::remove_file(folder.join(name)).ok();
        }
    }
    fs::remove_dir(folder).ok();
}
