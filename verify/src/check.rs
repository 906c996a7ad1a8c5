//! The run that a new ROM must pass before it is saved.

use polycart_asm::Program;
use polycart_emulator::{self as emulator, Console, FrameHash, Region, Setup};
use polycart_engine::{Cart, Scene, Style};

use crate::reference;

/// NTSC frames, shared among the scenes.
const FRAMES: u32 = 180;
/// On each other region.
const BRIEF_FRAMES: u32 = 10;
/// Fewer pixels than this may be lost to rounding at the edge of the view.
const PLAINLY_VISIBLE: usize = 24;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Run(#[from] emulator::Error),
    #[error("scene {scene} is blank on {region}, and should not be")]
    DrawsNothing { scene: usize, region: Region },
}

/// What one scene did.
#[derive(Clone, Debug)]
pub struct SceneReport {
    pub pictures: u32,
    pub seconds: f64,
    /// From power-on to the picture before these.
    pub start_seconds: f64,
    /// How many pictures ran out of tiles.
    pub coarse_pictures: u32,
    /// Whether every picture was empty, as the scene asks.
    pub is_blank: bool,
    /// Of the last frame.
    pub hash: FrameHash,
}

impl SceneReport {
    pub fn pictures_a_second(&self) -> f64 {
        f64::from(self.pictures) / self.seconds
    }
}

/// Runs a ROM in strict mode: every scene on NTSC, or the start of the first on PAL or Dendy.
/// A game chooses its own scenes and what is in them, so it is only left to run.
pub fn check_region(
    cart: &Cart,
    program: &Program,
    region: Region,
) -> Result<Vec<SceneReport>, Error> {
    let mut console = Console::new(program, Setup::strict(region))?;
    console.run_to_picture()?;
    let (scenes, frames) = match region {
        Region::Ntsc if cart.game.is_some() => (1, FRAMES),
        Region::Ntsc => (cart.scenes.len(), FRAMES / cart.scenes.len() as u32),
        Region::Pal | Region::Dendy => (1, BRIEF_FRAMES),
    };
    (0..scenes)
        .map(|scene| check_scene(&mut console, cart, scene, frames))
        .collect()
}

fn check_scene(
    console: &mut Console,
    cart: &Cart,
    index: usize,
    least_frames: u32,
) -> Result<SceneReport, Error> {
    let (scene, region) = (&cart.scenes[index], console.region());
    if cart.game.is_none() {
        console.go_to_scene(index)?;
    }
    let start_seconds = console.frames() as f64 / region.frames_a_second();
    let (mut frames, mut pictures, mut coarse_pictures, mut is_blank) = (0, 0, 0, true);
    while frames < least_frames {
        let coarse_before = console.coarse_pictures()?;
        frames += console.run_to_picture()?;
        pictures += 1;
        coarse_pictures += u32::from(console.coarse_pictures()?.wrapping_sub(coarse_before));

        if cart.game.is_some() || drawn_pixels(&console.frame(), scene) > 0 {
            is_blank = false;
        } else {
            let wanted = reference::render(&cart.models, scene, console.shown_seconds()?);
            if sure_pixels(&wanted, scene) >= PLAINLY_VISIBLE {
                return Err(Error::DrawsNothing {
                    scene: index + 1,
                    region,
                });
            }
        }
    }
    Ok(SceneReport {
        pictures,
        start_seconds,
        seconds: f64::from(frames) / region.frames_a_second(),
        coarse_pictures,
        is_blank,
        hash: console.frame().hash(),
    })
}

/// Pixels of a colour that the scene draws with.
fn drawn_pixels(frame: &emulator::Frame, scene: &Scene) -> usize {
    let [background, inks @ ..] = scene.view.palette.map(u16::from);
    let is_drawn = |pixel: &&u16| **pixel != background && inks.contains(pixel);
    frame.pixels().iter().filter(is_drawn).count()
}

/// Counts the drawn pixels that rounding cannot take away. A filled shape that is only one pixel or
/// one block thick may cover none at all, so a pixel counts only if those before it are drawn too.
fn sure_pixels(frame: &emulator::Frame, scene: &Scene) -> usize {
    let (width, height) = match scene.view.style {
        Style::Wire | Style::Outline => return drawn_pixels(frame, scene),
        Style::Solid => (1, 1),
        Style::Blocks => (2, 4),
    };
    let background = u16::from(scene.view.palette[0]);
    let cores = emulator::Frame::from_fn(|x, y| {
        let steps = [(0, 0), (width, 0), (0, height), (width, height)];
        let pixels =
            steps.map(|(left, up)| frame.pixel(x.saturating_sub(left), y.saturating_sub(up)));
        if pixels.contains(&background) {
            background
        } else {
            pixels[0]
        }
    });
    drawn_pixels(&cores, scene)
}
