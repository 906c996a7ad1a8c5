//! The last few seconds of the picture.

use std::collections::VecDeque;
use std::sync::Arc;

use polycart_emulator::{Frame, Region};
use polycart_verify::picture::Animation;

const SECONDS: f64 = 6.0;

#[derive(Clone)]
pub struct Clip {
    region: Region,
    /// A frame that equals the one before shares its memory.
    frames: VecDeque<Arc<Frame>>,
}

impl Clip {
    pub fn starting_with(frame: Frame, region: Region) -> Self {
        Self {
            region,
            frames: [frame.into()].into(),
        }
    }

    pub fn push(&mut self, frame: Frame) {
        let last = self.last();
        let frame = match **last == frame {
            true => last.clone(),
            false => frame.into(),
        };
        if self.frames.len() == self.region.frames_in(SECONDS) as usize {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    pub fn last(&self) -> &Arc<Frame> {
        self.frames.back().expect("a clip is never empty")
    }

    /// It leaves out any empty frames at the start, as after power-on.
    pub fn to_gif(&self, scale: u8) -> Vec<u8> {
        let mut animation = Animation::new(self.region, scale);
        let start = self.frames.iter().position(|frame| !frame.is_plain());
        for frame in self.frames.range(start.unwrap_or(0)..) {
            animation.push(Frame::clone(frame));
        }
        animation.finish()
    }
}
