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

/// The NES has several blacks and two whites, and this gives the usual ones.
pub fn nearest_colour(paint: [u8; 3]) -> u8 {
    let place = Colour(paint).oklab();
    let distance = |colour: &u8| Colour(rgb(*colour)).oklab().distance(place);
    let colours = (0..0x3E)
        .rev()
        .filter(|it| it & 0x0F < 0x0D || *it >= 0x2D && it & 0x0F == 0x0D);
    let colours = [0x0F].into_iter().chain(colours);
    (colours.min_by(|a, b| distance(a).total_cmp(&distance(b)))).unwrap_or_default()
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
        let (image, mut known) = (decode(bytes)?, BTreeMap::new());
        for (x, y, paint) in image
            .enumerate_pixels()
            .filter_map(|(x, y, it)| Some((x, y, paint(it)?)))
        {
            known.entry(paint).or_insert_with(|| nearest_colour(paint));
            if known.len() > MOST_PAINTS {
                return Err(format!(
                    "by the pixel at ({x}, {y}) it has over {MOST_PAINTS} colours; draw with no \
                     smoothing, and save as a PNG"
                ));
            }
        }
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
