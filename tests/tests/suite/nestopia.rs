//! Nestopia shows the same pixels as tetanes-core.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use polycart::harness::{Frame, Region};
use polycart_tests::libretro::{Nestopia, nestopia_core};
use polycart_tests::random::Random;
use polycart_tests::{STYLES, Sample, mappers};

const FRAMES: usize = 100;

#[test]
fn nestopia_agrees_for_each_board_style_and_region() -> Result<()> {
    let Some(core) = nestopia_core() else {
        // The test runner would hide what `eprintln!` prints.
        let notice =
            "skipped the comparison with Nestopia: install libretro-nestopia, or set NESTOPIA_CORE";
        return Ok(writeln!(std::io::stderr(), "{notice}")?);
    };
    let mut random = Random::new(8);
    for mapper in mappers() {
        for style in STYLES {
            let height = if style == "solid" { 192 } else { 144 };
            let scene = random
                .posed(style, "swift.obj", 200.0)
                .replace("height = 192", &format!("height = {height}"));
            let manifest = format!("cart.mapper = \"{mapper}\"\n{scene}");
            let sample = Sample::new(format!("nestopia-{mapper}-{style}"), manifest)?;
            for region in Region::ALL {
                compare(&core, &sample, region)?;
            }
        }
    }
    for height in [96, 144, 152] {
        let scene = random.posed("blocks", "swift.obj", 200.0);
        let manifest = scene.replace("height = 152", &format!("height = {height}, ground = 0"));
        let sample = Sample::new(format!("nestopia-blocks-{height}"), manifest)?;
        for region in Region::ALL {
            compare(&core, &sample, region)?;
        }
    }
    Ok(())
}

/// The two may start a frame apart, so frames are matched by the moment that they depict.
fn compare(core: &Path, sample: &Sample, region: Region) -> Result<()> {
    let mut console = sample.boot(region)?;
    let boot_frames = console.frames() as usize;
    let mut expected = HashMap::<u16, Frame>::new();
    for _ in 0..FRAMES {
        expected.insert(console.word("shown_time")?, console.frame());
        console.run_frame()?;
    }

    let shown_time = console.cartridge().symbol("shown_time")?.address();
    let mut nestopia = Nestopia::new(core, sample.rom.program.image(), region)?;
    let mut matched = 0;
    for number in 0..boot_frames + FRAMES {
        let frame = nestopia.run_frame();
        let time = u16::from_le_bytes([0, 1].map(|byte| nestopia.peek(shown_time + byte)));
        if let Some(expected) = expected.get(&time).filter(|_| number > boot_frames + 1) {
            sample.check_equal(
                expected,
                &frame,
                format!("Nestopia's frame {number} on {region}"),
            )?;
            matched += 1;
        }
    }
    ensure!(
        matched >= FRAMES / 2,
        sample.failure(format!("only {matched} frames match in time on {region}"))
    );
    Ok(())
}
