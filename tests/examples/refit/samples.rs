//! Meshes of many weights in many poses, each with its load and the cycles that it really takes.

use std::fmt::Write;

use anyhow::Result;
use polycart::harness::{Console, Region, Setup};
use polycart::{Overrides, Project};
use polycart_engine::View;
use polycart_import::effort::{Drawing, Load, light_in_view, to_view};
use polycart_import::radii_away;
use polycart_tests::{lump, path};

/// Models in this repository, with the face budgets to try.
const FILES: [(&str, &[usize]); 7] = [
    ("models/cube.obj", &[191]),
    ("models/flint.obj", &[191]),
    ("models/globe.obj", &[40, 90, 191]),
    ("models/torus.obj", &[40, 90, 191]),
    ("../xtask/bench/kestrel.obj", &[191]),
    ("../xtask/bench/ring.obj", &[191]),
    ("../xtask/showcase/swift.obj", &[191]),
];
/// The face budget of each random lump.
const LUMP_FACES: [usize; 10] = [24, 36, 48, 60, 72, 90, 110, 130, 160, 191];
/// The boxes in each random pile, which stands for voxel art.
const PILE_BOXES: [usize; 4] = [3, 6, 9, 12];
/// The boxes and the lines in each pile that has whiskers, as a model with masts or thin legs does.
const WHISKERED: [(usize, usize); 2] = [(3, 24), (7, 10)];
/// The share of the view's height that the mesh fills in each pose.
const FILLS: [f32; 5] = [1.0, 0.93, 0.86, 0.75, 0.6];
/// A picture stays for whole frames, so each pose is timed over at least this many.
const FRAMES: u32 = 40;
const CYCLES_A_FRAME: f64 = 29_780.5;

pub struct Sample {
    pub load: Load,
    /// From one picture to the next on NTSC, waiting included.
    pub cycles: f64,
}

pub fn measure(style: &str) -> Result<Vec<Sample>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut models = Vec::from(LUMP_FACES.map(|faces| (lump(&mut random), faces)));
    models.extend(PILE_BOXES.map(|boxes| (pile(boxes, &mut random), 191)));
    for (boxes, lines) in WHISKERED {
        models.push((
            pile(boxes, &mut random) + &whiskers(lines, &mut random),
            191,
        ));
    }
    for (file, budgets) in FILES {
        let model = std::fs::read_to_string(path(file))?;
        models.extend(budgets.iter().map(|&faces| (model.clone(), faces)));
    }
    let mut samples = Vec::new();
    for (model, faces) in models {
        let mut manifest = format!("view.style = '{style}'\n");
        for fill in FILLS {
            let rho = 120.0 * radii_away(&View::default(), fill);
            let rotation = [(); 3].map(|()| random.u32(..360));
            // It turns too slowly to change its load, but the engine must work out its matrix.
            writeln!(
                manifest,
                "[[scene]]\ncamera.rho = {rho}\n[[scene.object]]\nmodel = 'a.obj'\n\
                 faces = {faces}\nrotation = {rotation:?}\nspin = [0.3, 0.3, 0.3]"
            )?;
        }
        let files = [("a.obj", model.as_bytes())];
        samples.extend(run(Project::embedded(
            &manifest,
            &files,
            &Overrides::default(),
        )?)?);
    }
    Ok(samples)
}

/// An OBJ of boxes, each of which rests on the one before.
fn pile(boxes: usize, random: &mut fastrand::Rng) -> String {
    let (mut obj, mut floor) = (String::new(), 0.0);
    for _ in 0..boxes {
        let [left, right, front, back, height] = [(); 5].map(|()| 0.1 + random.f32());
        let ceiling = floor + 4.0 * height / boxes as f32;
        for y in [floor, ceiling] {
            for [x, z] in [
                [-left, front],
                [right, front],
                [right, -back],
                [-left, -back],
            ] {
                obj += &format!("v {x} {y} {z}\n");
            }
        }
        obj += "f -5 -6 -7 -8\nf -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
        floor = ceiling;
    }
    obj
}

/// Lines of an OBJ, which stand out from the sides of a pile.
fn whiskers(lines: usize, random: &mut fastrand::Rng) -> String {
    let whisker = |_| {
        let [x, z, root, tip] = [(); 4].map(|()| 2.0 * random.f32() - 1.0);
        let [x, z] = [x, z].map(|along| 1.6 * along);
        format!("v 0 {} 0\nv {x} {} {z}\nl -2 -1\n", 1.0 + root, 1.0 + tip)
    };
    (0..lines).map(whisker).collect()
}

/// Leaves out any scene that runs out of tiles, which the importer avoids.
fn run(Project { cart, .. }: Project) -> Result<Vec<Sample>> {
    let rom = polycart_engine::compile(&cart)?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    let drawing = Drawing::new(&cart.models[0].mesh, cart.scenes[0].view.style);
    let mut samples = Vec::new();
    for (index, scene) in cart.scenes.iter().enumerate() {
        console.go_to_scene(index)?;
        console.run_to_picture()?;
        let coarse_before = console.coarse_pictures()?;
        let (mut frames, mut pictures) = (0, 0);
        while frames < FRAMES {
            frames += console.run_to_picture()?;
            pictures += 1;
        }
        if console.coarse_pictures()? == coarse_before {
            let pose = to_view(&scene.objects[0], &scene.camera, 0.0);
            samples.push(Sample {
                load: (drawing.posed(pose, &scene.view))
                    .load(light_in_view(&scene.view, &scene.camera)),
                cycles: f64::from(frames) * CYCLES_A_FRAME / f64::from(pictures),
            });
        }
    }
    Ok(samples)
}
