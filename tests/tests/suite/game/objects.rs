//! Placing, turning and measuring objects, against floating point.

use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};
use polycart_tests::setting;

use super::caller::{CAMERA, Caller, FOCAL};

pub const UNTURNED: DMat3 = DMat3::from_cols(DVec3::NEG_X, DVec3::Z, DVec3::NEG_Y);
pub const TURNS: [&str; 3] = ["pitch", "roll", "yaw"];

pub fn radians(angle: f64) -> f64 {
    angle * TAU / 65536.0
}

pub fn vector(random: &mut Rng, most: i32) -> DVec3 {
    [(); 3].map(|()| random.i32(-most..=most).into()).into()
}

pub fn largest(matrix: DMat3) -> f64 {
    (matrix.abs().to_cols_array().into_iter()).fold(0.0, f64::max)
}

pub fn turned(axes: DMat3, turn: &str, angle: i32) -> DMat3 {
    let (side, roof, nose) = (0, 1, 2);
    let (from, toward) = match turn {
        "pitch" => (nose, roof),
        "roll" => (roof, side),
        _ => (nose, side),
    };
    let hinge = axes.col(from).cross(axes.col(toward)).normalize();
    DMat3::from_axis_angle(hinge, radians(angle.into())) * axes
}

/// Gives the object any angles and this position, and returns its axes.
fn pose(api: &mut Caller, random: &mut Rng, slot: u8, position: DVec3) -> DMat3 {
    api.set_point(position).call("set_position", slot, 0);
    (api.set_point(vector(random, 32767))).call("set_angles", slot, 0);
    api.axes(slot)
}

#[test]
fn slots_are_given_out_until_none_is_left() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(1));
    for slot in 2..16 {
        let made = api.call("create_object", 0, 0);
        assert_eq!((made.carry, made.x), (true, slot));
    }
    assert!(!api.call("create_object", 0, 0).carry);
    pose(&mut api, &mut random, 5, DVec3::ONE);
    api.call("set_backdrop", 5, 1);
    api.call("remove_object", 5, 0);
    assert_eq!(api.call("create_object", 0, 0).x, 5);
    assert_eq!((api.position(5), api.axes(5)), (DVec3::ZERO, UNTURNED));
}

#[test]
fn angles_are_about_x_then_y_then_z() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(2));
    for slot in [0, CAMERA].repeat(50) {
        let angles = vector(&mut random, 32767);
        api.set_point(angles).call("set_angles", slot, 0);
        let [x, y, z] = angles.to_array().map(radians);
        let turn = DMat3::from_rotation_z(z) * DMat3::from_rotation_y(y);
        let expected = turn * DMat3::from_rotation_x(x) * UNTURNED;
        assert!(largest(api.axes(slot) - expected) < 0.005, "{angles}");
        api.pair("copy_pose", 1, slot);
        assert_eq!(api.axes(1), api.axes(slot));
    }
}

#[test]
fn a_turn_is_about_the_objects_own_axis() -> Result<()> {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(3));
    for turn in TURNS.repeat(100) {
        let before = pose(&mut api, &mut random, 0, DVec3::ZERO);
        let angle = random.i32(-2048..=2048);
        api.call(turn, 0, angle);
        let error = largest(api.axes(0) - turned(before, turn, angle));
        assert!(error < 0.002, "{turn} by {angle} is out by {error}");
    }
    for (turn, angle) in TURNS.into_iter().zip([-32768, 32767, 16384]) {
        let before = api.axes(0);
        let [low, high, ..] = i32::to_le_bytes(angle);
        api.routines.a(low).y(high).x(0).call(turn)?;
        let error = largest(api.axes(0) - turned(before, turn, angle));
        assert!(error < 0.004, "{turn} by {angle} is out by {error}");
    }
    Ok(())
}

#[test]
fn many_small_turns_add_up() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(4));
    for (turn, angle) in TURNS.into_iter().zip([20, -150, 400]) {
        let before = pose(&mut api, &mut random, 0, DVec3::ZERO);
        for _ in 0..160 {
            api.call(turn, 0, angle);
        }
        let error = largest(api.axes(0) - turned(before, turn, angle * 160));
        println!("160 times {turn} by {angle}: {error:.4}");
        assert!(error < 0.02, "{turn} by {angle} is out by {error}");
    }
}

/// `POLYCART_TURNS=432000` is two hours of three turns in each of 20 pictures a second.
#[test]
fn axes_stay_orthonormal() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(5));
    let mut worst = 0.0_f64;
    for _ in 0..setting("POLYCART_TURNS", 1500) / 5 {
        let turn = TURNS[random.usize(..3)];
        let angle = random.i32(-2048..=2048) >> random.u8(..8);
        for _ in 0..5 {
            api.call(turn, 0, angle);
        }
        let axes = api.axes(0);
        worst = worst.max(largest(axes.transpose() * axes - DMat3::IDENTITY));
        assert!(worst < 0.003 && axes.determinant() < 0.0, "{worst}: {axes}");
    }
    println!("the axes were at most {worst:.5} from orthonormal");
}

#[test]
fn moves_follow_the_objects_own_axes() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(6));
    for _ in 0..60 {
        let mut expected = vector(&mut random, 10_000);
        let axes = pose(&mut api, &mut random, 0, expected);
        for (index, name) in ["move_right", "move_up", "move_forward"].iter().enumerate() {
            let steps = random.i32(-32256..=32256) >> random.u8(..8);
            for _ in 0..4 {
                api.call(name, 0, steps);
                expected += axes.col(index) * f64::from(steps) / 256.0;
            }
        }
        let steps = vector(&mut random, 32767);
        api.set_point(steps).call("move_by", 0, 0);
        expected += steps / 256.0;
        let units = random.i32(-20_000..=20_000) >> random.u8(..12);
        api.call("jump_forward", 0, units);
        expected += axes.z_axis * f64::from(units);

        // A position is read rounded down.
        let error = (api.position(0) + 0.5 - expected).abs().max_element();
        let allowed = 0.8 + f64::from(units.abs()) / 1500.0;
        assert!(error < allowed, "out by {error} after a jump of {units}");
    }
}

#[test]
fn objects_are_located_and_hit() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(7));
    let mut verdicts = [[0; 2]; 2];
    for _ in 0..400 {
        let reach = 16_000 >> random.u8(..9);
        let (from, offset) = (vector(&mut random, 16_000), vector(&mut random, reach));
        let seen = pose(&mut api, &mut random, 0, from).transpose() * offset;
        api.set_point(from + offset).call("set_position", 1, 0);
        let radii = [(); 2].map(|()| random.i32(1..=reach));
        api.call("set_radius", 0, radii[0]);
        let scale = DVec3::new(1.0, radii[1].into(), (radii[1] / 2).into());
        api.set_point(scale).call("set_scale", 1, 0);

        let slack = 4.0 + offset.length() / 500.0;
        api.pair("locate_object", 0, 1);
        let error = (api.point() - seen).abs().max_element();
        assert!(error <= slack, "{} is not {seen}", api.point());

        let overlap = f64::from(radii[0] + radii[1]) - offset.length();
        let inside_ray = (f64::from(radii[1]) - seen.xy().length()).min(seen.z);
        let tests = [("test_spheres", overlap), ("test_ray", inside_ray)];
        for ((name, margin), verdicts) in tests.into_iter().zip(&mut verdicts) {
            let hit = api.pair(name, 0, 1).carry;
            let is_right = hit == (margin > 0.0) || margin.abs() < 2.0 * slack;
            assert!(is_right, "{name}: {seen}, {radii:?}");
            verdicts[usize::from(hit)] += 1;
        }
    }
    assert!(verdicts.as_flattened().iter().all(|&count| count > 30));
}

#[test]
fn points_are_projected() {
    let (mut api, mut random) = (Caller::new(), Rng::with_seed(8));
    let mut inside = 0;
    for _ in 0..400 {
        let eye = vector(&mut random, 8000);
        let axes = pose(&mut api, &mut random, CAMERA, eye);
        let depth = f64::from(random.i32(4000..16_000) >> random.u8(..8));
        let ray = vector(&mut random, 150).with_z(FOCAL * [1.0, 1.0, -1.0][random.usize(..3)]);
        let offset = (axes * ray * depth / FOCAL).round();
        let seen = axes.transpose() * offset;
        let pixel = DVec2::new(128.0, 120.0) + DVec2::new(seen.x, -seen.y) * FOCAL / seen.z;
        let margin = (DVec2::new(128.0, 76.0) - (seen.xy() * FOCAL / seen.z).abs()).min_element();

        let found = api.set_point(eye + offset).call("project_point", 0, 0);
        let is_in_view = seen.z > 0.0 && margin > 0.0;
        assert!(found.carry == is_in_view || margin.abs() < 1.5, "{seen}");
        if found.carry {
            inside += 1;
            let centre = DVec2::new(found.x.into(), found.y.into()) + 0.5;
            assert!((centre - pixel).abs().max_element() < 1.5, "{pixel}");
            assert!((api.point().z - seen.z).abs() < 1.5 + seen.z / 500.0);
        }
    }
    assert!(inside > 50);
}

#[test]
fn the_camera_goes_back_to_its_orbit() -> Result<()> {
    let mut api = Caller::new();
    api.call("yaw", CAMERA, 2000);
    (api.routines.set_word("camera_theta", 0x4000)?).set_word("camera_phi", 0x4000)?;
    api.routines.set_bytes("camera_rho", &[0, 0xE8, 0x03])?;
    api.call("orbit_camera", 0, 0);
    assert!(api.position(CAMERA).distance(DVec3::Y * 1000.0) < 2.0);
    assert!(largest(api.axes(CAMERA) - UNTURNED) < 0.001);
    Ok(())
}
