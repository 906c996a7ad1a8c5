//! The buttons that the player holds, frame by frame.

use polycart_emulator::Buttons;

#[derive(Default)]
pub struct Pads {
    held: [Buttons; 2],
    /// Since the last frame, so that a tap between two frames is not lost.
    pressed: [Buttons; 2],
}

impl Pads {
    pub fn hold(&mut self, pads: [Buttons; 2]) {
        for ((held, pressed), now) in self.held.iter_mut().zip(&mut self.pressed).zip(pads) {
            *pressed = *pressed | now.without(*held);
            *held = now;
        }
    }

    /// Forgets the taps that came while no frame ran.
    pub fn forget_taps(&mut self) {
        self.pressed = Default::default();
    }

    pub fn for_next_frame(&mut self) -> [Buttons; 2] {
        let pads = [0, 1].map(|pad| self.held[pad] | self.pressed[pad]);
        self.forget_taps();
        pads
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_lasts_one_frame_and_a_release_takes_none() {
        let mut pads = Pads::default();
        pads.hold([Buttons::A | Buttons::B, Buttons::UP]);
        pads.hold([Buttons::B, Buttons::NONE]);
        assert_eq!(
            pads.for_next_frame(),
            [Buttons::A | Buttons::B, Buttons::UP]
        );
        assert_eq!(pads.for_next_frame(), [Buttons::B, Buttons::NONE]);
        pads.hold([Buttons::NONE; 2]);
        assert_eq!(pads.for_next_frame(), [Buttons::NONE; 2]);
    }
}
