//! The ground and its marks, and the camera's roll and spin.

use anyhow::{Result, ensure};
use polycart::harness::{Buttons, Frame, Pad, Region};
use polycart::profile::Profile;
use polycart::reference;
use polycart_engine::Stage;
use polycart_tests::random::{Random, SceneMaker};
use polycart_tests::{STYLES, Sample};

const PALETTE: &str = "view.palette = [0x0F, 0x01, 0x11, 0x21]\n";
const OUT_OF_SIGHT: &str = "object = [{ model = 'dart.obj', position = [0, 0, 30000] }]\n";

fn check_scenes(name: &str, style: &str, make: SceneMaker) -> Result<()> {
    Sample::random(name, style, make, 16)?.check_scenes(2)
}

/// The cycles that the keys in `added` add to a picture, apart from uploading and clearing.
fn cost(manifest: &str, added: &str) -> Result<u64> {
    let cycles = |added: &str| -> Result<u64> {
        let sample = Sample::new(
            "ground-cycles",
            format!("{added}\n{manifest}{OUT_OF_SIGHT}"),
        )?;
        let profile = Profile::record(&sample.rom.program, 0, Region::Ntsc, 0.5)?;
        let stages = [Stage::Turn, Stage::Cull, Stage::Project, Stage::Draw];
        let cycles = stages.map(|stage| profile.cycles.of(Some(stage)));
        Ok(profile.per_picture(cycles.iter().sum()))
    };
    Ok(cycles(added)? - cycles("")?)
}

fn check_cost(style: &str) -> Result<()> {
    for (phi, roll) in [(90, 0), (87, 6), (80, -25), (90, 90), (95, 170), (20, 0)] {
        let manifest = format!(
            "view.style = '{style}'\n\
             camera = {{ phi = {phi}, roll = {roll}, rho = 500, target = [0, 0, 150] }}\n"
        );
        let cycles = cost(&manifest, "view.ground = 0")?;
        println!("{style} at phi {phi} and roll {roll}: {cycles} cycles");
        ensure!(cycles < 10_000, "{cycles} cycles for\n{manifest}");
    }
    Ok(())
}

macro_rules! in_each_style {
    ($($style:ident)*) => {$(
        mod $style {
            use super::*;

            const STYLE: &str = stringify!($style);

            #[test]
            fn a_horizon_at_any_roll_pitch_focal_length_and_height() -> Result<()> {
                check_scenes("horizon", STYLE, Random::horizon)
            }

            #[test]
            fn marks_lie_on_the_worlds_grid() -> Result<()> {
                check_scenes("marks", STYLE, Random::marks)
            }
        }
    )*};
}

in_each_style!(wire solid outline blocks);

/// The nearest marks are a hundredth as far away as the target, so they show any error in the camera's place.
#[test]
fn marks_near_a_camera_with_a_distant_target() -> Result<()> {
    let manifest = "view = { ground = -5524, marks = 16, focal = 340, height = 160 }\n\
                    camera = { roll = 180, theta = 27.949, phi = 30.058594, rho = 1153, target = [2125, -668, -6505] }\n\
                    object = [{ model = 'mill.obj', radius = 68, position = [2125, -668, -6505] }]";
    Sample::new("distant-target", manifest)?.check_scenes(1)
}

#[test]
fn the_ground_takes_under_10000_cycles() -> Result<()> {
    ["blocks", "wire"].into_iter().try_for_each(check_cost)
}

#[test]
fn an_object_hides_the_horizon_and_the_marks() -> Result<()> {
    for style in STYLES.into_iter().filter(|&style| style != "wire") {
        // The horizon and some marks lie behind the cube's one face.
        let manifest = format!(
            "view = {{ style = '{style}', ground = -40, marks = 256 }}\n\
             camera = {{ theta = 0, phi = 90, rho = 500 }}\nobject = [{{ model = 'cube.obj', radius = 170 }}]"
        );
        let frame = Sample::new("hidden-horizon", manifest)?
            .boot(Region::Ntsc)?
            .frame();
        let mut face = (80..160).flat_map(|y| (80..176).map(move |x| (x, y)));
        // A dither repeats every two pixels.
        let odd = face.find(|&(x, y)| frame.pixel(x, y) != frame.pixel(80 + x % 2, 80 + y % 2));
        ensure!(
            odd.is_none(),
            "in {style}, the ground shows through at {odd:?}"
        );
    }
    Ok(())
}

fn lit_rows(frame: &Frame, x: usize) -> Vec<usize> {
    (0..Frame::HEIGHT)
        .filter(|&y| frame.pixel(x, y) != 0x0F)
        .collect()
}

/// The reference judges everything else, so it is held to figures worked out by hand.
#[test]
fn the_reference_has_the_ground_where_arithmetic_puts_it() -> Result<()> {
    let picture = |style: &str, ground: i32| -> Result<Frame> {
        let manifest = format!(
            "{PALETTE}view.style = '{style}'\nview.ground = {ground}\n\
             camera = {{ phi = 90, roll = 10, rho = 500 }}\n{OUT_OF_SIGHT}"
        );
        let cart = Sample::new("ground-by-hand", manifest)?.cart;
        Ok(reference::render(&cart.models, &cart.scenes[0], 0.0))
    };
    // 100.5 pixels to the right, the horizon has risen by 100.5 tan 10 = 17.7 from row 120.
    assert_eq!(lit_rows(&picture("wire", -50)?, 228), [102]);
    assert_eq!(
        lit_rows(&picture("solid", -50)?, 228),
        Vec::from_iter(102..192)
    );
    assert_eq!(
        lit_rows(&picture("solid", 50)?, 228),
        Vec::from_iter(48..102)
    );
    Ok(())
}

#[test]
fn the_marks_take_under_13000_cycles() -> Result<()> {
    let manifest = "view.ground = 0\n\
                    camera = { phi = 85, roll = 6, spin = 720, rho = 600, target = [0, 0, 80] }\n";
    let cycles = cost(manifest, "view.marks = 256")?;
    println!("the marks take {cycles} cycles");
    assert!(cycles < 13_000);
    Ok(())
}

#[test]
fn a_cart_has_no_code_for_a_ground_or_marks_that_it_lacks() -> Result<()> {
    for style in STYLES {
        for (key, has) in [("", [false; 2]), ("view.ground = 0\n", [true, false])] {
            let manifest = format!("view.style = '{style}'\ncamera.rho = 500\n{key}{OUT_OF_SIGHT}");
            let program = Sample::new("no-ground", manifest)?.rom.program;
            let routines = ["find_horizon", "show_marks"];
            assert_eq!(routines.map(|name| program.symbol(name).is_some()), has);
        }
    }
    Ok(())
}

const SPINNING: &str = "camera = { theta = 20, phi = 70, rho = 500, roll = 25, spin = -47 }\n\
                        object = [{ model = 'flint.obj', position = [60, 0, 0] }]";

#[test]
fn the_camera_spins_by_the_clock_in_every_region() -> Result<()> {
    let sample = Sample::new("camera-spin", SPINNING)?;
    for region in Region::ALL {
        let mut console = sample.boot(region)?;
        console.run_frames(region.frames_in(4.0))?;
        console.run_to_picture()?;
        assert!((3.9..4.2).contains(&console.shown_seconds()?));
        sample.check_picture(&console)?;
    }
    Ok(())
}

#[test]
fn the_pad_adds_to_the_cameras_spin() -> Result<()> {
    let sample = Sample::new("camera-spin-and-pad", SPINNING)?;
    let mut console = sample.boot(Region::Ntsc)?;
    console.hold(Pad::One, Buttons::RIGHT);
    console.run_frames(60)?;
    console.hold(Pad::One, Buttons::NONE);
    console.run_frames(12)?;
    let mut scene = sample.cart.scenes[0].clone();
    scene.camera.theta += 90.0;
    let (models, seconds) = (&sample.cart.models, console.shown_seconds()?);
    Ok(reference::compare(
        &console.frame(),
        models,
        &scene,
        seconds,
        false,
    )?)
}
