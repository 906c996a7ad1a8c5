//! Colours from files, and the palettes and shades that they become.

use glam::Vec3;
use polycart_engine::Shade;
use polycart_ppu_tables::rgb;
use polycart_project::Project;

use crate::shapes::{Shape, coloured_obj, texture};
use crate::{File, counts, face_colours, hues, open, open_obj};

const SOLID: &str = "[view]\nstyle = 'solid'";
const OWN_COLOURS: &str = "colours = 'flat'\n[view]\nstyle = 'solid'";

fn cube(place: f32) -> String {
    Shape::cube(Vec3::X * place, 1.0).obj()
}

/// As `hues`, with `-` for a face that has no paint.
fn paints(project: &Project) -> String {
    let faces = project.cart.models[0].mesh.faces.iter();
    let painted = |(face, hue): (&polycart_engine::Face, char)| face.paint.map_or('-', |_| hue);
    faces.zip(hues(project).chars()).map(painted).collect()
}

#[test]
fn materials_load_however_their_files_are_spelt() {
    let obj = format!(
        "\u{FEFF}mtllib my reds.mtl C:\\art\\more.MTL\nusemtl Dark red\n{}usemtl g\n{}usemtl none\n{}",
        cube(0.0),
        cube(2.0),
        cube(4.0)
    );
    let files: [File; 3] = [
        ("a.obj", obj.as_bytes()),
        ("my reds.mtl", b"newmtl Dark red\r\nkd 0.7 0 0\r\n"),
        ("more.MTL", b"newmtl g\n\tKd 0 0.8 0 # leaf\n"),
    ];
    let project = open(&files, OWN_COLOURS).unwrap();
    assert_eq!(paints(&project), "rrrrrrgggggg------");
    let [warning] = &project.warnings[..] else {
        panic!("{:?}", project.warnings);
    };
    assert_eq!(
        warning.to_string(),
        "a.obj:64: no material library defines `none`, so its faces have no colour"
    );
    for keys in [
        format!("colours = 'lit'\n{SOLID}"),
        format!("{SOLID}\npalette = [15, 1, 2, 3]"),
    ] {
        assert_eq!(paints(&open(&files, &keys).unwrap()), "-".repeat(18));
    }
}

#[test]
fn a_texture_colours_the_faces_over_it() {
    let mut obj = "mtllib a.mtl\nusemtl m\nvt 0.25 0.75\nvt 1.75 0.75\nvt 0.5 0.25\n".to_owned();
    for place in 1..=3u8 {
        obj += &cube(f32::from(2 * place)).replace(
            "f -4 -3 -2 -1",
            &"f -4/n -3/n -2/n -1/n".replace('n', &place.to_string()),
        );
    }
    let mtl = b"newmtl m\nKd 0 0 0\nmap_kd -s 1 1 1 -clamp off art\\my map.png\n";
    let files: [File; 3] = [
        ("a.obj", obj.as_bytes()),
        ("a.mtl", mtl),
        ("art/my map.png", &texture()),
    ];
    assert_eq!(
        paints(&open(&files, OWN_COLOURS).unwrap()),
        "rrrrrrggggggbbbbbb"
    );

    for (kept, start) in [
        (2, "a.mtl:3: cannot read art\\my map.png"),
        (1, "a.obj:1: cannot read a.mtl"),
    ] {
        let warnings = open(&files[..kept], "").unwrap().warnings;
        crate::assert_starts(&warnings[0].to_string(), start);
    }
}

#[test]
fn vertex_colours_stay_on_their_own_vertices() {
    for blue in [" 0 0 1", " 0 0 255"] {
        let coloured =
            |line: &str| format!("{line}{}\n", if line.starts_with('v') { blue } else { "" });
        let obj = cube(0.0) + &cube(2.0).lines().map(coloured).collect::<String>();
        assert_eq!(
            paints(&open(&[("a.obj", obj.as_bytes())], OWN_COLOURS).unwrap()),
            "------bbbbbb"
        );
    }
}

#[test]
fn two_colours_in_one_plane_are_two_faces_with_an_edge_between() {
    let ply = b"ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n\
        element face 2\nproperty list uchar int vertex_indices\n\
        property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n\
        0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 200 0 0\n3 0 2 3 0 200 0\n";
    let project = open(&[("a.ply", ply)], OWN_COLOURS).unwrap();
    assert_eq!(counts(&project.cart.models[0].mesh), [4, 5, 2]);
    assert_eq!(counts(&crate::mesh("a.ply", ply)), [4, 5, 2]);
    assert_eq!(paints(&project), "rg");
}

#[test]
fn a_lit_model_gets_its_main_hue_unless_it_is_grey_or_a_palette_is_given() {
    let palette = |colour: &str, keys: &str| {
        let (obj, mtl) = (
            format!("mtllib a.mtl\nusemtl m\n{}", cube(0.0)),
            format!("newmtl m\nKd {colour}"),
        );
        let project = open(
            &[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes())],
            keys,
        );
        project.unwrap().cart.scenes[0].view.palette
    };
    assert_eq!(palette("0.8 0.1 0.1", ""), [0x0F, 0x06, 0x16, 0x26]);
    assert_eq!(palette("0.8 0.8 0.8", ""), [0x0F, 0x01, 0x11, 0x21]);
    assert_eq!(
        palette("0.8 0.1 0.1", "[view]\npalette = [1, 2, 3, 4]"),
        [1, 2, 3, 4]
    );
}

#[test]
fn a_library_is_found_whatever_the_case_of_its_name() {
    let obj = format!("mtllib ship.mtl\nusemtl m\n{}", cube(0.0));
    let files = [
        ("a.obj", obj.as_bytes()),
        ("SHIP.MTL", b"newmtl m\nKd 1 0 0"),
    ];
    let project = open(&files, "").unwrap();
    assert_eq!(project.cart.scenes[0].view.palette[1], 0x06);
}

#[test]
fn vertex_colours_that_fade_have_no_border_to_draw() {
    let obj = "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 1 1 0 1 0 0\nv 0 1 0 0 0 1\nf 1 2 3\nf 1 3 4\n";
    assert_eq!(counts(&crate::mesh("a.obj", obj)), [4, 4, 1]);
}

#[test]
fn a_model_of_one_colour_is_lit_in_that_colour() {
    for keys in [SOLID, &format!("colours = 'model'\n{SOLID}")] {
        for (colour, hue) in [
            ("0.8 0.1 0.1", "r"),
            ("0.1 0.6 0.1", "g"),
            ("0.1 0.1 0.9", "b"),
        ] {
            let project = open_obj(&[(Shape::wedge(), colour)], keys);
            assert_eq!(hues(&project), hue.repeat(4));
            let paint = project.cart.models[0].mesh.faces[0].paint;
            let [dark, light] =
                [Shade::Dark, Shade::Light].map(|lit| paint.map_or(lit, |it| it.shade(lit)) as u8);
            assert!(light - dark >= 2, "{colour}");
        }
    }
}

#[test]
fn with_a_palette_a_models_own_colours_are_lit_only_if_that_is_asked_for() {
    for (colours, is_flat) in [("model", true), ("flat", true), ("shaded", false)] {
        let keys = format!("colours = '{colours}'\n{SOLID}\npalette = [0x0F, 0x06, 0x16, 0x30]");
        let project = open_obj(&[(Shape::wedge(), "0.8 0.1 0.1")], &keys);
        let paint = project.cart.models[0].mesh.faces[0].paint.unwrap();
        assert_eq!(paint.is_flat(), is_flat, "{colours}");
    }
}

#[test]
fn yellow_is_not_brown() {
    let [red, green, blue] = face_colours(&open_obj(&[(Shape::wedge(), "1 0.85 0")], SOLID))[0];
    assert!(
        red > 170 && 3 * green > 2 * red && 2 * blue < red,
        "{red} {green} {blue}"
    );
}

#[test]
fn a_grey_head_with_red_cheeks_is_grey_with_red_cheeks() {
    let cheeks = [0.1, 0.65].map(|x| Shape::cube(Vec3::new(x, -0.1, 0.2), 0.25));
    let [left, right] = cheeks.map(|cheek| (cheek, "0.9 0.1 0.1"));
    let project = open_obj(
        &[(Shape::cube(Vec3::ZERO, 1.0), "0.6 0.6 0.6"), left, right],
        SOLID,
    );
    let colours = face_colours(&project);
    assert!(
        colours[..6]
            .iter()
            .all(|[red, green, blue]| red == green && green == blue),
        "{colours:?}"
    );
    assert!(
        colours[6..]
            .iter()
            .all(|&[red, green, _]| 2 * red > 3 * green),
        "{colours:?}"
    );
}

#[test]
fn a_picture_on_one_face_keeps_its_colours() {
    let obj = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n\
        vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
    let files: [File; 3] = [
        ("a.obj", obj.as_bytes()),
        ("a.mtl", b"newmtl m\nmap_Kd a.png"),
        ("a.png", &texture()),
    ];
    let project = open(&files, OWN_COLOURS).unwrap();
    let mesh = &project.cart.models[0].mesh;
    assert_eq!(mesh.faces.len(), 3);
    for (face, hue) in mesh.faces.iter().zip(hues(&project).chars()) {
        let middle = face
            .corners
            .iter()
            .map(|&it| mesh.vertices[it])
            .sum::<Vec3>()
            / 4.0;
        let expected = match hue {
            'r' => Vec3::new(-0.35, 0.0, 0.35),
            'g' => Vec3::new(0.35, 0.0, 0.35),
            _ => Vec3::ZERO,
        };
        assert!(middle.abs_diff_eq(expected, 0.03), "{hue} {middle}");
    }
}

#[test]
fn blender_writes_its_colours_in_linear_light() {
    let palette = |heading: &str, colour: &str| {
        let (obj, mtl) = coloured_obj(&[(Shape::wedge(), colour)]);
        let mtl = heading.to_owned() + &mtl;
        let project = open(
            &[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes())],
            OWN_COLOURS,
        );
        face_colours(&project.unwrap())
    };
    let blender = palette("# Blender 4.2 MTL File\n", "1 0.305 0.021");
    assert_eq!(blender, palette("", "1 0.588 0.157"));
    assert_ne!(blender, palette("", "1 0.305 0.021"));
}

/// The colour of the first face of each cube, under each of the light's steps.
fn lit_cubes(colours: &[&str], keys: &str) -> Vec<[Vec3; 5]> {
    let cubes = (0u8..)
        .zip(colours)
        .map(|(place, &colour)| (Shape::cube(Vec3::X * f32::from(2 * place), 1.0), colour));
    let cart = open_obj(&Vec::from_iter(cubes), keys).cart;
    let palette = cart.scenes[0].view.palette;
    let steps = |face: &polycart_engine::Face| {
        Shade::ALL.map(|lit| {
            let shade = face.paint.map_or(lit, |paint| paint.shade(lit));
            let pixel = |x| Vec3::from(rgb(palette[shade.palette_entry(x, 0)]).map(f32::from));
            pixel(0).midpoint(pixel(1))
        })
    };
    cart.models[0]
        .mesh
        .faces
        .iter()
        .step_by(6)
        .map(steps)
        .collect()
}

fn is_lit(steps: &[Vec3; 5]) -> bool {
    (steps[4] - steps[0]).dot(Vec3::new(0.3, 0.6, 0.1)) > 10.0
}

#[test]
fn each_of_three_distinct_colours_is_lit_and_true_on_some_faces() {
    let cubes = lit_cubes(&["0.9 0.1 0.1", "1 0.85 0", "0.1 0.3 0.9"], SOLID);
    assert!(cubes.iter().all(is_lit), "{cubes:?}");
    // With no palette entry to spare, the other steps are dithers with a neighbour.
    let shows = |cube: usize, is_true: fn(&Vec3) -> bool| cubes[cube].iter().any(is_true);
    assert!(shows(0, |red| red.x > 2.0 * red.y.max(red.z)), "{cubes:?}");
    assert!(
        shows(1, |yellow| yellow.x.min(yellow.y) > 2.0 * yellow.z),
        "{cubes:?}"
    );
    assert!(
        shows(2, |blue| blue.z > 1.5 * blue.x.max(blue.y)),
        "{cubes:?}"
    );
}

#[test]
fn a_dark_colour_shades_both_others_unless_the_ground_needs_it() {
    let colours = ["1 0.5 0.1", "0.3 0.7 1"];
    let cubes = lit_cubes(&colours, SOLID);
    assert!(cubes.iter().all(is_lit), "{cubes:?}");
    assert!(cubes[0][2..].iter().all(|orange| orange.x > orange.z));
    assert!(cubes[1][2..].iter().all(|blue| blue.z > blue.x));

    let parts = [0, 1].map(|it| (Shape::cube(Vec3::X * 2.0 * it as f32, 1.0), colours[it]));
    let rises = |keys: &str| {
        let [_, entries @ ..] = open_obj(&parts, keys).cart.scenes[0].view.palette;
        entries.is_sorted_by_key(|&entry| {
            let [red, green, blue] = rgb(entry).map(u32::from);
            3 * red + 6 * green + blue
        })
    };
    assert!(!rises(SOLID));
    assert!(rises(&format!("{SOLID}\nground = -200")));
}
