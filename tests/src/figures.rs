//! The tables of measurements in the docs, which `cargo figures` writes.
//!
//! Each lies between the lines `<!-- figures: NAME -->` and `<!-- end of figures -->`.

use std::ops::Range;

use anyhow::{Context, Result};

use crate::path;

/// How long each benchmark runs.
pub const BENCHMARK_SECONDS: f64 = 20.0;

/// The benchmarks in the README, and what it calls them.
const HEADLINES: &[(&str, &str)] = &[
    (
        "town-solid in blocks",
        "A town of seven objects on a ground, in `blocks`",
    ),
    ("town-solid", "The town in `solid`"),
    ("town-wire", "The town in `wire`"),
    ("ship-solid", "One ship in `solid`"),
    ("ship-wire", "One ship in `wire`"),
];

/// A marked block in a file, whose path is from the top of the repository.
pub struct Block(pub &'static str, pub &'static str);

pub const HEADLINE: Block = Block("README.md", "headline");

impl Block {
    pub fn read(&self) -> Result<String> {
        let (text, inside) = self.find()?;
        Ok(text[inside].to_owned())
    }

    pub fn write(&self, figures: &str) -> Result<()> {
        let (mut text, inside) = self.find()?;
        text.replace_range(inside, figures);
        Ok(std::fs::write(path("..").join(self.0), text)?)
    }

    /// The whole file, and where in it the block's contents are.
    fn find(&self) -> Result<(String, Range<usize>)> {
        let Self(file, name) = self;
        let text = std::fs::read_to_string(path("..").join(file))?;
        let opening = format!("<!-- figures: {name} -->\n");
        let inside = text.find(&opening).and_then(|at| {
            let start = at + opening.len();
            Some(start..start + text[start..].find("\n<!-- end of figures -->")?)
        });
        let inside = inside.with_context(|| format!("{file} has no block of figures `{name}`"))?;
        Ok((text, inside))
    }
}

/// A table in Markdown.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule = vec!["---"; headings.len()];
    let rows = rows.into_iter().map(|row| row.join(" | "));
    let lines = [headings.join(" | "), rule.join(" | ")]
        .into_iter()
        .chain(rows);
    lines.map(|line| format!("| {line} |\n")).collect()
}

/// The README's table, given a benchmark's pictures a second by its name.
pub fn headline(rate_of: impl Fn(&str) -> Result<f64>) -> Result<String> {
    let row = |label: &str, rate: f64| vec![label.to_owned(), format!("{rate:.1}")];
    let mut rows = Vec::new();
    for (benchmark, label) in HEADLINES {
        rows.push(row(label, rate_of(benchmark)?));
    }
    Ok(table(
        &["Scene, on NTSC with a moving camera", "Pictures a second"],
        rows,
    ))
}
