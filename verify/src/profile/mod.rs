//! Where a cartridge's cycles go, counted instruction by instruction.

mod calls;
mod meter;
mod record;
mod svg;
mod tables;

use std::ops::{AddAssign, Range};

use polycart_emulator::Region;
use polycart_engine::Stage;

use self::calls::Calls;
pub use self::calls::{LineCycles, RoutineCycles};
pub use self::meter::{Meter, PictureCost};
pub use self::tables::comparison_table;

/// The figures from a strict run.
#[derive(Default)]
pub struct Profile {
    pub region: Region,
    pub frames: u32,
    pub cycles: StageCycles,
    pub pictures: Vec<PictureRecord>,
    /// How many pictures ran out of tiles.
    pub coarse_pictures: u32,
    pub blanks: Vec<Blank>,
    calls: Calls,
    /// The cycle at which each stage took over.
    timeline: Vec<(u64, Option<Stage>)>,
    /// The cycle at which each frame ended.
    frame_ends: Vec<u64>,
}

/// What the CPU did while one picture stayed on the screen, waiting for the next.
#[derive(Clone, Debug, Default)]
pub struct PictureRecord {
    /// Counted from the profile's start.
    pub frames: Range<u32>,
    pub cycles: StageCycles,
    /// How many objects were found to be in view, and drawn.
    pub objects: u32,
    /// The wait was for another scene to load.
    pub ends_scene: bool,
}

/// A stretch of vblank or forced blank, in which the PPU does not render and so VRAM can be
/// written.
#[derive(Clone, Debug, Default)]
pub struct Blank {
    pub cycles: Range<u64>,
    /// Cycles spent in [`Stage::Upload`].
    pub uploading: u64,
    /// Bytes written to VRAM.
    pub bytes: u32,
}

/// Cycles by stage. `None` stands for code that belongs to no stage, such as a game's.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageCycles([u64; Stage::ALL.len() + 1]);

impl StageCycles {
    pub fn of(&self, stage: Option<Stage>) -> u64 {
        self.0[column(stage)]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// All but the waiting.
    pub fn busy(&self) -> u64 {
        self.total() - self.of(Some(Stage::Wait))
    }
}

impl AddAssign<(Option<Stage>, u64)> for StageCycles {
    fn add_assign(&mut self, (stage, cycles): (Option<Stage>, u64)) {
        self.0[column(stage)] += cycles;
    }
}

fn column(stage: Option<Stage>) -> usize {
    stage.map_or(Stage::ALL.len(), |stage| stage as usize)
}

/// In the order of the tables.
pub fn every_stage() -> impl Iterator<Item = Option<Stage>> {
    Stage::ALL.into_iter().map(Some).chain([None])
}

pub fn stage_name(stage: Option<Stage>) -> &'static str {
    stage.map_or("other", |stage| stage.name())
}

impl Profile {
    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / self.region.frames_a_second()
    }

    pub fn pictures_a_second(&self) -> f64 {
        self.pictures.len() as f64 / self.seconds()
    }

    pub fn mean_objects(&self) -> f64 {
        let objects = self.pictures.iter().map(|picture| picture.objects);
        f64::from(objects.sum::<u32>()) / self.pictures.len() as f64
    }

    /// A count of cycles over the whole run, as a mean for one picture.
    pub fn per_picture(&self, cycles: u64) -> u64 {
        (cycles as f64 / self.pictures.len() as f64).round() as u64
    }

    /// The picture that stayed on the screen longest. A tie goes to the one during which most work
    /// was done. The last of a scene counts only if there is no other.
    pub fn worst_picture(&self) -> &PictureRecord {
        (self.pictures.iter())
            .max_by_key(|it| (!it.ends_scene, it.frames.len(), it.cycles.busy()))
            .expect("a profile has at least one picture")
    }

    /// From the most cycles of its own to the fewest.
    pub fn routines(&self) -> Vec<RoutineCycles> {
        self.calls.routines()
    }

    /// From the most cycles to the fewest.
    pub fn lines(&self) -> Vec<LineCycles> {
        self.calls.lines()
    }
}

impl Blank {
    pub fn length(&self) -> u64 {
        self.cycles.end - self.cycles.start
    }
}
