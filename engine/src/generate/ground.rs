//! Room for the ground's code, which shares a bank with the shapes, and the constants that it reads.

use polycart_asm::Code;
use polycart_ppu_tables::{Digits, byte_product};

use super::canvas::Window;
use super::lens::Lens;
use crate::banks::Banks;
use crate::measure::CodeSizes;
use crate::{Cart, View};

/// The value of `marks_shift` in a scene with no marks.
pub const NO_MARKS: u8 = 0xFF;

// The bits of `ground_flags`.
const SHOWS: u8 = 0x80;
/// The scene keeps its dark shade for the ground, so a game may show it.
const IS_ALLOWED: u8 = 0x40;

pub fn flags(view: &View) -> u8 {
    view.ground.map_or(0, |_| SHOWS | IS_ALLOWED)
}

pub fn ground(cart: &Cart, sizes: &CodeSizes, banks: &mut Banks) -> Code {
    let mut tables = Code::new();
    let mut code_room = sizes.ground;
    if cart.has_marks() {
        marks_tables(&mut tables, cart);
        code_room += sizes.marks;
    }
    horizon_tables(&mut tables, cart);
    let bank = banks.place(tables.max_len() + code_room);

    let mut code = Code::new();
    code.constant("GROUND_BANK", bank.0);
    code.constant("GROUND_CODE_ROOM", code_room);
    code.constant("GROUND_SHOWS", SHOWS);
    code.constant("GROUND_IS_ALLOWED", IS_ALLOWED);
    code.segment(bank.segment()).append(tables);
    code
}

/// Adds a table with an entry for each scene.
fn by_scene(code: &mut Code, cart: &Cart, name: &str, entry: impl Fn(&View) -> usize) {
    code.label(name);
    for scene in &cart.scenes {
        code.byte(entry(&scene.view));
    }
}

fn horizon_tables(code: &mut Code, cart: &Cart) {
    by_scene(code, cart, "focal_mantissas", |view| floating_focal(view).0);
    by_scene(code, cart, "focal_doublings", |view| floating_focal(view).1);
    // The last canvas row above the view, and the first below it.
    let rows = |view: &View| Window::new(view.height).canvas_rows();
    by_scene(code, cart, "ground_top_rows", |view| {
        rows(view).start * 8 - 1
    });
    by_scene(code, cart, "ground_end_rows", |view| rows(view).end * 8);
}

fn marks_tables(code: &mut Code, cart: &Cart) {
    code.align(256);
    code.label("byte_product_sums").bytes(&byte_product::sums());
    code.label("byte_product_differences");
    code.bytes(&byte_product::differences());
    code.label("byte_reciprocals");
    code.bytes(&byte_product::reciprocals());

    // How far ahead the marks are from a camera on the ground, in 256ths of a spacing.
    let lead = |view: &View| Digits::new((3.0 * view.focal) as i16).bytes();
    by_scene(code, cart, "mark_leads_low", |view| lead(view)[0].into());
    by_scene(code, cart, "mark_leads_high", |view| lead(view)[1].into());
    for (digit, name) in ["mark_scales_low", "mark_scales_high"].iter().enumerate() {
        code.label(*name);
        for axis in 0..2 {
            for scene in &cart.scenes {
                let scale = Lens::new(&scene.view).clip_scales()[axis];
                code.byte(Digits::fraction(-scale).bytes()[digit]);
            }
        }
    }
    by_scene(code, cart, "mark_heights", highest_camera);
}

/// From so many spacings away, the ground is beyond the deepest mark even in the view's corners.
fn highest_camera(view: &View) -> usize {
    let deepest = (view.focal / 32.0).max(4.0);
    let corner = libm::hypotf(128.0, f32::from(view.height) / 2.0) / view.focal;
    (deepest * libm::hypotf(1.0, corner)).ceil() as usize
}

/// Twice the focal length, as a byte and how often to double it.
fn floating_focal(view: &View) -> (usize, usize) {
    let mantissa = |doublings: usize| (view.focal * 2.0 / (1 << doublings) as f32).round() as usize;
    let doublings = (0..8).find(|&doublings| mantissa(doublings) < 256);
    let doublings = doublings.unwrap_or_default();
    (mantissa(doublings), doublings)
}
