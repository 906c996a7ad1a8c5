//! What Rust writes for the style `blocks`. `6502/blocks/buffers.s` says what a picture is.

mod scripts;
mod tables;
mod tiles;

use std::ops::Range;

use polycart_asm::Code;

pub use self::scripts::StepTimes;
use super::GameScreen;
use super::canvas::Window;
use crate::banks::EngineBank;
use crate::{Cart, Error, Style};

/// The lines of pixels in a row of blocks.
const ROW_LINES: usize = 4;

/// No taller view can be uploaded, and the buffers have room for no more.
const TALLEST_VIEW: u8 = 152;

/// The most that `draw_line` and `draw_point` add to one picture.
pub const PICTURE_LINES: usize = 160;

/// The constants, tables and upload scripts. A draft, which has no `times`, has empty scripts.
pub fn blocks(cart: &Cart, screen: &GameScreen, times: Option<&StepTimes>) -> Result<Code, Error> {
    let lines = buffer_lines(cart);
    let mut code = Code::new();
    code.constant("BLOCK_TOP", lines.start);
    code.constant("BLOCK_ROWS", lines.len() / ROW_LINES);
    // The lists of lines share their pages with a game's save and screen.
    let room = 256 - screen.first_free_rows;
    code.constant("PICTURE_LINES", PICTURE_LINES.min(room));
    tables::add(
        code.segment(EngineBank::BlockFill.of(cart).segment()),
        &lines,
    );
    code.segment(EngineBank::BlockScreen.of(cart).segment());
    tiles::add(&mut code, &lines, cart.has_ground());
    scripts::add(&mut code, cart, screen, lines.start, times)?;
    Ok(code)
}

/// Fails if the cart's board cannot show blocks.
pub fn check_board(cart: &Cart) -> Result<(), Error> {
    let board = cart.mapper.descriptor();
    match cart.uses(Style::Blocks) && !board.has_scanline_irq {
        true => Err(Error::BlocksNeedIrq { mapper: board.name }),
        false => Ok(()),
    }
}

/// The lines of the canvas that the buffers hold: those of the tallest view, which has every other
/// inside it.
fn buffer_lines(cart: &Cart) -> Range<usize> {
    let views = cart.scenes.iter().map(|scene| &scene.view);
    let heights = views.filter_map(|view| (view.style == Style::Blocks).then_some(view.height));
    let rows = Window::new(heights.max().unwrap_or_default().min(TALLEST_VIEW)).canvas_rows();
    rows.start * 8..rows.end * 8
}
