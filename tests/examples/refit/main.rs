//! `cargo refit`: measures carts in the emulator, and fits the importer's cost model to them.

mod least_squares;
mod samples;

use std::fmt::Write;

use anyhow::Result;
use polycart::{STYLES, parallel};
use polycart_import::effort::Load;
use polycart_tests::figures::{Block, table};
use polycart_tests::path;

const COSTS: &str = "../import/src/effort/costs.rs";
const HEADING: &str = "\
//! The cycles for each of `Load::TERMS`. `cargo refit` writes this file.

use polycart_engine::Style;

use super::Load;

#[rustfmt::skip]
pub fn of(style: Style) -> [f32; Load::TERMS.len()] {
    match style {
";

fn main() -> Result<()> {
    let mut code = HEADING.to_owned();
    let columns = Load::TERMS.map(|term| format!("{term:>9}"));
    writeln!(code, "        {:<19}{}", "//", columns.join(" "))?;
    let mut errors = Vec::new();
    let measured = parallel::map(STYLES, |&(name, _)| samples::measure(name));
    for ((name, style), samples) in STYLES.iter().zip(measured) {
        let samples = samples?;
        // Dividing by the cycles makes each sample's relative error count alike.
        let rows: Vec<_> = (samples.iter())
            .map(|sample| {
                sample
                    .load
                    .counts()
                    .map(|count| f64::from(count) / sample.cycles)
            })
            .collect();
        let costs = least_squares::non_negative(&rows).map(|cost| cost.round() as f32);
        let columns = costs.map(|cost| format!("{cost:>9.1}"));
        let pattern = format!("Style::{style:?}");
        writeln!(code, "        {pattern:<14} => [{}],", columns.join(","))?;

        let percent = (samples.iter()).map(|sample| {
            100.0 * (f64::from(sample.load.cycles(&costs)) / sample.cycles - 1.0).abs()
        });
        errors.push(vec![
            format!("`{name}`"),
            samples.len().to_string(),
            format!(
                "{:.1}%",
                percent.clone().sum::<f64>() / samples.len() as f64
            ),
            format!("{:.1}%", percent.fold(0.0, f64::max)),
        ]);
    }
    std::fs::write(path(COSTS), code + "    }\n}\n")?;
    let headings = ["Style", "Poses measured", "Mean error", "Worst error"];
    Block("docs/models.md", "fit").write(&table(&headings, errors))
}
