//! The routine that loads a scene's art, with its data. Rendering is off, and the display is set up.

use polycart_asm::{Code, Expr, Label, at, at_x, imm, sym};

use super::SceneTiles;
use crate::generate::borders::STATUS_PALETTE;
use crate::{Art, Background, Palette};

const SECOND_TABLE: usize = 0x1000;
const NAMETABLES: [usize; 2] = [0x2000, 0x2400];
const ATTRIBUTES: usize = 0x3C0;
const TILE_BYTES: usize = 16;
/// In a row of the screen, and in a row of the attribute table.
const SQUARES: usize = Background::COLUMNS / 2;

/// `attributes` are the scene's as they stand, one for each row of the table. Clobbers A and X.
pub fn loader(art: &Art, tiles: &SceneTiles, first_status_row: usize, attributes: [u8; 8]) -> Code {
    let mut loader = Loader::default();
    for (numbers, bytes) in tiles.own.runs() {
        let tables = [SECOND_TABLE, 0].map(|table| table + numbers.start * TILE_BYTES);
        loader.send(&bytes, &tables[..1 + usize::from(tiles.shares_tables)]);
    }
    for (numbers, bytes) in tiles.picture.runs() {
        loader.send(&bytes, &[numbers.start * TILE_BYTES]);
    }
    for (palette, colours) in (4..8).rev().zip(&art.sprite_palettes) {
        loader.set_palette(palette, colours);
    }

    let attribute_tables = NAMETABLES.map(|nametable| nametable + ATTRIBUTES);
    if let Some(panel) = &art.panel {
        let table = attribute_table(attributes, panel, first_status_row / 2, STATUS_PALETTE);
        loader.send(&table, &attribute_tables);
        loader.set_palettes(STATUS_PALETTE.into(), panel);
    }
    if let Some(picture) = &art.picture {
        loader.send(
            &attribute_table([0; 8], picture, 0, 0),
            &attribute_tables[..1],
        );
        let cells = loader.send(&tiles.cells, &NAMETABLES[..1]);
        loader.keep_cells(&cells);
        loader.set_palettes(0, picture);
        loader.set_colour(0, picture.colour);
        loader.set_colour(16, picture.colour);
    }
    loader.code.rts().append(loader.data);
    loader.code
}

/// `rows` with the background's squares laid over them, from a row of squares on.
fn attribute_table(
    rows: [u8; 8],
    background: &Background,
    top: usize,
    first_palette: u8,
) -> Vec<u8> {
    let mut table = rows.map(|row| [row; SQUARES / 2]).concat();
    for (index, palette) in background.squares.iter().enumerate() {
        let (x, y) = (index % SQUARES, top + index / SQUARES);
        let (byte, shift) = (
            &mut table[y / 2 * SQUARES / 2 + x / 2],
            y % 2 * 4 + x % 2 * 2,
        );
        *byte = *byte & !(3 << shift) | (first_palette + palette) << shift;
    }
    table
}

#[derive(Default)]
struct Loader {
    code: Code,
    data: Code,
}

impl Loader {
    /// Sends the bytes to each of these addresses in the PPU, and gives their place in ROM.
    fn send(&mut self, bytes: &[u8], addresses: &[usize]) -> Label {
        let (code, start) = (&mut self.code, self.data.fresh_label("art"));
        self.data.place(&start).bytes(bytes);
        for address in addresses {
            for half in [address >> 8, address & 0xFF] {
                code.lda(imm(half)).sta(at("PPU_ADDRESS"));
            }
            for (page, bytes) in bytes.chunks(256).enumerate() {
                let next = code.fresh_label("next_byte");
                code.ldx(imm(0)).place(&next);
                code.lda(at_x(Expr::from(&start) + page * 256));
                code.sta(at("PPU_DATA")).inx();
                code.cpx(imm(bytes.len() % 256)).bne(&next);
            }
        }
        start
    }

    /// Copies a picture's cells to both cell maps: see `6502/game/still.s`.
    fn keep_cells(&mut self, cells: &Label) {
        let code = &mut self.code;
        let [next, done] = ["next_column", "kept"].map(|hint| code.fresh_label(hint));
        code.ldx(imm(Background::COLUMNS - 1)).place(&next);
        for row in 0..Background::PICTURE_ROWS {
            code.lda(at_x(Expr::from(cells) + row * Background::COLUMNS));
            for map in ["shown_cells", "bare_cells"] {
                code.sta(at_x(sym(map) + row * 256));
            }
        }
        code.lda(imm(0)).sta(at_x("still_rows_changed"));
        code.dex().bmi(&done).jmp(at(&next)).place(&done);
    }

    fn set_palettes(&mut self, first: usize, background: &Background) {
        for (palette, colours) in (first..).zip(&background.palettes) {
            self.set_palette(palette, colours);
        }
    }

    fn set_palette(&mut self, palette: usize, colours: &Palette) {
        for (entry, &colour) in (palette * 4 + 1..).zip(colours) {
            self.set_colour(entry, colour);
        }
    }

    /// In the copy that the NMI sends: see `6502/game/screen.s`.
    fn set_colour(&mut self, entry: usize, colour: u8) {
        let place = sym("tile_rows") + sym("PALETTE_TILES") + (entry % 16 * 256 + entry / 16);
        self.code.lda(imm(colour)).sta(at(place));
    }
}
