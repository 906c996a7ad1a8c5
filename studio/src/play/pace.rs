//! When each frame is due.

use std::time::{Duration, Instant};

use polycart_emulator::Region;

/// A delay of up to this many frames is made up, which keeps the sound whole. A longer one is not,
/// since the game would race.
const MOST_FRAMES_MADE_UP: u32 = 4;

pub struct Pace {
    due: Instant,
}

impl Pace {
    pub fn starting(now: Instant) -> Self {
        Self { due: now }
    }

    pub fn time_left(&self, now: Instant) -> Duration {
        self.due.saturating_duration_since(now)
    }

    pub fn begin_frame(&mut self, now: Instant, region: Region) {
        let frame = Duration::from_secs_f64(1.0 / region.frames_a_second());
        if now > self.due + frame * MOST_FRAMES_MADE_UP {
            self.due = now;
        }
        self.due += frame;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames in 10 seconds, if each takes `milliseconds(frame)`.
    fn frames(region: Region, milliseconds: impl Fn(u32) -> u64) -> u32 {
        let start = Instant::now();
        let (mut pace, mut now, mut frames) = (Pace::starting(start), start, 0);
        while now - start < Duration::from_secs(10) {
            pace.begin_frame(now, region);
            now += Duration::from_millis(milliseconds(frames));
            now += pace.time_left(now);
            frames += 1;
        }
        frames
    }

    #[test]
    fn short_delays_are_made_up_and_long_ones_are_not() {
        assert_eq!(frames(Region::Ntsc, |_| 5), 601);
        assert_eq!(frames(Region::Pal, |_| 5), 501);
        assert_eq!(
            frames(Region::Ntsc, |it| [5, 50][usize::from(it % 20 == 5)]),
            601
        );
        assert_eq!(
            frames(Region::Ntsc, |it| [5, 5000][usize::from(it == 0)]),
            302
        );
    }
}
