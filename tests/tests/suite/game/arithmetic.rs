//! The API's numbers, and the cost of the calls whose results screen.rs looks at.

use std::collections::HashSet;
use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;

use super::caller::Caller;

#[test]
fn products_and_quotients_are_right() -> Result<()> {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(1));
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| random.u16(..) >> random.u8(..16));
        let [low, high] = a.to_le_bytes().map(u16::from);
        assert_eq!(api.word("multiply_bytes", a.into()), low * high);

        api.routines.set_word("point_x", b)?;
        let quotient = api.word("divide_words", a.into());
        assert_eq!(quotient, a.checked_div(b).unwrap_or(u16::MAX));
        assert_eq!(api.routines.word("point_y")?, a.checked_rem(b).unwrap_or(a));

        let (value, fraction) = (random.i32(-32000..=32000), random.i32(-16384..=16384));
        api.routines.set_word("point_x", fraction as u16)?;
        let product = i32::from(api.word("multiply_fraction", value) as i16);
        let error = product - value * fraction / 16384;
        assert!(error.abs() <= 10, "{value} * {fraction}: {product}");

        let (rate, ticks) = (i32::from(a as i16), random.u8(..) >> random.u8(..8));
        api.routines.set_byte("elapsed_ticks", ticks)?;
        for rate in [rate, -rate.max(-32767)] {
            let expected = (rate * i32::from(ticks)).clamp(-32256, 32256);
            assert_eq!(i32::from(api.word("times_ticks", rate) as i16), expected);
        }
    }
    Ok(())
}

#[test]
fn sines_are_rounded() {
    let mut api = Caller::new();
    for angle in 0..256 {
        let (sine, cosine) = libm::sincos(f64::from(angle) * TAU / 256.0);
        for (name, exact) in [("sine", sine), ("cosine", cosine)] {
            let found = f64::from(api.word(name, angle) as i8);
            assert!((found - 127.0 * exact).abs() <= 0.5, "{name} {angle}");
        }
    }
}

#[test]
fn random_goes_through_every_state() -> Result<()> {
    let mut api = Caller::new();
    api.call("random", 1, 0x200);
    let mut states = HashSet::new();
    for _ in 0..u16::MAX {
        api.routines.call("random")?;
        states.insert(api.routines.word("random_seed")?);
    }
    assert_eq!(states.len(), usize::from(u16::MAX));
    Ok(())
}

#[test]
fn drawing_and_printing_keep_to_the_reference() -> Result<()> {
    let mut api = Caller::new();
    for entry in 0..32 {
        api.call("set_colour", entry, (entry + 1).into());
        api.call("set_view_colour", entry % 4, entry.into());
        api.pair("draw_sprite", entry, entry);
        api.pair("draw_point", entry * 8, 100 + entry);
    }
    api.pair("draw_point", 0, 44);
    api.pair("draw_line", 255, 195);
    api.call("clear_status", 0, 0);
    api.pair("set_cursor", 3, 1);
    api.call("glyph_tile", 9, b'A'.into());
    api.call("print_char", 9, b'A'.into());
    api.call(
        "print_text",
        9,
        api.routines.address("seven_letters")?.into(),
    );
    api.call("print_number", 5, 59999);
    assert_eq!(api.routines.byte("cursor_column")?, 3 + 1 + 7 + 5);
    api.call("change_scene", 9, 1);
    assert_eq!(api.routines.byte("scene_must_change")?, 0, "no such scene");
    Ok(())
}
