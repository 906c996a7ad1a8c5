//! The code and tables of the filler, whose hand-written parts are in `6502/fill`.

mod kernels;
mod masks;

use polycart_asm::{Code, Expr, sym};

use self::kernels::Kernels;
use super::pattern::{Ink, PPU_COLOURS, Pattern};
use super::{Slopes, split_table};
use crate::Shade;

/// Set in the index of a pair of inks when the scene has a ground, whose shade no face may have.
const KEEPS_DARK_FOR_GROUND: usize = 0x40;

/// The four different rows of a plain tile.
const PLANES_AND_PARITIES: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

/// The inks on the two sides of an edge, as the screen has them.
#[derive(Clone, Copy)]
struct Pair {
    left: Ink,
    right: Ink,
}

impl Pair {
    /// In the order of their numbers.
    fn all() -> impl Iterator<Item = Self> {
        Ink::all().flat_map(|left| Ink::all().map(move |right| Self { left, right }))
    }

    /// 0 if the inks are the same, and so there is nothing to draw.
    fn number(self) -> usize {
        match self.left == self.right {
            true => 0,
            false => self.left.number() * Ink::COUNT + self.right.number(),
        }
    }

    fn change(self) -> Pattern {
        self.left.pattern() ^ self.right.pattern()
    }
}

/// What `6502/fill/edges.s` needs, for its own bank.
pub fn edges(slopes: Slopes) -> Code {
    let mut code = Code::new();
    masks::add(&mut code);
    let kernels = Kernels::add(&mut code);
    pair_tables(&mut code, &kernels);
    code.label("plain_rows");
    for (plane, parity) in PLANES_AND_PARITIES {
        Pattern::all().for_each(|pattern| _ = code.byte(pattern.row(plane, parity)));
    }
    slopes.add_rows(&mut code, slopes.long_edge);
    code
}

fn pair_tables(code: &mut Code, kernels: &Kernels) {
    code.constant("KEEPS_DARK_FOR_GROUND", KEEPS_DARK_FOR_GROUND);
    for (name, goes_down) in [("downward_pairs", true), ("upward_pairs", false)] {
        code.label(name);
        for index in 0..2 * KEEPS_DARK_FOR_GROUND {
            let ink = |number: usize| match Ink::all().nth(number & 7).unwrap_or(Ink(None)) {
                Ink(Some(Shade::Dark)) if index >= KEEPS_DARK_FOR_GROUND => {
                    Ink(Some(Shade::DarkMid))
                }
                ink => ink,
            };
            let (own, other) = (ink(index >> 3), ink(index));
            let (left, right) = if goes_down {
                (other, own)
            } else {
                (own, other)
            };
            code.byte(Pair { left, right }.number());
        }
    }

    let mut table = |name: &str, entry: &dyn Fn(Pair) -> usize| {
        code.label(name);
        Pair::all().for_each(|pair| _ = code.byte(entry(pair)));
    };
    table("pair_changes", &|pair| pair.change().0.into());
    table("pair_guesses", &|pair| {
        (pair.left.pattern().0 * 0x11).into()
    });
    table("pair_ink_sets", &|pair| pair.left.bit() | pair.right.bit());
    table("pair_kernels", &|pair| kernels.first_number(pair.change()));
    let fresh: Vec<_> = Pair::all().map(|pair| kernels.fresh(pair)).collect();
    split_table(code, "pair_fresh", &fresh);
    let whole: Vec<_> = Pair::all().map(|pair| kernels.xor(pair.change())).collect();
    split_table(code, "pair_xor", &whole);
}

/// Adds what `6502/fill/scan.s` looks up by a pattern, and in `solid` by a set of inks.
pub fn scan_tables(code: &mut Code, has_solid: bool) {
    // The scan keeps patterns in the high four bits, so each has a record of 16 bytes.
    code.align(256).label("pattern_rows");
    code.constant("pattern_ink_sets", sym("pattern_rows") + 4);
    code.constant("pattern_tiles", sym("pattern_rows") + 5);
    for pattern in Pattern::all() {
        let ink = Ink::all().find(|ink| ink.pattern() == pattern);
        let rows = PLANES_AND_PARITIES.map(|(plane, parity)| pattern.row(plane, parity));
        code.bytes(&rows).byte(ink.map_or(0, Ink::bit));
        // Faces that overlap by mistake can add up to a pattern that is no ink.
        code.byte(ink.unwrap_or(Ink(Some(Shade::Mid))).number());
        code.bytes(&[0; 10]);
    }
    if !has_solid {
        return;
    }
    for (name, entry) in [("INKS_WITH_DARK", 1), ("INKS_WITH_LIGHT", 3)] {
        let has_it = |ink: &Ink| (0..2).any(|at| ink.pattern().colour(at) == PPU_COLOURS[entry]);
        code.constant(name, Ink::all().filter(has_it).map(Ink::bit).sum::<usize>());
    }
    let menders: Vec<_> = (0..1 << Ink::COUNT).map(mender).collect();
    split_table(code, "menders", &menders);
}

/// The routine that removes the one colour which a set of inks lacks, if XOR can make it of theirs,
/// or else 0. It takes three colours to make the fourth.
fn mender(ink_set: usize) -> Expr {
    let inks = || Ink::all().filter(|ink| ink_set & ink.bit() != 0);
    let has = |colour: u8, parity: usize| inks().any(|ink| ink.pattern().colour(parity) == colour);
    let can_make_fourth =
        (0..2).any(|parity| (0..4).filter(|&colour| has(colour, parity)).count() == 3);
    let is_missing = |&colour: &u8| !has(colour, 0) && !has(colour, 1);
    let menders = [
        "mend_background",
        "dark_to_mid",
        "mid_to_dark",
        "light_to_mid",
    ];
    match PPU_COLOURS.iter().position(is_missing) {
        Some(entry) if can_make_fourth => sym(menders[entry]),
        _ => 0.into(),
    }
}
