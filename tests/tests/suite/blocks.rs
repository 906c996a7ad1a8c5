//! What only the style `blocks` has: its interrupts, its one upload, and its limits.

use anyhow::{Result, ensure};
use glam::{IVec2, Vec2};
use polycart::harness::{Frame, Region, Routines};
use polycart::reference;
use polycart_tests::random::Random;
use polycart_tests::{STYLES, Sample, setting};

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
                sample.check_picture(&console)?;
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
                sample.check_picture(&console)?;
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
        assert_eq!(program.symbol("start_lines").is_none(), style == "blocks");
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
        reference::compare(&frame, models, scene, 0.0, false).is_ok()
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

/// The canvas line on which a view 144 high starts.
const TOP: i32 = 56;

/// Fills these faces on the emulated CPU, and gives the middle of each block and whether it has ink.
fn fill(engine: &mut Routines, pixels: &[IVec2], faces: &[&[u8]]) -> Result<Vec<(Vec2, bool)>> {
    engine.call("blocks::draw_background")?;
    let axis = |axis: usize| Vec::from_iter(pixels.iter().map(|pixel| pixel[axis] as u8));
    engine
        .set_bytes("vertex_x", &axis(0))?
        .set_bytes("vertex_y", &axis(1))?;
    engine
        .set_byte("projection", 0)?
        .set_byte("show_details", 0x80)?;
    let state = engine.peek(engine.address("shade_states")?);
    for corners in faces {
        engine.set_bytes("polygon", corners)?;
        engine
            .x(corners.len() as u8)
            .y(state)
            .call("blocks::draw_face")?;
    }
    let mut blocks = Vec::new();
    for row in 0..36 {
        let address = engine.address(&format!("blocks::block_row_{row}"))?;
        for block in 0..128 {
            let ink = engine.peek(address + block / 4) >> (6 - block % 4 * 2) & 3;
            let middle = IVec2::new(i32::from(block) * 2 + 1, TOP + row * 4 + 2);
            blocks.push((middle.as_vec2(), ink != 0));
        }
    }
    Ok(blocks)
}

/// How far a point is outside the polygon through the middles of these pixels, or inside if negative.
fn distance(pixels: &[IVec2], point: Vec2) -> f32 {
    let corners = pixels.iter().map(|pixel| pixel.as_vec2() + 0.5);
    let (mut nearest, mut sign) = (f32::INFINITY, 1.0);
    for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
        nearest = nearest.min(point.distance(from.lerp(to, along.clamp(0.0, 1.0))));
        let crossing = from.lerp(to, (point.y - from.y) / (to.y - from.y));
        if (from.y < point.y) != (to.y < point.y) && crossing.x > point.x {
            sign = -sign;
        }
    }
    nearest * sign
}

fn check_fill(engine: &mut Routines, pixels: &[IVec2], faces: &[&[u8]]) -> Result<()> {
    // A slope can be 5% short over 40 pixels, and x is cut to a whole pixel.
    const REACH: f32 = 3.0;
    for (middle, has_ink) in fill(engine, pixels, faces)? {
        let distance = distance(pixels, middle);
        let is_right = distance.abs() <= REACH || has_ink == (distance < 0.0);
        ensure!(is_right, "the block at {middle} is wrong for {pixels:?}");
    }
    Ok(())
}

#[test]
fn faces_of_any_size_are_filled_to_their_edges_with_no_crack_between_them() -> Result<()> {
    let sample = Sample::new("blocks-fill", format!("view.style = 'blocks'\n{CUBE}"))?;
    let mut engine = Routines::booted_to(&sample.rom.program, "place_camera")?;
    let Random(mut random) = Random::new(13);
    for size in [4, 12, 40, 100, 400].repeat(setting("POLYCART_FILLS", 60) as usize) {
        // Some corners are on the canvas's border, where an x that went too far would wrap round.
        let near = IVec2::new(random.i32(0..256), random.i32(40..216));
        let mut offset = || IVec2::new(random.i32(-size..=size), random.i32(-size..=size));
        let mut pixels = [0; 4].map(|_| (near + offset()).clamp(IVec2::ZERO, IVec2::new(255, 254)));
        let turn = |pixels: &[IVec2; 4], [a, b, c]: [usize; 3]| {
            (pixels[b] - pixels[a]).perp_dot(pixels[c] - pixels[a])
        };
        if turn(&pixels, [0, 1, 2]) > 0 {
            pixels.swap(0, 2);
        }
        check_fill(&mut engine, &pixels[..3], &[&[0, 1, 2]])?;
        if turn(&pixels, [0, 2, 3]) < 0 {
            check_fill(&mut engine, &pixels, &[&[0, 1, 2], &[0, 2, 3]])?;
            // As one face it may be dented, so that a row crosses it twice.
            check_fill(&mut engine, &pixels, &[&[0, 1, 2, 3]])?;
        }
    }
    Ok(())
}
