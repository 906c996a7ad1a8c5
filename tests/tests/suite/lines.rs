//! The line machines, run on the emulated CPU.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::IVec2;
use polycart::harness::Routines;
use polycart_tests::{STYLES, Sample, setting};

/// The rows of the canvas that the tallest view shows.
const VIEW: Range<i32> = 32..224;

/// Half a pixel is rounding. The rest is the slope's own, and that of the tables.
const FARTHEST: f32 = 0.95;

type Pixels = BTreeSet<[i32; 2]>;

/// The first has the largest table of slopes, and the second the smallest, so it divides for more.
fn samples() -> Result<[Sample; 2]> {
    let scene = |index: usize| {
        let (style, height) = (STYLES[index % 3], 192 - index * 8);
        format!(
            "[[scene]]\nview = {{ style = '{style}', height = {height} }}\n\
             object = [{{ model = 'dart.obj' }}]\n"
        )
    };
    let fullest: String = (0..13).map(scene).collect();
    Ok([
        Sample::new("lines", scene(0))?,
        Sample::new("lines-fullest", fullest)?,
    ])
}

/// Draws the lines into an empty picture, and gives its pixels.
fn draw(engine: &mut Routines, lines: &[[IVec2; 2]]) -> Result<Pixels> {
    let ends = lines.as_flattened();
    let coordinates = |axis: usize| ends.iter().map(|end| end[axis] as u8).collect::<Vec<_>>();
    let numbers = |first: u8| (first..).step_by(2).take(lines.len()).collect::<Vec<_>>();
    engine.set_bytes("vertex_x", &coordinates(0))?;
    engine.set_bytes("vertex_y", &coordinates(1))?;
    engine.set_bytes("queue_from", &numbers(0))?;
    engine.set_bytes("queue_to", &numbers(1))?;
    // Tiles keep what earlier lines left in them, as they do from one picture to the next.
    engine.set_byte("ring_tile", 64)?.call("begin_picture")?;
    engine.y(lines.len() as u8).call("draw_queued_lines")?;

    let ram = engine.address("work_ram")?;
    let mut pixels = Pixels::new();
    let rows = VIEW.step_by(8).map(|y| y as u16 / 8);
    for (row, column) in rows.flat_map(|row| (0..32).map(move |column| (row, column))) {
        let tile = u16::from(engine.peek(ram + row * 256 + column));
        if tile != 0 {
            let before = pixels.len();
            let inside = (0..8).flat_map(|y| (0..8).map(move |x| (x, y)));
            let set = inside.filter(|&(x, y)| engine.peek(ram + y * 256 + tile) & 0x80 >> x != 0);
            pixels.extend(set.map(|(x, y)| [column * 8 + x, row * 8 + y].map(i32::from)));
            ensure!(pixels.len() > before, "{lines:?} took a tile for nothing");
            engine.write(ram + row * 256 + column, 0)?;
        }
    }
    Ok(pixels)
}

fn is_the_line(pixels: &Pixels, [from, to]: [IVec2; 2]) -> bool {
    let span = to - from;
    let steps = span.abs().max_element();
    let mut path: Vec<_> = pixels.iter().copied().map(IVec2::from).collect();
    path.sort_by_key(|pixel| pixel.dot(span));
    let is_step = |two: &[IVec2]| {
        let step = two[1] - two[0];
        (0..2).all(|axis| [0, span[axis].signum()].contains(&step[axis]))
    };
    let is_near =
        |&pixel: &IVec2| span.perp_dot(pixel - from).abs() as f32 <= FARTHEST * steps as f32;
    path.len() as i32 == steps + 1
        && (path[0], path[steps as usize]) == (from, to)
        && path.windows(2).all(is_step)
        && path.iter().all(is_near)
}

/// A line so far across and down, somewhere in the view.
fn somewhere(random: &mut Rng, span: IVec2) -> [IVec2; 2] {
    let mut start = |room: Range<i32>, along: i32| {
        random.i32(room.start + (-along).max(0)..room.end - along.max(0))
    };
    let from = IVec2::new(start(0..256, span.x), start(VIEW, span.y));
    [from, from + span]
}

/// `POLYCART_LINE_STRIDE=1` tries every length and direction.
#[test]
fn a_line_steps_from_one_end_to_the_other_and_keeps_near_the_true_one() -> Result<()> {
    let every_span = |reach: IVec2| {
        (-reach.x..=reach.x).flat_map(move |x| (-reach.y..=reach.y).map(move |y| IVec2::new(x, y)))
    };
    let stride = setting("POLYCART_LINE_STRIDE", 53) as usize;
    let mut random = Rng::with_seed(4);
    let samples = samples()?;
    let boot = |index: usize| Routines::booted_to(&samples[index].rom.program, "place_camera");
    let (mut looking_up, mut dividing) = (boot(0)?, boot(1)?);
    let short = (0..4).flat_map(|_| every_span(IVec2::splat(12)));
    for span in short.chain(every_span(IVec2::new(255, 191)).step_by(stride)) {
        let line = somewhere(&mut random, span);
        let pixels = draw(&mut looking_up, &[line])?;
        ensure!(is_the_line(&pixels, line), "{line:?} gave {pixels:?}");
        ensure!(
            draw(&mut dividing, &[line])? == pixels,
            "{line:?} depends on the cart"
        );
    }
    Ok(())
}

#[test]
fn lines_that_share_tiles_are_each_as_they_are_alone() -> Result<()> {
    let [sample, _] = samples()?;
    let mut engine = Routines::booted_to(&sample.rom.program, "place_camera")?;
    let mut random = Rng::with_seed(5);
    for reach in [10, 20, 40, 70].repeat(100) {
        let mut point = || IVec2::new(random.i32(0..reach), random.i32(0..reach)) + 93;
        let lines = [(); 10].map(|()| [point(), point()]);
        let mut alone = Pixels::new();
        for line in lines {
            alone.extend(draw(&mut engine, &[line])?);
        }
        ensure!(draw(&mut engine, &lines)? == alone, "{lines:?}");
    }
    Ok(())
}
