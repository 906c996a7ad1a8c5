//! A run of frames as a looping GIF, at the console's speed.

use std::ops::Range;

use polycart_emulator::{Frame, Region};

use super::{colour_of, enlarge};

/// In hundredths of a second. Browsers show a shorter frame for far longer instead.
const SHORTEST_DELAY: u64 = 2;
const INFALLIBLE: &str = "the sizes are right, and writing to memory cannot fail";

pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    scale: usize,
    region: Region,
    frames: u64,
    /// What the GIF shows so far.
    written: Option<Frame>,
    /// The next frame, held until it is known how long it stays, and when it began.
    held: Option<(Frame, u64)>,
}

impl Animation {
    pub fn new(region: Region, scale: u8) -> Self {
        let scale = usize::from(scale.max(1));
        let [width, height] = [Frame::WIDTH, Frame::HEIGHT].map(|side| (side * scale) as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).expect(INFALLIBLE);
        encoder.set_repeat(gif::Repeat::Infinite).expect(INFALLIBLE);
        Self {
            encoder,
            scale,
            region,
            frames: 0,
            written: None,
            held: None,
        }
    }

    /// Adds the next video frame.
    pub fn push(&mut self, frame: Frame) {
        let now = self.now();
        self.frames += 1;
        match &mut self.held {
            Some((held, _)) if *held == frame => {}
            Some((held, began)) if now - *began < SHORTEST_DELAY => *held = frame,
            _ => {
                self.write_held(now);
                self.held = Some((frame, now));
            }
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write_held(self.now());
        self.encoder.into_inner().expect(INFALLIBLE)
    }

    /// In hundredths of a second.
    fn now(&self) -> u64 {
        (self.frames as f64 * 100.0 / self.region.frames_a_second()).round() as u64
    }

    fn write_held(&mut self, now: u64) {
        let Some((frame, began)) = self.held.take() else {
            return;
        };
        let (columns, rows) = match &self.written {
            Some(written) => changed_area(written, &frame),
            None => (0..Frame::WIDTH, 0..Frame::HEIGHT),
        };
        let mut colours = Vec::new();
        let indices: Vec<u8> = (rows.clone())
            .flat_map(|y| columns.clone().map(move |x| (x, y)))
            .map(|(x, y)| index_in(&mut colours, frame.pixel(x, y)))
            .collect();
        let scaled = |length: usize| (length * self.scale) as u16;
        let patch = gif::Frame {
            delay: (now - began).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16,
            left: scaled(columns.start),
            top: scaled(rows.start),
            width: scaled(columns.len()),
            height: scaled(rows.len()),
            palette: Some(colours.into_iter().flat_map(colour_of).collect()),
            buffer: enlarge(&indices, columns.len(), self.scale).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&patch).expect(INFALLIBLE);
        self.written = Some(frame);
    }
}

/// A pixel's index in a GIF's palette. If the palette is full, emphasis is dropped.
fn index_in(colours: &mut Vec<u16>, pixel: u16) -> u8 {
    const ROOM_FOR_EMPHASIS: usize = 256 - 64;
    match colours.iter().position(|&colour| colour == pixel) {
        Some(index) => index as u8,
        None if pixel > 0x3F && colours.len() >= ROOM_FOR_EMPHASIS => {
            index_in(colours, pixel & 0x3F)
        }
        None => {
            colours.push(pixel);
            (colours.len() - 1) as u8
        }
    }
}

/// The columns and rows that hold every difference. Neither is empty.
fn changed_area(before: &Frame, after: &Frame) -> (Range<usize>, Range<usize>) {
    let grow = |span: Range<usize>, at: usize| span.start.min(at)..span.end.max(at + 1);
    (0..Frame::WIDTH * Frame::HEIGHT)
        .filter(|&index| before.pixels()[index] != after.pixels()[index])
        .map(|index| (index % Frame::WIDTH, index / Frame::WIDTH))
        .fold(None, |area, (x, y)| {
            let (columns, rows) = area.unwrap_or((x..x, y..y));
            Some((grow(columns, x), grow(rows, y)))
        })
        .unwrap_or((0..1, 0..1))
}
