//! The tiles that are always in both pattern tables: plain fills, and those that take the place of
//! others when a picture runs out of tiles.

/// The most tiles that a set has. Tile 0 is blank.
pub const FIXED_TILES: usize = 64;

/// The set for `wire` and `outline`. Its lines are in plane 0.
pub mod line_tiles {
    use std::ops::Range;

    use crate::{Bitmap, Tile};

    /// How many tiles it has.
    pub const COUNT: usize = 32;

    /// A tile is cut into three bands each way, and so into nine parts.
    const BANDS: [Range<usize>; 3] = [0..3, 3..5, 5..8];

    /// Each is a path of pixels, and comes in all its mirror images and quarter turns.
    const STROKES: [&[(usize, usize)]; 9] = [
        &[(0, 1), (1, 0)],
        &[(0, 4), (4, 0)],
        &[(0, 1), (7, 1)],
        &[(0, 4), (7, 4)],
        &[(0, 0), (7, 7)],
        &[(0, 1), (7, 4)],
        &[(7, 1), (1, 1), (1, 7)],
        &[(0, 0), (7, 7), (4, 4), (7, 1), (4, 4), (1, 7)],
        &[
            (1, 0),
            (1, 7),
            (1, 5),
            (7, 5),
            (5, 5),
            (5, 0),
            (5, 1),
            (0, 1),
        ],
    ];

    /// A blank and the strokes, leaving out any that touches the same parts as an earlier one.
    fn strokes() -> Vec<Bitmap> {
        let mut strokes = vec![Bitmap::default()];
        for path in STROKES {
            let pixels: Vec<_> = path
                .windows(2)
                .flat_map(|ends| segment(ends[0], ends[1]))
                .collect();
            for turn in 0..8 {
                let flip = |along: usize, bit: u8| if turn & bit == 0 { along } else { 7 - along };
                let stroke = Bitmap::from_fn(|x, y| {
                    let (x, y) = (flip(x, 1), flip(y, 2));
                    pixels.contains(&if turn & 4 == 0 { (x, y) } else { (y, x) })
                });
                if strokes
                    .iter()
                    .all(|other| signature(other) != signature(&stroke))
                {
                    strokes.push(stroke);
                }
            }
        }
        strokes.resize(COUNT, Bitmap::default());
        strokes
    }

    fn segment(from: (usize, usize), to: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        let between = move |a, b, step| (a * (steps - step) + b * step + steps / 2) / steps;
        (0..=steps).map(move |step| (between(from.0, to.0, step), between(from.1, to.1, step)))
    }

    /// All the tiles.
    pub fn tiles() -> Vec<Tile> {
        let tile = |lines| Tile([lines, Bitmap::default()]);
        strokes().into_iter().map(tile).collect()
    }

    /// Which of the nine parts hold a pixel. Bit 8 is the top left, and the rest follow in reading order.
    pub fn signature(lines: &Bitmap) -> usize {
        (0..9).fold(0, |bits, part| {
            let mut rows = BANDS[part / 3].clone();
            let touched = rows.any(|y| BANDS[part % 3].clone().any(|x| lines.get(x, y)));
            bits << 1 | usize::from(touched)
        })
    }

    /// How far the parts of one signature lie from those of another.
    fn distance(from: usize, to: usize) -> usize {
        let parts = |signature: usize| (0..9usize).filter(move |part| signature >> part & 1 != 0);
        let apart =
            |a: usize, b: usize| (a / 3).abs_diff(b / 3).pow(2) + (a % 3).abs_diff(b % 3).pow(2);
        let to_nearest = |a| parts(to).map(|b| apart(a, b)).min().unwrap_or(64);
        parts(from).map(to_nearest).sum()
    }

    /// For each signature, the nearest stroke. A stray line looks worse than a short one.
    pub fn nearest() -> Vec<u8> {
        let signatures: Vec<_> = strokes().iter().map(signature).collect();
        let entry = |wanted: usize| {
            let error = |tile: usize| {
                distance(wanted, signatures[tile]) + 2 * distance(signatures[tile], wanted)
            };
            let tile = (0..signatures.len()).min_by_key(|&tile| error(tile));
            tile.unwrap_or(0) as u8
        };
        (0..512).map(entry).collect()
    }
}

/// The set for `solid`: a blank, the plain shades, the ground's marks, and tiles whose quarters are
/// each one colour. Colours here are entries of the palette: the background, then dark to light.
pub mod fill_tiles {
    use super::FIXED_TILES;
    use crate::Tile;

    /// How many shades there are. They are tiles 1 to 5, from dark to light.
    pub const SHADES: usize = 5;
    /// In a set with marks, the first of 16 dark tiles with a light pixel: one for each two by two
    /// pixels, in reading order.
    pub const FIRST_MARK: usize = 1 + SHADES;
    /// Two colours that a tile may have, the one behind first: things are seen against the sky or
    /// the ground.
    const PAIRS: [(usize, usize); 5] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)];

    /// Which tiles a cart has.
    #[derive(Clone, Copy)]
    pub struct Set {
        /// Whether it has those for the ground's marks.
        pub has_marks: bool,
        /// How many in all. A game's own tiles leave room for fewer.
        pub count: usize,
    }

    /// The colour of each quarter of a tile, in reading order.
    type Quarters = [usize; 4];

    /// The most useful first: halves, then one corner, then three.
    fn quartered() -> impl Iterator<Item = Quarters> {
        let halves = [0b0011, 0b1100, 0b0101, 0b1010];
        let corners = [0b0001, 0b0010, 0b0100, 0b1000];
        let kinds = [halves, corners, corners.map(|bits: u8| !bits)];
        let shape = |(behind, front), bits: u8| {
            std::array::from_fn(|index| [behind, front][usize::from(bits >> index & 1)])
        };
        let in_each_pair =
            move |kind: [u8; 4]| PAIRS.map(|pair| kind.map(|bits| shape(pair, bits)));
        kinds.into_iter().flat_map(in_each_pair).flatten()
    }

    impl Set {
        /// The set with room for `count` tiles, or else the least that will do.
        pub fn new(has_marks: bool, count: usize) -> Self {
            let fewest = Self { has_marks, count }.first_quartered() + 4 * PAIRS.len();
            let count = count.clamp(fewest, FIXED_TILES);
            Self { has_marks, count }
        }

        fn first_quartered(self) -> usize {
            FIRST_MARK + 16 * usize::from(self.has_marks)
        }

        /// Its tiles. `shade(shade, x, y)` gives a shade's colour at a pixel, and `ppu_colours` the
        /// PPU's number for each colour.
        pub fn tiles(
            self,
            shade: impl Fn(usize, usize, usize) -> usize,
            ppu_colours: [u8; 4],
        ) -> Vec<Tile> {
            let tile = |colour: &dyn Fn(usize, usize) -> usize| {
                Tile::from_fn(|x, y| ppu_colours[colour(x, y)])
            };
            let mut tiles = vec![Tile::default()];
            tiles.extend((0..SHADES).map(|index| tile(&|x, y| shade(index, x, y))));
            for index in 0..self.first_quartered() - FIRST_MARK {
                let mark = (index % 4 * 2, index / 4 * 2);
                tiles.push(tile(&|x, y| if (x, y) == mark { 3 } else { 1 }));
            }
            tiles.extend(quartered().map(|quarters| tile(&|x, y| quarters[y / 4 * 2 + x / 4])));
            tiles.truncate(self.count);
            tiles
        }

        /// For each signature, the nearest tile that has no background where it has none. A
        /// signature has, from bit 7 down: plane 0 of the top left quarter, and of the top right;
        /// plane 1 of those two; and then the same for the bottom quarters.
        pub fn nearest(self, ppu_colours: [u8; 4]) -> Vec<u8> {
            let plain = [(0, 0), (1, 1), (3, 2), (5, 3)].map(|(tile, colour)| (tile, [colour; 4]));
            let choices: Vec<_> = (plain.into_iter())
                .chain((self.first_quartered()..self.count).zip(quartered()))
                .collect();
            let entry = |signature: u8| {
                let wanted = (0..4).map(|index| {
                    let bits = signature >> (4 - index / 2 * 4) >> (1 - index % 2);
                    let ppu_colour = (bits >> 2 & 1) | (bits & 1) << 1;
                    let colour = ppu_colours.iter().position(|&known| known == ppu_colour);
                    colour.unwrap_or_default()
                });
                let error = |(wanted, given): (usize, usize)| match (wanted, given) {
                    (1.., 0) => 100,
                    (0, 1..) => 3,
                    _ => 2 * wanted.abs_diff(given),
                };
                let total = |given: Quarters| wanted.clone().zip(given).map(error).sum::<usize>();
                let best = choices.iter().min_by_key(|(_, given)| total(*given));
                best.map_or(0, |&(tile, _)| tile as u8)
            };
            (0..=255).map(entry).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tile;

    const PPU_COLOURS: [u8; 4] = [0, 2, 3, 1];

    const SET: fill_tiles::Set = fill_tiles::Set {
        has_marks: false,
        count: FIXED_TILES,
    };

    fn fills() -> Vec<Tile> {
        SET.tiles(|shade, _, _| shade / 2 + 1, PPU_COLOURS)
    }

    #[test]
    fn both_sets_are_full_and_start_blank() {
        for (tiles, count) in [
            (line_tiles::tiles(), line_tiles::COUNT),
            (fills(), FIXED_TILES),
        ] {
            assert_eq!(tiles.len(), count);
            assert_eq!(tiles[0].chr(), [0; 16]);
        }
    }

    #[test]
    fn the_nearest_fill_opens_no_hole_and_is_exact_where_it_can_be() {
        let signature = |tile: &Tile| {
            let bits = (0..8).map(|bit| tile.0[bit / 2 % 2].get(bit % 2 * 4 + 1, bit / 4 * 4 + 1));
            bits.fold(0, |signature, bit| signature << 1 | usize::from(bit))
        };
        let covered = |signature: usize| (signature | signature >> 2) & 0b0011_0011;
        let (tiles, nearest) = (fills(), SET.nearest(PPU_COLOURS));
        for (wanted, &tile) in nearest.iter().enumerate() {
            let given = signature(&tiles[usize::from(tile)]);
            assert_eq!(covered(wanted) & !covered(given), 0);
            assert!(given == wanted || tiles.iter().all(|tile| signature(tile) != wanted));
        }
    }

    #[test]
    fn a_stroke_gives_way_to_one_that_touches_the_same_parts() {
        let (tiles, nearest) = (line_tiles::tiles(), line_tiles::nearest());
        for tile in &tiles {
            let signature = line_tiles::signature(&tile.0[0]);
            let given = tiles[usize::from(nearest[signature])];
            assert_eq!(line_tiles::signature(&given.0[0]), signature);
        }
    }
}
