//! The engine's arithmetic, run on the emulated CPU.

use anyhow::{Result, ensure};
use glam::DMat3;
use polycart::harness::Routines;
use polycart_ppu_tables::{Angle, Digits};
use polycart_tests::Sample;

const SLOTS: u16 = 17;

fn sample() -> Result<Sample> {
    Sample::new("arithmetic", "[[object]]\nmodel = 'dart.obj'")
}

/// The engine, about to draw its first picture, with the geometry bank mapped.
fn engine(sample: &Sample) -> Result<Routines<'_>> {
    Ok(Routines::booted_to(&sample.rom.program, "place_camera")?)
}

/// An element of the first object's axes, as a fraction.
fn axes_element(engine: &Routines, index: u16) -> Result<f64> {
    let byte = |half| Ok::<_, anyhow::Error>(engine.peek(engine.address(half)? + index * SLOTS));
    let digits = Digits::from_bytes([byte("object_axes_low")?, byte("object_axes_high")?]);
    Ok(f64::from(digits.value()) / f64::from(Digits::ONE))
}

fn every_pair_of_bytes() -> impl Iterator<Item = [u8; 2]> {
    (0..=u16::MAX).map(u16::to_le_bytes)
}

#[test]
fn every_pair_of_bytes_multiplies_exactly() -> Result<()> {
    let sample = sample()?;
    let mut engine = engine(&sample)?;
    for [a, y] in every_pair_of_bytes() {
        let returned = engine.a(a).y(y).call("multiply_unsigned")?;
        let product = u16::from_be_bytes([returned.a, returned.y]);
        ensure!(
            product == u16::from(a) * u16::from(y),
            "{a} * {y} gave {product}"
        );
    }
    Ok(())
}

#[test]
fn every_slope_is_rounded_rightly() -> Result<()> {
    let sample = sample()?;
    let mut engine = engine(&sample)?;
    for [major, minor] in every_pair_of_bytes().filter(|&[major, minor]| major >= minor.max(1)) {
        let slope = engine.x(major).y(minor).call("divide_bytes")?.a;
        let exact = f64::from(minor) * 255.0 / f64::from(major);
        ensure!(
            (f64::from(slope) - exact).abs() <= 0.5,
            "{minor} / {major} gave {slope}"
        );
    }
    Ok(())
}

#[test]
fn every_word_divides_exactly() -> Result<()> {
    let sample = sample()?;
    let mut engine = engine(&sample)?;
    let mut random = fastrand::Rng::with_seed(1);
    for divisor in 1..=u16::MAX {
        let dividend = if divisor % 64 == 0 {
            divisor
        } else {
            random.u16(..=divisor)
        };
        engine
            .set_word("remainder", dividend)?
            .set_word("divisor", divisor)?;
        engine.call("divide_to_word")?;
        let exact = (u32::from(dividend) << 16) / u32::from(divisor);
        let quotient = u32::from(engine.word("quotient")?);
        ensure!(
            quotient == exact.min(0xFFFF),
            "{dividend} / {divisor} gave {quotient}"
        );
    }
    Ok(())
}

#[test]
fn every_factor_multiplies_to_within_its_stated_error() -> Result<()> {
    let sample = sample()?;
    let mut engine = engine(&sample)?;
    let mut random = fastrand::Rng::with_seed(2);
    let (mut bias, largest) = (0.0, 126 * 256);
    for word in -largest..=largest {
        let fraction = random.i16(-Digits::ONE..=Digits::ONE);
        // Each word takes a turn as the factor, and as what is multiplied.
        for [factor, value] in [[word, fraction], [fraction, word]] {
            let [low, high] = Digits::new(value).bytes();
            engine
                .set_byte("vector_low", low)?
                .set_byte("vector_high", high)?;
            let [low, high] = Digits::new(factor).bytes();
            let returned = engine.a(high).y(low).x(0).call("multiply")?;
            let product = Digits::from_bytes([returned.y, returned.a]).value();
            let exact = f64::from(factor) * f64::from(value) / f64::from(Digits::ONE);
            let error = f64::from(product) - exact;
            ensure!(
                error.abs() <= 10.0,
                "{factor} * {value} gave {product}, not {exact}"
            );
            ensure!(exact != 0.0 || product == 0, "a product of zero is exact");
            bias += error / f64::from(largest) / 4.0;
        }
    }
    ensure!(bias.abs() < 2.5, "products are {bias} out on average");
    Ok(())
}

#[test]
fn every_angle_gives_its_rotation_in_words_and_in_bytes() -> Result<()> {
    let sample = sample()?;
    let mut engine = engine(&sample)?;
    let mut random = fastrand::Rng::with_seed(3);
    let angles_at = engine.address("object_angles")?;
    let axis_bytes = engine.address("axis_bytes")?;
    for turn in 0..=u16::MAX {
        let mut degrees =
            [turn, random.u16(..), random.u16(..)].map(|t| f64::from(t) * 360.0 / 65536.0);
        degrees.rotate_left(usize::from(turn) % 3);
        // An upright object has a shorter way.
        if turn % 16 == 1 {
            degrees[0] = 0.0;
        }
        let bytes = degrees.map(|angle| Angle::from_degrees(angle).bytes());
        for (row, byte) in (0..).zip(bytes.concat()) {
            engine.write(angles_at + row * SLOTS, byte)?;
        }
        let [a, b, c] = degrees.map(f64::to_radians);
        let exact =
            DMat3::from_rotation_z(c) * DMat3::from_rotation_y(b) * DMat3::from_rotation_x(a);
        let exact = (0..).zip(exact.transpose().to_cols_array());

        for (routine, tolerance) in [("euler_axes", 0.004), ("exact_euler_axes", 0.0005)] {
            engine.x(0).call(routine)?;
            for (index, exact) in exact.clone() {
                let got = axes_element(&engine, index)?;
                ensure!(
                    (got - exact).abs() < tolerance,
                    "{routine} of {degrees:?}: element {index} is {got}, not {exact}"
                );
            }
        }
        engine.x(0).call("euler_axis_bytes")?;
        for (index, exact) in exact {
            let got = (f64::from(engine.peek(axis_bytes + index)) - 128.0) / 126.0;
            ensure!(
                (got - exact).abs() < 0.025,
                "{degrees:?}: byte {index} is {got}, not {exact}"
            );
        }
    }
    Ok(())
}
