//! The benchmarks, as `bench` runs them and in other ways.

use anyhow::{Context, Result};
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::{Overrides, Project, builtin, parallel};
use polycart_engine::{Mapper, Style, compile};
use polycart_tests::figures::{BENCHMARK_SECONDS, table};

#[derive(Clone, Copy)]
enum Variation {
    In(Region),
    OnMmc1,
    InOutline,
}

const VARIATIONS: &[(&str, Variation)] = &[
    ("town-solid in blocks", Variation::In(Region::Pal)),
    ("town-solid in blocks", Variation::In(Region::Dendy)),
    ("town-solid", Variation::InOutline),
    ("town-solid", Variation::OnMmc1),
    ("ship-wire", Variation::OnMmc1),
    ("ship-wire", Variation::In(Region::Pal)),
    ("ship-wire", Variation::In(Region::Dendy)),
];

fn record(project: &Project, region: Region) -> Result<Profile> {
    let program = compile(&project.cart)?.program;
    Ok(Profile::record(&program, 0, region, BENCHMARK_SECONDS)?)
}

pub fn profile(name: &str, overrides: &Overrides, region: Region) -> Result<Profile> {
    let projects = builtin::benchmarks(overrides)?;
    let project = projects.iter().find(|project| project.name == name);
    record(
        project.with_context(|| format!("there is no benchmark {name}"))?,
        region,
    )
}

pub fn profiles() -> Result<Vec<(String, Profile)>> {
    let projects = builtin::benchmarks(&Overrides::default())?;
    let profiles = parallel::map(&projects, |project| {
        Ok((project.name.clone(), record(project, Region::Ntsc)?))
    });
    profiles.into_iter().collect()
}

pub fn variations() -> Result<String> {
    let rows = parallel::map(VARIATIONS, |&(name, variation)| {
        let (mut overrides, mut region) = (Overrides::default(), Region::Ntsc);
        let label = match variation {
            Variation::In(other) => {
                region = other;
                format!("on {region}")
            }
            Variation::OnMmc1 => {
                overrides.mapper = Some(Mapper::Mmc1);
                "on MMC1".to_owned()
            }
            Variation::InOutline => {
                overrides.style = Some(Style::Outline);
                "in outline".to_owned()
            }
        };
        let rate = profile(name, &overrides, region)?.pictures_a_second();
        Ok(vec![format!("{name} {label}"), format!("{rate:.1}")])
    });
    let rows = rows.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(table(&["Variation", "Pictures a second"], rows))
}
