use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use polycart::{Disk, Watch, builtin};
use polycart_import::input;
use polycart_studio::{Input, Listener, Studio};

use super::say;
use super::source::{Source, refuse_rom};

/// Plays a cart in your browser, and builds it again whenever an input is saved
#[derive(clap::Args)]
pub struct StudioCommand {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    serving: Serving,
}

#[derive(clap::Args)]
pub struct Serving {
    /// The studio's port; 0 is any free one [default: 6502, or any other if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Prints the studio's address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl StudioCommand {
    pub fn run(self) -> Result<()> {
        self.serving.serve(&self.source)
    }
}

impl Serving {
    /// Returns only if the studio cannot start. A cart that does not build is no reason: the page
    /// says what to mend.
    pub fn serve(&self, source: &Source) -> Result<()> {
        let (watch, overrides) = (Arc::new(Watch::default()), source.settings.overrides());
        let input = match source.path() {
            Some(path) => {
                refuse_rom(&path)?;
                // A path may lead into a zip. If it leads to no file at all, reading says why.
                if !path.ancestors().any(Path::is_file) {
                    input::read(&path, &Disk)?;
                }
                Input {
                    path,
                    files: watch.clone(),
                    overrides,
                }
            }
            None => builtin::showcase_input(overrides),
        };
        let studio = Studio::start(input, Listener::bind(self.port)?);
        let address = format!("http://{}/", studio.address());
        say(&format!("{address}\n"))?;
        eprintln!("the studio is running at that address; Ctrl-C stops it");
        if !self.no_open && open::that_detached(&address).is_err() {
            eprintln!("warning: no browser could be started; open the address in one");
        }
        loop {
            watch.wait();
            studio.input_has_changed();
        }
    }
}
