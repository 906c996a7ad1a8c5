//! A label file, as `ld65 -Ln` writes it: lines like `al 000300 .lives`.

use std::collections::HashMap;

use polycart_asm::Symbol;

#[derive(Debug, thiserror::Error)]
#[error("a line of a label file (`ld65 -Ln`) looks like `al 000300 .lives`")]
pub struct BadLabel {
    /// Counted from 1.
    pub line: usize,
}

pub struct Labels(HashMap<String, u32>);

impl Labels {
    pub fn parse(text: &str) -> Result<Self, BadLabel> {
        let mut labels = HashMap::new();
        for (number, line) in (1..).zip(text.lines()) {
            let label = match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => continue,
                ["al", value, name] => u32::from_str_radix(value, 16)
                    .ok()
                    .zip(name.strip_prefix('.')),
                _ => None,
            };
            let (value, name) = label.ok_or(BadLabel { line: number })?;
            labels.entry(name.to_owned()).or_insert(value);
        }
        Ok(Self(labels))
    }

    /// A name in C is found without the underscore that the file has before it.
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        let value = self
            .0
            .get(name)
            .or_else(|| self.0.get(&format!("_{name}")))?;
        Some(Symbol {
            value: i64::from(*value),
            prg_offset: None,
            size: None,
            is_label: true,
        })
    }
}
