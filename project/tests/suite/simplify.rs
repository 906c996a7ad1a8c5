//! Models too heavy for the engine.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};
use libm::{cosf, hypotf, powf, sincosf, sinf};
use polycart_emulator::{Console, Region, Setup};
use polycart_engine::{Mesh, Style, order};
use polycart_import::Embedded;
use polycart_project::{Overrides, Project};

use crate::shapes::Shape;
use crate::{counts, mesh, open, volume};

fn fitted(shape: &Shape, keys: &str) -> Project {
    open(&[("a.stl", &shape.binary_stl(""))], keys).unwrap()
}

fn ball() -> Shape {
    Shape::grid(24, 12, |u, v| {
        Quat::from_rotation_z(TAU * u) * Quat::from_rotation_y(-PI * v) * Vec3::NEG_Z
    })
}

#[test]
fn a_model_of_128_vertices_and_faces_is_left_alone() {
    for style in ["wire", "solid", "outline"] {
        let project = fitted(&Shape::ring(16, 8), &format!("[view]\nstyle = '{style}'"));
        assert_eq!(counts(&project.cart.models[0].mesh), [128, 256, 128]);
        assert_eq!(project.report[0].simplified, None);
    }
}

#[test]
fn a_heavy_ring_keeps_its_hole_and_bulk_and_reports_its_error() {
    let project = fitted(&Shape::ring(80, 30), "faces = 100");
    let mesh = &project.cart.models[0].mesh;
    assert!((90..=100).contains(&mesh.faces.len()));
    assert!(mesh.faces.iter().all(|face| !face.two_sided));
    let true_volume = TAU * PI * 0.4 * 0.4 / powf(1.4, 3.0);
    assert!((volume(mesh) / true_volume - 1.0).abs() < 0.15);

    let off_the_ring = |vertex: &Vec3| {
        (hypotf(vertex.truncate().length() * 1.4 - 1.0, vertex.z * 1.4) - 0.4).abs() / 1.4
    };
    assert!(
        mesh.vertices
            .iter()
            .all(|vertex| off_the_ring(vertex) < 0.08)
    );
    let simplified = project.report[0].simplified.unwrap();
    assert_eq!(simplified.from_triangles, 4800);
    assert!((0.005..0.03).contains(&simplified.mean_error) && simplified.worst_error < 0.1);
    assert_eq!(project, fitted(&Shape::ring(80, 30), "faces = 100"));
}

#[test]
fn a_rough_box_keeps_its_sharp_edges() {
    let sides = Shape::cube(Vec3::splat(-1.0), 2.0)
        .0
        .into_iter()
        .map(|side| {
            Shape::grid(8, 8, |u, v| {
                side[0].lerp(side[1], u) + (side[3] - side[0]) * v
            })
        });
    let rough = sides
        .reduce(Shape::and)
        .unwrap()
        .map(|point| point * (1.0 + 0.01 * sinf(point.dot(Vec3::new(37.0, 59.0, 83.0)))));
    let mesh = &fitted(&rough, "faces = 6").cart.models[0].mesh;
    assert_eq!(counts(mesh), [8, 12, 6]);
    assert!(
        mesh.vertices
            .iter()
            .all(|vertex| vertex.abs().abs_diff_eq(Vec3::ONE.normalize(), 0.03))
    );
}

#[test]
fn a_thin_mast_stays_in_the_outline() {
    let mast = Shape::cube(Vec3::ZERO, 1.0).map(|point| point * Vec3::new(0.02, 0.02, 2.0));
    let mesh = &fitted(&ball().and(mast), "faces = 40").cart.models[0].mesh;
    assert!(mesh.vertices.iter().any(|vertex| vertex.z > 0.8));
}

#[test]
fn many_loose_parts_keep_their_bulk() {
    let places = (0..1000u16)
        .map(|index| Vec3::from([index % 10, index / 10 % 10, index / 100].map(f32::from)));
    let bricks = places
        .map(|place| Shape::cube(place, 0.9))
        .reduce(Shape::and)
        .unwrap();
    let mesh = &fitted(&bricks, "faces = 40").cart.models[0].mesh;
    assert!((volume(mesh) / powf(2.0 / 3f32.sqrt(), 3.0) - 1.0).abs() < 0.15);
}

#[test]
fn a_long_line_keeps_its_ends_and_its_path() {
    let points: String = (0..=2000u16)
        .map(|step| f32::from(step) / 100.0)
        .map(|t| format!("v {} {} {}\n", cosf(t), t / 10.0, sinf(t)))
        .collect();
    let indices: String = (1..=2001).map(|index| format!(" {index}")).collect();
    let mesh = mesh("a.obj", format!("{points}l{indices}\n"));
    assert_eq!(mesh.edges.len() + 1, mesh.vertices.len());
    assert!(
        mesh.vertices
            .iter()
            .all(|vertex| (vertex.truncate().length() - 0.5f32.sqrt()).abs() < 0.02)
    );
    assert!(
        [-1.0, 1.0]
            .iter()
            .all(|end| mesh.vertices.iter().any(|vertex| vertex.z * end > 0.69))
    );
}

#[test]
fn a_sheet_leaves_room_for_both_its_sides() {
    let hills = Shape::grid(14, 14, |u, v| {
        Vec3::new(u, v, 0.05 * sinf(5.0 * u) * cosf(4.0 * v))
    });
    let mesh = &fitted(&hills, "faces = 191\n[view]\nstyle = 'solid'")
        .cart
        .models[0]
        .mesh;
    assert!(mesh.faces.iter().all(|face| face.two_sided));
    let ordered = order(mesh).mesh;
    assert!(ordered.faces.len() <= Mesh::MAX_FACES && ordered.vertices.len() <= Mesh::MAX_VERTICES);
}

#[test]
fn only_a_heavy_model_among_others_gets_distant_meshes() {
    let (ring, cube) = (Shape::ring(16, 8).obj(), Shape::cube(Vec3::ZERO, 1.0).obj());
    let files = [("ring.obj", ring.as_bytes()), ("cube.obj", cube.as_bytes())];
    assert_eq!(open(&files, "").unwrap().cart.models[0].distant, []);
    let models = open(&files, "[[object]]\nmodel = 'cube.obj'")
        .unwrap()
        .cart
        .models;
    assert_eq!(models[1].distant, []);
    let distant = &models[0].distant;
    assert!(distant[0].mesh.vertices.len() < 64);
    assert!(distant.is_sorted_by(
        |a, b| a.below_radius > b.below_radius && a.mesh.faces.len() > b.mesh.faces.len()
    ));
}

#[test]
fn the_override_sets_every_budget() {
    let overrides = Overrides {
        faces: Some(20),
        style: Some(Style::Solid),
        ..Overrides::default()
    };
    let project = Project::embedded(
        "[[object]]\nmodel = 'a.obj'\nfaces = 100",
        &[("a.obj", ball().obj().as_bytes())],
        &overrides,
    );
    assert!((14..=20).contains(&project.unwrap().report[0].faces));
}

#[test]
fn bevelled_blocks_become_plain_boxes_that_need_no_cuts() {
    let block = |centre: Vec3, size: Vec3| {
        let rounded = |point: Vec3| point / powf(point.abs().powf(12.0).element_sum(), 1.0 / 12.0);
        let sides = Shape::cube(Vec3::splat(-1.0), 2.0)
            .0
            .into_iter()
            .map(|side| {
                Shape::grid(3, 3, |u, v| {
                    side[0].lerp(side[1], u) + (side[3] - side[0]) * v
                })
            });
        sides
            .reduce(Shape::and)
            .unwrap()
            .map(|point| centre + rounded(point) * size)
    };
    let limbs = [1.2, -1.2].map(|x| block(Vec3::X * x, Vec3::new(0.6, 0.3, 0.3)));
    let robot = limbs
        .into_iter()
        .fold(block(Vec3::ZERO, Vec3::ONE), Shape::and);
    let mesh = &fitted(&robot, "faces = 16").cart.models[0].mesh;
    assert_eq!(counts(mesh), [24, 36, 16]);
    assert_eq!(&order(mesh).mesh, mesh);
}

/// Counts emulated frames, which do not depend on the host.
#[test]
fn a_bare_model_is_quick_in_every_style() {
    let planet = ball().and(Shape::ring(16, 4).map(|point| point * Vec3::new(1.2, 1.2, 0.5)));
    let files = Embedded(&[("a.stl", &planet.binary_stl(""))]);
    for &(_, style) in polycart_project::STYLES {
        let overrides = Overrides {
            style: Some(style),
            ..Overrides::default()
        };
        let project = Project::open("a.stl".as_ref(), &overrides, &files, &|_| {});
        let mut cart = project.unwrap().cart;
        // Turning faster brings it through all its poses in a few pictures.
        cart.scenes[0].objects[0].spin *= 12.0;
        let rom = polycart_engine::compile(&cart).unwrap();
        let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc)).unwrap();
        console.run_to_picture().unwrap();
        let frames: u32 = (0..12).map(|_| console.run_to_picture().unwrap()).sum();
        assert!(
            frames <= 120,
            "{style:?} took {frames} frames over 12 pictures"
        );
    }
}

#[test]
fn the_largest_budget_still_fits_a_bank() {
    let lumpy = ball().map(|point| point * (1.0 + 0.2 * sinf(5.0 * point.x) * cosf(4.0 * point.z)));
    let project = fitted(&lumpy, "faces = 191\n[view]\nstyle = 'outline'");
    assert!(project.report[0].faces > 100);
    assert!(polycart_engine::fits_in_bank(
        &project.cart.models[0].mesh,
        Style::Outline
    ));
}

#[test]
fn thousands_of_spokes_on_one_hub_keep_their_spread() {
    let spoke = |step: u16| {
        let (sin, cos) = sincosf(f32::from(step));
        format!("v {cos} {} {sin}\nl 1 -1\n", f32::from(step) / 2500.0 - 1.0)
    };
    let mesh = mesh(
        "a.obj",
        format!("v 0 0 0\n{}", (0..5000).map(spoke).collect::<String>()),
    );
    for side in [Vec3::X, Vec3::Y, Vec3::Z]
        .into_iter()
        .flat_map(|axis| [axis, -axis])
    {
        assert!(mesh.vertices.iter().any(|vertex| vertex.dot(side) > 0.5));
    }
}

#[test]
fn a_ring_that_is_short_of_tiles_is_shown_smaller_and_keeps_its_faces() {
    let files = Embedded(&[("a.stl", &Shape::ring(80, 30).binary_stl(""))]);
    let overrides = Overrides {
        style: Some(Style::Solid),
        ..Overrides::default()
    };
    let project = Project::open("a.stl".as_ref(), &overrides, &files, &|_| {}).unwrap();
    assert!(project.report[0].faces >= 64, "{}", project.report[0]);
}
