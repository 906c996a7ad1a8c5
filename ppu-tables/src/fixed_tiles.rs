//! The tiles that are always in both pattern tables: plain fills, and the stand-ins for when a
//! picture runs out of tiles.

/// How many tiles each set has. Tile 0 is blank.
pub const FIXED_TILES: usize = 64;

/// The set for `wire` and `outline`. Plane 0 holds lines, and plane 1 what hides farther lines.
pub mod line_tiles {
    use std::ops::Range;

    use super::FIXED_TILES;
    use crate::{Bitmap, Tile};

    /// Tiles from here on are the earlier ones again, hiding all that is behind them.
    pub const FIRST_OPAQUE: usize = FIXED_TILES / 2;

    /// Set in an entry of [`nearest`] that touches exactly the parts asked for.
    pub const CLOSE_MATCH: u8 = 0x80;
    /// Set in the entry for a tile with no lines at all.
    pub const NO_LINES: u8 = 0x40;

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
        strokes.resize(FIRST_OPAQUE, Bitmap::default());
        strokes
    }

    fn segment(from: (usize, usize), to: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        let between = move |a, b, step| (a * (steps - step) + b * step + steps / 2) / steps;
        (0..=steps).map(move |step| (between(from.0, to.0, step), between(from.1, to.1, step)))
    }

    /// All the tiles.
    pub fn tiles() -> Vec<Tile> {
        [Bitmap::default(), Bitmap([0xFF; 8])]
            .into_iter()
            .flat_map(|cover| strokes().into_iter().map(move |lines| Tile([lines, cover])))
            .collect()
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
            let tile = (0..signatures.len())
                .min_by_key(|&tile| error(tile))
                .unwrap_or(0);
            let is_close = error(tile) == 0 && wanted.count_ones() <= 5;
            tile as u8 | (u8::from(is_close) * CLOSE_MATCH) | (u8::from(wanted == 0) * NO_LINES)
        };
        (0..512).map(entry).collect()
    }
}

/// The set for `solid`: each shade in each of a few shapes.
pub mod fill_tiles {
    use super::FIXED_TILES;
    use crate::{Bitmap, Tile};

    /// How many shades there are.
    pub const SHADES: usize = 5;
    /// Tiles from here on are the shades, dark to light, filling the whole tile.
    pub const FIRST_OPAQUE: usize = FIXED_TILES - SHADES;
    /// The first tile of the first shape. A shape's shades are consecutive.
    pub const FIRST_SHAPE: usize = FIXED_TILES - SHAPES * SHADES;
    /// How many shapes there are.
    pub const SHAPES: usize = 9;

    /// Four halves, four triangles, and last the whole tile.
    pub fn shapes() -> [Bitmap; SHAPES] {
        let shapes: [fn(usize, usize) -> bool; SHAPES] = [
            |x, _| x < 4,
            |x, _| x >= 4,
            |_, y| y < 4,
            |_, y| y >= 4,
            |x, y| x <= y,
            |x, y| x >= y,
            |x, y| x + y <= 7,
            |x, y| x + y >= 7,
            |_, _| true,
        ];
        shapes.map(Bitmap::from_fn)
    }

    /// All the tiles, given the colour that `colour(shade, x, y)` gives a pixel.
    pub fn tiles(colour: impl Fn(usize, usize, usize) -> u8) -> Vec<Tile> {
        let mut tiles = vec![Tile::default(); FIRST_SHAPE];
        for shape in shapes() {
            tiles.extend((0..SHADES).map(|shade| {
                Tile::from_fn(|x, y| u8::from(shape.get(x, y)) * colour(shade, x, y))
            }));
        }
        tiles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sets_are_full_and_start_blank() {
        for tiles in [line_tiles::tiles(), fill_tiles::tiles(|_, _, _| 3)] {
            assert_eq!(tiles.len(), FIXED_TILES);
            assert_eq!(tiles[0].chr(), [0; 16]);
        }
    }

    #[test]
    fn a_stroke_is_stood_in_for_by_one_that_touches_the_same_parts() {
        let (tiles, nearest) = (line_tiles::tiles(), line_tiles::nearest());
        for tile in &tiles {
            let signature = line_tiles::signature(&tile.0[0]);
            let stand_in = tiles[usize::from(nearest[signature]) % FIXED_TILES];
            assert_eq!(line_tiles::signature(&stand_in.0[0]), signature);
        }
    }
}
