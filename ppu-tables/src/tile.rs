//! Tiles as the PPU stores them.

/// The bit of a tile's row that holds the pixel `column` places from the left.
pub fn pixel_mask(column: usize) -> u8 {
    0x80 >> column
}

/// The bits for the pixels in all of `columns`.
pub fn run_mask(columns: impl IntoIterator<Item = usize>) -> u8 {
    columns
        .into_iter()
        .fold(0, |mask, column| mask | pixel_mask(column))
}

/// One bit plane: eight rows, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitmap(pub [u8; 8]);

impl Bitmap {
    /// Sets each pixel for which `is_set(x, y)` holds.
    pub fn from_fn(is_set: impl Fn(usize, usize) -> bool) -> Self {
        Self(std::array::from_fn(|y| {
            run_mask((0..8).filter(|&x| is_set(x, y)))
        }))
    }

    /// Whether the pixel at (x, y) is set.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.0[y] & pixel_mask(x) != 0
    }
}

/// Two bit planes, which give each pixel a colour from 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile(pub [Bitmap; 2]);

impl Tile {
    /// Gives each pixel the colour `colour(x, y)`.
    pub fn from_fn(colour: impl Fn(usize, usize) -> u8) -> Self {
        Self([1, 2].map(|bit| Bitmap::from_fn(|x, y| colour(x, y) & bit != 0)))
    }

    /// The colour of the pixel at (x, y).
    pub fn get(&self, x: usize, y: usize) -> u8 {
        u8::from(self.0[0].get(x, y)) | u8::from(self.0[1].get(x, y)) << 1
    }

    /// With left and right exchanged.
    pub fn flipped_across(&self) -> Self {
        Self(self.0.map(|plane| Bitmap(plane.0.map(u8::reverse_bits))))
    }

    /// With top and bottom exchanged.
    pub fn flipped_down(&self) -> Self {
        Self(
            self.0
                .map(|plane| Bitmap(std::array::from_fn(|y| plane.0[7 - y]))),
        )
    }

    /// From the 16 bytes of a pattern table's entry.
    pub fn from_chr(bytes: &[u8; 16]) -> Self {
        Self([0, 8].map(|start| Bitmap(std::array::from_fn(|y| bytes[start + y]))))
    }

    /// The 16 bytes of a pattern table's entry.
    pub fn chr(&self) -> [u8; 16] {
        std::array::from_fn(|index| self.0[index / 8].0[index % 8])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chr_holds_the_low_plane_first() {
        let tile = Tile::from_fn(|x, y| if y == 1 { x as u8 % 4 } else { 0 });
        let mut expected = [0; 16];
        (expected[1], expected[9]) = (0b0101_0101, 0b0011_0011);
        assert_eq!(tile.chr(), expected);
    }
}
