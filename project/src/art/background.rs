//! Panels and pictures, as the PPU's background.

use polycart_engine::{Background, Font};
use polycart_ppu_tables::Tile;

use super::canvas::{Canvas, Rectangle};
use super::palettes::{self, Colours, Misfit};

const CELL: usize = 8;
const SQUARE: usize = 16;
const WIDTH: usize = Background::COLUMNS * CELL;
const PICTURE_HEIGHT: usize = Background::PICTURE_ROWS * CELL;
/// What many emulators show of that.
const SHORT_PICTURE_HEIGHT: usize = 224;
const TABLE_TILES: usize = 256;

/// How many status rows a panel takes.
pub fn panel_rows(canvas: &Canvas, most: usize) -> Result<usize, String> {
    let Canvas { width, height, .. } = *canvas;
    if width != WIDTH || height % CELL != 0 || height > most * CELL {
        return Err(format!(
            "the panel is {width} by {height} pixels, and must be {WIDTH} wide and a multiple of \
             {CELL} high, up to {}",
            most * CELL
        ));
    }
    Ok(height / CELL)
}

/// It is made so many rows high. `view_colour` is the background of the view.
pub fn panel(canvas: &Canvas, rows: usize, view_colour: u8) -> Result<Background, String> {
    let commonest = canvas.colours_by_area()[0];
    let canvas = Canvas::from_fn(WIDTH, rows * CELL, |x, y| match y < canvas.height {
        true => canvas.get(x, y),
        false => commonest,
    });
    let scheme = Scheme {
        colour: view_colour,
        own_colour: commonest.filter(|&colour| colour != view_colour),
        palettes: Background::PANEL_PALETTES,
        top: 0,
    };
    scheme.apply(&canvas)
}

/// What is clear takes `clear_colour`.
pub fn picture(canvas: &Canvas, clear_colour: u8, font: &Font) -> Result<Background, String> {
    let Canvas { width, height, .. } = *canvas;
    if width != WIDTH || ![PICTURE_HEIGHT, SHORT_PICTURE_HEIGHT].contains(&height) {
        return Err(format!(
            "the picture is {width} by {height} pixels, and must be {WIDTH} by {PICTURE_HEIGHT} or \
             {SHORT_PICTURE_HEIGHT}; is it saved at its true size?"
        ));
    }
    let top = (PICTURE_HEIGHT - height) / 2;
    let filled = Canvas::from_fn(width, height, |x, y| {
        canvas.get(x, y).or(Some(clear_colour))
    });
    let centred = Canvas::from_fn(WIDTH, PICTURE_HEIGHT, |x, y| {
        filled.get(x, y.checked_sub(top)?)
    });

    // Any colour may be the one that all palettes share. If none will do, the commonest says why.
    let mut tries = filled
        .colours_by_area()
        .into_iter()
        .flatten()
        .map(|colour| {
            let scheme = Scheme {
                colour,
                own_colour: None,
                palettes: Background::PICTURE_PALETTES,
                top,
            };
            scheme.apply(&centred)
        });
    let first = tries.next().ok_or("the picture is empty")?;
    let picture = first.or_else(|cause| tries.find_map(Result::ok).ok_or(cause))?;
    check_tiles(&picture, font, top)?;
    Ok(picture)
}

fn check_tiles(picture: &Background, font: &Font, top: usize) -> Result<(), String> {
    let (mut known, mut first_extra) = (vec![Tile::default()], None);
    let mut add = |tile: &Tile| {
        if !known.contains(tile) {
            known.push(*tile);
        }
        known.len()
    };
    let taken = font.values().map(&mut add).last().unwrap_or(1);
    for (index, cell) in picture.cells.iter().enumerate() {
        if add(cell) > TABLE_TILES {
            first_extra.get_or_insert(index);
        }
    }
    let Some(index) = first_extra else {
        return Ok(());
    };
    let (x, y) = (
        index % Background::COLUMNS * CELL,
        index / Background::COLUMNS * CELL - top,
    );
    Err(format!(
        "the picture has {} different tiles of {CELL} by {CELL} pixels, and the font leaves room for {}; \
         that runs out at ({x}, {y}), so repeat more tiles or leave more plain",
        known.len() - taken,
        TABLE_TILES - taken
    ))
}

/// The colours that a background has to keep to.
struct Scheme {
    /// Every palette has it.
    colour: u8,
    /// Every palette must make room for it.
    own_colour: Option<u8>,
    palettes: usize,
    /// The rows of the canvas that are above the file's.
    top: usize,
}

impl Scheme {
    fn apply(&self, canvas: &Canvas) -> Result<Background, String> {
        let squares = Vec::from_iter(canvas.bounds().cut(SQUARE, SQUARE));
        let shared = Colours::from_iter([self.colour].into_iter().chain(self.own_colour));
        let parts = Vec::from_iter(squares.iter().map(|&it| &canvas.colours_in(it) - &shared));
        let size = 4 - shared.len();
        let explain = |(index, misfit): (usize, Misfit)| {
            let (square, part) = (self.in_file(squares[index], canvas), &parts[index]);
            let limit = match misfit {
                Misfit::Colourful => format!("a square of {SQUARE} by {SQUARE} may have {size}"),
                Misfit::NoneLeft => format!(
                    "the other squares leave no room for that in {} palettes of {size}",
                    self.palettes
                ),
            };
            format!(
                "{square} have {} besides the background's {}, and {limit}",
                palettes::names(part),
                palettes::names(&shared)
            )
        };
        let mut packed = palettes::pack(&parts, self.palettes, size).map_err(explain)?;
        packed.resize(packed.len().max(1), Colours::new());
        let palettes = Vec::from_iter(
            packed
                .iter()
                .map(|it| palettes::in_order(self.own_colour, it)),
        );
        let squares = Vec::from_iter(parts.iter().map(|part| palettes::choose(&palettes, part)));
        // A palette may have been filled out with the shared colour, which must stay colour 0.
        let bare = Canvas::from_fn(canvas.width, canvas.height, |x, y| {
            canvas.get(x, y).filter(|&colour| colour != self.colour)
        });
        let tile = |cell: Rectangle| {
            let square = cell.top / SQUARE * (WIDTH / SQUARE) + cell.left / SQUARE;
            bare.tile(cell, &palettes[usize::from(squares[square])])
        };
        Ok(Background {
            colour: self.colour,
            cells: canvas.bounds().cut(CELL, CELL).map(tile).collect(),
            palettes,
            squares,
            is_opaque: self.own_colour.is_some(),
        })
    }

    fn in_file(&self, square: Rectangle, canvas: &Canvas) -> Rectangle {
        let top = square.top.max(self.top);
        Rectangle {
            top: top - self.top,
            height: (square.top + square.height).min(canvas.height - self.top) - top,
            ..square
        }
    }
}
