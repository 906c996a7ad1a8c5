//! What Rust must know of the 6502 code's size and speed. The assembler is asked for all of it.
//!
//! A cart is linked twice. The draft has no table of slopes and no true schedules; what it leaves
//! free, and the cycles counted in it, give those for the second.

use polycart_asm::Program;

use crate::Cart;
use crate::banks::Bank;
use crate::generate::{Slopes, StepTimes, Timing, has_room_to_unroll};

/// The most bytes that each piece of code can have which shares banks with the shapes. Banks are given
/// out before a cart is first linked, so these come from a cart of their own.
#[derive(Clone, Copy)]
pub struct CodeSizes {
    /// The routines in `6502/shape/` that every shape has, and those that a host adds.
    pub shape: usize,
    pub host: usize,
    /// The ground, and what its marks add.
    pub ground: usize,
    pub marks: usize,
    pub overlap: usize,
}

impl CodeSizes {
    /// More than any piece needs, to link that cart with.
    pub const AMPLE: Self = Self {
        shape: Bank::ROOM / 4,
        host: Bank::ROOM / 4,
        ground: Bank::ROOM / 4,
        marks: Bank::ROOM / 4,
        overlap: Bank::ROOM / 4,
    };

    pub fn measure(probe: &Program) -> Self {
        let bytes = |name: &str| probe.symbol(name).expect("main.s defines it").value as usize;
        Self {
            shape: bytes("shape0::ROUTINE_BYTES"),
            host: bytes("shape0::HOST_BYTES"),
            ground: bytes("GROUND_BYTES") - bytes("MARKS_BYTES"),
            marks: bytes("MARKS_BYTES"),
            overlap: bytes("OVERLAP_BYTES"),
        }
    }
}

pub struct Measurements {
    pub sizes: CodeSizes,
    pub slopes: Slopes,
    pub unrolls_clearing: bool,
    pub timing: Timing,
    /// For the upload of `blocks`.
    pub step_times: Option<StepTimes>,
}

impl Measurements {
    pub fn for_draft(sizes: CodeSizes) -> Self {
        Self {
            sizes,
            slopes: Slopes::default(),
            unrolls_clearing: false,
            timing: Timing::default(),
            step_times: None,
        }
    }

    pub fn take_from(&mut self, draft: &Program, cart: &Cart) {
        if cart.draws_tiles() {
            self.slopes = Slopes::filling(draft, cart);
            self.unrolls_clearing = has_room_to_unroll(draft, cart);
        }
        self.timing = Timing::measure(draft, cart);
        self.step_times = Some(StepTimes::measure(draft));
    }
}
