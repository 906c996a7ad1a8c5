//! Runs a cartridge, and takes its profile.

use std::mem;

use polycart_asm::Program;
use polycart_emulator::{Console, Error, Interrupt, PICTURES_SHOWN, Region, Setup, Step, Watcher};
use polycart_engine::Stage;
use polycart_import::Problem;

use super::{Blank, PictureRecord, Profile};
use crate::script::{Observer, Script};

const PPU_DATA: u16 = 0x2007;
/// Pictures that run first, so that the calls in progress are known and the start is not counted.
const WARM_UP_PICTURES: usize = 2;

impl Profile {
    /// Runs the scene with this index, from 0, with no buttons held.
    pub fn record(
        program: &Program,
        scene: usize,
        region: Region,
        seconds: f64,
    ) -> Result<Self, Error> {
        let (mut console, mut recorder) = start(program, region)?;
        console.run_to_picture()?;
        console.go_to_scene(scene)?;
        while !recorder.is_warm {
            console.run_to_picture_with(&mut recorder)?;
        }
        for _ in 0..region.frames_in(seconds) {
            console.run_frame_with(&mut recorder)?;
        }
        // A program that has hung fails here, and does not just look slow.
        match recorder.profile.pictures.len() {
            0 => console.run_to_picture_with(&mut recorder)?,
            _ => console.run_to_picture()?,
        };
        Ok(recorder.profile)
    }

    /// Plays a script from power-on, ignoring what it expects.
    pub fn record_script(
        program: &Program,
        script: &Script,
        region: Region,
    ) -> Result<Self, Problem> {
        let (mut console, mut recorder) =
            start(program, region).map_err(|error| Problem::in_file(&script.path, error))?;
        script.play(&mut console, &mut recorder)?;
        if !recorder.is_warm || recorder.profile.pictures.is_empty() {
            let cause = format!(
                "the first {WARM_UP_PICTURES} pictures are not counted, and the script ends before another"
            );
            return Err(Problem::in_file(&script.path, cause));
        }
        Ok(recorder.profile)
    }
}

struct Recorder {
    profile: Profile,
    is_warm: bool,
    now: u64,
    /// The picture that is on the screen, and whether this frame replaces it.
    shown: PictureRecord,
    has_flipped: bool,
    /// A scene has started, and not yet shown a picture.
    is_loading: bool,
    /// The addresses of the engine's counts.
    pictures_shown: u16,
    coarse_pictures: u16,
    /// And of its routines, which are in the fixed bank.
    draw_object: Option<u16>,
    main_loop: Option<u16>,
}

fn start(program: &Program, region: Region) -> Result<(Console<'_>, Recorder), Error> {
    let console = Console::new(program, Setup::strict(region))?;
    let address_of = |name| console.cartridge().symbol(name).map(|it| it.address());
    let recorder = Recorder {
        profile: Profile {
            region,
            ..Profile::default()
        },
        is_warm: false,
        now: 0,
        shown: PictureRecord::default(),
        has_flipped: false,
        is_loading: false,
        pictures_shown: address_of(PICTURES_SHOWN)?,
        coarse_pictures: address_of("coarse_pictures")?,
        draw_object: address_of("draw_object").ok(),
        main_loop: address_of("main_loop").ok(),
    };
    Ok((console, recorder))
}

impl Observer for Recorder {}

impl Watcher for Recorder {
    fn step(&mut self, step: &Step, console: &Console) {
        self.is_loading |= Some(step.site.address) == self.main_loop;
        if step.increments(self.pictures_shown) {
            self.has_flipped = true;
            self.shown.ends_scene = mem::take(&mut self.is_loading);
        }
        self.profile.coarse_pictures += u32::from(step.increments(self.coarse_pictures));
        self.shown.objects += u32::from(Some(step.site.address) == self.draw_object);
        let is_blank = !(step.rendering_is_on() && self.profile.region.renders_on(step.beam.line));

        let stage = self.profile.calls.count(step, console);
        if let Some(blank) = self.count(stage, step.cycles, is_blank) {
            blank.bytes += u32::from(step.wrote_to(PPU_DATA).is_some());
        }
        if step.interrupt.is_some() {
            let stage = self.profile.calls.count_interrupt(console);
            self.count(stage, Interrupt::CYCLES, is_blank);
        }
    }

    fn frame(&mut self, _console: &Console) {
        let profile = &mut self.profile;
        profile.frames += 1;
        profile.frame_ends.push(self.now);
        self.shown.frames.end = profile.frames;
        if mem::take(&mut self.has_flipped) {
            profile.pictures.push(mem::take(&mut self.shown));
            if !self.is_warm && profile.pictures.len() == WARM_UP_PICTURES {
                profile.calls.forget_cycles();
                *profile = Profile {
                    region: profile.region,
                    calls: mem::take(&mut profile.calls),
                    ..Profile::default()
                };
                (self.is_warm, self.now) = (true, 0);
            }
            self.shown.frames.start = profile.frames;
        }
    }
}

impl Recorder {
    /// Gives the blank period that the cycles fall in, if they fall in one.
    fn count(&mut self, stage: Option<Stage>, cycles: u32, is_blank: bool) -> Option<&mut Blank> {
        let (profile, start, cycles) = (&mut self.profile, self.now, u64::from(cycles));
        self.now += cycles;
        profile.cycles += (stage, cycles);
        self.shown.cycles += (stage, cycles);
        if profile.timeline.last().is_none_or(|last| last.1 != stage) {
            profile.timeline.push((start, stage));
        }
        if !is_blank {
            return None;
        }

        if profile
            .blanks
            .last()
            .is_none_or(|blank| blank.cycles.end != start)
        {
            profile.blanks.push(Blank {
                cycles: start..start,
                ..Blank::default()
            });
        }
        let blank = profile.blanks.last_mut()?;
        blank.cycles.end = self.now;
        if stage == Some(Stage::Upload) {
            blank.uploading += cycles;
        }
        Some(blank)
    }
}
