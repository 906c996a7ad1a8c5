//! What is left out of a model, and which way up it stands.

use glam::Vec3;
use polycart_import::Up;
use polycart_project::{Overrides, Project};

use crate::shapes::{Shape, coloured_obj};
use crate::{assert_same_shape, hues, open, open_obj};

/// A wedge, and a cube beside it that has this name.
fn scene(name: &str, keys: &str) -> Result<Project, String> {
    let obj = format!(
        "o Body\n{}o {name}\n{}",
        Shape::wedge().obj(),
        Shape::cube(Vec3::splat(5.0), 1.0).obj()
    );
    open(&[("a.obj", obj.as_bytes())], keys).map_err(|error| error.to_string())
}

fn faces(name: &str, keys: &str) -> usize {
    scene(name, keys).unwrap().report[0].faces
}

#[test]
fn collision_meshes_are_left_out_by_their_names() {
    for name in [
        "UCX_Body_01",
        "Body-colonly",
        "BodyCollider",
        "collision.001",
    ] {
        assert_eq!(faces(name, ""), 4, "{name}");
    }
    for name in ["Body-col", "Collie", "Grass_NoCollision", "Cusp_1"] {
        assert_eq!(faces(name, ""), 10, "{name}");
    }
    let report = scene("UCX_Body", "").unwrap().report[0].to_string();
    assert!(
        report.ends_with("left out 6 faces of `UCX_Body` (collision mesh)"),
        "{report}"
    );
    let alone = format!("o UCX_Body\n{}", Shape::wedge().obj());
    assert_same_shape(&crate::mesh("a.obj", alone), &Shape::wedge());
}

#[test]
fn the_manifest_hides_and_shows_parts_by_name() {
    assert_eq!(faces("Floor", "hide = ['floor']"), 4);
    assert_eq!(faces("Floor", "hide = ['*']\nshow = ['Fl*']"), 6);
    assert_eq!(faces("UCX_Body", "show = ['UCX_Body']"), 10);
    assert_eq!(
        scene("Floor", "hide = ['Flor']").unwrap_err(),
        "a.obj: `hide` has `Flor`, but no part is called that; its parts are `Body`, `Floor`"
    );
    assert!(
        scene("Floor", "hide = ['*']")
            .unwrap_err()
            .contains("leaves nothing")
    );
}

#[test]
fn a_transparent_material_is_left_out_and_glass_is_not() {
    for (lines, faces) in [("d 0", 4), ("Tr 1", 4), ("d 0.4", 10), ("d 1\nTr 1", 10)] {
        let colour = format!("0 0 1\n{lines}");
        let parts = [
            (Shape::wedge(), "1 0 0"),
            (Shape::cube(Vec3::splat(5.0), 1.0), &colour),
        ];
        assert_eq!(open_obj(&parts, "").report[0].faces, faces, "{lines}");
    }
}

#[test]
fn an_outline_shell_is_left_out_and_a_room_is_not() {
    let inward = |size: f32| Shape::cube(Vec3::splat(size / 2.0), -size);
    let body = || (Shape::cube(Vec3::splat(-0.5), 1.0), "1 0 0");
    let outlined = open_obj(&[body(), (inward(1.1), "0 0 0")], "");
    assert_eq!(
        outlined.report[0].left_out[0].to_string(),
        "6 faces of `m1` (outline shell)"
    );
    assert_eq!(outlined.report[0].faces, 6);
    assert_eq!(
        open_obj(&[body(), (inward(3.0), "0 0 0")], "").report[0].left_out,
        []
    );
}

#[test]
fn a_face_that_is_listed_for_each_side_takes_the_colour_of_its_outside() {
    let mut backs = Shape::wedge();
    backs.0.iter_mut().for_each(|face| face.reverse());
    let mut sides = [(backs, "0 0 1"), (Shape::wedge(), "1 0 0")];
    for _ in 0..2 {
        let project = open_obj(&sides, "[view]\nstyle = 'solid'");
        assert_eq!(
            (&*hues(&project), &*project.report[0].left_out),
            ("rrrr", &[][..])
        );
        sides.reverse();
    }
}

#[test]
fn any_axis_may_be_up_and_only_an_assumed_one_is_reported() {
    let (obj, _) = coloured_obj(&[(Shape::wedge(), "")]);
    let import = |up| {
        let overrides = Overrides {
            up,
            ..Overrides::default()
        };
        Project::embedded(
            "[[object]]\nmodel = 'a.obj'",
            &[("a.obj", obj.as_bytes())],
            &overrides,
        )
        .unwrap()
    };
    assert_eq!(import(None).report[0].assumed_up, Some(Up::Y));
    // In the file the wedge's tips are at 1 along X, 4 along Y and 2 along -Z.
    for ((_, up), tip) in Up::NAMED.into_iter().zip([1.0, 4.0, -2.0, -1.0, -4.0, 2.0]) {
        let project = import(Some(up));
        let heights = project.cart.models[0]
            .mesh
            .vertices
            .iter()
            .map(|vertex| vertex.z);
        assert!(
            (heights.sum::<f32>() * 21f32.sqrt() / -2.0 - tip).abs() < 1e-3,
            "{up}"
        );
        assert_eq!(project.report[0].assumed_up, None);
    }
}
