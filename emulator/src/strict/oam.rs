//! Sprite memory, which decays and is easily corrupted. That matters only once sprites are shown.

use super::Video;
use super::ppu::MASK;
use super::ram::Ram;
use crate::fault::{Breach, Verdict};
use crate::step::{SHOW_SPRITES, renders};
use crate::{Beam, Interrupt, Region, Rule, Site, Step};

const DATA: u16 = 0x2004;
const DMA: u16 = 0x4014;
const DMA_CYCLES: i32 = 514;
const DECAY_CYCLES: u32 = 3000;
/// From here to the end of vblank, a PAL console refreshes OAM and shuts the CPU out.
const PAL_REFRESH_LINE: u16 = 241 + 24;

#[derive(Clone, Copy)]
enum Damage {
    NeverFilled,
    Decayed,
    FilledFromUnwrittenRam(Site),
    FilledWhileBusy(Site, Beam),
    CutOff(Site, Beam),
    CutOverSprite(Site, Beam),
}

pub struct Oam {
    region: Region,
    damage: Option<Damage>,
    /// Turning rendering off at a bad dot corrupts OAM only when rendering starts again, so a DMA
    /// in between does not repair it.
    damage_on_resuming: Option<Damage>,
    cycles_unrefreshed: u32,
    bytes_written: u8,
    last_mask_write: Site,
}

impl Oam {
    pub fn new(region: Region) -> Self {
        Self {
            region,
            damage: Some(Damage::NeverFilled),
            damage_on_resuming: None,
            cycles_unrefreshed: 0,
            bytes_written: 0,
            last_mask_write: Site::default(),
        }
    }

    pub fn pass_time(&mut self, step: &Step) -> Verdict {
        let line = step.beam.line;
        if self.is_rendering(step, line) {
            self.cycles_unrefreshed = 0;
            if self.damage_on_resuming.is_some() {
                self.damage = self.damage_on_resuming.take();
            }
            if step.mask & SHOW_SPRITES != 0
                && let Some(damage) = self.damage
            {
                return Err(self.explain(damage));
            }
        } else if self.is_pal_refresh(line) {
            self.cycles_unrefreshed = 0;
        } else if self.damage.is_none() {
            self.cycles_unrefreshed += step.cycles;
            self.cycles_unrefreshed += step.interrupt.map_or(0, |_| Interrupt::CYCLES);
            if self.cycles_unrefreshed > DECAY_CYCLES {
                self.damage = Some(Damage::Decayed);
            }
        }
        Ok(())
    }

    pub fn follow_mask(&mut self, step: &Step, video: &Video) {
        let Some(mask) = step.wrote_to(MASK) else {
            return;
        };
        let (site, beam) = (step.site, step.beam);
        self.last_mask_write = site;
        if !self.is_rendering(step, beam.line) || renders(mask) {
            return;
        }
        let is_on_line =
            |&y: &u8| (0..video.sprite_height).contains(&beam.line.wrapping_sub(y.into()));
        let has_sprite = beam.line < 240 && video.oam.iter().step_by(4).any(is_on_line);
        match beam.dot {
            0..64 | 256..320 => self.damage_on_resuming = Some(Damage::CutOff(site, beam)),
            64..256 if has_sprite => {
                self.damage_on_resuming = Some(Damage::CutOverSprite(site, beam))
            }
            _ => {}
        }
    }

    pub fn follow_access(&mut self, step: &Step, ram: &Ram) {
        let (site, beam) = (step.site, step.beam);
        if let Some(page) = step.wrote_to(DMA) {
            let span = [beam, self.region.beam_after(beam, DMA_CYCLES)];
            self.fill(
                match span.into_iter().find(|at| self.is_busy(step, at.line)) {
                    Some(at) => Some(Damage::FilledWhileBusy(site, at)),
                    None => {
                        (!ram.page_is_written(page)).then_some(Damage::FilledFromUnwrittenRam(site))
                    }
                },
            );
        } else if step.wrote_to(DATA).is_some() && !self.is_busy(step, beam.line) {
            self.bytes_written = self.bytes_written.wrapping_add(1);
            if self.bytes_written == 0 {
                self.fill(None);
            }
        }
    }

    fn fill(&mut self, damage: Option<Damage>) {
        self.damage = damage;
        self.cycles_unrefreshed = 0;
        self.bytes_written = 0;
    }

    fn is_rendering(&self, step: &Step, line: u16) -> bool {
        step.rendering_is_on() && self.region.renders_on(line)
    }

    fn is_pal_refresh(&self, line: u16) -> bool {
        self.region == Region::Pal
            && (PAL_REFRESH_LINE..Region::Pal.pre_render_line()).contains(&line)
    }

    fn is_busy(&self, step: &Step, line: u16) -> bool {
        self.is_rendering(step, line) || self.is_pal_refresh(line)
    }

    fn explain(&self, damage: Damage) -> Box<Breach> {
        let shown = self.last_mask_write;
        let (rule, site, cause) = match damage {
            Damage::NeverFilled => (Rule::StaleOam, shown, "OAM has never been filled".into()),
            Damage::Decayed => (
                Rule::StaleOam,
                shown,
                format!("OAM has decayed in over {DECAY_CYCLES} cycles with no rendering or DMA"),
            ),
            Damage::FilledFromUnwrittenRam(site) => (
                Rule::StaleOam,
                site,
                "this DMA filled OAM from RAM that was never written".into(),
            ),
            Damage::FilledWhileBusy(site, beam) => (
                Rule::StaleOam,
                site,
                format!("this DMA was running at {beam}, when the PPU was using OAM"),
            ),
            Damage::CutOff(site, beam) => (
                Rule::RenderingAtBadDot,
                site,
                format!(
                    "rendering was turned off at {beam}; at dots 0 to 63 and 256 to 319 \
                     that corrupts OAM"
                ),
            ),
            Damage::CutOverSprite(site, beam) => (
                Rule::RenderingAtBadDot,
                site,
                format!(
                    "rendering was turned off at {beam}; with a sprite on that line, \
                     that corrupts OAM"
                ),
            ),
        };
        Breach::new(rule, site, format!("sprites are shown, but {cause}"))
    }
}
