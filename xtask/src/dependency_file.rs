//! A Makefile's rule that says which files an output was built from.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("{0:?} cannot be named in a Makefile's rule; rename it")]
pub struct Unnameable(PathBuf);

/// Each input also gets a rule of its own, so that `make` carries on if the file is deleted.
pub fn rule(output: &Path, inputs: &[PathBuf]) -> Result<String, Unnameable> {
    let inputs: Vec<_> = inputs
        .iter()
        .map(|path| escaped(path))
        .collect::<Result<_, _>>()?;
    let inputs = inputs.join(" ");
    // `%` is special only in a target.
    let target = |names: &str| names.replace('%', "\\%");
    Ok(format!(
        "{}:\t{inputs}\n\n{}:\n",
        target(&escaped(output)?),
        target(&inputs)
    ))
}

fn escaped(path: &Path) -> Result<String, Unnameable> {
    let name = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    // `make` has no escape for these, and reads `archive(member)` and `~user` as more than names.
    // Expanding a wildcard undoes the escape of a `%`.
    if name.contains(|c: char| c.is_control() || ";=|\\".contains(c))
        || name.ends_with([')', '&'])
        || name.starts_with('~')
        || name.contains('%') && name.contains(['*', '?', '['])
    {
        return Err(Unnameable(path.to_owned()));
    }
    let mut text = String::new();
    for (index, letter) in name.char_indices() {
        match letter {
            // A drive's letter.
            ':' if index == 1 && path.is_absolute() && cfg!(windows) => {}
            ' ' | '#' | ':' | '*' | '?' | '[' => text.push('\\'),
            '$' => text.push('$'),
            _ => {}
        }
        text.push(letter);
    }
    Ok(text)
}
