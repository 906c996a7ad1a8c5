//! Random scenes, buttons and Resets. `POLYCART_SOAK_SECONDS` sets the time on each board.

use anyhow::{Context, Result, ensure};
use polycart::harness::{Buttons, Console, Frame, Pad, PowerOn, Region, Setup, Watcher};
use polycart::parallel;
use polycart_engine::View;
use polycart_tests::random::Random;
use polycart_tests::{STYLES, Sample, mappers, setting};

const SECONDS_A_CART: u64 = 8;

struct Reel(Vec<Frame>);

impl Watcher for Reel {
    fn frame(&mut self, console: &Console) {
        self.0.push(console.frame());
    }
}

fn soak(mapper: &str, seed: u64) -> Result<()> {
    let mut random = Random::new(seed);
    let mut styles = STYLES.to_vec();
    styles.extend((mapper == "mmc3").then_some("blocks"));
    let carts = setting("POLYCART_SOAK_SECONDS", 24).div_ceil(SECONDS_A_CART);
    for (_, region) in (0..carts).zip(Region::ALL.into_iter().cycle()) {
        let mut manifest = format!("cart.mapper = \"{mapper}\"\n");
        for _ in 0..4 {
            let (make, style) = (random.pick(&Random::MAKERS), random.pick(&styles));
            manifest += &make(&mut random, style);
        }
        let sample = Sample::new(format!("soak-{mapper}"), manifest)?;
        let power_on = PowerOn::Noise(random.0.u64(..));
        let mut console = sample.boot_with(Setup {
            power_on,
            ..Setup::strict(region)
        })?;
        play(&sample, &mut console, &mut random)
            .map_err(|error| sample.failure(format!("{power_on:?} on {region}: {error}")))?;
    }
    Ok(())
}

fn play(sample: &Sample, console: &mut Console, random: &mut Random) -> Result<()> {
    while console.frames() < console.region().frames_in(SECONDS_A_CART as f64).into() {
        match random.0.u8(..40) {
            0 => {
                (0..random.0.u32(..10_000)).try_for_each(|_| console.step().map(drop))?;
                console.reset();
                console.run_to_picture()?;
            }
            1..8 => console.hold(Pad::One, Buttons(random.0.u8(..)).without(Buttons::SELECT)),
            8..10 => console.hold(Pad::One, Buttons::SELECT),
            _ => {}
        }

        let (shown, scene) = (console.frame(), console.scene_index()?);
        let mut reel = Reel(Vec::new());
        console.run_to_picture_with(&mut reel)?;
        let mut frames = reel.0;
        let next = frames.pop().expect("a picture takes a frame");
        for frame in frames {
            // The screen may be blank between two scenes.
            if !(frame.is_plain() && console.scene_index()? != scene) {
                let what = format!(
                    "the picture tore or flickered before frame {}",
                    console.frames()
                );
                sample.check_equal(&shown, &frame, what)?;
            }
        }
        // The picture may be the last of the scene before.
        let views = [scene, console.scene_index()?].map(|scene| &sample.cart.scenes[scene].view);
        ensure!(
            views.into_iter().any(|view| keeps_to(&next, view)),
            "frame {} strays from the view or its palette",
            console.frames()
        );
    }
    Ok(())
}

fn keeps_to(frame: &Frame, view: &View) -> bool {
    let border = (Frame::HEIGHT - usize::from(view.height)) / 2;
    let palette = view.palette.map(u16::from);
    frame
        .pixels()
        .chunks(Frame::WIDTH)
        .enumerate()
        .all(|(y, row)| {
            let colours = if (border..Frame::HEIGHT - border).contains(&y) {
                4
            } else {
                1
            };
            row.iter().all(|pixel| palette[..colours].contains(pixel))
        })
}

#[test]
fn no_board_crashes_or_tears() -> Result<()> {
    let runs: Vec<_> = mappers().into_iter().zip(6..).collect();
    let outcomes = parallel::map(&runs, |&(mapper, seed)| soak(mapper, seed).context(mapper));
    outcomes.into_iter().collect()
}
