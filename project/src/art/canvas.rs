//! A picture whose pixels are NES colours.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::Cursor;

use image::{ImageReader, Limits, Rgba, RgbaImage};
use polycart_import::Colour;
use polycart_ppu_tables::{Tile, rgb};

/// The most pixels along either side of a file.
const LARGEST_SIDE: u32 = 4096;
/// What artists paint a background with when their editor has no transparency.
const MAGENTA: [u8; 3] = [255, 0, 255];

pub fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST_SIDE), Some(LARGEST_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes));
    reader.limits(limits);
    let decoded = reader.with_guessed_format().map_err(Into::into);
    match decoded.and_then(ImageReader::decode) {
        Ok(image) => Ok(image.into_rgba8()),
        Err(error) => Err(format!("this is not a PNG that can be read: {error}")),
    }
}

/// `None` where the picture is clear.
pub fn paint(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Option<[u8; 3]> {
    Some([red, green, blue]).filter(|&colour| alpha >= 128 && colour != MAGENTA)
}

pub fn lightness(colour: u8) -> f32 {
    Colour(rgb(colour)).oklab().x
}

/// The NES colour for each of a picture's paints.
///
/// Editors disagree on what those colours look like, so two paints can be nearest to the same one.
/// If they plainly differ, the nearer has it and the other takes its next best, or detail would be lost.
fn match_colours(paints: BTreeSet<[u8; 3]>) -> BTreeMap<[u8; 3], u8> {
    /// In red, green or blue. Paints that are nearer are one, as after a change of colour profile.
    const PLAIN_DIFFERENCE: u8 = 16;
    let is_like =
        |a: [u8; 3], b: [u8; 3]| (0..3).all(|it| a[it].abs_diff(b[it]) < PLAIN_DIFFERENCE);
    // The NES has several blacks and two whites, and these are the usual ones.
    let is_usual = |it: &u8| *it != 0x20 && (it & 0x0F < 0x0D || [0x0F, 0x2D, 0x3D].contains(it));
    let colours = (0..0x40).filter(is_usual);
    let distance = |a, b| Colour(a).oklab().distance(Colour(b).oklab());
    let pairs = paints.iter().flat_map(|&paint| {
        (colours.clone()).map(move |colour| (distance(paint, rgb(colour)), paint, colour))
    });
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut matches, mut owners) = (BTreeMap::new(), BTreeMap::new());
    for &(_, paint, colour) in &pairs {
        if !matches.contains_key(&paint) && is_like(*owners.entry(colour).or_insert(paint), paint) {
            matches.insert(paint, colour);
        }
    }
    // There may be more paints than colours.
    for (_, paint, colour) in pairs {
        matches.entry(paint).or_insert(colour);
    }
    matches
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rectangle {
    /// In reading order.
    pub fn pixels(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let row = move |y| (self.left..self.left + self.width).map(move |x| (x, y));
        (self.top..self.top + self.height).flat_map(row)
    }

    /// The rectangles of this size that cover it, in reading order.
    pub fn cut(self, width: usize, height: usize) -> impl Iterator<Item = Self> + Clone {
        let tops = (self.top..self.top + self.height).step_by(height);
        tops.flat_map(move |top| {
            let lefts = (self.left..self.left + self.width).step_by(width);
            lefts.map(move |left| Self {
                left,
                top,
                width,
                height,
            })
        })
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (right, bottom) = (self.left + self.width - 1, self.top + self.height - 1);
        write!(
            f,
            "the pixels from ({}, {}) to ({right}, {bottom})",
            self.left, self.top
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Option<u8>>,
}

impl Canvas {
    pub fn from_fn(
        width: usize,
        height: usize,
        mut colour: impl FnMut(usize, usize) -> Option<u8>,
    ) -> Self {
        let pixels = (0..width * height).map(|index| colour(index % width, index / width));
        Self {
            width,
            height,
            pixels: pixels.collect(),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        /// Far more than art for the NES has, and few enough to match quickly.
        const MOST_PAINTS: usize = 1024;
        let (image, mut paints) = (decode(bytes)?, BTreeSet::new());
        for (x, y, paint) in image
            .enumerate_pixels()
            .filter_map(|(x, y, it)| Some((x, y, paint(it)?)))
        {
            paints.insert(paint);
            if paints.len() > MOST_PAINTS {
                return Err(format!(
                    "by the pixel at ({x}, {y}) it has over {MOST_PAINTS} colours; draw with no \
                     smoothing, and save as a PNG"
                ));
            }
        }
        let known = match_colours(paints);
        let colour = |x, y| paint(image.get_pixel(x as u32, y as u32)).map(|it| known[&it]);
        Ok(Self::from_fn(
            image.width() as usize,
            image.height() as usize,
            colour,
        ))
    }

    pub fn bounds(&self) -> Rectangle {
        Rectangle {
            left: 0,
            top: 0,
            width: self.width,
            height: self.height,
        }
    }

    /// It is clear beyond its sides.
    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        self.pixels
            .get(y * self.width + x)
            .copied()
            .flatten()
            .filter(|_| x < self.width)
    }

    pub fn colours_in(&self, part: Rectangle) -> BTreeSet<u8> {
        part.pixels().filter_map(|(x, y)| self.get(x, y)).collect()
    }

    /// Each that it has, from the commonest. `None` is clear.
    pub fn colours_by_area(&self) -> Vec<Option<u8>> {
        let mut areas = BTreeMap::<_, usize>::new();
        self.pixels
            .iter()
            .for_each(|&it| *areas.entry(it).or_default() += 1);
        let mut colours = Vec::from_iter(areas.keys().copied());
        colours.sort_by_key(|colour| std::cmp::Reverse(areas[colour]));
        colours
    }

    /// The tile at the top left of `part`. Colours that are not in the palette are colour 0.
    pub fn tile(&self, part: Rectangle, palette: &[u8; 3]) -> Tile {
        Tile::from_fn(|x, y| {
            let colour = self.get(part.left + x, part.top + y);
            let entry = palette.iter().position(|&it| Some(it) == colour);
            entry.map_or(0, |entry| entry as u8 + 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paints_that_plainly_differ_stay_apart_and_noise_does_not() {
        let (blue, deep_blue, noisy_blue) = ([0, 0, 252], [0, 0, 188], [1, 2, 250]);
        let indigo = [68, 40, 188];
        let colours = match_colours([blue, deep_blue, noisy_blue, indigo].into());
        assert_eq!(match_colours([[0; 3], [2, 1, 0]].into())[&[2, 1, 0]], 0x0F);
        assert_eq!(colours[&noisy_blue], colours[&blue]);
        let different = BTreeSet::from_iter(colours.into_values());
        assert_eq!(different.len(), 3);
        assert!(different.iter().all(|it| (1..=3).contains(&(it & 0x0F))));
    }

    #[test]
    fn the_consoles_own_colours_are_kept() {
        let colours = match_colours((0..0x40).map(rgb).collect());
        assert!(colours.into_iter().all(|(paint, it)| rgb(it) == paint));
    }
}
