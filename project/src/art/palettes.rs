//! Finding a few palettes that hold the colours of every part of some art.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use polycart_engine::Palette;

use super::canvas::lightness;

pub type Colours = BTreeSet<u8>;

/// Why a part cannot be given a palette.
pub enum Misfit {
    /// It has more colours than any palette.
    Colourful,
    /// The other parts leave none for it.
    NoneLeft,
}

/// At most `most` sets of up to `size` colours, of which one holds all those of each part. Otherwise,
/// the index of a part that does not fit.
pub fn pack(parts: &[Colours], most: usize, size: usize) -> Result<Vec<Colours>, (usize, Misfit)> {
    if let Some(index) = parts.iter().position(|part| part.len() > size) {
        return Err((index, Misfit::Colourful));
    }
    // What is rare is likelier to be a slip, so it comes last and takes the blame.
    let mut different = Vec::from_iter(BTreeSet::from_iter(parts));
    different.sort_by_cached_key(|&part| Reverse(parts.iter().filter(|&it| it == part).count()));
    let mut deepest = 0;
    search(&different, Vec::new(), most, size, &mut deepest, 0).ok_or_else(|| {
        let index = parts.iter().position(|part| part == different[deepest]);
        (index.unwrap_or_default(), Misfit::NoneLeft)
    })
}

/// Each choice adds a colour, and there is room for 12 at most, so this backtracks little.
fn search(
    parts: &[&Colours],
    palettes: Vec<Colours>,
    most: usize,
    size: usize,
    deepest: &mut usize,
    start: usize,
) -> Option<Vec<Colours>> {
    let is_held = |part: &Colours| part.is_empty() || palettes.iter().any(|it| part.is_subset(it));
    let Some(index) = (start..parts.len()).find(|&index| !is_held(parts[index])) else {
        return Some(palettes);
    };
    *deepest = index.max(*deepest);
    (0..most.min(palettes.len() + 1)).find_map(|chosen| {
        let mut palettes = palettes.clone();
        palettes.resize(palettes.len().max(chosen + 1), Colours::new());
        palettes[chosen].extend(parts[index]);
        (palettes[chosen].len() <= size).then_some(())?;
        search(parts, palettes, most, size, deepest, index + 1)
    })
}

/// The index of a palette that holds the part. The lightest is best, since text takes its last colour.
pub fn choose(palettes: &[Palette], part: &Colours) -> u8 {
    let holding = (0..palettes.len()).filter(|&it| part.iter().all(|c| palettes[it].contains(c)));
    let lightest = |index: &usize| lightness(palettes[*index][2]);
    holding
        .max_by(|a, b| lightest(a).total_cmp(&lightest(b)))
        .unwrap_or_default() as u8
}

/// From dark to light, after `first` if that is given. A short one repeats its lightest colour.
pub fn in_order(first: Option<u8>, colours: &Colours) -> Palette {
    const WHITE: u8 = 0x30;
    let mut colours = Vec::from_iter(colours.iter().copied());
    colours.sort_by(|&a, &b| lightness(a).total_cmp(&lightness(b)));
    let lightest = colours.last().copied().unwrap_or(WHITE);
    let mut all = first.into_iter().chain(colours);
    [(); 3].map(|()| all.next().unwrap_or(lightest))
}

/// Such as `$16, $27 and $30`.
pub fn names(colours: &Colours) -> String {
    let names = Vec::from_iter(colours.iter().map(|colour| format!("${colour:02X}")));
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
