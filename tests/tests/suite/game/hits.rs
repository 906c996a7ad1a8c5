//! Spheres against a model's box and parts, checked by the distance to its faces in floating point.

use std::f64::consts::TAU;
use std::fs;
use std::sync::LazyLock;

use fastrand::Rng;
use glam::{DMat3, DVec3};
use polycart::Disk;
use polycart_engine::{Mesh, Rom};
use polycart_tests::{path, setting};

use super::Folder;
use super::caller::{CAMERA, Caller};
use super::objects::{UNTURNED, vector};

const MODELS: [&str; 6] = [
    "../xtask/bench/arch.obj",
    "../xtask/bench/tower.obj",
    "../xtask/bench/dart.obj",
    "../xtask/bench/ring.obj",
    "models/steps.obj",
    "models/cube.obj",
];
const ARCH: usize = 0;
const SPHERE: u8 = 0;
const TARGET: u8 = 1;

static GAME: LazyLock<(Rom, Vec<Mesh>)> = LazyLock::new(|| {
    let tables = (0..MODELS.len()).map(|index| format!("{{ model = '{index}.obj' }},"));
    let keys = format!(
        "view.style = 'blocks'\nmodel = [{}]",
        String::from_iter(tables)
    );
    let code = "ON_PICTURE in_hook\nin_hook: rts\njsr test_box\njsr test_parts\njsr set_hidden";
    let folder = Folder::new(&keys, code);
    for (index, model) in MODELS.into_iter().enumerate() {
        folder.write(&format!("{index}.obj"), fs::read(path(model)).unwrap());
    }
    let mut project = folder.open().unwrap();
    let rom = project.compile(&Disk).unwrap();
    let numbers = project.cart.game.unwrap().models;
    let meshes = numbers
        .iter()
        .map(|it| project.cart.models[it.by_scene[0]].mesh.clone());
    (rom, meshes.collect())
});

/// A model at its size, along its own axes.
struct Solid {
    points: Vec<DVec3>,
    triangles: Vec<[DVec3; 3]>,
}

impl Solid {
    fn new(mesh: &Mesh, size: DVec3) -> Self {
        let points = Vec::from_iter(mesh.vertices.iter().map(|it| it.as_dvec3() * size));
        let fans = mesh.faces.iter().flat_map(|face| {
            let fan = face.corners[1..].windows(2);
            fan.map(|pair| [face.corners[0], pair[0], pair[1]].map(|it| points[it]))
        });
        let triangles = fans.collect();
        Self { points, triangles }
    }

    /// Negative inside.
    fn distance_from_box(&self, point: DVec3) -> f64 {
        let low = self.points.iter().copied().reduce(DVec3::min).unwrap();
        let high = self.points.iter().copied().reduce(DVec3::max).unwrap();
        let gaps = (low - point).max(point - high);
        gaps.max(DVec3::ZERO).length() + gaps.max_element().min(0.0)
    }

    fn distance_from_faces(&self, point: DVec3) -> f64 {
        let (mut nearest, mut winding) = (f64::MAX, 0.0);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| corner - point);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let edges = [(a, b), (b, c), (c, a)];
            if edges
                .iter()
                .all(|(from, to)| from.cross(*to).dot(normal) > 0.0)
            {
                nearest = nearest.min(a.dot(normal).abs());
            }
            for (from, to) in edges {
                let along = (from.dot(from - to) / from.distance_squared(to)).clamp(0.0, 1.0);
                nearest = nearest.min(from.lerp(to, along).length());
            }
            let [a, b, c] = [a, b, c].map(DVec3::normalize);
            winding += libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a)) / TAU;
        }
        if winding > 0.5 { -nearest } else { nearest }
    }
}

fn caller(model: usize) -> Caller {
    let mut api = Caller::of(&GAME.0);
    let models = [0, model as u8];
    api.routines.set_bytes("object_model", &models).unwrap();
    api
}

/// Gives the target any pose and size. Returns its size, position and axes.
fn place_target(api: &mut Caller, random: &mut Rng) -> (DVec3, DVec3, DMat3) {
    let radius = random.i32(8000..16_000) >> random.u8(..9);
    let mut size = DVec3::splat(radius.into());
    api.call("set_radius", TARGET, radius);
    if random.bool() {
        size = [(); 3]
            .map(|()| random.i32(radius / 4..=radius).into())
            .into();
        api.set_point(size).call("set_scale", TARGET, 0);
    }
    let angles = vector(random, 32767) * f64::from(random.bool());
    api.set_point(angles).call("set_angles", TARGET, 0);
    let position = vector(random, 32767);
    api.set_point(position).call("set_position", TARGET, 0);
    (size, position, api.axes(TARGET) * UNTURNED.transpose())
}

/// Positions wrap round.
fn place_sphere(api: &mut Caller, position: DVec3, radius: f64) {
    let wrapped = position.map(|along| f64::from(along as i32 as i16));
    api.set_point(wrapped).call("set_position", SPHERE, 0);
    api.call("set_radius", SPHERE, radius as i32);
}

#[test]
fn hits_agree_with_the_distance_to_the_model() {
    let mut random = Rng::with_seed(1);
    for (model, name) in MODELS.into_iter().enumerate() {
        let mut api = caller(model);
        let mut verdicts = [[0; 2]; 2];
        let mut worst = [[0.0_f64; 2]; 2];
        for _ in 0..setting("POLYCART_POSES", 30) {
            let (size, position, axes) = place_target(&mut api, &mut random);
            let solid = Solid::new(&GAME.1[model], size);
            for _ in 0..25 {
                let radius = (size.max_element() * libm::pow(random.f64(), 3.0) * 0.5).floor();
                let near = solid.points[random.usize(..solid.points.len())] * random.f64().sqrt();
                let stray = vector(&mut random, 100) / 100.0 * (size * 0.3 + radius);
                let offset = (axes * (near + stray)).round();
                place_sphere(&mut api, position + offset, radius);

                let centre = axes.transpose() * offset;
                let tests = [
                    ("test_box", solid.distance_from_box(centre)),
                    ("test_parts", solid.distance_from_faces(centre)),
                ];
                for (index, (test, distance)) in tests.into_iter().enumerate() {
                    let is_hit = api.pair(test, SPHERE, TARGET).carry;
                    verdicts[index][usize::from(is_hit)] += 1;
                    let gap = distance - radius;
                    let corner = radius * [0.0, 0.75][index] * f64::from(is_hit);
                    let wrong_by = if is_hit { gap - corner } else { -gap } - 2.0;
                    let worst = &mut worst[index][usize::from(is_hit)];
                    *worst = worst.max(wrong_by / size.max_element());
                }
            }
        }
        println!("{name}: wrong by at most {worst:.4?} of its size");
        let is_within = |worst: [f64; 2], most| worst.iter().all(|&it| it <= most);
        assert!(
            is_within(worst[0], 0.005) && is_within(worst[1], 0.03),
            "{name}"
        );
        assert!(verdicts.as_flattened().iter().all(|&count| count > 50));
    }
}

#[test]
fn a_ship_flies_through_an_arch_and_hits_its_pillar() {
    let mut api = caller(ARCH);
    api.call("set_radius", TARGET, 400);
    api.call("set_hidden", TARGET, 1);
    let solid = Solid::new(&GAME.1[ARCH], DVec3::splat(400.0));
    let pillar = solid.points.iter().map(|it| it.x).fold(0.0, f64::max) - 20.0;
    let mut hits_on_the_way = |test, x: f64| {
        let is_hit = |&y: &i32| {
            place_sphere(&mut api, DVec3::new(x, y.into(), -100.0), 30.0);
            api.pair(test, SPHERE, TARGET).carry
        };
        (-400..400).step_by(20).filter(is_hit).count()
    };
    assert_eq!(hits_on_the_way("test_parts", 0.0), 0);
    assert!(hits_on_the_way("test_box", 0.0) > 3);
    assert!(hits_on_the_way("test_parts", pillar) > 3);
}

#[test]
fn objects_that_are_far_apart_are_quickly_passed() {
    let mut api = caller(ARCH);
    api.call("yaw", TARGET, 1000);
    for axis in DVec3::AXES {
        place_sphere(&mut api, axis * -400.0, 30.0);
        for test in ["test_box", "test_parts"] {
            let returned = api.pair(test, SPHERE, TARGET);
            assert!(!returned.carry && returned.cycles <= 250, "{returned:?}");
        }
    }
}

#[test]
fn an_object_with_no_model_is_its_sphere() {
    let mut api = caller(0xFF);
    api.pair("copy_pose", CAMERA, TARGET);
    api.call("set_radius", CAMERA, 120);
    for (along, is_hit) in [(80.0, true), (100.0, false)] {
        place_sphere(&mut api, DVec3::splat(along), 30.0);
        for (test, target) in [("test_box", TARGET), ("test_parts", CAMERA)] {
            assert_eq!(api.pair(test, SPHERE, target).carry, is_hit);
        }
    }
}

#[test]
fn a_rotation_in_the_manifest_counts() {
    let keys = "object = [{ model = 'cube.obj', scale = [1, 0.1, 0.1], rotation = [0, 0, 90] }]";
    let code = "ON_PICTURE in_hook\nin_hook: rts\njmp test_box";
    let rom = Folder::new(keys, code).build().unwrap();
    for (place, is_hit) in [([0, 60, 0], true), ([60, 0, 0], false)] {
        let mut api = polycart::harness::Routines::booted_to(&rom.program, "in_hook").unwrap();
        let point = place.map(i16::to_le_bytes).concat();
        api.set_bytes("point_x", &point).unwrap();
        api.x(CAMERA).call("set_position").unwrap();
        let returned = api.y(0).call("test_box").unwrap();
        assert_eq!(
            (returned.carry, returned.x, returned.y),
            (is_hit, CAMERA, 0)
        );
    }
}
