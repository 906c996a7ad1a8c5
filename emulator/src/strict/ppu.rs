//! The PPU's registers: when they may be used, and with what.

use crate::fault::{Breach, Verdict};
use crate::{Access, Region, Rule, Step};

const CONTROL: u16 = 0x2000;
pub const MASK: u16 = 0x2001;
pub const STATUS: u16 = 0x2002;
const SCROLL: u16 = 0x2005;
const ADDRESS: u16 = 0x2006;
const DATA: u16 = 0x2007;
const PALETTE: u16 = 0x3F00;

pub fn check_access(step: &Step, access: Access, region: Region) -> Verdict {
    let breach = |rule, detail: String| Err(Breach::new(rule, step.site, detail));
    let beam = step.beam;

    let uses_vram = access.address == DATA || access.dummy_read == Some(DATA);
    if uses_vram && step.rendering_is_on() && region.renders_on(beam.line) {
        let how = match access.address {
            DATA => "is used",
            _ => "gets a dummy read from an indexed instruction",
        };
        let detail = format!("$2007 {how} during rendering, at {beam}, which corrupts VRAM");
        return breach(Rule::VramWhileRendering, detail);
    }

    match (access.address, access.written()) {
        // These registers already hold zero, so start-up code that writes zero loses nothing.
        (register @ (CONTROL | MASK | SCROLL | ADDRESS), Some(1..)) if step.warming_up => breach(
            Rule::PpuNotWarm,
            format!(
                "${register:04X} is written before the PPU has warmed up, and the write is lost; \
                 clear the vblank flag and wait for it twice first"
            ),
        ),
        (DATA, Some(colour)) if step.vram_address >= PALETTE && colour & 0x3F == 0x0D => breach(
            Rule::BlackerThanBlack,
            "colour $0D goes into the palette, and upsets televisions; use $0F".into(),
        ),
        _ => Ok(()),
    }
}
