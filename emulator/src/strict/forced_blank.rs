//! Turning rendering on and off within the picture, where a console's timing is less sure than an
//! emulator's. Each fault matters only if it can move or cut something that shows.

use std::ops::{Range, RangeInclusive};

use super::ppu::{MASK, STATUS};
use super::{Chip, Video};
use crate::fault::{Breach, Verdict};
use crate::step::renders;
use crate::{Beam, Frame, Interrupt, Region, Rule, Step};

/// The PPU moves its address to the next line at dot 256, so rendering that starts near there puts
/// the picture on one line or another from console to console.
const RACES_WITH_NEXT_LINE: RangeInclusive<u16> = 232..=275;
/// The least that fetching a byte of a sample takes from the CPU.
const STOLEN_CYCLES: i32 = 3;
/// An IRQ's handler that stops rendering within this time is taken to be timed by it.
const HANDLER_CYCLES: u32 = 250;

pub struct ForcedBlank {
    region: Region,
    chip: Chip,
    /// Since the program last learned where the beam is, from an interrupt or the PPU's status.
    sample_fetches: i32,
    sample_address: u16,
    cycles_since_irq: u32,
    /// A start that is a fault unless every line from this one on is rendered, and blank.
    unsure_start: Option<(usize, Box<Breach>)>,
}

impl ForcedBlank {
    pub fn new(region: Region, chip: Chip) -> Self {
        Self {
            region,
            chip,
            sample_fetches: 0,
            sample_address: 0,
            cycles_since_irq: u32::MAX,
            unsure_start: None,
        }
    }

    pub fn check(&mut self, step: &Step, video: &Video) -> Verdict {
        self.follow_time(step, video);
        if usize::from(step.beam.line) >= Frame::HEIGHT {
            return match self.unsure_start.take() {
                Some((line, breach)) if !video.is_blank(line..Frame::HEIGHT) => Err(breach),
                _ => Ok(()),
            };
        }
        match (step.rendering_is_on(), step.wrote_to(MASK).map(renders)) {
            (false, Some(true)) => {
                let breach = self.doubt_start(step);
                self.unsure_start = breach.map(|breach| (step.beam.line.into(), breach));
                Ok(())
            }
            (true, Some(false)) => match self.unsure_start.take() {
                Some((_, breach)) => Err(breach),
                None => self.check_stop(step, video),
            },
            _ => Ok(()),
        }
    }

    fn follow_time(&mut self, step: &Step, video: &Video) {
        self.sample_fetches += i32::from(video.sample_address != self.sample_address);
        self.sample_address = video.sample_address;
        self.cycles_since_irq = self.cycles_since_irq.saturating_add(step.cycles);
        if step.interrupt == Some(Interrupt::Irq) {
            self.cycles_since_irq = 0;
        }
        if step.interrupt.is_some() || step.access.is_some_and(|access| access.address == STATUS) {
            self.sample_fetches = 0;
        }
    }

    fn doubt_start(&self, step: &Step) -> Option<Box<Breach>> {
        let beam = step.beam;
        let (first, last) = RACES_WITH_NEXT_LINE.into_inner();
        let lines = self.region.pre_render_line() + 1;
        let line_of_scroll = |beam: Beam| (beam.line + u16::from(beam.dot >= first)) % lines;
        let stolen = self.sample_fetches * STOLEN_CYCLES;
        let (rule, cause) = if RACES_WITH_NEXT_LINE.contains(&beam.dot) {
            let cause = format!("at dots {first} to {last} the picture can land a line out");
            (Rule::RenderingAtBadDot, cause)
        } else if line_of_scroll(self.region.beam_after(beam, -stolen)) != line_of_scroll(beam) {
            let cause = format!("a DMC sample stole {stolen} cycles, which made that a line late");
            (Rule::SampleUpsetsTiming, cause)
        } else {
            return None;
        };
        let detail = format!("rendering is turned on at {beam}; {cause}");
        Some(Breach::new(rule, step.site, detail))
    }

    fn check_stop(&self, step: &Step, video: &Video) -> Verdict {
        let line = usize::from(step.beam.line);
        let may_be_early = matches!(self.chip, Chip::Mmc3)
            && video.background_table != 0
            && self.cycles_since_irq <= HANDLER_CYCLES;
        if !may_be_early || video.is_blank(line.saturating_sub(1)..line) {
            return Ok(());
        }
        let detail = format!(
            "an IRQ turns rendering off at {}; with the background at $1000, an MMC3's comes a \
             line earlier in every other frame, and would cut the line above",
            step.beam
        );
        Err(Breach::new(Rule::IrqMayBeEarly, step.site, detail))
    }
}

impl Video<'_> {
    /// Whether the background shows nothing in these lines, which have been drawn.
    fn is_blank(&self, lines: Range<usize>) -> bool {
        let in_sprite = |x: usize, y: usize| {
            self.oam.chunks(4).any(|sprite| {
                let (left, top) = (usize::from(sprite[3]), usize::from(sprite[0]) + 1);
                (left..left + 8).contains(&x)
                    && (top..top + usize::from(self.sprite_height)).contains(&y)
            })
        };
        let mut places = lines.flat_map(|y| (0..Frame::WIDTH).map(move |x| (x, y)));
        places.all(|(x, y)| self.pixels[y * Frame::WIDTH + x] == self.backdrop || in_sprite(x, y))
    }
}
