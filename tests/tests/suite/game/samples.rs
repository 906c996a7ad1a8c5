//! Room for DMC samples, which must be in the fixed bank.

use anyhow::Result;
use polycart::harness::{Console, Region, Setup};
use polycart_engine::Rom;

use super::Folder;

const SAMPLE_BYTES: usize = 5 << 10;

/// Two still objects, one tiny and one small on screen, while the fastest sample loops.
fn rom(style: &str, sample_bytes: usize) -> Result<Rom> {
    let keys = format!(
        "game = {{ status_rows = 2, tiles = 'tiles.png' }}\n\
         view = {{ style = '{style}', height = 128, ground = -200, marks = 256 }}\n\
         camera = {{ theta = 20, phi = 70, rho = 900 }}\n\
         object = [{{ model = 'ring.obj', radius = 180 }},\
         {{ model = 'cube.obj', radius = 60, position = [0, 300, 0] }}]"
    );
    let code = format!(
        "ON_START play\nplay: lda #$4F\nsta $4010\nlda #<(samples >> 6)\nsta $4012\n\
         lda #1\nsta $4013\nlda #$10\nsta $4015\nrts\n\
         .segment \"RODATA_SAMPLES\"\n.align 64\nsamples: .res {sample_bytes}, $5A"
    );
    Folder::new(&keys, &code).build()
}

#[test]
fn five_kibibytes_fit_in_each_style_and_leave_the_picture_as_it_was() -> Result<()> {
    for style in ["blocks", "wire", "outline", "solid"] {
        let [few, many] = [rom(style, 64)?, rom(style, SAMPLE_BYTES)?];
        let makes_room = |rom: &Rom| {
            rom.program
                .symbol("MAKES_ROOM_IN_FIXED_BANK")
                .unwrap()
                .value
        };
        assert_eq!([makes_room(&few), makes_room(&many)], [0, 1], "{style}");
        for region in [Region::Ntsc, Region::Pal, Region::Dendy] {
            let picture = |rom: &Rom| -> Result<_> {
                let mut console = Console::new(&rom.program, Setup::strict(region))?;
                for _ in 0..3 {
                    console.run_to_picture()?;
                }
                assert!(!console.frame().is_plain());
                Ok(console.frame().hash())
            };
            assert_eq!(picture(&many)?, picture(&few)?, "{style}, {region:?}");
        }
    }
    Ok(())
}

/// Its bank switches make the longest main loop.
#[test]
fn mmc1_has_room_too() -> Result<()> {
    let keys = "cart.mapper = 'mmc1'\nview = { style = 'solid', ground = -200, marks = 256 }\n\
                object = [{ model = 'cube.obj' }]";
    let rom = Folder::new(keys, &format!(".rodata\n.res {SAMPLE_BYTES}")).build()?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    console.run_to_picture()?;
    assert!(!console.frame().is_plain());
    Ok(())
}

#[test]
fn samples_that_cannot_fit_are_refused() {
    let message = rom("blocks", 9 << 10).map(drop).unwrap_err().to_string();
    assert!(
        message.contains("FIXED is full") && message.contains("RODATA_SAMPLES"),
        "{message}"
    );
}
