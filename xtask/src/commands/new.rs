use std::path::PathBuf;

use anyhow::Result;
use polycart::template::{self, Language};

use super::say;

/// Starts a small game that flies on the D-pad, with a model, commented code and a test
#[derive(clap::Args)]
pub struct New {
    /// The folder, which is made if need be; no file in it is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's language; C needs cc65
    #[arg(long, ignore_case = true, default_value = "asm")]
    lang: Language,
}

impl New {
    pub fn run(self) -> Result<()> {
        template::create(&self.folder, self.lang)?;
        say(&format!(
            "made a game in {}; there, `polycart run` plays it and `polycart test` tests it\n",
            self.folder.display()
        ))
    }
}
