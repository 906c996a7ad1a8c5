//! A screen with more edges than there are tiles gets coarser, and never shows holes or garbage.

use anyhow::{Result, ensure};
use polycart::harness::{Frame, Region};
use polycart::reference;
use polycart_tests::Sample;

/// In pixels: how far rounding moves things, and how far a fixed tile can move them besides.
const ROUNDING: usize = 2;
const WITHIN_CELL: usize = 7;
const BACKGROUND: u16 = 0x0F;

fn check_overflow(style: &str) -> Result<()> {
    let mut manifest = format!(
        "view = {{ style = \"{style}\", height = 192 }}\n\
         camera = {{ theta = 0, phi = 90, rho = 1000 }}\n"
    );
    for index in 0..12 {
        let (y, z) = (index % 4 * 250 - 375, index / 4 * 250 - 250);
        manifest += &format!(
            "[[object]]\nmodel = \"ring.obj\"\nposition = [0, {y}, {z}]\n\
             rotation = [{}, 70, 10]\nspin = [9, 7, 5]\n",
            index * 5
        );
    }
    let sample = Sample::new(format!("overflow-{style}"), manifest)?;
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

fn drawn_around(frame: &Frame, x: usize, y: usize, reach: usize) -> impl Iterator<Item = bool> {
    let span = move |at: usize, size: usize| at.saturating_sub(reach)..size.min(at + reach + 1);
    span(y, Frame::HEIGHT)
        .flat_map(move |y| span(x, Frame::WIDTH).map(move |x| frame.pixel(x, y) != BACKGROUND))
}

#[test]
fn wire_gets_coarser() -> Result<()> {
    check_overflow("wire")
}

#[test]
fn solid_gets_coarser() -> Result<()> {
    check_overflow("solid")
}

#[test]
fn outline_gets_coarser() -> Result<()> {
    check_overflow("outline")
}
