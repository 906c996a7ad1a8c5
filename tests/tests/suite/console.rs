//! The console and the routine harness, on small ROMs of their own.

use anyhow::Result;
use polycart::harness::*;
use polycart_asm::Board;
use polycart_tests::assemble;

#[test]
fn pads_reach_the_program_and_its_colour_reaches_the_frame() -> Result<()> {
    let program = assemble("roms", "lamp.s", Board::Nrom);
    let mut console = Console::new(&program, Setup::strict(Region::Ntsc))?;
    console.run_frames(5)?;
    assert_eq!(console.frame(), Frame::from_fn(|_, _| 0x21));
    console.hold(Pad::One, Buttons::A | Buttons::RIGHT);
    console.hold(Pad::Two, Buttons::START);
    console.run_frame()?;
    assert_eq!(console.bytes("pads", 2)?, [0x81, 0x10]);
    assert_eq!(console.frame(), Frame::from_fn(|_, _| 0x22));

    console.hold(Pad::One, Buttons::NONE);
    console.reset();
    console.run_frames(5)?;
    assert_eq!((console.byte("presses")?, console.frames()), (0, 11));
    Ok(())
}

#[test]
fn each_region_has_its_own_frame_length() -> Result<()> {
    let program = assemble("roms", "lamp.s", Board::Nrom);
    for (region, length) in Region::ALL.into_iter().zip([29_781, 33_248, 35_464]) {
        let mut console = Console::new(&program, Setup::strict(region))?;
        console.run_frame()?;
        let start = console.cycles();
        console.run_frames(12)?;
        let measured = (console.cycles() - start) as f64 / 12.0;
        assert!((measured - f64::from(length)).abs() < 1.0, "{measured}");
    }
    Ok(())
}

#[test]
fn memory_at_power_on_follows_the_seed() {
    let program = assemble("roms", "banked.s", Board::Mmc3);
    let memory = |power_on| {
        let setup = Setup {
            power_on,
            ..Setup::strict(Region::Ntsc)
        };
        let console = Console::new(&program, setup).unwrap();
        ["sprites", "kept"].map(|symbol| console.bytes(symbol, 16).unwrap())
    };
    assert_eq!(memory(PowerOn::Zeros), [[0; 16]; 2]);
    assert_eq!(memory(PowerOn::Ones), [[0xFF; 16]; 2]);
    let [first, again, other] = [1, 1, 2].map(PowerOn::Noise).map(memory);
    assert_eq!(first, again);
    assert!(first[0] != other[0] && first[1] != other[1]);
}

#[test]
fn the_frame_hash_is_fixed() {
    let frame = Frame::from_fn(|x, y| (x + y) as u16);
    assert_eq!(frame.hash().to_string(), "7d8ad6b8a31b2235");
}

#[test]
fn a_broken_image_is_refused() {
    let program = assemble("roms", "lamp.s", Board::Nrom);
    let flash_with_chr_rom = [b"NES\x1A\x02\x01\xE2\x10".as_slice(), &[0; 0xA008]].concat();
    let cut_short = [0, 4, 16, 1000].map(|length| &program.image()[..length]);
    for image in cut_short.into_iter().chain([&*flash_with_chr_rom]) {
        let console = Console::new(image, Setup::lenient(Region::Ntsc));
        assert!(
            matches!(console, Err(Error::BadImage(_))),
            "{}",
            image.len()
        );
    }
}

#[test]
fn routines_are_called_in_their_banks_and_with_prg_ram() -> Result<()> {
    for board in [Board::Mmc1, Board::Mmc3] {
        let program = assemble("roms", "banked.s", board);
        let mut routines = Routines::new(&program)?;
        let unmapped = routines.call("far_double");
        assert!(matches!(unmapped, Err(Error::BankNotSelected(_))));
        let doubled = routines.select_bank(2)?.a(0xC1).call("far_double")?;
        assert_eq!((doubled.a, doubled.carry, doubled.cycles), (0x82, true, 14));
        routines.y(7).call("keep_y")?;
        assert_eq!(routines.byte("kept")?, 7);
    }
    Ok(())
}

#[test]
fn a_routine_sees_what_the_boot_set_up_and_nothing_otherwise() -> Result<()> {
    let program = assemble("roms", "banked.s", Board::Mmc3);
    let mut booted = Routines::booted_to(&program, "main::ready")?;
    assert_eq!(booted.call("load_variable")?.x, 42);
    let cold = Routines::new(&program)?.call("load_variable");
    assert!(matches!(cold, Err(Error::Fault(fault)) if fault.rule == Rule::RamNotWritten));
    Ok(())
}

#[test]
fn a_routine_that_never_returns_is_stopped() -> Result<()> {
    let program = assemble("roms", "banked.s", Board::Mmc3);
    let error = Routines::new(&program)?.call("spin").unwrap_err();
    assert_eq!(
        error.to_string(),
        "`spin` has not returned after 10000000 cycles; it is at banked.s:32, in `spin`"
    );
    Ok(())
}
