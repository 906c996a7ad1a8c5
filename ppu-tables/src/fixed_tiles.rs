//! The tiles that are always in both pattern tables: plain fills, and the stand-ins for when a
//! picture runs out of tiles.

/// How many tiles each set has. Tile 0 is blank.
pub const FIXED_TILES: usize = 64;

/// The set for `wire` and `outline`. Plane 0 holds lines, and plane 1 what hides farther lines.
pub mod line_tiles {
    use super::FIXED_TILES;
    use crate::{Bitmap, Tile};

    /// Tiles from here on are the earlier ones again, hiding all that is behind them.
    pub const FIRST_OPAQUE: usize = FIXED_TILES / 2;

    /// The corners and the middles of the sides, clockwise.
    const BORDER: [(usize, usize); 8] = [
        (0, 0),
        (4, 0),
        (7, 0),
        (7, 4),
        (7, 7),
        (4, 7),
        (0, 7),
        (0, 4),
    ];

    /// A blank, a stroke between each two points of the border, and three crossings.
    fn strokes() -> Vec<Bitmap> {
        let pairs = (0..8).flat_map(|from| (from + 1..8).map(move |to| vec![(from, to)]));
        let crossings = [
            vec![(1, 5), (3, 7)],
            vec![(0, 4), (2, 6)],
            vec![(0, 4), (2, 6), (1, 5), (3, 7)],
        ];
        let all = [vec![]].into_iter().chain(pairs).chain(crossings);
        all.map(|strokes| {
            let pixels: Vec<_> = strokes.into_iter().flat_map(stroke_pixels).collect();
            Bitmap::from_fn(|x, y| pixels.contains(&(x, y)))
        })
        .collect()
    }

    fn stroke_pixels((from, to): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let (from, to) = (BORDER[from], BORDER[to]);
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

    /// Cuts a tile 3, 2 and 3 pixels each way, and says which of the eight outer parts hold a
    /// pixel. Bit 7 is the top left part, and the rest follow in reading order.
    pub fn signature(lines: &Bitmap) -> u8 {
        let bands = [0..3, 3..5, 5..8];
        (0..9).filter(|&part| part != 4).fold(0, |bits, part| {
            let mut rows = bands[part / 3].clone();
            let touched = rows.any(|y| bands[part % 3].clone().any(|x| lines.get(x, y)));
            bits << 1 | u8::from(touched)
        })
    }

    /// For each signature, the stroke whose own signature is nearest.
    pub fn nearest() -> Vec<u8> {
        let signatures: Vec<_> = strokes().iter().map(signature).collect();
        (0..=255u8)
            .map(|wanted| {
                let distance = |&tile: &usize| (signatures[tile] ^ wanted).count_ones();
                let first = usize::from(wanted != 0);
                (first..signatures.len()).min_by_key(distance).unwrap_or(0) as u8
            })
            .collect()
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
            let stand_in = tiles[usize::from(nearest[usize::from(signature)])];
            assert_eq!(line_tiles::signature(&stand_in.0[0]), signature);
        }
    }
}
