//! `cargo figures`: measures the engine, and rewrites the tables in the README and the docs.

mod benchmarks;
mod costs;

use anyhow::{Context, Result};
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
    Block(PERFORMANCE, "variations").write(&benchmarks::variations()?)?;
    Block(PERFORMANCE, "costs").write(&costs::by_stage()?)?;
    Block(PERFORMANCE, "growth").write(&costs::growth()?)
}
