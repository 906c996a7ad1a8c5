use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use polycart::harness::Region;
use polycart::script::{Script, TestOptions, run_test, scripts_in};
use polycart::table::count;
use polycart::{Disk, has_extension};

use super::say;
use super::source::Source;

/// Plays a cart's test scripts, or those of any .nes file, in strict mode
#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    source: Source,
    /// A script to play [default: every tests/*.test beside the input]
    #[arg(long = "script", value_name = "FILE")]
    scripts: Vec<PathBuf>,
    /// Takes the frames as right, and records them
    #[arg(long)]
    bless: bool,
    /// ntsc, pal or dendy, in place of each script's regions
    #[arg(long = "region", value_name = "REGION", value_delimiter = ',')]
    regions: Vec<Region>,
    /// Symbols for a .nes file, as `ld65 -Ln` writes them
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl Test {
    pub fn run(self) -> Result<()> {
        let Some(input) = self.source.path() else {
            bail!("there is no cart.toml here; name a manifest, a model or a .nes file");
        };
        ensure!(
            !has_extension(&input, "test"),
            "{}: a script goes after --script; INPUT is the cart",
            input.display()
        );
        let runnable = self.source.runnable(self.labels.as_deref())?;
        let folder = input.parent().unwrap_or(Path::new("")).join("tests");
        let paths = match self.scripts.is_empty() {
            true => scripts_in(&folder, &Disk),
            false => self.scripts,
        };
        ensure!(
            !paths.is_empty(),
            "{}: there is no .test file here",
            folder.display()
        );

        let options = TestOptions {
            bless: self.bless,
            regions: self.regions,
        };
        let mut failed = 0;
        for path in &paths {
            let outcome = Script::open(path, &Disk)
                .and_then(|script| run_test(&script, runnable.cartridge(), &options));
            let (failures, blessed) = match outcome {
                Ok(outcome) => {
                    for line in &outcome.printed {
                        say(&format!("{line}\n"))?;
                    }
                    (outcome.failures, outcome.blessed)
                }
                Err(problem) => (vec![problem], 0),
            };
            failures
                .iter()
                .for_each(|failure| eprintln!("error: {failure}"));
            failed += usize::from(!failures.is_empty());
            let verdict = match (failures.len(), blessed) {
                (0, 0) => "ok".to_owned(),
                (0, _) => format!("blessed {}", count(blessed, "frame")),
                _ => "FAILED".to_owned(),
            };
            say(&format!("{}: {verdict}\n", path.display()))?;
        }
        ensure!(
            failed == 0,
            "{failed} of {} failed",
            count(paths.len(), "test")
        );
        Ok(())
    }
}
