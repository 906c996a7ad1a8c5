//! Where a cartridge's cycles go, counted instruction by instruction.

mod calls;
mod svg;
mod tables;

use std::ops::{AddAssign, Range};

use polycart_asm::Program;
use polycart_engine::Stage;

use self::calls::Calls;
pub use self::calls::{LineCycles, RoutineCycles};
pub use self::tables::{ELITE_PICTURES_A_SECOND, comparison_table};
use crate::harness::{Console, Error, Interrupt, PICTURES_SHOWN, Region, Setup, Step};

const PPU_DATA: u16 = 0x2007;
/// Pictures that run first, so that the calls in progress are known and the start is not counted.
const WARM_UP_PICTURES: u32 = 2;

/// A strict run of one scene, with no buttons held.
pub struct Profile {
    pub region: Region,
    pub frames: u32,
    pub cycles: StageCycles,
    pub pictures: Vec<PictureRecord>,
    /// How many pictures ran out of tiles.
    pub coarse_pictures: u32,
    pub blanks: Vec<Blank>,
    calls: Calls,
    /// The picture that is on the screen now.
    unfinished: PictureRecord,
    /// The cycle at which each stage took over.
    timeline: Vec<(u64, Option<Stage>)>,
    /// The cycle at which each frame began, and then the one at which the last ended.
    frame_starts: Vec<u64>,
}

/// What the CPU did while one picture stayed on the screen, waiting for the next.
#[derive(Clone, Debug, Default)]
pub struct PictureRecord {
    /// Counted from the profile's start.
    pub frames: Range<u32>,
    pub cycles: StageCycles,
}

/// A stretch in which the PPU does not render, so that VRAM can be written.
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

fn every_stage() -> impl Iterator<Item = Option<Stage>> {
    Stage::ALL.into_iter().map(Some).chain([None])
}

fn stage_name(stage: Option<Stage>) -> &'static str {
    stage.map_or("other", |stage| stage.name())
}

impl Profile {
    /// Runs the scene with this index, from 0.
    pub fn record(
        program: &Program,
        scene: usize,
        region: Region,
        seconds: f64,
    ) -> Result<Self, Error> {
        let mut console = Console::new(program, Setup::strict(region))?;
        console.run_to_picture()?;
        console.go_to_scene(scene)?;

        let mut warm_up = Self::new(region, Calls::default());
        while warm_up.pictures.len() < WARM_UP_PICTURES as usize {
            warm_up.run_frame(&mut console)?;
        }
        warm_up.calls.forget_cycles();
        let mut profile = Self::new(region, warm_up.calls);
        while profile.frames < region.frames_in(seconds) || profile.pictures.is_empty() {
            profile.run_frame(&mut console)?;
        }
        Ok(profile)
    }

    fn new(region: Region, calls: Calls) -> Self {
        Self {
            region,
            frames: 0,
            cycles: StageCycles::default(),
            pictures: Vec::new(),
            coarse_pictures: 0,
            blanks: Vec::new(),
            calls,
            timeline: Vec::new(),
            frame_starts: vec![0],
            unfinished: PictureRecord::default(),
        }
    }

    fn run_frame(&mut self, console: &mut Console) -> Result<(), Error> {
        let counter = console.cartridge().symbol(PICTURES_SHOWN)?.address();
        let (frame, coarse_before) = (console.frames(), console.coarse_pictures()?);
        let (mut now, mut is_new) = (self.cycles.total(), false);
        while console.frames() == frame {
            let step = console.step()?;
            is_new |= step.increments(counter);
            let stage = self.calls.count(&step, console);
            self.count(stage, now..now + u64::from(step.cycles), &step);
            now += u64::from(step.cycles);
            if step.interrupt.is_some() {
                let entry = u64::from(Interrupt::CYCLES);
                let stage = self.calls.count_interrupt(console);
                self.count(
                    stage,
                    now..now + entry,
                    &Step {
                        access: None,
                        ..step
                    },
                );
                now += entry;
            }
        }
        self.frames += 1;
        self.frame_starts.push(now);
        self.coarse_pictures += u32::from(console.coarse_pictures()?.wrapping_sub(coarse_before));

        self.unfinished.frames.end = self.frames;
        if is_new {
            let next = PictureRecord {
                frames: self.frames..self.frames,
                ..PictureRecord::default()
            };
            self.pictures
                .push(std::mem::replace(&mut self.unfinished, next));
        } else if self.unfinished.frames.len() >= console.patience() as usize {
            return Err(console.no_picture());
        }
        Ok(())
    }

    fn count(&mut self, stage: Option<Stage>, span: Range<u64>, step: &Step) {
        let cycles = span.end - span.start;
        self.cycles += (stage, cycles);
        self.unfinished.cycles += (stage, cycles);
        if self.timeline.last().is_none_or(|last| last.1 != stage) {
            self.timeline.push((span.start, stage));
        }

        if step.rendering_is_on() && self.region.renders_on(step.beam.line) {
            return;
        }
        let blank = match self.blanks.last_mut() {
            Some(blank) if blank.cycles.end == span.start => blank,
            _ => self.blanks.push_mut(Blank {
                cycles: span.clone(),
                ..Blank::default()
            }),
        };
        blank.cycles.end = span.end;
        blank.uploading += if stage == Some(Stage::Upload) {
            cycles
        } else {
            0
        };
        blank.bytes += u32::from(step.wrote_to(PPU_DATA).is_some());
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / self.region.frames_a_second()
    }

    pub fn pictures_a_second(&self) -> f64 {
        self.pictures.len() as f64 / self.seconds()
    }

    /// A count of cycles over the whole run, as a mean for one picture.
    pub fn per_picture(&self, cycles: u64) -> u64 {
        (cycles as f64 / self.pictures.len() as f64).round() as u64
    }

    /// The one that stayed longest and, of those, the one with the most work done meanwhile.
    pub fn worst_picture(&self) -> &PictureRecord {
        (self.pictures.iter())
            .max_by_key(|picture| (picture.frames.len(), picture.cycles.busy()))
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
