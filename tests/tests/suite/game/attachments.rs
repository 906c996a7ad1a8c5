//! Children and their parents, against a scene graph in floating point.

use std::sync::LazyLock;

use anyhow::Result;
use fastrand::Rng;
use glam::{DAffine3, DMat3, DVec3};
use polycart::harness::{Console, Region, Returned, Setup};
use polycart_engine::Rom;

use super::Folder;
use super::caller::{CAMERA, Caller};
use super::objects::{TURNS, UNTURNED, largest, radians, turned, vector};

const MAX_ATTACHED: usize = 8;
const SLOTS: usize = CAMERA as usize + 1;

static ROM: LazyLock<Rom> = LazyLock::new(|| {
    let code = "ON_PICTURE in_hook\nin_hook: rts\njmp attach_object";
    let folder = Folder::new("model = [{ model = 'cube.obj' }]", code);
    folder.build().unwrap()
});

/// The engine, beside what it should hold. All 16 objects and the camera start unrotated at the origin.
struct Scene {
    api: Caller,
    /// Relative to the parent, if there is one.
    poses: [DAffine3; SLOTS],
    parents: [Option<u8>; SLOTS],
}

impl Scene {
    fn new() -> Self {
        let mut scene = Self {
            api: Caller::of(&ROM),
            poses: [DAffine3::IDENTITY; SLOTS],
            parents: [None; SLOTS],
        };
        while scene.call("create_object", 0, 0).carry {}
        scene.call("copy_pose", CAMERA, 0);
        scene
    }

    /// With no check of the cycles, to which a child adds.
    fn call(&mut self, name: &str, x: u8, word: i32) -> Returned {
        let [a, y, ..] = word.to_le_bytes();
        let returned = self.api.routines.a(a).x(x).y(y).call(name).unwrap();
        assert!(returned.x == x || name == "create_object", "{name}");
        returned
    }

    fn expected(&self, slot: u8) -> DAffine3 {
        self.parent_pose(slot) * self.poses[usize::from(slot)]
    }

    fn parent_pose(&self, slot: u8) -> DAffine3 {
        let parent = self.parents[usize::from(slot)];
        parent.map_or(DAffine3::IDENTITY, |parent| self.expected(parent))
    }

    fn found(&mut self, slot: u8) -> DAffine3 {
        let names = ["get_position", "get_side", "get_roof", "get_nose"];
        let [_, side, roof, nose] = names.map(|name| {
            assert!(self.call(name, slot, 0x4200).y == 0x42 || name != "get_position");
            self.api.point() / 16384.0
        });
        let start = self.api.routines.address("object_position").unwrap() + u16::from(slot);
        let byte = |row: u16| self.api.routines.peek(start + row * SLOTS as u16);
        let along = |row| i32::from_le_bytes([0, byte(row), byte(row + 1), byte(row + 2)]);
        let position = DVec3::from([0, 3, 6].map(|row| f64::from(along(row)) / 65536.0));
        DAffine3::from_mat3_translation(DMat3::from_cols(-side, -nose, roof), position)
    }

    fn keep_in_world(&mut self, slot: u8, parent: Option<u8>, world: DAffine3) {
        self.parents[usize::from(slot)] = parent;
        self.poses[usize::from(slot)] = self.parent_pose(slot).inverse() * world;
    }

    fn attach(&mut self, child: u8, parent: u8) -> bool {
        self.place_all();
        let is_attached = self.api.pair("attach_object", child, parent).carry;
        if is_attached {
            self.keep_in_world(child, Some(parent), self.expected(child));
        }
        is_attached
    }

    fn set_position(&mut self, slot: u8, position: DVec3) {
        self.api.set_point(position);
        self.call("set_position", slot, 0);
        self.poses[usize::from(slot)].translation = position;
    }

    fn set_angles(&mut self, slot: u8, angles: DVec3) {
        self.api.set_point(angles);
        self.call("set_angles", slot, 0);
        let [x, y, z] = angles.to_array().map(radians);
        self.poses[usize::from(slot)].matrix3 =
            DMat3::from_rotation_z(z) * DMat3::from_rotation_y(y) * DMat3::from_rotation_x(x);
    }

    fn turn(&mut self, slot: u8, turn: &str, angle: i32) {
        self.call(turn, slot, angle);
        let axes = &mut self.poses[usize::from(slot)].matrix3;
        *axes = turned(*axes * UNTURNED, turn, angle) * UNTURNED.transpose();
    }

    /// Any one call that changes a pose, or who is whose child.
    fn change(&mut self, random: &mut Rng, slots: &[u8]) {
        let [slot, other] = [(); 2].map(|()| slots[random.usize(..slots.len())]);
        let [a, steps] = [random.i32(-2048..=2048), random.i32(-20_000..=20_000)];
        let pose = &mut self.poses[usize::from(slot)];
        match random.u8(..12) {
            0 => self.set_position(slot, vector(random, 300)),
            1 => self.set_angles(slot, vector(random, 32767)),
            2 => self.set_angles(slot, DVec3::ZERO),
            3 => self.turn(slot, TURNS[random.usize(..3)], a),
            4 => {
                pose.translation -= pose.matrix3.y_axis * f64::from(steps) / 256.0;
                self.call("move_forward", slot, steps);
            }
            5 => {
                pose.translation -= pose.matrix3.y_axis * f64::from(a / 16);
                self.call("jump_forward", slot, a / 16);
            }
            6 => {
                let steps = vector(random, 20_000);
                pose.translation += steps / 256.0;
                self.api.set_point(steps);
                self.call("move_by", slot, 0);
            }
            7 => {
                self.call("copy_pose", slot, i32::from(other) << 8);
                self.keep_in_world(slot, self.parents[usize::from(slot)], self.expected(other));
            }
            8 => {
                self.call("detach_object", slot, 0);
                self.keep_in_world(slot, None, self.expected(slot));
            }
            _ => {
                let mut ancestors =
                    std::iter::successors(Some(other), |&it| self.parents[usize::from(it)]);
                let is_loop = ancestors.any(|it| it == slot);
                let is_attached = self
                    .call("attach_object", slot, i32::from(other) << 8)
                    .carry;
                assert_eq!(is_attached, !is_loop);
                if is_attached {
                    self.keep_in_world(slot, Some(other), self.expected(slot));
                }
            }
        }
    }

    /// In units, and in the largest element of the axes.
    fn errors(&mut self, slot: u8) -> (f64, f64) {
        let (found, expected) = (self.found(slot), self.expected(slot));
        let distance = found.translation.distance(expected.translation);
        (distance, largest(found.matrix3 - expected.matrix3))
    }

    /// The cycles that placing the children takes before a picture.
    fn place_all(&mut self) -> u64 {
        let returned = self.api.routines.call("find_all_world_poses");
        returned.unwrap().cycles
    }
}

#[test]
fn any_calls_leave_each_object_where_a_scene_graph_would() {
    const USED: [u8; 5] = [0, 3, 7, 15, CAMERA];
    let mut random = Rng::with_seed(1);
    for round in 0..25 {
        let mut scene = Scene::new();
        for step in 0..40 {
            scene.change(&mut random, &USED);
            if random.u8(..3) == 0 {
                let slot = USED[random.usize(..USED.len())];
                // set_angles alone may be out by 0.005, and poses are some hundreds of units apart.
                let (distance, axes) = scene.errors(slot);
                assert!(
                    distance < 10.0 && axes < 0.015,
                    "{round}, {step}: {distance}, {axes}"
                );
            }
        }
    }
}

#[test]
fn a_child_is_placed_as_exactly_and_as_quickly_as_the_manual_says() {
    let (mut scene, mut random) = (Scene::new(), Rng::with_seed(2));
    let idle = scene.place_all();
    let mut most = [0; 3];
    for _ in 0..100 {
        scene.set_angles(1, vector(&mut random, 32767));
        scene.place_all();
        assert!(scene.attach(1, 0));
        let reach = 16_000 >> random.u8(..11);
        let offset = vector(&mut random, reach);
        let mut note = |scene: &mut Scene, case: usize| {
            most[case] = most[case].max(scene.place_all() - idle);
            let parent = scene.found(0);
            let error = (scene.found(1).translation).distance(parent.transform_point3(offset));
            assert!(
                error <= 0.1 + 0.003 * offset.length(),
                "{error} in {offset}"
            );
            assert_eq!(scene.place_all(), idle);
        };
        scene.set_position(1, offset);
        scene.set_angles(0, DVec3::ZERO);
        note(&mut scene, 0);
        scene.set_angles(0, vector(&mut random, 32767));
        scene.set_position(1, offset);
        note(&mut scene, 2);
        scene.set_position(0, vector(&mut random, 4000));
        note(&mut scene, 1);
        scene.api.call("detach_object", 1, 0);
    }
    println!("placing a child takes at most {most:?}");
    let manual = include_str!("../../../../docs/objects.md");
    let cases = [
        "The parent is unrotated",
        "The parent has only moved",
        "Anything else",
    ];
    for (case, cycles) in cases.into_iter().zip(most) {
        let stated = manual
            .split(case)
            .nth(1)
            .unwrap()
            .split('|')
            .nth(1)
            .unwrap();
        assert!(
            cycles <= stated.trim().replace(',', "").parse().unwrap(),
            "{case}"
        );
    }
}

#[test]
fn a_child_never_drifts() {
    let (mut scene, mut random) = (Scene::new(), Rng::with_seed(3));
    scene.set_position(1, DVec3::new(200.0, -70.0, 30.0));
    scene.set_angles(1, vector(&mut random, 32767));
    scene.attach(1, 0);
    let before = scene.found(1);
    for _ in 0..300 {
        scene.turn(0, TURNS[random.usize(..3)], random.i32(-2048..=2048));
        scene.call("move_forward", 0, 3000);
        scene.place_all();
    }
    scene.set_position(0, DVec3::ZERO);
    scene.set_angles(0, DVec3::ZERO);
    assert_eq!(scene.found(1), before);
}

#[test]
fn axes_stay_orthonormal_in_a_long_chain_and_from_parent_to_parent() {
    let (mut scene, mut random) = (Scene::new(), Rng::with_seed(4));
    let last = MAX_ATTACHED as u8;
    (0..last).for_each(|slot| assert!(scene.attach(slot + 1, slot)));
    let mut worst = 0.0_f64;
    for _ in 0..200 {
        for slot in 0..=last {
            scene.turn(slot, TURNS[random.usize(..3)], random.i32(-2048..=2048));
        }
        scene.place_all();
        let axes = scene.found(last).matrix3;
        worst = worst.max(largest(axes.transpose() * axes - DMat3::IDENTITY));
    }
    println!("a chain's end was at most {worst:.5} from orthonormal");
    assert!(worst < 0.012);
    scene.call("detach_object", last, 0);
    worst = 0.0;
    scene.set_angles(12, vector(&mut random, 32767));
    for _ in 0..300 {
        assert!(scene.attach(12, 13));
        scene.set_angles(13, vector(&mut random, 32767));
        scene.call("detach_object", 12, 0);
        let axes = scene.found(12).matrix3;
        let error = largest(axes.transpose() * axes - DMat3::IDENTITY);
        worst = worst.max(error);
    }
    println!("passed between parents, an object was at most {worst:.5} from orthonormal");
    assert!(worst < 0.012);
}

#[test]
fn links_run_out_and_are_freed_with_either_object() {
    let mut scene = Scene::new();
    for child in 1..=MAX_ATTACHED as u8 {
        scene.set_position(child, DVec3::X * f64::from(child) * 50.0);
        assert!(scene.attach(child, child / 2));
    }
    assert!(!scene.attach(9, 0));
    assert!(scene.attach(8, 5), "a child may change its parent");

    // Object 2 is a child of 1, and the parent of 4 and 5.
    scene.turn(0, "yaw", 2000);
    scene.call("remove_object", 2, 0);
    for slot in [4, 5] {
        scene.keep_in_world(slot, None, scene.expected(slot));
    }
    assert_eq!(scene.call("create_object", 0, 0).x, 2);
    scene.keep_in_world(2, None, DAffine3::IDENTITY);
    scene.set_position(0, DVec3::Y * 900.0);
    scene.set_position(2, DVec3::Z * 900.0);
    (9..12).for_each(|child| assert!(scene.attach(child, 0)));
    assert!(!scene.attach(12, 0));
    for slot in 0..12 {
        assert!(scene.errors(slot).0 < 2.0, "object {slot}");
    }
}

#[test]
fn hit_tests_find_a_child_in_the_world() {
    let mut scene = Scene::new();
    scene.attach(1, 0);
    scene.set_position(2, DVec3::X * 1000.0);
    for (x, is_hit) in [(1000.0, true), (0.0, false)] {
        for [first, second] in [[1, 2], [2, 1]] {
            scene.set_position(0, DVec3::X * x);
            assert_eq!(
                scene
                    .call("test_spheres", first, i32::from(second) << 8)
                    .carry,
                is_hit
            );
            scene.set_position(0, DVec3::X * x);
            scene.call("set_position", 1, 0);
            scene.call("locate_object", first, i32::from(second) << 8);
            assert!((scene.api.point().length() - (2.0 * x - 1000.0).abs()).abs() < 5.0);
            scene.set_position(1, DVec3::ZERO);
        }
    }
}

/// The camera goes round with the cube, so the cube's outline is still. The next scene has no link.
#[test]
fn a_child_is_drawn_with_a_parent_that_the_manifest_spins() -> Result<()> {
    let keys = "view.style = 'solid'\ncamera = { theta = 30, phi = 60, rho = 700 }\n\
                scene = [{ object = [{ model = 'cube.obj', spin = [0, 0, 70] }] },\
                { object = [{ model = 'cube.obj', spin = [0, 0, 70] }] }]";
    let code =
        "ON_SCENE start\nstart: ldx #CAMERA\nldy scene_index\nbne :+\njsr attach_object\n: rts";
    let rom = Folder::new(keys, code).build()?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    let mut changed_pixels = |scene| -> Result<usize> {
        console.go_to_scene(scene)?;
        console.run_to_picture()?;
        let first = console.frame();
        console.run_frames(35)?;
        let later = console.frame();
        let pairs = first.pixels().iter().zip(later.pixels());
        Ok(pairs.filter(|&(&a, &b)| (a == 0x0F) != (b == 0x0F)).count())
    };
    let [attached, free] = [changed_pixels(0)?, changed_pixels(1)?];
    assert!(attached * 5 < free, "{attached}, {free}");
    Ok(())
}
