//! A pilot plays the example game, steering by what is in memory, and the pictures are counted.

use std::fs;

use anyhow::Result;
use glam::{DVec3, Vec3Swizzles};
use polycart::harness::{Buttons, Console, Pad, Region, Setup};
use polycart::picture::Animation;
use polycart::{Disk, Overrides, open_project};
use polycart_ppu_tables::Digits;
use polycart_tests::{path, setting};

const SLOTS: usize = 17;
const CAMERA: usize = 16;
const RAIDERS: [u8; 2] = [1, 2];
const FLYING: u8 = 1;

/// Where an object is from the camera: to its right, above it and ahead of it.
fn locate(console: &Console, slot: usize) -> Result<DVec3> {
    let [positions, low, high] = ["object_position", "object_axes_low", "object_axes_high"]
        .map(|name| console.bytes(name, 9 * SLOTS));
    let (positions, low, high) = (positions?, low?, high?);
    let offset = DVec3::from([0, 1, 2].map(|axis| {
        let byte = |index: usize, slot: usize| positions[(axis * 3 + index) * SLOTS + slot];
        let along = |slot| i16::from_le_bytes([byte(1, slot), byte(2, slot)]);
        f64::from(along(slot).wrapping_sub(along(CAMERA)))
    }));
    let along = |axis: usize| {
        let element = |row: usize| {
            let at = (row * 3 + axis) * SLOTS + CAMERA;
            f64::from(u16::from_le_bytes([low[at], high[at]])) - f64::from(Digits::BIAS)
        };
        DVec3::from([0, 1, 2].map(element)).normalize().dot(offset)
    };
    Ok(DVec3::new(-along(0), along(2), -along(1)))
}

/// Turns toward the first raider, and fires when it is near the sights.
fn pilot(console: &Console) -> Result<Buttons> {
    let kinds = console.bytes("kind", CAMERA)?;
    let Some(slot) = kinds.iter().rposition(|kind| RAIDERS.contains(kind)) else {
        return Ok(Buttons::NONE);
    };
    let seen = locate(console, slot)?;
    let slack = (seen.z / 25.0).max(40.0);
    let wishes = [
        (seen.x > slack, Buttons::RIGHT),
        (seen.x < -slack, Buttons::LEFT),
        (seen.y > slack, Buttons::UP),
        (seen.y < -slack, Buttons::DOWN),
        (seen.xy().length() < seen.z / 8.0, Buttons::A),
    ];
    let wanted = wishes.into_iter().filter(|wish| wish.0);
    Ok(wanted.fold(Buttons::NONE, |held, wish| held | wish.1))
}

/// `POLYCART_PLAY_SECONDS` plays for longer, and `POLYCART_PLAY_GIF` names a file for the film.
#[test]
fn ordinary_play_holds_15_pictures_a_second() -> Result<()> {
    let manifest = path("../examples/cinder-belt/cart.toml");
    let rom = open_project(&manifest, &Overrides::default())?.compile(&Disk)?;
    assert!(rom.program.warnings().is_empty());
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    console.hold(Pad::One, Buttons::START);
    while console.byte("state")? != FLYING {
        console.run_to_picture()?;
    }

    let film_path = std::env::var_os("POLYCART_PLAY_GIF");
    let mut film = Animation::new(Region::Ntsc, 1);
    let (mut rates, mut lowest_stack) = (Vec::new(), u8::MAX);
    let counter = console.cartridge().symbol("pictures_shown")?.address();
    for _ in 0..setting("POLYCART_PLAY_SECONDS", 25) {
        let mut pictures = 0;
        for _ in 0..60 {
            console.hold(Pad::One, pilot(&console)?);
            let frame = console.frames();
            while console.frames() == frame {
                let step = console.step()?;
                pictures += u32::from(step.increments(counter));
                lowest_stack = lowest_stack.min(step.registers.stack);
            }
            if film_path.is_some() {
                film.push(console.frame());
            }
        }
        rates.push(pictures);
        if console.byte("state")? != FLYING {
            break;
        }
    }
    if let Some(path) = film_path {
        fs::write(path, film.finish())?;
    }

    let mean = f64::from(rates.iter().sum::<u32>()) / rates.len() as f64;
    let quick = rates.iter().filter(|&&rate| rate >= 15).count();
    let [wave, shields] = [console.byte("wave")?, console.byte("shields")?];
    let (seconds, stack) = (rates.len(), u8::MAX - lowest_stack);
    println!(
        "{mean:.1} pictures a second, and 15 or more in {quick} of {seconds} seconds; \
         wave {wave}, {shields} shields, {stack} bytes of stack\n{rates:?}"
    );
    assert!(wave >= 2 && console.word("score")? >= 30);
    assert!(mean >= 15.0 && quick * 10 >= seconds * 9);
    assert!(
        stack <= 64,
        "docs/api.md gives the engine 64 bytes of stack"
    );
    Ok(())
}
