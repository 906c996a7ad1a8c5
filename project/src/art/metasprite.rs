//! Cutting the frames of a sheet into the PPU's sprites.

use polycart_engine::{Palette, Sprite};

use super::canvas::{Canvas, Rectangle};
use super::palettes::{self, Colours};

const WIDTH: usize = 8;
/// A picture and a frame hook each have so many sprites.
const MOST_SPRITES: usize = 32;

/// A sprite that has no palette yet.
pub struct Piece {
    pixels: Canvas,
    /// From the frame's centre.
    offset: [i8; 2],
    /// The part of it that is within its frame, in the sheet.
    pub place: Rectangle,
}

impl Piece {
    pub fn colours(&self) -> Colours {
        self.pixels.colours_in(self.pixels.bounds())
    }

    pub fn sprite(&self, palettes: &[Palette]) -> Sprite {
        let palette = palettes::choose(palettes, &self.colours());
        let tile = |cell| self.pixels.tile(cell, &palettes[usize::from(palette)]);
        Sprite {
            offset: self.offset,
            tiles: self.pixels.bounds().cut(WIDTH, WIDTH).map(tile).collect(),
            palette,
        }
    }
}

/// The frames of a sheet, up to the last that is not blank.
pub fn frames(
    sheet: &Canvas,
    size: Option<[usize; 2]>,
    largest: usize,
) -> Result<Vec<Rectangle>, String> {
    let [width, height] = size.unwrap_or([sheet.width, sheet.height]);
    let whole = format!("the sheet is {} by {} pixels", sheet.width, sheet.height);
    if width.max(height) > largest {
        return Err(format!(
            "{whole}, and a frame may be {largest} each way; give the `size` of one, such as [16, 16]"
        ));
    }
    if !sheet.width.is_multiple_of(width) || !sheet.height.is_multiple_of(height) {
        return Err(format!(
            "{whole}, which is no whole number of frames of {width} by {height}"
        ));
    }
    if !sheet.colours_by_area().contains(&None) && sheet.colours_in(sheet.bounds()).len() > 3 {
        return Err(
            "nothing in the sheet is clear; make its background transparent, or pure magenta"
                .into(),
        );
    }
    let mut frames = Vec::from_iter(sheet.bounds().cut(width, height));
    while frames
        .pop_if(|&mut frame| sheet.colours_in(frame).is_empty())
        .is_some()
    {}
    match frames.is_empty() {
        true => Err("the sheet is blank".into()),
        false => Ok(frames),
    }
}

/// Cuts a frame into bands of sprites this high, from its first row that has anything.
///
/// Each band is cut from the side that has less of the frame, so that a mirror image has the same sprites.
pub fn cut(sheet: &Canvas, frame: Rectangle, height: usize) -> Result<Vec<Piece>, String> {
    let (width, rows) = (frame.width as isize, frame.height);
    let colour = |x: isize, y: usize| {
        let is_within = (0..width).contains(&x) && y < rows;
        is_within.then(|| sheet.get(frame.left + x as usize, frame.top + y))?
    };
    let painted = |y: usize| (0..width).filter(move |&x| colour(x, y).is_some());
    let from_left = (0..rows)
        .flat_map(painted)
        .map(|x| 2 * x + 1 - width)
        .sum::<isize>()
        >= 0;

    let (mut pieces, mut next_row) = (Vec::new(), 0);
    while let Some(top) = (next_row..rows).find(|&y| painted(y).next().is_some()) {
        next_row = top + height;
        let mut columns = Vec::from_iter((top..next_row).flat_map(painted));
        loop {
            let left = match (from_left, columns.iter().min(), columns.iter().max()) {
                (true, Some(&least), _) => least,
                (false, _, Some(&most)) => most + 1 - WIDTH as isize,
                _ => break,
            };
            let across = left..left + WIDTH as isize;
            columns.retain(|x| !across.contains(x));
            pieces.push(Piece {
                pixels: Canvas::from_fn(WIDTH, height, |x, y| colour(left + x as isize, top + y)),
                offset: [left - width / 2, top as isize - rows as isize / 2].map(|it| it as i8),
                place: Rectangle {
                    left: frame.left + left.max(0) as usize,
                    top: frame.top + top,
                    width: (across.end.min(width) - left.max(0)) as usize,
                    height: height.min(rows - top),
                },
            });
        }
    }
    match pieces.len() {
        count if count > MOST_SPRITES => Err(format!(
            "{frame} take {count} sprites, and a frame may have {MOST_SPRITES}; make it smaller{}",
            if height == WIDTH {
                ", or set sprite_height = 16 under [game]"
            } else {
                ""
            }
        )),
        _ => Ok(pieces),
    }
}
