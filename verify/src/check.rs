//! The run that a new ROM must pass before it is saved.

use polycart_asm::Program;
use polycart_emulator::{self as emulator, Console, Frame, FrameHash, Region, Setup};
use polycart_engine::Cart;

use crate::reference::{self, Mismatch};

/// NTSC frames, shared among the scenes.
const FRAMES: u32 = 180;
/// On each other region.
const BRIEF_FRAMES: u32 = 10;
/// A scene is compared with the reference at its first picture, and then about this often.
const FRAMES_BETWEEN_COMPARISONS: u32 = 15;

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
    /// The first that differed from the reference renderer's.
    pub wrong_picture: Option<WrongPicture>,
}

#[derive(Clone, Debug)]
pub struct WrongPicture {
    /// From the scene's start.
    pub seconds: f64,
    pub mismatch: Mismatch,
    pub expected: Frame,
    pub actual: Frame,
}

impl SceneReport {
    pub fn pictures_a_second(&self) -> f64 {
        f64::from(self.pictures) / self.seconds
    }
}

/// Runs a ROM in strict mode: every scene on NTSC, or the start of the first on PAL or Dendy.
/// Its pictures are compared with the reference renderer's.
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
    let (mut wrong_picture, mut next_comparison) = (None, 0);
    while frames < least_frames {
        frames += console.run_to_picture()?;
        pictures += 1;
        let (actual, is_coarse) = (console.frame(), console.is_coarse()?);
        coarse_pictures += u32::from(is_coarse);
        let background = u16::from(scene.view.palette[0]);
        let is_empty = cart.game.is_none() && actual.pixels().iter().all(|&it| it == background);
        is_blank &= is_empty;
        if cart.game.is_some() || frames < next_comparison {
            continue;
        }

        next_comparison = frames + FRAMES_BETWEEN_COMPARISONS;
        let (models, seconds) = (&cart.models, console.shown_seconds()?);
        if let Err(mismatch) = reference::compare(&actual, models, scene, seconds, is_coarse) {
            if is_empty {
                let scene = index + 1;
                return Err(Error::DrawsNothing { scene, region });
            }
            wrong_picture.get_or_insert_with(|| WrongPicture {
                seconds,
                mismatch,
                expected: reference::render(models, scene, seconds),
                actual,
            });
        }
    }
    Ok(SceneReport {
        pictures,
        start_seconds,
        seconds: f64::from(frames) / region.frames_a_second(),
        coarse_pictures,
        is_blank,
        hash: console.frame().hash(),
        wrong_picture,
    })
}
