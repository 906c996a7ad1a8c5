//! Names and strings, each stored once so that a token can be copied and compared as a number.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

#[derive(Default)]
pub struct Names {
    texts: Vec<Arc<[u8]>>,
    by_text: FxHashMap<Arc<[u8]>, Name>,
    codes: FxHashMap<Name, Vec<usize>>,
    by_text_and_codes: FxHashMap<(Name, Vec<usize>), Name>,
}

impl Names {
    pub fn intern(&mut self, text: impl AsRef<[u8]>) -> Name {
        let text = text.as_ref();
        if let Some(&name) = self.by_text.get(text) {
            return name;
        }
        let name = Name(self.texts.len() as u32);
        let text = Arc::<[u8]>::from(text);
        self.texts.push(text.clone());
        self.by_text.insert(text, name);
        name
    }

    /// A string whose bytes at the positions `codes` were written as numbers, such as `\x41`.
    pub fn intern_with_codes(&mut self, text: &[u8], codes: Vec<usize>) -> Name {
        let plain = self.intern(text);
        if codes.is_empty() {
            return plain;
        }
        let entry = self.by_text_and_codes.entry((plain, codes));
        *entry.or_insert_with_key(|(_, codes)| {
            let name = Name(self.texts.len() as u32);
            self.texts.push(self.texts[plain.0 as usize].clone());
            self.codes.insert(name, codes.clone());
            name
        })
    }

    /// Where a string has bytes that were written as numbers. The character map leaves those alone.
    pub fn codes(&self, string: Name) -> &[usize] {
        self.codes.get(&string).map_or(&[], Vec::as_slice)
    }

    pub fn bytes(&self, name: Name) -> &[u8] {
        &self.texts[name.0 as usize]
    }

    pub fn text(&self, name: Name) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(name))
    }
}

/// "did you mean ...?" for the candidate that `wrong` is most likely a misspelling of.
pub fn suggestion<S: AsRef<str>>(
    wrong: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    // Comparing takes time with the square of the length, and nobody types a longer name.
    if wrong.len() > 64 {
        return None;
    }
    let tolerance = (wrong.len() / 3).max(1);
    let folded = wrong.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|name| {
            name.as_ref() != wrong && name.as_ref().len().abs_diff(wrong.len()) <= tolerance
        })
        .map(|name| {
            (
                strsim::osa_distance(&folded, &name.as_ref().to_ascii_lowercase()),
                name,
            )
        })
        .filter(|(distance, _)| *distance <= tolerance && *distance < wrong.len())
        .min_by_key(|(distance, name)| {
            (
                *distance,
                name.as_ref().len().abs_diff(wrong.len()),
                name.as_ref().to_owned(),
            )
        })
        .map(|(_, name)| format!("did you mean `{}`?", name.as_ref()))
}
