//! Puts the lookup tables into the ROM.

use polycart_asm::{Code, sym};
use polycart_ppu_tables::{FIXED_TILES, fill_tiles, line_tiles, perspective, sine, squares};

use super::constants::LIGHT_LENGTH;
use super::pattern::{Pattern, ppu_colour};
use super::{GameScreen, Slopes, page_of, upload};
use crate::banks::EngineBank;
use crate::{Cart, Shade, Style};

pub fn tables(cart: &Cart, screen: &GameScreen, slopes: Slopes) -> Code {
    let mut code = Code::new();
    code.segment("RODATA");
    squares(&mut code);
    page(
        &mut code,
        "small_foreshortening",
        &perspective::small_foreshortening(),
    );
    page(
        &mut code,
        "tiny_foreshortening",
        &perspective::tiny_foreshortening(),
    );
    upload::pair_tables(&mut code);
    cells(&mut code);
    if cart.uses(Style::Solid) {
        page(&mut code, "logarithms", &squares::logarithms());
        let states = Shade::ALL.map(|shade| 0x80 | Pattern::of(shade).0);
        // By a byte dot product with the light.
        let full = LIGHT_LENGTH as f32 * squares::BYTE_VECTOR_LENGTH as f32 / 128.0;
        let lit = |dot: u8| Shade::lit((f32::from(dot) - 124.5) / full) as usize;
        let lit_states: Vec<_> = (0..=255).map(|dot| states[lit(dot)]).collect();
        page(&mut code, "lit_states", &lit_states);
        code.label("shade_states").bytes(&states);
    }
    slopes.add_shared(&mut code);
    code.label("quarter_pixels")
        .bytes(&perspective::quarter_pixels());

    code.segment(EngineBank::Geometry.of(cart).segment());
    code.label("half_sines").bytes(&sine::halves());
    code.assert(sym("half_sines").equals(0x8000), "an angle is ORed into it");
    code.label("reciprocals");
    for octave in perspective::reciprocals() {
        for digit in 0..2 {
            let digits = octave.iter().map(|value| value.bytes()[digit]);
            code.bytes(&digits.collect::<Vec<_>>());
        }
    }
    code.label("half_sine_bytes").bytes(&sine::half_bytes());
    code.label("digits_as_bytes")
        .bytes(&squares::digits_as_bytes());
    code.label("row_lengths").bytes(&squares::lengths());

    code.segment(EngineBank::Tiles.of(cart).segment());
    fixed_tiles(&mut code);
    patterns(&mut code);
    if screen.has_game {
        screen.tables(&mut code, cart);
    }
    code
}

/// Adds a table at the start of a page.
fn page(code: &mut Code, name: &str, bytes: &[u8]) {
    code.align(256).label(name).bytes(bytes);
}

fn split_bytes(code: &mut Code, name: &str, words: Vec<[u8; 2]>) {
    let (low, high): (Vec<_>, Vec<_>) = words.into_iter().map(<(u8, u8)>::from).unzip();
    page(code, &format!("{name}_low"), &low);
    page(code, &format!("{name}_high"), &high);
}

fn squares(code: &mut Code) {
    let quarters = squares::quarter_squares();
    let bytes = |words: Vec<u16>| words.into_iter().map(u16::to_le_bytes).collect();
    split_bytes(code, "quarter_sums", bytes(quarters.sum));
    split_bytes(code, "quarter_differences", bytes(quarters.difference));
    page(code, "coarse_differences", &quarters.coarse_difference);
    let (wholes, quarters) = squares::scaled_squares();
    page(code, "squares", &wholes);
    page(code, "square_quarters", &quarters);
    page(code, "half_step_quarters", &squares::half_step_quarters());
}

/// Tables by a canvas pixel.
fn cells(code: &mut Code) {
    page_of(code, "cell_columns", |x| x / 8);
    page_of(code, "cell_pages", |y| sym("cell_maps").hi() + y / 8);
}

/// Both sets, a row at a time as tiles are in RAM, and the tables that choose among them.
fn fixed_tiles(code: &mut Code) {
    let mut tiles = line_tiles::tiles();
    tiles.extend(fill_tiles::tiles(|shade, x, y| {
        ppu_colour(Shade::ALL[shade], x, y)
    }));
    debug_assert_eq!(tiles.len(), 2 * FIXED_TILES);
    let rows = (0..16).flat_map(|row| tiles.iter().map(move |tile| tile.chr()[row]));
    page(code, "fixed_rows", &rows.collect::<Vec<_>>());
    page(code, "nearest_strokes", &line_tiles::nearest());

    // Any order with no pattern in it serves a hash. These are the powers of 75, modulo 257.
    let powers = std::iter::successors(Some(1u32), |power| Some(power * 75 % 257));
    let shuffled: Vec<_> = powers.take(256).map(|power| power as u8).collect();
    page(code, "shuffled_bytes", &shuffled);

    code.label("outside_shapes");
    for row in 0..8 {
        code.bytes(&fill_tiles::shapes().map(|shape| !shape.0[row]));
    }
    code.label("shape_tiles");
    for shape in 0..fill_tiles::SHAPES {
        code.byte(fill_tiles::FIRST_SHAPE + shape * fill_tiles::SHADES);
    }
}

/// For each of the 16 patterns, its rows and which shade it is, if any.
fn patterns(code: &mut Code) {
    let patterns = || (0..16).map(Pattern);
    code.label("pattern_rows");
    for (plane, parity) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let rows = patterns().map(|pattern| pattern.row(plane, parity));
        code.bytes(&rows.collect::<Vec<_>>());
    }
    code.label("pattern_shades");
    for pattern in patterns() {
        let mut shades = Shade::ALL.into_iter();
        let shade = shades.position(|shade| Pattern::of(shade) == pattern);
        code.byte(shade.unwrap_or(0xFF));
    }
}
