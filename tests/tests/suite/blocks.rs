//! What only the style `blocks` has: its interrupts, its one upload, and its limits.

use anyhow::{Result, ensure};
use polycart::harness::{Frame, Region};
use polycart::reference::{self, Tolerance};
use polycart_tests::random::Random;
use polycart_tests::{STYLES, Sample, TWO_PIXELS};

const CUBE: &str = "object = [{ model = 'cube.obj', rotation = [20, 30, 40] }]";
const BLACK: u16 = 0x0F;

/// Every frame is judged, so a picture that tore, or that shook with an upload, would fail.
#[test]
fn every_frame_is_one_whole_picture_at_every_height_and_in_every_region() -> Result<()> {
    let scenes = (96..=152).step_by(8).map(|height| {
        format!(
            "[[scene]]\nview = {{ style = 'blocks', height = {height}, ground = -200 }}\n\
             camera = {{ phi = 85, rho = 420, roll = 20, spin = 200 }}\n\
             object = [{{ model = 'ring.obj', spin = [300, 200, 100] }}]\n"
        )
    });
    let sample = Sample::new("blocks-whole", String::from_iter(scenes))?;
    for region in Region::ALL {
        let mut console = sample.boot(region)?;
        for scene in 0..sample.cart.scenes.len() {
            console.go_to_scene(scene)?;
            for _ in 0..2 {
                console.run_to_picture()?;
                sample.check_picture(&console, Tolerance::pixels(3))?;
                let (first, shown) = (console.frame(), console.byte("pictures_shown")?);
                console.run_frame()?;
                while console.byte("pictures_shown")? == shown {
                    let what = format!("scene {} changes within a picture on {region}", scene + 1);
                    sample.check_equal(&first, &console.frame(), what)?;
                    console.run_frame()?;
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_picture_is_made_of_blocks_and_no_face_has_the_skys_or_the_grounds_colour() -> Result<()> {
    // The camera looks at the horizon through a cube that is unlit, and that fills the view's middle.
    let manifest = format!(
        "view = {{ style = 'blocks', ground = -500, light = [-1, 0, 0] }}\n\
         camera = {{ theta = 0, phi = 90, rho = 400 }}\n{CUBE}"
    );
    let frame = Sample::new("blocks-inks", manifest)?
        .boot(Region::Ntsc)?
        .frame();
    let in_blocks = Frame::from_fn(|x, y| match y {
        116..124 => frame.pixel(x, y),
        _ => frame.pixel(x / 2 * 2, y / 4 * 4),
    });
    assert!(frame == in_blocks, "only the horizon may be finer");
    assert_eq!([frame.pixel(0, 50), frame.pixel(0, 190)], [BLACK, 0x01]);
    for (x, y) in (100..156).flat_map(|x| (92..148).map(move |y| (x, y))) {
        assert!([0x11, 0x21].contains(&frame.pixel(x, y)), "at {x}, {y}");
    }
    Ok(())
}

#[test]
fn a_horizon_that_is_near_level_is_within_two_lines_and_has_steps_of_one() -> Result<()> {
    for (phi, roll) in [(90, 6), (84, -3), (97, 1)] {
        let manifest = format!(
            "view = {{ style = 'blocks', ground = -500 }}\n\
             camera = {{ phi = {phi}, roll = {roll}, rho = 400 }}\n\
             object = [{{ model = 'cube.obj', position = [0, 0, 30000] }}]"
        );
        let frame = Sample::new("blocks-horizon", manifest)?
            .boot(Region::Ntsc)?
            .frame();
        let first_ground = |x| (0..240).find(|&y| frame.pixel(x, y) != BLACK).unwrap();
        let (dip, roll) = (
            f64::from(90 - phi).to_radians(),
            f64::from(roll).to_radians(),
        );
        for x in (4..256).step_by(8) {
            let middle = 120.0 - 256.0 * libm::tan(dip) / libm::cos(roll);
            let true_y = middle - (x as f64 - 128.0) * libm::tan(roll);
            assert!((first_ground(x) as f64 - true_y).abs() < 2.0, "at {x}");
            assert!(first_ground(x).abs_diff(first_ground(x.saturating_sub(8))) <= 1);
        }
    }
    Ok(())
}

#[test]
fn an_object_between_a_dot_and_a_block_in_size_never_vanishes() -> Result<()> {
    for rho in [6000, 12000, 24000] {
        let manifest = format!(
            "view.style = 'blocks'\ncamera.rho = {rho}\n\
             object = [{{ model = 'dart.obj', spin = [170, 110, 70] }}]"
        );
        let sample = Sample::new("blocks-far", manifest)?;
        let mut console = sample.boot(Region::Ntsc)?;
        for _ in 0..40 {
            console.run_to_picture()?;
            let is_drawn = console.frame().pixels().iter().any(|&pixel| pixel != BLACK);
            ensure!(is_drawn, sample.failure("the dart has vanished"));
        }
    }
    Ok(())
}

#[test]
fn scenes_change_between_blocks_and_every_other_style() -> Result<()> {
    let mut random = Random::new(12);
    let styles = STYLES.into_iter().flat_map(|style| [style, "blocks"]);
    let manifest: String = styles
        .map(|style| random.posed(style, "swift.obj", 90.0))
        .collect();
    let sample = Sample::new("blocks-among-styles", manifest)?;
    for region in Region::ALL {
        let mut console = sample.boot(region)?;
        for scene in [0, 1, 2, 3, 4, 5, 0] {
            console.go_to_scene(scene)?;
            for _ in 0..3 {
                console.run_to_picture()?;
                sample.check_picture(&console, TWO_PIXELS)?;
            }
        }
    }
    Ok(())
}

#[test]
fn what_cannot_be_shown_is_refused_with_what_can() {
    for (keys, advice) in [
        ("cart.mapper = 'mmc1'", "use mapper = \"mmc3\""),
        ("view.height = 160", "height = 152 is the most that fits"),
        ("view.height = 192", "height = 152 is the most that fits"),
    ] {
        let manifest = format!("{keys}\nview.style = 'blocks'\n{CUBE}");
        let message = Sample::new("blocks-refused", manifest)
            .map(drop)
            .unwrap_err()
            .to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn a_cart_without_blocks_has_none_of_their_code() -> Result<()> {
    for style in STYLES.into_iter().chain(["blocks"]) {
        let manifest = format!("view.style = '{style}'\n{CUBE}");
        let program = Sample::new("blocks-unused", manifest)?.rom.program;
        for name in ["blocks::fill_spans", "blocks::irq", "blocks::rows_below"] {
            assert_eq!(program.symbol(name).is_some(), style == "blocks");
        }
    }
    Ok(())
}

#[test]
fn the_comparison_forgives_a_block_more_and_no_fault() -> Result<()> {
    let manifest = format!("view.style = 'blocks'\ncamera.rho = 520\n{CUBE}");
    let cart = Sample::new("blocks-reference", manifest)?.cart;
    let (models, scene) = (&cart.models, &cart.scenes[0]);
    let right = reference::render(models, scene, 0.0);
    let passes = |pixel: &dyn Fn(usize, usize) -> u16| {
        let frame = Frame::from_fn(pixel);
        reference::compare(&frame, models, scene, 0.0, Tolerance::pixels(3)).is_ok()
    };
    assert!(passes(&|x, y| right.pixel((x + 2) % 256, (y + 4) % 240)));
    assert!(!passes(&|x, y| right.pixel((x + 10) % 256, y)));
    assert!(!passes(&|x, y| right.pixel(x, (y + 12) % 240)));
    assert!(!passes(&|_, _| BLACK));
    let with_hole = |x, y| match (x / 2, y / 4) {
        (64, 30) => BLACK,
        _ => right.pixel(x, y),
    };
    assert!(!passes(&with_hole));
    Ok(())
}
