//! Prints how a picture's cost grows with objects, faces and size, for docs/performance.md.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

use anyhow::Result;
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::{Overrides, Project};
use polycart_tests::STYLES;

const SECONDS: f64 = 6.0;
const FOCAL: f32 = 256.0;
const DISTANCE: f32 = 1000.0;

/// A ball of triangles and quadrilaterals, as OBJ.
fn ball(meridians: usize, bands: usize) -> String {
    let mut text = String::new();
    for (band, meridian) in (0..=bands).flat_map(|band| (0..meridians).map(move |m| (band, m))) {
        let (across, y) = libm::sincosf(PI * band as f32 / bands as f32);
        let (z, x) = libm::sincosf(TAU * meridian as f32 / meridians as f32);
        _ = writeln!(text, "v {:.5} {y:.5} {:.5}", x * across, z * across);
        if band > 0 {
            let at = |band, meridian| band * meridians + meridian % meridians + 1;
            let [a, b] = [at(band - 1, meridian), at(band - 1, meridian + 1)];
            let [c, d] = [at(band, meridian + 1), at(band, meridian)];
            _ = writeln!(text, "f {a} {b} {c} {d}");
        }
    }
    text
}

/// Prints the thousands of cycles for a picture of `count` tumbling balls, in each style.
fn row(label: &str, model: &str, count: usize, pixels: f32) -> Result<()> {
    print!("| {label} |");
    for style in STYLES {
        let mut manifest = format!("view.style = '{style}'\n");
        writeln!(
            manifest,
            "camera = {{ theta = 0, phi = 90, rho = {DISTANCE} }}"
        )?;
        for index in 0..count {
            let place = |step: usize, apart: f32| [0.5, -0.5, 1.5, -1.5][step] * apart;
            let (y, z) = match count {
                1 => (0.0, 0.0),
                _ => (place(index % 4, 200.0), place(index / 4, 130.0)),
            };
            let radius = pixels * DISTANCE / FOCAL;
            writeln!(
                manifest,
                "[[object]]\nmodel = 'ball.obj'\nradius = {radius}"
            )?;
            writeln!(
                manifest,
                "position = [0, {y}, {z}]\nspin = [31, 19, {}]",
                47 + index
            )?;
        }
        let files = [("ball.obj", model.as_bytes())];
        let project = Project::embedded(&manifest, &files, &Overrides::default())?;
        let rom = polycart_engine::compile(&project.cart)?;
        let profile = Profile::record(&rom.program, 0, Region::Ntsc, SECONDS)?;
        let thousands = profile.per_picture(profile.cycles.busy()) as f64 / 1000.0;
        print!(" {thousands:.0} |");
    }
    println!();
    Ok(())
}

fn main() -> Result<()> {
    let octahedron = ball(4, 2);
    println!("| Objects of 8 faces, radius 14 pixels | wire | solid | outline |");
    for count in [1, 2, 4, 8, 16] {
        row(&count.to_string(), &octahedron, count, 14.0)?;
    }
    println!("\n| Faces of one ball, radius 48 pixels | wire | solid | outline |");
    for (meridians, bands) in [(4, 2), (4, 4), (8, 4), (8, 8), (16, 8)] {
        let label = (meridians * bands).to_string();
        row(&label, &ball(meridians, bands), 1, 48.0)?;
    }
    println!("\n| Radius of one ball of 16 faces, in pixels | wire | solid | outline |");
    for pixels in [6.0, 24.0, 48.0, 78.0, 96.0] {
        row(&pixels.to_string(), &ball(4, 4), 1, pixels)?;
    }
    Ok(())
}
