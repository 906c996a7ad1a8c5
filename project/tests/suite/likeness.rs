//! What a simplified model keeps of how it looked.

use std::collections::HashSet;
use std::f32::consts::{PI, TAU};

use glam::{IVec3, Quat, Vec3};
use polycart_engine::Mesh;

use crate::packed::vox;
use crate::shapes::Shape;
use crate::{hues, open, open_obj};

fn solid(faces: usize) -> String {
    format!("faces = {faces}\n[view]\nstyle = 'solid'")
}

fn ball(around: u16) -> Shape {
    Shape::grid(around, around / 2, |u, v| {
        Quat::from_rotation_z(TAU * u) * Quat::from_rotation_y(-PI * v) * Vec3::NEG_Z
    })
}

/// Whether the faces make one lump, on a grid of about two pixels.
fn is_in_one_piece(mesh: &Mesh) -> bool {
    let mut cells = HashSet::new();
    for face in &mesh.faces {
        for &[b, c] in face.corners[1..].array_windows() {
            let [a, b, c] = [face.corners[0], b, c].map(|corner| mesh.vertices[corner]);
            let steps = || (0..=80u8).map(|step| f32::from(step) / 80.0);
            let points = steps().flat_map(|u| steps().map(move |v| a.lerp(b.lerp(c, v), u)));
            cells.extend(points.map(|point| (point * 35.0).round().as_ivec3()));
        }
    }
    let mut frontier = Vec::from_iter(cells.iter().next().copied());
    while let Some(cell) = frontier.pop() {
        let near = (0..27).map(|step| cell + IVec3::new(step % 3, step / 3 % 3, step / 9) - 1);
        frontier.extend(near.filter(|cell| cells.remove(cell)));
    }
    cells.is_empty()
}

#[test]
fn thin_legs_stay_on_and_reach_the_ground() {
    let feet =
        [[0.9, 0.3], [0.9, -0.3], [-0.9, 0.3], [-0.9, -0.3]].map(|[x, y]| Vec3::new(x, y, -1.5));
    let body = ball(24).map(|point| point * Vec3::new(1.4, 0.6, 0.6));
    let legs = feet.map(|foot| Shape::block(foot - 0.07, Vec3::new(0.14, 0.14, 1.5)));
    let beast = legs.into_iter().fold(body, Shape::and);
    let project = open(&[("a.stl", &beast.binary_stl(""))], &solid(70)).unwrap();
    let mesh = &project.cart.models[0].mesh;
    assert!(is_in_one_piece(mesh));
    let corners = || mesh.faces.iter().flat_map(|face| &face.corners);
    for foot in feet.map(|foot| (foot + Vec3::Z * 0.485) / 1.5) {
        assert!(
            corners().any(|&corner| mesh.vertices[corner].distance(foot) < 0.2),
            "{foot}"
        );
    }
    assert_eq!(project.warnings, []);
}

#[test]
fn a_head_keeps_both_eyes() {
    let places = [-0.35, 0.35].map(|x| Vec3::new(x, -0.9, 0.25).normalize());
    let is_eye = |face: &Vec<Vec3>| places.iter().any(|place| face[0].distance(*place) < 0.13);
    let (eyes, skin) = ball(64).0.into_iter().partition(is_eye);
    let project = open_obj(
        &[(Shape(skin), "0.9 0.6 0.4"), (Shape(eyes), "0 0 0.6")],
        &solid(50),
    );
    let mesh = &project.cart.models[0].mesh;
    let blue = mesh
        .faces
        .iter()
        .zip(hues(&project).into_bytes())
        .filter(|(_, hue)| *hue == b'b');
    let blue: Vec<Vec3> = blue
        .flat_map(|(face, _)| &face.corners)
        .map(|&corner| mesh.vertices[corner])
        .collect();
    let is_near = |corner: &Vec3, place: &Vec3| corner.distance(*place) < 0.35;
    assert!(
        places
            .iter()
            .all(|place| blue.iter().any(|corner| is_near(corner, place)))
    );
    assert!(
        blue.iter()
            .all(|corner| places.iter().any(|place| is_near(corner, place)))
    );
}

#[test]
fn voxel_art_stays_square_and_keeps_its_colour_regions() {
    let cells = (0..12u8).flat_map(|x| (0..12).flat_map(move |y| (0..12).map(move |z| [x, y, z])));
    let voxels: Vec<[u8; 4]> = cells
        .filter(|cell| Vec3::from(cell.map(f32::from)).distance(Vec3::splat(5.5)) < 6.0)
        .map(|[x, y, z]| [x, y, z, if z < 6 { 1 } else { 2 }])
        .collect();
    let project = open(&[("a.vox", &vox(&voxels, &[]))], &solid(60)).unwrap();
    let mesh = &project.cart.models[0].mesh;
    assert!(
        project.report[0]
            .simplified
            .unwrap()
            .likeness
            .unwrap()
            .overlap
            > 0.85
    );
    for (face, hue) in mesh.faces.iter().zip(hues(&project).chars()) {
        assert!(mesh.normal(face).abs().max_element() > 0.999);
        let heights = || face.corners.iter().map(|&corner| mesh.vertices[corner].z);
        assert!(hue == 'g' || heights().any(|z| z < 0.05));
        assert!(hue == 'r' || heights().any(|z| z > -0.05));
    }
}

#[test]
fn a_small_hole_costs_no_faces() {
    let mut holed = ball(24);
    holed.0.retain(|face| face[0].distance(Vec3::X) > 0.2);
    for style in ["wire", "solid"] {
        let keys = format!("faces = 60\n[view]\nstyle = '{style}'");
        let project = open(&[("a.stl", &holed.binary_stl(""))], &keys).unwrap();
        let faces = &project.cart.models[0].mesh.faces;
        assert!(faces.len() > 50 && faces.iter().all(|face| !face.two_sided));
    }
}

#[test]
fn a_poor_likeness_is_a_warning_that_says_what_would_help() {
    let random = &mut fastrand::Rng::with_seed(1);
    let cubes = (0..60).map(|_| Shape::cube(Vec3::from([(); 3].map(|()| random.f32())), 0.06));
    let swarm = cubes.reduce(Shape::and).unwrap();
    let project = open(&[("a.stl", &swarm.binary_stl(""))], &solid(24)).unwrap();
    let warning = &project.warnings[0].cause;
    assert!(
        warning.contains("poor likeness of the original; raise `faces` to"),
        "{warning}"
    );
}

#[test]
fn thin_legs_that_are_a_pixel_out_are_not_a_poor_likeness() {
    let leg = |number: u8| {
        let turn = Quat::from_rotation_z(TAU * f32::from(number) / 8.0);
        Shape::grid(6, 12, |around, along| {
            let arch = Vec3::new(0.2 + 1.8 * along, 0.0, 2.4 * along * (0.7 - along));
            let girth = if along == 1.0 { 0.0 } else { 0.04 };
            turn * (arch + Quat::from_rotation_x(TAU * around) * Vec3::Y * girth)
        })
    };
    let spider = (0..8)
        .map(leg)
        .fold(ball(16).map(|point| point * 0.35), Shape::and);
    let project = open(&[("a.stl", &spider.binary_stl(""))], &solid(90)).unwrap();
    let likeness = project.report[0].simplified.unwrap().likeness.unwrap();
    assert!(likeness.overlap < 0.8, "{likeness:?}");
    assert_eq!(project.warnings, []);
}

#[test]
fn voxel_antlers_outlast_the_steps_of_a_round_body() {
    let cells =
        (0..15u8).flat_map(|x| (0..15).flat_map(move |y| (0..15).map(move |z| [x, y, z, 1])));
    let is_in_body = |&[x, y, z, _]: &[u8; 4]| {
        Vec3::from([x, y, z].map(f32::from)).distance(Vec3::splat(7.0)) < 7.2
    };
    // Each is a zigzag of voxels that meet only at their edges.
    let antlers = [5, 9]
        .into_iter()
        .flat_map(|x| (14..24).map(move |z| [x, 7 + z % 2, z, 1]));
    let voxels = Vec::from_iter(cells.filter(is_in_body).chain(antlers));
    let project = open(&[("a.vox", &vox(&voxels, &[]))], &solid(60)).unwrap();
    let mesh = &project.cart.models[0].mesh;
    assert!(is_in_one_piece(mesh));
    assert!((mesh.faces.iter()).all(|face| mesh.normal(face).abs().max_element() > 0.999));
    for side in [-1.0, 1.0] {
        let is_tip = |vertex: &Vec3| vertex.z > 0.7 && vertex.x * side > 0.1;
        assert!(mesh.vertices.iter().any(is_tip), "{side}");
    }
}
