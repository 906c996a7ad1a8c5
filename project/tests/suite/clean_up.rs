//! The clean-up that every format goes through.

use std::collections::BTreeSet;

use glam::{Quat, Vec3};
use polycart_engine::Mesh;

use crate::packed::vox;
use crate::shapes::Shape;
use crate::{counts, mesh, volume};

fn cube() -> Shape {
    Shape::cube(Vec3::ZERO, 1.0)
}

fn cleaned(shape: &Shape) -> Mesh {
    mesh("a.obj", shape.obj())
}

#[track_caller]
fn assert_is_a_cube(shape: &Shape) {
    let mesh = cleaned(shape);
    assert_eq!(counts(&mesh), [8, 12, 6]);
    assert!((volume(&mesh) - libm::powf(2.0 / 3f32.sqrt(), 3.0)).abs() < 0.01);
    assert!(mesh.faces.iter().all(|face| !face.two_sided));
    assert!(mesh.edges.iter().all(|edge| edge.faces.len() == 2));
}

#[test]
fn a_cube_is_a_cube_however_it_is_split_wound_and_doubled() {
    for seed in 0..20 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let turn = Quat::from_scaled_axis(Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 3.0);
        let size = libm::exp10f(rng.i32(-6..6) as f32);
        // Each side has a grid of its own, so the seams between them are full of T-junctions.
        let sides = cube().0.into_iter().map(|side| {
            Shape::grid(rng.u16(1..5), rng.u16(1..5), |u, v| {
                side[0].lerp(side[1], u) + (side[3] - side[0]) * v
            })
        });
        let mut shape = sides.reduce(Shape::and).unwrap().triangulated();
        shape.0.push(shape.0[0].clone());
        shape.0.push(vec![Vec3::ZERO, Vec3::ZERO, Vec3::X * 9.0]);
        rng.shuffle(&mut shape.0);
        shape
            .0
            .iter_mut()
            .filter(|_| rng.bool())
            .for_each(|face| face.reverse());
        assert_is_a_cube(&shape.map(|point| turn * (point + 3.0) * size));
    }
}

#[test]
fn walls_between_touching_cubes_go() {
    let cubes = (0..8u8).map(|bits| {
        Shape::cube(
            Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0))),
            1.0,
        )
    });
    assert_is_a_cube(&cubes.reduce(Shape::and).unwrap());
}

#[test]
fn a_model_is_centred_on_its_box_and_sized_by_its_farthest_vertex() {
    let mesh = mesh("a.obj", Shape::wedge().obj() + "v 100 100 100\n");
    let expected = Vec3::new(0.5, -1.0, -2.0).normalize();
    assert!(
        mesh.vertices
            .iter()
            .any(|vertex| vertex.abs_diff_eq(expected, 1e-6))
    );
}

#[test]
fn faces_are_one_within_a_degree_and_two_beyond() {
    for (degrees, edges) in [(0.9f32, 6), (1.1, 7)] {
        let fold =
            |u: f32, v: f32| Vec3::new(u, v, (u - 0.5).max(0.0) * libm::tanf(degrees.to_radians()));
        assert_eq!(cleaned(&Shape::grid(2, 1, fold)).edges.len(), edges);
    }
}

#[test]
fn a_concave_polygon_keeps_its_area_and_hides_its_cuts() {
    let corners = [(2., 1.), (1., 1.), (1., 2.), (0., 2.), (0., 0.), (2., 0.)];
    let mesh = cleaned(&Shape(vec![
        corners.map(|(x, y)| Vec3::new(x, y, 0.0)).to_vec(),
    ]));
    assert_eq!(counts(&mesh), [6, 6, 2]);
    let lifted = Mesh {
        vertices: mesh
            .vertices
            .iter()
            .map(|vertex| vertex.with_z(3.0))
            .collect(),
        ..mesh
    };
    assert!((volume(&lifted) - 1.5).abs() < 1e-5);
}

#[test]
fn a_bent_quad_hides_its_cut() {
    let mesh = cleaned(&Shape::grid(1, 1, |u, v| Vec3::new(u, v, u * v * 0.3)));
    assert_eq!(counts(&mesh), [4, 4, 2]);
}

#[test]
fn an_open_surface_shows_from_behind_unless_something_covers_it() {
    let mut lidless = cube();
    lidless.0.remove(1);
    assert!(cleaned(&lidless).faces.iter().all(|face| face.two_sided));

    lidless.0.iter_mut().for_each(|face| face.reverse());
    let covered = cleaned(&lidless.and(Shape::cube(Vec3::new(-0.5, -0.5, 0.8), 2.0)));
    assert_eq!(covered.faces.len(), 11);
    assert!(covered.faces.iter().all(|face| !face.two_sided));
    assert!(covered.normal(&covered.faces[0]).z < -0.99);
}

#[test]
fn a_line_belongs_to_a_face_only_if_all_of_it_lies_there() {
    let line = |from: &str, to: &str| {
        let mesh = mesh(
            "a.obj",
            format!("{}v {from}\nv {to}\nl -1 -2\n", cube().triangulated().obj()),
        );
        let edge = mesh.edges.get(12)?;
        let normals: Vec<Vec3> = edge
            .faces
            .iter()
            .map(|&face| mesh.normal(&mesh.faces[face]).round())
            .collect();
        assert_eq!(edge.detail, !normals.is_empty());
        Some(normals)
    };
    assert_eq!(line("0.2 1 -0.2", "0.8 1 -0.7"), Some(vec![Vec3::Z]));
    assert_eq!(
        line("0.2 1.005 -0.005", "0.8 0.998 -0.7"),
        Some(vec![Vec3::Z])
    );
    assert_eq!(line("0.5 1 -0.5", "0.5 1.5 -0.5"), Some(vec![]));
    assert_eq!(line("0.5 1 -0.5", "1.5 1 -0.5"), Some(vec![]));
    assert_eq!(line("0 0 0", "1 0 0"), None);
}

#[test]
fn lines_alone_are_a_model() {
    let mesh = mesh("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3 1\nl 2 1\n");
    assert_eq!(counts(&mesh), [3, 3, 0]);
}

#[test]
fn a_part_that_stands_on_another_has_the_same_lines_merged_or_not() {
    // Each line's ends, with the normals of the faces that make it show.
    let lines = |mesh: polycart_engine::Mesh| {
        let rounded = |vector: Vec3| (vector * 100.0).round().as_ivec3().to_array();
        let line = |edge: &polycart_engine::Edge| {
            let ends = edge.ends.map(|end| rounded(mesh.vertices[end]));
            let normals = edge
                .faces
                .iter()
                .map(|&it| rounded(mesh.normal(&mesh.faces[it])));
            (BTreeSet::from(ends), BTreeSet::from_iter(normals))
        };
        BTreeSet::from_iter(mesh.edges.iter().map(line))
    };
    let plinth = (0..16).map(|cell| [cell % 4, cell / 4, 0, 1]);
    let tower = (0..20).map(|cell| [1 + cell % 2, 1 + cell / 2 % 2, 1 + cell / 4, 1]);
    let merged = lines(mesh(
        "a.vox",
        vox(&Vec::from_iter(plinth.chain(tower)), &[]),
    ));
    let plinth = Shape::block(Vec3::ZERO, Vec3::new(4.0, 4.0, 1.0));
    let tower = Shape::block(Vec3::ONE, Vec3::new(2.0, 2.0, 5.0));
    assert_eq!(merged, lines(mesh("a.obj", plinth.and(tower).obj())));

    let feet = Vec::from_iter(merged.iter().filter(|(_, normals)| normals.len() == 1));
    assert_eq!(feet.len(), 4);
    assert!(
        feet.iter()
            .flat_map(|(_, normals)| normals)
            .all(|[.., z]| *z == 0)
    );
}
