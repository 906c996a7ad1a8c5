//! The benchmarks, as `bench` runs them and in other ways.

use std::path::Path;

use anyhow::{Context, Result};
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::script::Script;
use polycart::{Overrides, builtin, parallel};
use polycart_engine::compile;
use polycart_tests::figures::{BENCHMARK_SECONDS, table};

enum Variation {
    In(Region),
    Seconds(f64),
    CameraMoving,
}

const VARIATIONS: &[(&str, Variation)] = &[
    ("ship-wire", Variation::In(Region::Pal)),
    ("ship-wire", Variation::In(Region::Dendy)),
    ("ship-wire", Variation::Seconds(300.0)),
    ("ship-wire", Variation::CameraMoving),
    ("fleet-wire", Variation::CameraMoving),
];

pub fn profiles() -> Result<Vec<(String, Profile)>> {
    let projects = builtin::benchmarks(&Overrides::default())?;
    let profiles = parallel::map(&projects, |project| {
        let program = compile(&project.cart)?.program;
        let profile = Profile::record(&program, 0, Region::Ntsc, BENCHMARK_SECONDS)?;
        Ok((project.name.clone(), profile))
    });
    profiles.into_iter().collect()
}

pub fn variations() -> Result<String> {
    let projects = builtin::benchmarks(&Overrides::default())?;
    let rows = parallel::map(VARIATIONS, |(name, variation)| {
        let project = projects.iter().find(|project| project.name == *name);
        let project = project.with_context(|| format!("there is no benchmark {name}"))?;
        let program = compile(&project.cart)?.program;
        let (label, profile) = match *variation {
            Variation::In(region) => (
                format!("on {region}"),
                Profile::record(&program, 0, region, BENCHMARK_SECONDS)?,
            ),
            Variation::Seconds(seconds) => (
                format!("for {seconds} seconds"),
                Profile::record(&program, 0, Region::Ntsc, seconds)?,
            ),
            Variation::CameraMoving => {
                // The two buttons cancel out, so the work is done and the view stays the same.
                let text = format!("version 1\nhold left right\nwait {BENCHMARK_SECONDS} seconds");
                let script = Script::parse(Path::new("moving.test"), &text)?;
                (
                    "with the camera moving".to_owned(),
                    Profile::record_script(&program, &script, Region::Ntsc)?,
                )
            }
        };
        let rate = profile.pictures_a_second();
        Ok(vec![format!("`{name}` {label}"), format!("{rate:.1}")])
    });
    let rows = rows.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(table(&["Variation", "Pictures a second"], rows))
}
