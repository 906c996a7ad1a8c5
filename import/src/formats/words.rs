//! The lines and words of the text formats.

use std::borrow::Cow;

use super::Cause;
use crate::input::quoted;

/// One line that is not blank, or several joined by backslashes.
pub struct Statement<'a> {
    /// The first line's number.
    pub line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The first word, in lower case.
    pub fn keyword(&self) -> Cow<'_, str> {
        let word = self.text.split_whitespace().next().unwrap_or_default();
        match word.contains(|letter: char| letter.is_ascii_uppercase()) {
            true => word.to_ascii_lowercase().into(),
            false => word.into(),
        }
    }

    /// Everything after the keyword, for a name that may hold spaces and `#`.
    pub fn rest(&self) -> &str {
        let (_, rest) = self
            .text
            .split_once(char::is_whitespace)
            .unwrap_or_default();
        rest.trim()
    }

    /// The words after the keyword, up to any comment.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest()
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace()
    }

    pub fn numbers(&self) -> Result<Vec<f64>, Cause> {
        self.words().map(number).collect()
    }
}

/// Each line, trimmed, with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Files joined end to end keep a byte-order mark at each join.
    let blank =
        |letter: char| letter.is_whitespace() || ['\u{FEFF}', '\0', '\x1A'].contains(&letter);
    let lines = text
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(move |line| line.trim_matches(blank)))
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let (line, first) = lines.find(|(_, text)| !text.is_empty() && !text.starts_with('#'))?;
        let mut text = Cow::from(first);
        while text.ends_with('\\') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().unwrap_or_default().1);
        }
        Some(Statement { line, text })
    })
}

/// Programs that follow the computer's language may write a decimal comma.
pub fn number(word: &str) -> Result<f64, Cause> {
    (word.parse().or_else(|_| word.replace(',', ".").parse()))
        .map_err(|_| format!("{} is not a number", quoted(word)).into())
}
