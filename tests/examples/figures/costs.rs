//! Where a picture's cycles go, and how they grow with objects, faces and size.

use std::fmt::Write;

use anyhow::Result;
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::table::thousands;
use polycart::{Overrides, Project, STYLES, parallel};
use polycart_engine::Stage;
use polycart_tests::ball;
use polycart_tests::figures::table;

const SECONDS: f64 = 3.0;
const FOCAL: f32 = 256.0;
const DISTANCE: f32 = 1000.0;

fn style_names() -> impl Iterator<Item = &'static str> {
    STYLES.iter().map(|&(name, _)| name)
}

/// A scene of tumbling balls, before a camera that moves a little.
#[derive(Clone, Copy)]
struct Balls {
    count: usize,
    meridians: usize,
    bands: usize,
    /// On the screen, in pixels.
    radius: f32,
}

const ONE_BALL: Balls = Balls {
    count: 1,
    meridians: 4,
    bands: 4,
    radius: 48.0,
};

impl Balls {
    fn profile(self, style: &str) -> Result<Profile> {
        let mut manifest = format!("view.style = '{style}'\n");
        writeln!(
            manifest,
            "camera = {{ theta = 3, phi = 87, rho = {DISTANCE}, spin = 1 }}"
        )?;
        for index in 0..self.count {
            let offset = |step: usize, apart: f32| [0.5, -0.5, 1.5, -1.5][step] * apart;
            let (y, z) = match self.count {
                1 => (0.0, 0.0),
                _ => (offset(index % 4, 200.0), offset(index / 4, 130.0)),
            };
            let (radius, spin) = (self.radius * DISTANCE / FOCAL, 47 + index);
            writeln!(
                manifest,
                "[[object]]\nmodel = 'ball.obj'\nradius = {radius}"
            )?;
            writeln!(
                manifest,
                "position = [0, {y}, {z}]\nspin = [31, 19, {spin}]"
            )?;
        }
        let model = ball(self.meridians, self.bands, |_| 1.0);
        let files = [("ball.obj", model.as_bytes())];
        let project = Project::embedded(&manifest, &files, &Overrides::default())?;
        let rom = polycart_engine::compile(&project.cart)?;
        Ok(Profile::record(&rom.program, 0, Region::Ntsc, SECONDS)?)
    }
}

/// The cycles of each stage, for one ball in each style at several sizes.
pub fn by_stage() -> Result<String> {
    let is_work = |stage: &Stage| !matches!(stage, Stage::Wait | Stage::Game);
    let stages: Vec<_> = Stage::ALL.into_iter().filter(is_work).collect();
    let sizes = |style| [14.0, 48.0, 96.0].map(|radius| (style, radius));
    let cases: Vec<_> = style_names().flat_map(sizes).collect();
    let rows = parallel::map(&cases, |&(style, radius)| {
        let profile = Balls { radius, ..ONE_BALL }.profile(style)?;
        let cycles = stages.iter().map(|&stage| profile.cycles.of(Some(stage)));
        let cycles = cycles.chain([profile.cycles.busy()]);
        let mut row = vec![style.to_owned(), radius.to_string()];
        row.extend(cycles.map(|cycles| thousands(profile.per_picture(cycles))));
        Ok(row)
    });
    let mut headings = vec!["Style", "Radius"];
    headings.extend(stages.iter().map(|stage| stage.name()).chain(["total"]));
    Ok(table(
        &headings,
        rows.into_iter().collect::<Result<Vec<_>>>()?,
    ))
}

pub fn growth() -> Result<String> {
    let counts = [1, 2, 4, 8, 16].map(|count| {
        (
            count,
            Balls {
                count,
                bands: 2,
                radius: 14.0,
                ..ONE_BALL
            },
        )
    });
    let faces = [(4, 2), (4, 4), (8, 4), (8, 8), (16, 8)].map(|(meridians, bands)| {
        (
            meridians * bands,
            Balls {
                meridians,
                bands,
                ..ONE_BALL
            },
        )
    });
    let radii =
        [6.0, 24.0, 48.0, 78.0, 96.0].map(|radius| (radius as usize, Balls { radius, ..ONE_BALL }));
    let tables = [
        in_each_style("Objects of 8 faces, radius 14 pixels", &counts)?,
        in_each_style("Faces of one ball, radius 48 pixels", &faces)?,
        in_each_style("Radius of one ball of 16 faces, in pixels", &radii)?,
    ];
    Ok(tables.join("\n"))
}

/// The thousands of cycles for a picture of each scene, with its label.
fn in_each_style(heading: &str, scenes: &[(usize, Balls)]) -> Result<String> {
    let rows = parallel::map(scenes, |(label, balls)| {
        let mut row = vec![label.to_string()];
        for style in style_names() {
            let profile = balls.profile(style)?;
            let cycles = profile.per_picture(profile.cycles.busy());
            row.push(format!("{:.0}", cycles as f64 / 1000.0));
        }
        Ok(row)
    });
    let headings = [vec![heading], style_names().collect()].concat();
    Ok(table(
        &headings,
        rows.into_iter().collect::<Result<Vec<_>>>()?,
    ))
}
