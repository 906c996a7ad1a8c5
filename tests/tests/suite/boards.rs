//! One ROM for every console, however it starts, and the same pixels from both boards.

use anyhow::Result;
use polycart::harness::{Console, Frame, PowerOn, Region, Setup};
use polycart_tests::random::Random;
use polycart_tests::{STYLES, Sample, mappers};

/// A still scene in each style.
fn still(name: &str, mapper: &str) -> Result<Sample> {
    let mut random = Random::new(4);
    let scenes = STYLES
        .map(|style| random.posed(style, "swift.obj", 0.0))
        .concat();
    Sample::new(
        format!("{name}-{mapper}"),
        format!("cart.mapper = \"{mapper}\"\n{scenes}"),
    )
}

#[test]
fn both_boards_give_the_same_pixels_in_every_style_and_region() -> Result<()> {
    let mut first_seen = Vec::new();
    for mapper in mappers() {
        let sample = still("boards", mapper)?;
        for region in Region::ALL {
            let mut console = sample.boot(region)?;
            for (scene, style) in STYLES.into_iter().enumerate() {
                console.go_to_scene(scene)?;
                if first_seen.len() == scene {
                    sample.check_picture(&console)?;
                    first_seen.push(console.frame());
                }
                // Enough to show both buffers, and frames with and without an upload.
                for _ in 0..10 {
                    console.run_frame()?;
                    let what = format!("{style} differs on {region}");
                    sample.check_equal(&first_seen[scene], &console.frame(), what)?;
                }
            }
        }
    }
    Ok(())
}

/// Uploads borrow the borders, and must take no line of the view nor show in the borders.
#[test]
fn a_full_view_keeps_every_line_and_column() -> Result<()> {
    const HEIGHTS: [usize; 3] = [96, 144, 192];
    let scenes = HEIGHTS.map(|height| {
        format!(
            "[[scene]]\nview = {{ style = \"solid\", height = {height} }}\n\
             camera = {{ phi = 20, rho = 500 }}\n\
             [[scene.object]]\nmodel = \"dart.obj\"\nspin = [90, 70, 50]\n\
             [[scene.object]]\nmodel = \"floor.obj\"\nradius = 3000\nposition = [0, 0, -150]\n\
             backdrop = true\n"
        )
    });
    for mapper in mappers() {
        let manifest = format!("cart.mapper = \"{mapper}\"\n{}", scenes.concat());
        let sample = Sample::new(format!("full-view-{mapper}"), manifest)?;
        for region in Region::ALL {
            let mut console = sample.boot(region)?;
            for (scene, height) in HEIGHTS.into_iter().enumerate() {
                console.go_to_scene(scene)?;
                let view = 120 - height / 2..120 + height / 2;
                let full = Frame::from_fn(|_, y| if view.contains(&y) { 0x21 } else { 0x0F });
                for _ in 0..40 {
                    console.run_frame()?;
                    let frame = console.frame();
                    let drawn = Frame::from_fn(|x, y| {
                        if frame.pixel(x, y) == 0x0F {
                            0x0F
                        } else {
                            0x21
                        }
                    });
                    sample.check_equal(&full, &drawn, format!("{height} lines on {region}"))?;
                }
            }
        }
    }
    Ok(())
}

#[test]
fn the_first_picture_comes_within_a_second_whatever_memory_held() -> Result<()> {
    let power_ons = [PowerOn::Zeros, PowerOn::Ones]
        .into_iter()
        .chain((2..12).map(PowerOn::Noise));
    for mapper in mappers() {
        let sample = still("power-on", mapper)?;
        let expected = sample.boot(Region::Ntsc)?.frame();
        for (power_on, region) in power_ons.clone().zip(Region::ALL.into_iter().cycle()) {
            let console = sample.boot_with(Setup {
                power_on,
                ..Setup::strict(region)
            })?;
            assert!(console.frames() <= region.frames_in(1.0).into());
            sample.check_equal(
                &expected,
                &console.frame(),
                format!("{power_on:?} on {region}"),
            )?;
        }
    }
    Ok(())
}

#[test]
fn reset_at_any_moment_starts_the_cart_afresh() -> Result<()> {
    let mut random = Random::new(5);
    let mut run_a_while = |console: &mut Console| {
        (0..random.0.u32(..40_000)).try_for_each(|_| console.step().map(drop))
    };
    for mapper in mappers() {
        let sample = still("reset", mapper)?;
        for region in Region::ALL {
            let mut console = sample.boot(region)?;
            let expected = console.frame();
            for scene in [0, 1, 2] {
                console.go_to_scene(scene)?;
                // The second falls in the boot that the first began.
                for _ in 0..2 {
                    run_a_while(&mut console)?;
                    console.reset();
                }
                console.run_to_picture()?;
                sample.check_equal(
                    &expected,
                    &console.frame(),
                    format!("after Reset on {region}"),
                )?;
            }
        }
    }
    Ok(())
}
