//! What Rust must know of the 6502 code's size and speed. The assembler is asked for all of it.
//!
//! A cart is linked twice. The draft has no table of slopes and no true schedules; what it leaves
//! free, and the cycles counted in it, give those for the second.

use polycart_asm::Program;

use crate::Cart;
use crate::generate::{Slopes, StepTimes, Timing};

pub struct Measurements {
    /// The most that the routines in `6502/shape/` add to a shape.
    pub shape_routine_bytes: usize,
    pub slopes: Slopes,
    pub timing: Timing,
    /// For the upload of `blocks`.
    pub step_times: Option<StepTimes>,
}

impl Measurements {
    pub fn for_draft(shape_routine_bytes: usize) -> Self {
        Self {
            shape_routine_bytes,
            slopes: Slopes::default(),
            timing: Timing::default(),
            step_times: None,
        }
    }

    pub fn take_from(&mut self, draft: &Program, cart: &Cart) {
        if cart.draws_tiles() {
            self.slopes = Slopes::filling(draft, cart);
        }
        self.timing = Timing::measure(draft, cart);
        self.step_times = Some(StepTimes::measure(draft));
    }
}
