//! The files that the page can save.

use std::sync::Arc;

use polycart_verify::picture::Picture;
use serde::Deserialize;

use crate::build::Build;
use crate::play::{Clip, Recorded};

const PNG_SCALE: u8 = 3;
const GIF_SCALE: u8 = 2;
const LONGEST_TEST_NAME: usize = 64;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Download {
    Rom,
    Manifest,
    Png,
    Gif,
    Script { name: String },
    ScriptWithFrames { name: String },
}

/// All that they are made from, so that another thread can make them while the game goes on.
pub struct Snapshot {
    pub build: Arc<Build>,
    pub clip: Clip,
    pub recorded: Option<Arc<Recorded>>,
}

impl Download {
    /// Gives the file's name and its bytes.
    pub fn make(self, snapshot: &Snapshot) -> Result<(String, Vec<u8>), String> {
        let Snapshot { build, clip, .. } = snapshot;
        let named = |extension| format!("{}.{extension}", build.project.name);
        Ok(match self {
            Self::Rom => (named("nes"), build.rom.program.image().to_vec()),
            Self::Manifest => {
                let text = build.manifest.clone();
                let text = text.ok_or("this cart has a manifest of its own")?;
                ("cart.toml".to_owned(), text.into())
            }
            Self::Png => (
                named("png"),
                Picture::from(&**clip.last()).to_png(PNG_SCALE),
            ),
            Self::Gif => (named("gif"), clip.to_gif(GIF_SCALE)),
            Self::Script { name } => {
                let script = snapshot.test(&name)?.script.clone();
                (format!("{name}.test"), script.into())
            }
            Self::ScriptWithFrames { name } => {
                let zip = snapshot.test(&name)?.to_zip(&name);
                (format!("{name}.zip"), zip.map_err(|it| it.to_string())?)
            }
        })
    }
}

impl Snapshot {
    fn test(&self, name: &str) -> Result<&Recorded, String> {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || it == '-' || it == '_';
        if !(1..=LONGEST_TEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
            return Err(format!(
                "name the test with up to {LONGEST_TEST_NAME} letters, digits, `-` and `_`"
            ));
        }
        Ok(self
            .recorded
            .as_deref()
            .ok_or("nothing has been recorded")?)
    }
}
