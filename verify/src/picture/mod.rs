//! Frames as pictures to look at.

mod animation;
mod difference;

pub use animation::Animation;
pub use difference::{difference_files, is_difference_file};

use std::io::Cursor;

use polycart_emulator::Frame;
use polycart_ppu_tables::rgb;

pub type Rgb = [u8; 3];

/// What a pixel of a [`Frame`] looks like.
pub fn colour_of(pixel: u16) -> Rgb {
    let (plain, emphasis) = (rgb(pixel as u8 & 0x3F), pixel >> 6);
    // Emphasis of one channel dims the other two.
    std::array::from_fn(|channel| match emphasis & !(1 << channel) {
        0 => plain[channel],
        _ => (u16::from(plain[channel]) * 13 / 16) as u8,
    })
}

/// A picture of a frame's size, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(Vec<Rgb>);

impl From<&Frame> for Picture {
    fn from(frame: &Frame) -> Self {
        Self(frame.pixels().iter().copied().map(colour_of).collect())
    }
}

impl Picture {
    /// Reads back what [`Picture::to_png`] wrote at a scale of 1, even after a PNG optimiser.
    pub fn from_png(bytes: &[u8]) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().ok()?;
        if reader.info().size() != (Frame::WIDTH as u32, Frame::HEIGHT as u32) {
            return None;
        }
        let mut samples = vec![0; reader.output_buffer_size()?];
        let channels = reader.next_frame(&mut samples).ok()?.color_type.samples();
        let pixels = samples.chunks(channels).map(|pixel| match *pixel {
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        });
        Some(Self(pixels.collect()))
    }

    /// A PNG in which each pixel is `scale` wide and high.
    pub fn to_png(&self, scale: u8) -> Vec<u8> {
        let scale = usize::from(scale.max(1));
        let (width, height) = (Frame::WIDTH * scale, Frame::HEIGHT * scale);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::NoFilter);
        let pixels = enlarge(&self.0, Frame::WIDTH, scale);
        (encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()))
            .expect("the size is right, and writing to memory cannot fail");
        bytes
    }

    pub fn pixels(&self) -> &[Rgb] {
        &self.0
    }

    /// This picture dimmed, with the pixels that differ in `other` in bright red.
    pub fn difference(&self, other: &Self) -> Self {
        let marked = self.0.iter().zip(&other.0).map(|(own, other)| {
            if own == other {
                own.map(|channel| channel / 3)
            } else {
                [0xFF, 0x20, 0x20]
            }
        });
        Self(marked.collect())
    }

    pub fn count_differences(&self, other: &Self) -> usize {
        let pairs = self.0.iter().zip(&other.0);
        pairs.filter(|(own, other)| own != other).count()
    }
}

fn enlarge<T: Copy>(pixels: &[T], width: usize, scale: usize) -> Vec<T> {
    let rows = pixels.chunks(width);
    rows.flat_map(|row| std::iter::repeat_n(row, scale))
        .flatten()
        .flat_map(|&pixel| std::iter::repeat_n(pixel, scale))
        .collect()
}
