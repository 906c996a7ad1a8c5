//! Which parts of a model are shown. Files often hold more than is meant to be seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use wildmatch::WildMatch;

use crate::input::quoted;
use crate::outline_shells;
use crate::soup::Soup;

/// The most names that a message lists.
const MOST_LISTED: usize = 12;

/// An object, group, mesh or material in a model file.
#[derive(Default)]
pub struct Part {
    pub name: String,
    /// An earlier part, which this is within.
    pub parent: Option<usize>,
    /// The file marks it as hidden.
    pub is_hidden: bool,
}

impl Part {
    pub fn within(parent: usize, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            parent: Some(parent),
            is_hidden: false,
        }
    }
}

/// Names of parts, in which `*` stands for any characters. Case does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartChoice {
    pub hide: Vec<String>,
    /// These show, whatever else would leave them out.
    pub show: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Chosen,
    HiddenInFile,
    Collision,
    OutlineShell,
    Transparent,
}

/// What was left out for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    pub reason: Reason,
    /// Polygons and lines.
    pub elements: usize,
    pub parts: Vec<String>,
}

/// What becomes of a part, and of those within it. A reason comes with the part that gave it.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Undecided,
    Shown,
    LeftOut(Reason, usize),
}

/// Removes from the soup what is not to be seen. Unless it is asked to, it never removes everything.
pub fn choose(soup: &mut Soup, choice: &PartChoice) -> Result<Vec<LeftOut>, String> {
    let shown = matching(&soup.parts, &choice.show, "show")?;
    let hidden = matching(&soup.parts, &choice.hide, "hide")?;
    let fates = |reason_for: &dyn Fn(usize) -> Option<Reason>| {
        let mut fates: Vec<Fate> = Vec::new();
        for (index, part) in soup.parts.iter().enumerate() {
            let reason = (hidden[index].then_some(Reason::Chosen)).or_else(|| reason_for(index));
            fates.push(match part.parent.map(|parent| fates[parent]) {
                _ if shown[index] => Fate::Shown,
                Some(decided) if decided != Fate::Undecided => decided,
                _ => reason.map_or(Fate::Undecided, |reason| Fate::LeftOut(reason, index)),
            });
        }
        fates
    };
    let shells = outline_shells::find(soup);
    let judged = fates(&|index| match &soup.parts[index] {
        part if part.is_hidden => Some(Reason::HiddenInFile),
        part if is_collision_mesh(&part.name) => Some(Reason::Collision),
        _ => shells.contains(&index).then_some(Reason::OutlineShell),
    });
    let as_asked = fates(&|_| None);

    for (fates, drops_transparent) in [(judged, true), (as_asked, false)] {
        let why = |part: usize, is_transparent: bool| match fates[part] {
            Fate::LeftOut(reason, by) => Some((reason, by)),
            Fate::Undecided if is_transparent && drops_transparent => {
                Some((Reason::Transparent, part))
            }
            Fate::Undecided | Fate::Shown => None,
        };
        let keeps = |part, is_transparent| why(part, is_transparent).is_none();
        if soup.elements().any(|(part, clear)| keeps(part, clear)) {
            let reasons = soup.elements().filter_map(|(part, clear)| why(part, clear));
            let left_out = summary(reasons, &soup.parts);
            soup.retain(keeps);
            return Ok(left_out);
        }
    }
    match soup.elements().next() {
        Some(_) => Err("`hide` leaves nothing of the model; name what to keep in `show`".into()),
        None => Ok(Vec::new()),
    }
}

/// For each part, whether any of the patterns names it. Each must name one.
fn matching(parts: &[Part], patterns: &[String], key: &str) -> Result<Vec<bool>, String> {
    let mut matched = vec![false; parts.len()];
    for pattern in patterns {
        let wanted = WildMatch::new_case_insensitive(pattern);
        let found = (0..parts.len()).filter(|&index| wanted.matches(&parts[index].name));
        if found.map(|index| matched[index] = true).count() == 0 {
            let names = parts.iter().map(|part| &*part.name);
            let names = BTreeSet::from_iter(names.filter(|name| !name.is_empty()));
            let known = match names.is_empty() {
                true => "none of its parts has a name".to_owned(),
                false => format!("its parts are {}", listed(names.into_iter())),
            };
            let pattern = quoted(pattern);
            return Err(format!(
                "`{key}` has {pattern}, but no part is called that; {known}"
            ));
        }
    }
    Ok(matched)
}

/// Goes by Unreal's prefixes, Godot's suffixes, and the words that people use by hand.
fn is_collision_mesh(name: &str) -> bool {
    const PREFIXES: [&str; 5] = ["ucx_", "ubx_", "ucp_", "usp_", "mcdcx_"];
    const WORDS: [&str; 8] = [
        "colonly",
        "convcolonly",
        "collider",
        "colliders",
        "collision",
        "collisions",
        "hitbox",
        "navmesh",
    ];
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(letter.to_ascii_lowercase());
        previous = letter;
    }
    let words = Vec::from_iter(spaced.split(|letter: char| !letter.is_alphabetic()));
    let is_denied = words.iter().any(|word| ["no", "non"].contains(word));
    PREFIXES.iter().any(|prefix| spaced.starts_with(prefix))
        || (words.iter().any(|word| WORDS.contains(word)) && !is_denied)
}

fn summary(reasons: impl Iterator<Item = (Reason, usize)>, parts: &[Part]) -> Vec<LeftOut> {
    // A part with no name goes by that of the one that it is within.
    let mut names: Vec<&str> = Vec::new();
    for part in parts {
        let outer = part.parent.filter(|_| part.name.is_empty());
        names.push(outer.map_or(&part.name, |parent| names[parent]));
    }
    let mut groups: BTreeMap<Reason, (usize, BTreeSet<&str>)> = BTreeMap::new();
    for (reason, part) in reasons {
        let (elements, parts) = groups.entry(reason).or_default();
        *elements += 1;
        parts.extend(Some(names[part]).filter(|name| !name.is_empty()));
    }
    let left_out = |(reason, (elements, parts)): (_, (_, BTreeSet<&str>))| LeftOut {
        reason,
        elements,
        parts: parts.into_iter().map(str::to_owned).collect(),
    };
    groups.into_iter().map(left_out).collect()
}

/// Names for a message, of which there may be too many to give.
pub fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = names.len().saturating_sub(MOST_LISTED);
    let first = Vec::from_iter(names.take(MOST_LISTED).map(quoted)).join(", ");
    match more {
        0 => first,
        _ => format!("{first} and {more} more"),
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.elements == 1 { "" } else { "s" };
        write!(f, "{} face{plural}", self.elements)?;
        if !self.parts.is_empty() {
            write!(f, " of {}", listed(self.parts.iter().map(String::as_str)))?;
        }
        f.write_str(match self.reason {
            Reason::Chosen => " (by `hide`)",
            Reason::HiddenInFile => " (hidden in the file)",
            Reason::Collision => " (collision mesh)",
            Reason::OutlineShell => " (outline shell)",
            Reason::Transparent => " (transparent)",
        })
    }
}
