//! The cost of each picture as it comes, for a run of any length.

use std::mem;

use polycart_emulator::{Cartridge, Console, Error, Interrupt, PICTURES_SHOWN, Step, Watcher};

use super::{Calls, StageCycles};

/// What it took to put one picture on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct PictureCost {
    /// Video frames since the picture before.
    pub frames: u32,
    /// During those frames.
    pub cycles: StageCycles,
    /// How many it took from the engine's ring of tiles. That is none in `blocks`, or for a still.
    pub tiles: u32,
}

/// Watches a console from power-on. Unlike a [`Profile`](super::Profile), it keeps no history.
pub struct Meter {
    calls: Calls,
    symbols: Symbols,
    coming: PictureCost,
    has_flipped: bool,
    submitted_tiles: u32,
    shown: Option<PictureCost>,
}

struct Symbols {
    pictures_shown: u16,
    picture_waiting: u16,
    /// These hold the picture's first tile, and the one after its last.
    picture_first: u16,
    ring_tile: u16,
    ring_length: i32,
}

impl Meter {
    pub fn new(cartridge: Cartridge) -> Result<Self, Error> {
        let address = |name| cartridge.symbol(name).map(|symbol| symbol.address());
        Ok(Self {
            calls: Calls::default(),
            symbols: Symbols {
                pictures_shown: address(PICTURES_SHOWN)?,
                picture_waiting: address("picture_waiting")?,
                picture_first: address("picture_first")?,
                ring_tile: address("ring_tile")?,
                ring_length: address("RING_TILES")?.into(),
            },
            coming: PictureCost::default(),
            has_flipped: false,
            submitted_tiles: 0,
            shown: None,
        })
    }

    /// The new picture that the last frame showed, if it showed one.
    pub fn new_picture(&self) -> Option<PictureCost> {
        self.shown
    }
}

impl Watcher for Meter {
    fn step(&mut self, step: &Step, console: &Console) {
        let stage = self.calls.count(step, console);
        self.coming.cycles += (stage, step.cycles.into());
        if step.interrupt.is_some() {
            let stage = self.calls.count_interrupt(console);
            self.coming.cycles += (stage, Interrupt::CYCLES.into());
        }

        let symbols = &self.symbols;
        if step.increments(symbols.picture_waiting) && uses_ring(step, console) {
            let [first, end] =
                [symbols.picture_first, symbols.ring_tile].map(|at| i32::from(console.peek(at)));
            self.submitted_tiles = (end - first).rem_euclid(symbols.ring_length) as u32;
        } else if step.increments(symbols.pictures_shown) {
            self.coming.tiles = mem::take(&mut self.submitted_tiles);
            self.has_flipped = true;
        }
    }

    fn frame(&mut self, _console: &Console) {
        self.coming.frames = self.coming.frames.saturating_add(1);
        self.shown = mem::take(&mut self.has_flipped).then(|| mem::take(&mut self.coming));
    }
}

/// `blocks` has a routine of its own to submit a picture, in its own scope.
fn uses_ring(submission: &Step, console: &Console) -> bool {
    let routine = console.cartridge().locate(submission.site).routine;
    routine.is_some_and(|name| name == "submit_picture")
}
