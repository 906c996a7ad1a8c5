//! The filler, run on the emulated CPU with faces that are given in pixels.

use std::f32::consts::TAU;
use std::ops::Range;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::{IVec2, Vec2};
use polycart::harness::{Region, Routines};
use polycart::reference;
use polycart_tests::random::Random;
use polycart_tests::{Sample, setting};

use crate::overflow::first_hole;

/// The rows of the canvas that the tallest view shows.
const VIEW: Range<i32> = 32..224;
/// Where a test writes its layer. Only a game has sprites there.
const LAYER: u16 = 0x0200;
/// Across a cell's diagonal.
const CELL: f32 = 11.4;
/// The PPU's colours for each ink, where x + y is even and odd.
const COLOURS: [[u8; 2]; 6] = [[0, 0], [2, 2], [2, 3], [3, 3], [3, 1], [1, 1]];

#[derive(Clone, Debug)]
struct Face {
    /// Anticlockwise on screen.
    corners: Vec<usize>,
    ink: usize,
}

#[derive(Clone, Debug)]
struct Layer {
    /// Where the vertices truly are, and the pixels that the engine is given for them.
    points: Vec<Vec2>,
    pixels: Vec<IVec2>,
    faces: Vec<Face>,
}

impl Face {
    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().copied().zip(next.copied())
    }
}

impl Layer {
    /// The records that `fill/layer.s` reads.
    fn records(&self) -> Vec<u8> {
        let mut bytes = vec![0, 0];
        for (index, face) in self.faces.iter().enumerate() {
            bytes.extend([face.corners.len() * 2 + 3, index]);
            for (from, to) in face.edges() {
                let has_it = |other: &Face| other.edges().any(|edge| edge == (to, from));
                let across = self.faces.iter().position(has_it);
                bytes.extend([from, across.unwrap_or(self.faces.len())]);
            }
            bytes.push(face.corners[0]);
        }
        bytes.into_iter().chain([0]).map(|it| it as u8).collect()
    }

    /// How far `point` is outside a convex face, or inside it if negative.
    fn distance(&self, face: &Face, point: Vec2) -> f32 {
        let ends = || (face.edges()).map(|(from, to)| (self.points[from], self.points[to]));
        let to_edge = |(from, to): (Vec2, Vec2)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
            point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        let nearest = ends().map(to_edge).fold(f32::INFINITY, f32::min);
        match ends().all(|(from, to)| (to - from).perp_dot(point - from) < 0.0) {
            true => -nearest,
            false => nearest,
        }
    }
}

fn sample() -> Result<Sample> {
    let manifest = "view = { style = 'solid', height = 192 }\nobject = [{ model = 'dart.obj' }]";
    Sample::new("fill", manifest)
}

/// Fills the layers into an empty picture, and gives each pixel of the canvas its colour.
fn fill(engine: &mut Routines, layers: &[Layer]) -> Result<impl Fn(IVec2) -> u8 + use<>> {
    engine.set_byte("ring_tile", 64)?.call("begin_picture")?;
    engine.set_byte("projection", 0)?;
    for layer in layers {
        let axis = |axis: usize| Vec::from_iter(layer.pixels.iter().map(|it| it[axis] as u8));
        engine.set_bytes("vertex_x", &axis(0))?;
        engine.set_bytes("vertex_y", &axis(1))?;
        let states = layer.faces.iter().map(|face| 0x80 | (face.ink * 9) as u8);
        engine.set_bytes("face_state", &Vec::from_iter(states.chain([0])))?;
        for (address, byte) in (LAYER..).zip(layer.records()) {
            engine.write(address, byte)?;
        }
        let [low, high] = LAYER.to_le_bytes();
        engine.a(low).x(high).call("fill_layer")?;
    }
    engine.select_bank(engine.address("TILES_BANK")? as u8)?;
    engine.call("claim_picture_map")?;

    let (ram, fixed) = (engine.address("work_ram")?, engine.address("fixed_rows")?);
    let mut tiles = vec![[0; 16]; 32 * 32];
    for cell in VIEW.start as u16 * 4..VIEW.end as u16 * 4 {
        let address = ram + cell / 32 * 256 + cell % 32;
        ensure!(engine.peek(address) == 0, "{layers:?} left a tile behind");
        let tile = u16::from(engine.peek(address + 32));
        tiles[usize::from(cell)] = std::array::from_fn(|row| match tile {
            ..64 => engine.peek(fixed + row as u16 * 128 + 64 + tile),
            _ => engine.peek(ram + row as u16 * 256 + tile),
        });
    }
    Ok(move |pixel: IVec2| {
        let tile = tiles[(pixel.y / 8 * 32 + pixel.x / 8) as usize];
        let bit = |plane: usize| tile[plane * 8 + pixel.y as usize % 8] >> (7 - pixel.x % 8) & 1;
        bit(0) | bit(1) << 1
    })
}

/// Every pixel must have a colour of some ink that truly shows within `reach` of its sample.
fn check(engine: &mut Routines, layers: &[Layer], reach: impl Fn(Vec2) -> f32) -> Result<()> {
    let colour_at = fill(engine, layers)?;
    let all = layers.iter().flat_map(|layer| &layer.pixels);
    let least = all.clone().fold(IVec2::MAX, |a, &b| a.min(b)) - 10;
    let most = all.fold(IVec2::MIN, |a, &b| a.max(b)) + 10;
    for pixel in VIEW.flat_map(|y| (0..256).map(move |x| IVec2::new(x, y))) {
        let colour = colour_at(pixel);
        if colour == 0 && (pixel.cmplt(least) | pixel.cmpgt(most)).any() {
            continue;
        }
        let sample = pixel.as_vec2() + Vec2::new(0.75, 1.0);
        let reach = reach(sample);
        let mut is_explained = false;
        let mut is_covered = false;
        for layer in layers.iter().rev() {
            let mut is_inside = false;
            for face in &layer.faces {
                let distance = layer.distance(face, sample);
                is_inside |= distance < 1e-3;
                is_explained |= match distance < -reach {
                    true => COLOURS[face.ink][(pixel.x + pixel.y) as usize % 2] == colour,
                    false => distance < reach && COLOURS[face.ink].contains(&colour),
                };
            }
            is_covered = is_inside && distance_to_silhouette(layer, sample) > reach;
            if is_explained || is_covered {
                break;
            }
        }
        ensure!(
            is_explained || colour == 0 && !is_covered,
            "colour {colour} at {pixel} in {layers:?}"
        );
    }
    Ok(())
}

fn distance_to_silhouette(layer: &Layer, point: Vec2) -> f32 {
    let edges = || layer.faces.iter().flat_map(Face::edges);
    let outer = edges().filter(|&(from, to)| !edges().any(|edge| edge == (to, from)));
    let distance = |(from, to)| {
        let corners = vec![from, to];
        layer.distance(&Face { corners, ink: 0 }, point).abs()
    };
    outer.map(distance).fold(f32::INFINITY, f32::min)
}

/// Some have corners on the canvas's border, or level and upright edges.
fn triangle(random: &mut Rng, size: i32) -> Layer {
    let near = IVec2::new(random.i32(0..256), random.i32(VIEW));
    let step = [1, 1, 1, 8][random.usize(..4)];
    let mut pixels: Vec<_> = (0..3)
        .map(|_| {
            near + IVec2::new(random.i32(-size..=size), random.i32(-size..=size)) / step * step
        })
        .map(|pixel| pixel.clamp(IVec2::ZERO, IVec2::new(255, 254)))
        .collect();
    if (pixels[1] - pixels[0]).perp_dot(pixels[2] - pixels[0]) > 0 {
        pixels.swap(1, 2);
    }
    Layer {
        points: pixels.iter().map(|pixel| pixel.as_vec2() + 0.5).collect(),
        pixels,
        faces: vec![Face {
            corners: vec![0, 1, 2],
            ink: random.usize(1..6),
        }],
    }
}

/// Faces side by side, half of them slivers, with vertices that are up to a pixel out.
fn stripes(random: &mut Rng, inks: &[usize]) -> Layer {
    let quarter_turns = random.u8(..4) as f32 * TAU / 4.0;
    let angle = [random.f32() * TAU, quarter_turns + random.f32() / 20.0][random.usize(..2)];
    let (along, middle) = (Vec2::from_angle(angle), 124.0 + 8.0 * random.f32());
    let (length, mut offsets) = (4.0 + 36.0 * random.f32(), [-20.0; 2]);
    let (mut points, mut faces) = (Vec::new(), Vec::new());
    for index in 0..6 {
        let widest = [0.8, 14.0][random.usize(..2)];
        for (offset, end) in offsets.iter_mut().zip([-length, length]) {
            *offset += widest * random.f32() + 0.01;
            points.push(along * end + along.perp() * *offset + middle);
        }
        if index > 0 {
            faces.push(Face {
                corners: [0, 2, 3, 1].map(|corner| 2 * index - 2 + corner).into(),
                ink: inks[random.usize(..inks.len())],
            });
        }
    }
    let mut round = |point: &Vec2| (point + Vec2::new(random.f32(), random.f32()) - 0.5).as_ivec2();
    Layer {
        pixels: points.iter().map(&mut round).collect(),
        points,
        faces,
    }
}

#[test]
fn a_face_is_filled_up_to_its_edges_and_over_what_is_behind() -> Result<()> {
    let sample = sample()?;
    let mut engine = Routines::booted_to(&sample.rom.program, "place_camera")?;
    let Random(mut random) = Random::new(6);
    for _ in 0..setting("POLYCART_FILLS", 40) {
        for (size, count) in [(3, 1), (9, 1), (20, 1), (60, 2), (300, 1)] {
            let layers = Vec::from_iter((0..count).map(|_| triangle(&mut random, size)));
            // The tables' own error is about a quarter of a pixel, and the slope's is as much again.
            check(&mut engine, &layers, |_| 0.7)?;
        }
    }
    Ok(())
}

#[test]
fn slivers_that_rounding_turns_over_leave_no_hole_and_no_stray_colour() -> Result<()> {
    let sample = sample()?;
    let mut engine = Routines::booted_to(&sample.rom.program, "place_camera")?;
    let Random(mut random) = Random::new(7);
    for _ in 0..setting("POLYCART_FILLS", 40) {
        for inks in [&[1, 2, 3][..], &[3, 4, 5], &[1, 5]] {
            check(&mut engine, &[stripes(&mut random, inks)], |_| 3.0)?;
        }
        // A cell that has the background and all three colours cannot tell which pixel is wrong.
        let layers = [stripes(&mut random, &[1, 2, 3, 4, 5])];
        let may_have_background = |point| distance_to_silhouette(&layers[0], point) < CELL;
        check(&mut engine, &layers, |point| {
            match may_have_background(point) {
                true => CELL,
                false => 3.0,
            }
        })?;
    }
    Ok(())
}

#[test]
fn a_layer_that_needs_twice_the_tiles_is_drawn_whole() -> Result<()> {
    let sample = sample()?;
    let mut engine = Routines::booted_to(&sample.rom.program, "place_camera")?;
    let ends = |edge: i32| [IVec2::new(edge * 18, 10), IVec2::new(edge * 19, 240)];
    let pixels: Vec<_> = (0..=13).flat_map(ends).collect();
    let stripe = |index: usize| Face {
        corners: [0, 1, 3, 2].map(|corner| 2 * index + corner).into(),
        ink: [1, 3, 5][index % 3],
    };
    let layers = [Layer {
        points: pixels.iter().map(|pixel| pixel.as_vec2() + 0.5).collect(),
        pixels,
        faces: (0..13).map(stripe).collect(),
    }];
    // The lowest rows are drawn last, and keep their tiles. The rest may change their shades.
    let reach = |point: Vec2| if point.y > 200.0 { 0.7 } else { 3.0 * CELL };
    check(&mut engine, &layers, reach)?;
    assert_ne!(engine.byte("picture_is_coarse")?, 0);
    let colour_at = fill(&mut engine, &layers)?;
    assert!(
        VIEW.into_iter()
            .all(|y| (0..234).all(|x| colour_at(IVec2::new(x, y)) != 0))
    );
    Ok(())
}

/// A face that is just turned away can still have some width once its corners are rounded.
#[test]
fn a_face_that_is_edge_on_leaves_no_crack() -> Result<()> {
    check_steps("solid", 0, 30)?;
    check_steps("blocks", 4, 60)
}

/// `block` is the height of one, or 0.
fn check_steps(style: &str, block: usize, pictures: usize) -> Result<()> {
    let Random(mut random) = Random::new(8);
    let mut scene = |rho: u32| {
        format!(
            "[[scene]]\nview.style = '{style}'\n\
             camera = {{ theta = 90, phi = {}, roll = {}, rho = {rho}, spin = 1 }}\n\
             object = [{{ model = 'steps.obj', rotation = [0, 0, {}], spin = [0, 0, 9] }}]\n",
            random.u32(15..60),
            random.u32(..360),
            -(3000.0 / rho as f32) - 2.0,
        )
    };
    let sample = Sample::new("steps", [300, 400, 600, 900, 1300].map(&mut scene).concat())?;
    let mut console = sample.boot(Region::Ntsc)?;
    for (index, scene) in sample.cart.scenes.iter().enumerate() {
        console.go_to_scene(index)?;
        for _ in 0..pictures {
            console.run_to_picture()?;
            let exact = reference::render(&sample.cart.models, scene, console.shown_seconds()?);
            if let Some(hole) = first_hole(&exact, &console.frame(), block) {
                let cause = format!("a crack at {hole:?} in scene {}", index + 1);
                return Err(sample.difference(&exact, &console.frame(), cause));
            }
        }
    }
    Ok(())
}
