//! What the engine tells a harness, through variables in its RAM.

use super::{Buttons, Console, Error, Pad, Step, Watcher};

/// The engine increments this variable with `inc` as each picture reaches the screen. The harness
/// watches for that instruction, and not for a new value, since clearing RAM at boot changes the
/// value too.
pub const PICTURES_SHOWN: &str = "pictures_shown";
/// Only a game has this variable.
const SCENE_MUST_CHANGE: &str = "scene_must_change";
/// Longer than any scene within the engine's limits takes.
const PATIENCE_SECONDS: f64 = 20.0;

struct Lookout<'a, W> {
    counter: u16,
    has_seen_picture: bool,
    watcher: &'a mut W,
}

impl<W: Watcher> Watcher for Lookout<'_, W> {
    fn step(&mut self, step: &Step, console: &Console) {
        self.has_seen_picture |= step.increments(self.counter);
        self.watcher.step(step, console);
    }

    fn frame(&mut self, console: &Console) {
        self.watcher.frame(console);
    }
}

impl Console<'_> {
    /// Runs to the end of the next frame that shows a new picture, and gives the frames it took.
    pub fn run_to_picture(&mut self) -> Result<u32, Error> {
        self.run_to_picture_with(&mut ())
    }

    pub fn run_to_picture_with(&mut self, watcher: &mut impl Watcher) -> Result<u32, Error> {
        let mut lookout = Lookout {
            counter: self.cartridge().symbol(PICTURES_SHOWN)?.address(),
            has_seen_picture: false,
            watcher,
        };
        let patience = self.region().frames_in(PATIENCE_SECONDS);
        for frames in 1..=patience {
            self.run_frame_with(&mut lookout)?;
            if lookout.has_seen_picture {
                return Ok(frames);
            }
        }
        Err(Error::NoPicture {
            frames: patience,
            location: self.location(),
        })
    }

    /// Presses Select until the scene with this index, from 0, is on the screen. A game
    /// is sent there as if it had called `change_scene`.
    pub fn go_to_scene(&mut self, index: usize) -> Result<(), Error> {
        let mut visited = Vec::new();
        while self.scene_index()? != index {
            let before = self.scene_index()?;
            if visited.contains(&before) {
                return Err(Error::NoSuchScene(index));
            }
            visited.push(before);
            if self.cartridge().symbol(SCENE_MUST_CHANGE).is_ok() {
                self.ask_for_scene(index)?;
            } else {
                self.hold(Pad::One, Buttons::SELECT);
                self.run_frame()?;
                self.hold(Pad::One, Buttons::NONE);
            }
            // The pictures of the old scene that were under way show first.
            let mut pictures = 0..4;
            while self.scene_index()? == before {
                pictures.next().ok_or(Error::NoSuchScene(index))?;
                self.run_to_picture()?;
            }
        }
        Ok(())
    }

    /// Has the engine start the scene with this index after the picture that it is drawing.
    pub fn ask_for_scene(&mut self, index: usize) -> Result<(), Error> {
        let wanted = self.cartridge().symbol("wanted_scene")?;
        self.write(wanted.address(), index as u8)?;
        match self.cartridge().symbol(SCENE_MUST_CHANGE) {
            Ok(must_change) => self.write(must_change.address(), 1),
            Err(_) => Ok(()),
        }
    }

    pub fn scene_index(&self) -> Result<usize, Error> {
        Ok(self.byte("scene_index")?.into())
    }

    /// The moment that the picture on the screen depicts, in seconds from the scene's start.
    pub fn shown_seconds(&self) -> Result<f64, Error> {
        Ok(f64::from(self.word("shown_time")?) / self.region().frames_a_second())
    }

    /// Whether the picture on the screen ran out of tiles.
    pub fn is_coarse(&self) -> Result<bool, Error> {
        Ok(self.byte("shown_is_coarse")? != 0)
    }

    /// A count, which wraps, of the pictures that ran out of tiles.
    pub fn coarse_pictures(&self) -> Result<u8, Error> {
        self.byte("coarse_pictures")
    }
}
