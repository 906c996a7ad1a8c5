//! Finding tiles their places in a pattern table.

use std::ops::Range;

use polycart_ppu_tables::Tile;

// The bits of a sprite's attributes.
const FLIPS_ACROSS: u8 = 0x40;
const FLIPS_DOWN: u8 = 0x80;

/// It grows past the 256 that a real one has, so that an error can say how many were wanted.
#[derive(Clone, Default)]
pub struct PatternTable {
    tiles: Vec<Option<Tile>>,
    /// Those before this one are the engine's.
    start: usize,
}

impl PatternTable {
    pub const TILES: usize = 256;

    pub fn starting_at(start: usize) -> Self {
        Self {
            tiles: Vec::new(),
            start,
        }
    }

    /// One more than the last tile's number.
    pub fn end(&self) -> usize {
        self.tiles.len().max(self.start)
    }

    pub fn put(&mut self, first: usize, tiles: &[Tile]) {
        for (number, &tile) in (first..).zip(tiles) {
            self.tiles.resize(self.tiles.len().max(number + 1), None);
            self.tiles[number] = Some(tile);
        }
    }

    /// Gives the number of the first of one or two tiles, which it adds unless it has them. Two start
    /// at an even number, as an 8 by 16 sprite must.
    pub fn add(&mut self, tiles: &[Tile]) -> usize {
        self.find(tiles).unwrap_or_else(|| {
            let is_free = |&first: &usize| self.run(first, tiles.len()).all(|it| it.is_none());
            let first = self.places(tiles.len()).find(is_free).unwrap_or_default();
            self.put(first, tiles);
            first
        })
    }

    /// The same for a sprite, which can show tiles flipped. Gives the attributes for that too.
    pub fn add_sprite(&mut self, tiles: &[Tile]) -> (usize, u8) {
        let across = Vec::from_iter(tiles.iter().map(Tile::flipped_across));
        let down = |tiles: &[Tile]| Vec::from_iter(tiles.iter().rev().map(Tile::flipped_down));
        let flipped = [
            (tiles.to_vec(), 0),
            (down(tiles), FLIPS_DOWN),
            (down(&across), FLIPS_ACROSS | FLIPS_DOWN),
            (across, FLIPS_ACROSS),
        ];
        let found = (flipped.iter()).find_map(|(tiles, flips)| Some((self.find(tiles)?, *flips)));
        found.unwrap_or_else(|| (self.add(tiles), 0))
    }

    /// Each run of tiles that are in use, and their bytes.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, Vec<u8>)> {
        let mut next = 0;
        let runs = self.tiles.chunk_by(|a, b| a.is_some() == b.is_some());
        runs.filter_map(move |run| {
            let numbers = next..next + run.len();
            next = numbers.end;
            run[0]?;
            Some((numbers, run.iter().flatten().flat_map(Tile::chr).collect()))
        })
    }

    fn find(&self, tiles: &[Tile]) -> Option<usize> {
        let wanted = || tiles.iter().copied().map(Some);
        let mut places = self.places(tiles.len());
        places.find(|&first| self.run(first, tiles.len()).eq(wanted()))
    }

    /// Where so many tiles may start, up to the first such place past the end.
    fn places(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        (self.start.next_multiple_of(count)..self.end() + count).step_by(count)
    }

    fn run(&self, first: usize, count: usize) -> impl Iterator<Item = Option<Tile>> {
        (first..first + count).map(|number| self.tiles.get(number).copied().flatten())
    }
}
