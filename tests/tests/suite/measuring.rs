//! The profiler on a ROM whose cycles are known, and `rom`'s check on ROMs that should fail it.

use std::path::Path;

use anyhow::Result;
use polycart::check::{Error, check};
use polycart::harness::{self, Region};
use polycart::profile::Profile;
use polycart::script::Script;
use polycart_asm::Board;
use polycart_engine::Stage;
use polycart_tests::{Sample, assemble};

#[test]
fn a_profile_charges_each_cycle_to_its_routine_line_and_stage() -> Result<()> {
    let program = assemble("roms", "calls.s", Board::Nrom);
    let profile = Profile::record(&program, 0, Region::Ntsc, 1.0)?;
    assert_eq!((profile.frames, profile.pictures.len()), (60, 30));
    assert_eq!(profile.worst_picture().frames.len(), 2);

    let routines = profile.routines();
    let figures = |name: &str| {
        let routine = routines
            .iter()
            .find(|routine| routine.name == name)
            .unwrap();
        [routine.own, routine.inclusive, routine.entries].map(|figure| profile.per_picture(figure))
    };
    assert_eq!(figures("leaf"), [32, 32, 4]);
    assert_eq!(figures("onward"), [24, 40, 2]);
    assert_eq!(figures("outer"), [44, 100, 2]);
    assert_eq!(figures("nmi"), [78, 78, 2]);

    let lines = profile.lines();
    let nop = lines
        .iter()
        .find(|line| line.place == "calls.s:50")
        .unwrap();
    assert_eq!(
        (&*nop.routine, profile.per_picture(nop.cycles)),
        ("leaf", 8)
    );

    assert_eq!(profile.per_picture(profile.cycles.total()), 59_561);
    assert_eq!(
        profile.per_picture(profile.cycles.of(Some(Stage::Upload))),
        78
    );
    assert_eq!(profile.per_picture(profile.cycles.busy()), 78 + 100 + 30);

    // From line 240 to the start of line 261.
    let blank = &profile.blanks[10];
    assert!(
        blank.length().abs_diff(21 * 341 / 3) < 7 && blank.bytes == 1,
        "{blank:?}"
    );
    Ok(())
}

#[test]
fn a_profile_of_a_script_leaves_out_the_start() -> Result<()> {
    let program = assemble("roms", "calls.s", Board::Nrom);
    let record = |pictures: u32| {
        let script = Script::parse(
            Path::new("a.test"),
            &format!("version 1\nwait {pictures} pictures"),
        )?;
        Profile::record_script(&program, &script, Region::Pal)
    };
    assert_eq!(record(12)?.frames, 20);
    assert!(record(2).is_err());
    Ok(())
}

#[test]
fn the_check_fails_a_rom_that_draws_nothing_or_hangs() -> Result<()> {
    let manifest =
        |z| format!("camera.rho = 400\n[[object]]\nmodel = \"dart.obj\"\nposition = [0, 0, {z}]");
    let (in_view, out_of_view) = (
        Sample::new("in-view", manifest(0))?,
        Sample::new("out-of-view", manifest(9000))?,
    );
    let blank = check(&in_view.cart, &out_of_view.rom.program);
    assert!(matches!(blank, Err(Error::DrawsNothing { scene: 1, .. })));

    let stuck = check(&in_view.cart, &assemble("roms", "stuck.s", Board::Nrom));
    assert!(matches!(
        stuck,
        Err(Error::Run(harness::Error::NoPicture { .. }))
    ));
    Ok(())
}
