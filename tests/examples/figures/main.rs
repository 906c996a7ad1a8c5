//! `cargo figures`: measures the engine, and rewrites the tables in the README and the docs.

mod benchmarks;
mod costs;
mod elite;
mod overlaps;

use anyhow::{Context, Result};
use polycart::Overrides;
use polycart::harness::Region;
use polycart::profile::comparison_table;
use polycart_tests::figures::{Block, HEADLINE, headline};

const PERFORMANCE: &str = "docs/performance.md";

fn main() -> Result<()> {
    let profiles = benchmarks::profiles()?;
    HEADLINE.write(&headline(|wanted| {
        let found = profiles.iter().find(|(name, _)| name == wanted);
        let (_, profile) = found.with_context(|| format!("there is no benchmark {wanted}"))?;
        Ok(profile.pictures_a_second())
    })?)?;
    let comparison = format!("```text\n{}```\n", comparison_table(&profiles));
    Block(PERFORMANCE, "benchmarks").write(&comparison)?;
    let beside_elite = benchmarks::profile("close-wire", &Overrides::default(), Region::Pal)?;
    Block("README.md", "elite").write(&elite::rates(&beside_elite))?;
    Block(PERFORMANCE, "elite").write(&elite::stages(&beside_elite))?;
    Block(PERFORMANCE, "variations").write(&benchmarks::variations()?)?;
    Block(PERFORMANCE, "costs").write(&costs::by_stage()?)?;
    Block(PERFORMANCE, "overlaps").write(&overlaps::costs()?)?;
    Block(PERFORMANCE, "growth").write(&costs::growth()?)
}
