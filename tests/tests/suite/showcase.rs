//! The showcase, whose own code flies the first scene and reads the pad.

use anyhow::Result;
use polycart::harness::{Buttons, Console, Pad, Region, Setup};
use polycart::reference;
use polycart::{Overrides, builtin};
use polycart_engine::{Mapper, Style};

#[test]
fn it_flies_for_two_laps_and_select_leads_through_every_style() -> Result<()> {
    let cart = builtin::showcase(&Overrides::default())?.cart;
    let rom = builtin::compile(&cart)?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    assert_eq!(cart.scenes[0].view.style, Style::Blocks);
    for second in 0..16 {
        let before = console.frame();
        console.run_frames(60)?;
        assert!(
            console.frame() != before,
            "it stands still after {second} s"
        );
    }

    for (index, scene) in cart.scenes.iter().enumerate().skip(1) {
        console.hold(Pad::One, Buttons::SELECT);
        console.run_frame()?;
        console.hold(Pad::One, Buttons::NONE);
        console.run_frames(45)?;
        assert_eq!(console.scene_index()?, index);
        let (frame, seconds) = (console.frame(), console.shown_seconds()?);
        reference::compare(&frame, &cart.models, scene, seconds, false)?;
    }
    assert!(polycart::STYLES.iter().all(|&(_, style)| cart.uses(style)));
    Ok(())
}

#[test]
fn the_pad_moves_its_camera_as_in_any_cart_and_mmc1_has_it_too() -> Result<()> {
    let overrides = Overrides {
        mapper: Some(Mapper::Mmc1),
        ..Overrides::default()
    };
    let cart = builtin::showcase(&overrides)?.cart;
    let rom = builtin::compile(&cart)?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    console.go_to_scene(1)?;
    let mut hold_a_second = |buttons| -> Result<[f64; 3]> {
        let read = |console: &Console| -> Result<[f64; 3]> {
            let rho = console.cartridge().symbol("camera_rho")?.address();
            let [theta, phi] = [console.word("camera_theta")?, console.word("camera_phi")?];
            let units = u16::from_le_bytes([1, 2].map(|at| console.peek(rho + at)));
            Ok([theta, phi, units].map(f64::from))
        };
        let before = read(&console)?;
        console.hold(Pad::One, buttons);
        console.run_frames(60)?;
        console.hold(Pad::One, Buttons::NONE);
        console.run_frames(10)?;
        let after = read(&console)?;
        let degrees =
            |at: usize| f64::from((after[at] - before[at]) as i32 as i16) * 360.0 / 65536.0;
        Ok([degrees(0), degrees(1), after[2] / before[2]])
    };
    for (buttons, wanted) in [
        (Buttons::RIGHT, [90.0, 0.0, 1.0]),
        (Buttons::LEFT, [-90.0, 0.0, 1.0]),
        (Buttons::DOWN, [0.0, 90.0, 1.0]),
        (Buttons::UP, [0.0, -90.0, 1.0]),
        (Buttons::B, [0.0, 0.0, 3.2]),
        (Buttons::A, [0.0, 0.0, 0.31]),
    ] {
        let moved = hold_a_second(buttons)?;
        // The pad is read once a picture, so a press is timed to within one.
        let is_near = |(moved, wanted): (&f64, f64)| (moved - wanted).abs() <= 0.1 * wanted.abs();
        assert!(
            moved.iter().zip(wanted).all(is_near),
            "{moved:?}, not {wanted:?}"
        );
    }
    Ok(())
}
