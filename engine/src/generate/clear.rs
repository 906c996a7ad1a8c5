//! Emptying columns of a cell map.

use polycart_asm::{Code, Expr, Operand, Program, at, at_x, imm, sym};

use super::canvas::Window;
use super::split_table;
use crate::Cart;
use crate::banks::{EngineBank, area};

/// Both maps' columns, side by side.
const COLUMNS: usize = 64;

/// Whether the first scene's routine can be unrolled, in the room that `draft` leaves.
pub fn has_room_to_unroll(draft: &Program, cart: &Cart) -> bool {
    let mut unrolled = Code::new();
    columns(&mut unrolled, Window::new(cart.scenes[0].view.height), true);
    let free = area(draft, &EngineBank::Tiles.of(cart).segment()).free;
    free.last()
        .is_some_and(|free| free.len() >= unrolled.max_len())
}

/// Adds `clear_columns_N`, which clears Y + 1 columns of a view of N rows, from column X.
///
/// Unrolled, it takes a quarter less time and up to 5 KiB.
pub fn columns(code: &mut Code, window: Window, is_unrolled: bool) {
    let clear = |code: &mut Code, cell: &dyn Fn(Expr) -> Operand| {
        for row in window.canvas_rows() {
            code.sta(cell(sym("cell_maps") + row * 256));
        }
        code.dey();
    };
    code.proc(format!("clear_columns_{}", window.rows), |code| {
        if !is_unrolled {
            clear(code.lda(imm(0)).dex().label("next").inx(), &at_x);
            code.bpl("next").rts();
            return;
        }
        let starts: [_; COLUMNS] = std::array::from_fn(|_| code.fresh_label("column"));
        code.lda(at_x("starts_high")).pha();
        code.lda(at_x("starts_low")).pha().lda(imm(0)).rts();
        for (column, start) in starts.iter().enumerate() {
            clear(code.place(start), &|row| at(row + column));
            code.bpl(Expr::here() + 3).rts();
        }
        split_table(code, "starts", &starts.map(|start| Expr::from(&start) - 1));
    });
}
