//! Puts the lookup tables into the ROM.

use polycart_asm::{Code, sym};
use polycart_ppu_tables::{FIXED_TILES, Tile, fill_tiles, line_tiles, perspective, sine, squares};

use super::constants::LIGHT_LENGTH;
use super::pattern::{Ink, PPU_COLOURS};
use super::{GameScreen, Slopes, fill, lens, page_of, upload};
use crate::banks::EngineBank;
use crate::extension::{Extension, Extensions};
use crate::{Cart, Shade, Style};

pub fn tables(cart: &Cart, screen: &GameScreen, slopes: Slopes, extensions: &Extensions) -> Code {
    let mut code = Code::new();
    code.segment("RODATA");
    squares(&mut code);
    let makes_room = extensions.has(Extension::RoomInFixedBank);
    if !makes_room {
        foreshortening(&mut code);
    }
    if cart.draws_tiles() || !makes_room {
        upload::pair_tables(&mut code);
        cells(&mut code);
    } else {
        // Without the banks of lines and faces, only code in this one reads them.
        cells(code.segment(EngineBank::Tiles.of(cart).segment()));
        code.segment("RODATA");
    }
    if cart.has_light() {
        match makes_room {
            // After whole pages of tables, these few bytes would cost a page of padding.
            true => _ = code.segment("CODE_SHADES"),
            false => lit_states(&mut code),
        }
        code.label("shade_states").bytes(&Shade::ALL.map(state));
        code.segment("RODATA");
    }
    slopes.add_shared(&mut code);
    if !makes_room {
        quarter_pixels(&mut code);
    }

    code.segment(EngineBank::Geometry.of(cart).segment());
    code.label("half_sines").bytes(&sine::halves());
    code.assert(sym("half_sines").equals(0x8000), "an angle is ORed into it");
    page(&mut code, "reciprocals", &perspective::reciprocals());
    page(&mut code, "byte_squares", &squares::byte_squares());
    let [early, late] = sine::byte_rows();
    page(&mut code, "byte_sines_early", &early);
    code.label("step_fractions").bytes(&sine::step_fractions());
    page(&mut code, "byte_sines_late", &late);
    code.label("small_scales")
        .bytes(&perspective::small_scales());
    code.label("digits_as_bytes")
        .bytes(&squares::digits_as_bytes());
    code.label("small_row_bases")
        .bytes(&perspective::small_row_bases());
    code.label("tiny_row_bases")
        .bytes(&perspective::tiny_row_bases());
    let (wholes, fractions) = squares::digits_in_64ths();
    code.label("digit_wholes").bytes(&wholes);
    code.label("digit_fractions").bytes(&fractions);
    lens::size_limits(&mut code, cart);

    code.segment(EngineBank::Tiles.of(cart).segment());
    fixed_tiles(&mut code, cart, screen.fill_set);
    if cart.fills_faces() {
        fill::scan_tables(&mut code, cart.uses(Style::Solid));
    }
    code
}

/// Adds the tables that only shapes read. Each shape has its own copy if the fixed bank has no room.
pub(super) fn for_shape(code: &mut Code, style: Style) {
    foreshortening(code);
    if style.is_shaded() {
        lit_states(code);
    }
    quarter_pixels(code);
}

fn foreshortening(code: &mut Code) {
    page(
        code,
        "small_foreshortening",
        &perspective::small_foreshortening(),
    );
    page(
        code,
        "tiny_foreshortening",
        &perspective::tiny_foreshortening(),
    );
}

fn state(shade: Shade) -> u8 {
    Ink(Some(shade)).face_state()
}

/// By a byte dot product with the light.
fn lit_states(code: &mut Code) {
    let full = LIGHT_LENGTH as f32 * squares::BYTE_VECTOR_LENGTH as f32 / 128.0;
    page_of(code, "lit_states", |dot| {
        state(Shade::lit((f32::from(dot) - 124.5) / full))
    });
}

fn quarter_pixels(code: &mut Code) {
    code.label("quarter_pixels")
        .bytes(&perspective::quarter_pixels());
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
fn fixed_tiles(code: &mut Code, cart: &Cart, fills: fill_tiles::Set) {
    let mut tiles = line_tiles::tiles();
    tiles.resize(FIXED_TILES, Tile::default());
    page(code, "nearest_strokes", &line_tiles::nearest());
    if cart.uses(Style::Solid) {
        let colour = |shade: usize, x, y| Shade::ALL[shade].palette_entry(x, y);
        tiles.extend(fills.tiles(colour, PPU_COLOURS));
        tiles.resize(2 * FIXED_TILES, Tile::default());
        page(code, "nearest_fills", &fills.nearest(PPU_COLOURS));
    }
    let rows = (0..16).flat_map(|row| tiles.iter().map(move |tile| tile.chr()[row]));
    page(code, "fixed_rows", &rows.collect::<Vec<_>>());
    code.constant("FIXED_STRIDE", tiles.len());
}
