//! A screen with more edges than there are tiles gets coarser, and never shows holes or garbage.

use anyhow::{Result, ensure};
use polycart::harness::{Frame, Region};
use polycart::profile::Profile;
use polycart::reference;
use polycart_tests::{STYLES, Sample};

/// In pixels: how far rounding moves things, and how far a fixed tile can move them besides.
const ROUNDING: usize = 2;
const WITHIN_CELL: usize = 7;
const BACKGROUND: u16 = 0x0F;

fn heading(style: &str) -> String {
    format!(
        "view = {{ style = \"{style}\", height = 192 }}\n\
         camera = {{ theta = 0, phi = 90, rho = 1000 }}\n"
    )
}

/// Some of twelve rings that fill the view.
fn rings(indices: impl Iterator<Item = i32>) -> String {
    let ring = |index| {
        let (y, z) = (index % 4 * 250 - 375, index / 4 * 250 - 250);
        format!(
            "[[object]]\nmodel = \"ring.obj\"\nposition = [0, {y}, {z}]\n\
             rotation = [{}, 70, 10]\nspin = [9, 7, 5]\n",
            index * 5
        )
    };
    indices.map(ring).collect()
}

fn check_overflow(name: &str, style: &str, objects: &str) -> Result<()> {
    let sample = Sample::new(format!("{name}-{style}"), heading(style) + objects)?;
    let mut console = sample.boot(Region::Ntsc)?;
    console.run_to_picture()?;
    ensure!(
        console.coarse_pictures()? == 2,
        sample.failure("the overflow is not counted")
    );

    let (models, scene) = (&sample.cart.models, &sample.cart.scenes[0]);
    let (exact, coarse) = (
        reference::render(models, scene, console.shown_seconds()?),
        console.frame(),
    );
    for (x, y) in (0..Frame::HEIGHT).flat_map(|y| (0..Frame::WIDTH).map(move |x| (x, y))) {
        let drawn_near = |frame, reach| drawn_around(frame, x, y, reach).any(|drawn| drawn);
        let fault = if drawn_near(&coarse, 0) {
            (!drawn_near(&exact, WITHIN_CELL + ROUNDING)).then_some("garbage")
        } else if style == "solid" {
            drawn_around(&exact, x, y, ROUNDING)
                .all(|drawn| drawn)
                .then_some("a hole")
        } else {
            (drawn_near(&exact, 0) && !drawn_near(&coarse, WITHIN_CELL)).then_some("a gap")
        };
        if let Some(fault) = fault {
            return Err(sample.difference(&exact, &coarse, format!("{fault} at ({x}, {y})")));
        }
    }
    Ok(())
}

/// A pixel of the background that is well inside what `exact` has drawn, and `block` pixels more.
pub fn first_hole(exact: &Frame, frame: &Frame, block: usize) -> Option<(usize, usize)> {
    let mut pixels = (0..Frame::HEIGHT).flat_map(|y| (0..Frame::WIDTH).map(move |x| (x, y)));
    pixels.find(|&(x, y)| {
        frame.pixel(x, y) == BACKGROUND
            && drawn_around(exact, x, y, ROUNDING + block).all(|drawn| drawn)
    })
}

fn drawn_around(frame: &Frame, x: usize, y: usize, reach: usize) -> impl Iterator<Item = bool> {
    let span = move |at: usize, size: usize| at.saturating_sub(reach)..size.min(at + reach + 1);
    span(y, Frame::HEIGHT)
        .flat_map(move |y| span(x, Frame::WIDTH).map(move |x| frame.pixel(x, y) != BACKGROUND))
}

#[test]
fn a_crowd_gets_coarser() -> Result<()> {
    (STYLES.into_iter()).try_for_each(|style| check_overflow("crowd", style, &rings(0..12)))
}

#[test]
fn one_layer_that_needs_more_tiles_than_there_are_gets_coarser() -> Result<()> {
    let globe =
        "[[object]]\nmodel = 'globe.obj'\nradius = 430\nfaces = 191\nrotation = [20, 30, 0]";
    // In `solid` it has too few shades to need many; fill.rs has such a layer.
    (["wire", "outline"].into_iter())
        .try_for_each(|style| check_overflow("one-layer", style, globe))
}

#[test]
fn needing_three_times_the_tiles_costs_little_more_than_the_edges_do() -> Result<()> {
    for style in STYLES {
        let cycles = |objects: String| -> Result<u64> {
            let sample = Sample::new("overflow-cycles", heading(style) + &objects)?;
            let profile = Profile::record(&sample.rom.program, 0, Region::Ntsc, 2.0)?;
            Ok(profile.worst_picture().cycles.busy())
        };
        let in_pairs = (0..6).map(|pair| cycles(rings(2 * pair..2 * pair + 2)));
        let (together, apart) = (cycles(rings(0..12))?, in_pairs.sum::<Result<u64>>()?);
        println!("{style}: {together} cycles, and {apart} with tiles to spare");
        ensure!(together < apart * 3 / 2);
    }
    Ok(())
}

#[test]
fn the_nearest_object_stays_exact() -> Result<()> {
    // It comes first, in the middle of the view.
    let near = "[[object]]\nmodel = 'flint.obj'\nradius = 25\nposition = [750, 0, 0]\n";
    let far = rings((0..12).filter(|index| ![5, 6].contains(index)));
    for style in STYLES {
        let middle = |objects: &str| -> Result<(Sample, Frame)> {
            let sample = Sample::new(format!("nearest-{style}"), heading(style) + objects)?;
            let frame = sample.boot(Region::Ntsc)?.frame();
            let inside = |x, y| (100..156).contains(&x) && (96..144).contains(&y);
            let pixel = |x, y| {
                if inside(x, y) {
                    frame.pixel(x, y)
                } else {
                    BACKGROUND
                }
            };
            Ok((sample, Frame::from_fn(pixel)))
        };
        let ((_, alone), (sample, in_crowd)) = (middle(near)?, middle(&(near.to_owned() + &far))?);
        ensure!(sample.boot(Region::Ntsc)?.coarse_pictures()? == 1);
        sample.check_equal(&alone, &in_crowd, "the nearest object is coarse")?;
    }
    Ok(())
}

#[test]
fn upright_edges_share_their_tiles_and_lose_nothing() -> Result<()> {
    let post = |index: i32| {
        let y = index * 110 - 440;
        format!("[[object]]\nmodel = 'cube.obj'\nposition = [0, {y}, 0]\nscale = [0.1, 0.4, 5]\n")
    };
    for style in STYLES {
        let manifest = heading(style) + &(0..9).map(post).collect::<String>();
        let sample = Sample::new(format!("posts-{style}"), manifest)?;
        let mut console = sample.boot(Region::Ntsc)?;
        for _ in 0..3 {
            console.run_to_picture()?;
            sample.check_picture(&console)?;
        }
        ensure!(
            console.coarse_pictures()? == 0,
            sample.failure("it is coarse")
        );
    }
    Ok(())
}
