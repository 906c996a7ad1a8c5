//! A console with a build in it, from one power-on to the next.

use std::sync::Arc;

use polycart_emulator::{Buttons, Console, Error, Pad, Region, Setup};
use polycart_verify::profile::{Meter, PictureCost};
use self_cell::self_cell;

use super::Clip;
use crate::build::Build;
use crate::note::Note;

/// The most that is skipped on the way to a scene, since a program may never get there.
const SKIPPED_SECONDS: f64 = 2.0;

self_cell!(
    struct Loaded {
        owner: Arc<Build>,
        #[covariant]
        dependent: Console,
    }
);

pub struct Machine {
    loaded: Loaded,
    meter: Meter,
    clip: Clip,
    pads: [Buttons; 2],
    /// Of the last picture, or the one that is being skipped to.
    scene: usize,
    /// After one, it runs no more.
    fault: Option<Note>,
}

impl Machine {
    /// It starts just as `polycart test` starts a console.
    pub fn power_on(build: Arc<Build>, region: Region) -> Result<Self, Error> {
        let loaded = Loaded::try_new(build, |build| {
            let mut console = Console::new(&build.rom.program, Setup::strict(region))?;
            console.turn_sound_on();
            Ok::<_, Error>(console)
        })?;
        let console = loaded.borrow_dependent();
        Ok(Self {
            meter: Meter::new(console.cartridge())?,
            clip: Clip::starting_with(console.frame(), region),
            loaded,
            pads: Default::default(),
            scene: 0,
            fault: None,
        })
    }

    /// Runs from power-on to the first picture of a scene, as fast as it can.
    pub fn skip_to(&mut self, scene: usize) {
        let region = self.console().region();
        let mut has_asked = false;
        for _ in 0..region.frames_in(SKIPPED_SECONDS) {
            self.run_frame(self.pads);
            if self.fault.is_some() {
                self.scene = scene;
                break;
            }
            match self.new_picture() {
                Some(_) if self.scene == scene || scene == 0 => break,
                Some(_) if !has_asked => {
                    has_asked = true;
                    self.drive(|console, _| console.ask_for_scene(scene));
                }
                _ => {}
            }
        }
        self.clip = Clip::starting_with(self.console().frame(), region);
    }

    pub fn run_frame(&mut self, pads: [Buttons; 2]) {
        self.pads = pads;
        self.drive(|console, meter| {
            console.hold(Pad::One, pads[0]);
            console.hold(Pad::Two, pads[1]);
            console.run_frame_with(meter)
        });
        if self.fault.is_none() {
            self.clip.push(self.console().frame());
        }
        if self.new_picture().is_some() {
            self.scene = self.console().scene_index().unwrap_or(self.scene);
        }
    }

    pub fn reset(&mut self) {
        self.loaded.with_dependent_mut(|_, console| console.reset());
    }

    pub fn build(&self) -> &Arc<Build> {
        self.loaded.borrow_owner()
    }

    pub fn console(&self) -> &Console<'_> {
        self.loaded.borrow_dependent()
    }

    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    pub fn pads(&self) -> [Buttons; 2] {
        self.pads
    }

    pub fn scene(&self) -> usize {
        self.scene
    }

    pub fn fault(&self) -> Option<&Note> {
        self.fault.as_ref()
    }

    /// The cost of the picture that the last frame brought, if it brought one.
    pub fn new_picture(&self) -> Option<PictureCost> {
        self.meter.new_picture().filter(|_| self.fault.is_none())
    }

    fn drive(&mut self, act: impl FnOnce(&mut Console, &mut Meter) -> Result<(), Error>) {
        if self.fault.is_none() {
            self.fault = self.loaded.with_dependent_mut(|build, console| {
                let error = act(console, &mut self.meter).err()?;
                Some(Note::of_fault(&error, &build.rom.program))
            });
        }
    }
}
