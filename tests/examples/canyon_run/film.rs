//! The GIF in the README.

use std::ops::Range;

use anyhow::Result;
use polycart::harness::{Console, Frame, Region, Setup, Watcher};
use polycart::picture::Animation;
use polycart::script::{Observer, Script};
use polycart_engine::Rom;

use crate::symbols::Symbols;

/// In beats.
const FILMED: [Range<u16>; 4] = [200..420, 3600..3820, 7560..7740, 8800..9060];

struct Film {
    symbols: Symbols,
    animation: Animation,
    pictures_shown: u8,
    /// One frame stands for each picture, to keep the GIF small.
    kept: Option<Frame>,
}

impl Watcher for Film {
    fn frame(&mut self, console: &Console) {
        let beats = self.symbols.word(console, "beats");
        let shown = self.symbols.byte(console, "pictures_shown", 0);
        if std::mem::replace(&mut self.pictures_shown, shown) != shown {
            self.kept = Some(console.frame());
        }
        let is_filmed = FILMED.iter().any(|part| part.contains(&beats));
        if let (true, Some(frame)) = (is_filmed, &self.kept) {
            self.animation.push(frame.clone());
        }
    }
}

impl Observer for Film {}

pub fn gif(rom: &Rom, play_through: &Script) -> Result<Vec<u8>> {
    let mut console = Console::new(&rom.program, Setup::lenient(Region::Ntsc))?;
    let mut film = Film {
        symbols: Symbols::of(rom),
        animation: Animation::new(Region::Ntsc, 2),
        pictures_shown: 0,
        kept: None,
    };
    play_through.play(&mut console, &mut film)?;
    Ok(film.animation.finish())
}
