//! Closed models that are seen from inside.

use glam::Vec3;
use polycart_engine::Mesh;
use polycart_project::Project;

use crate::shapes::Shape;
use crate::{open, volume};

const INSIDE: &str = "[camera]\nrho = 30";
const OUTSIDE: &str = "[camera]\nrho = 500";

fn cube(size: f32) -> Shape {
    Shape::cube(Vec3::splat(-size / 2.0), size)
}

fn inward(mut shape: Shape) -> Shape {
    shape.0.iter_mut().for_each(|face| face.reverse());
    shape
}

fn import(shape: &Shape, keys: &str) -> Project {
    open(&[("a.obj", shape.obj().as_bytes())], keys).unwrap()
}

/// How many faces face the model's centre, and how many face away.
fn facing(mesh: &Mesh) -> [usize; 2] {
    let is_inward = |face: &&_| mesh.normal(face).dot(mesh.vertices[face.corners[0]]) < 0.0;
    let inward = mesh.faces.iter().filter(is_inward).count();
    [inward, mesh.faces.len() - inward]
}

#[test]
fn a_room_is_wound_inward_with_the_camera_inside_or_else_the_manifest_says_so() {
    let mut first_face_wrong = inward(cube(1.0));
    first_face_wrong.0[0].reverse();
    for (shape, keys, camera, is_room) in [
        (inward(cube(1.0)), "", INSIDE, true),
        (first_face_wrong, "", INSIDE, true),
        (inward(cube(1.0)), "", OUTSIDE, false),
        (inward(cube(1.0)), "", "", false),
        (inward(cube(1.0)), "scale = [8, 8, 3]", OUTSIDE, true),
        (inward(cube(1.0)), "position = [0, 0, 95]", INSIDE, false),
        (inward(cube(1.0)), "room = false", INSIDE, false),
        (inward(cube(1.0)), "room = true", OUTSIDE, true),
        (cube(1.0), "", INSIDE, false),
        (cube(1.0), "room = true", INSIDE, true),
    ] {
        let cart = import(&shape, &format!("{keys}\n{camera}")).cart;
        assert_eq!(
            volume(&cart.models[0].mesh) < 0.0,
            is_room,
            "{keys} {camera}"
        );
        assert_eq!(cart.scenes[0].objects[0].backdrop, is_room);
    }
    let cart = import(&cube(1.0), "room = true\nbackdrop = false").cart;
    assert!(!cart.scenes[0].objects[0].backdrop);
}

#[test]
fn furniture_faces_outward_and_a_hollow_house_keeps_only_its_inside() {
    for shape in [
        inward(cube(4.0)).and(cube(0.5)),
        inward(cube(0.5)).and(inward(cube(4.0))),
        cube(5.0).and(inward(cube(4.0))).and(cube(0.5)),
    ] {
        let mesh = &import(&shape, INSIDE).cart.models[0].mesh;
        assert_eq!(facing(mesh), [6, 6]);
        assert!(volume(mesh) < 0.0);
        assert_eq!(polycart_engine::order(mesh).mesh.faces.len(), 12);
    }
}

#[test]
fn a_simplified_room_keeps_its_furniture() {
    let dome = Shape::grid(24, 12, |u, v| {
        let turn = glam::Quat::from_rotation_z(u * std::f32::consts::TAU);
        turn * glam::Quat::from_rotation_y(v * std::f32::consts::PI) * Vec3::Z * 4.0
    });
    let project = import(&dome.and(cube(2.0)), "room = true\nfaces = 60");
    let [walls, furniture] = facing(&project.cart.models[0].mesh);
    assert!(
        (30..=54).contains(&walls) && furniture >= 4,
        "{walls} and {furniture}"
    );
}
