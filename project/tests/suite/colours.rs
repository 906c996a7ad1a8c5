//! Colours from files, and the palettes and shades that they become.

use glam::Vec3;
use polycart_ppu_tables::rgb;
use polycart_project::Project;

use crate::shapes::{Shape, texture};
use crate::{File, counts, open};

const OWN_COLOURS: &str = "colours = 'model'\n[view]\nstyle = 'solid'";

fn cube(place: f32) -> String {
    Shape::cube(Vec3::X * place, 1.0).obj()
}

/// For each face, the initial of the strongest channel on screen, or `-` if it is lit.
fn paints(project: &Project) -> String {
    let palette = project.cart.scenes[0].view.palette;
    let initial = |shade: polycart_engine::Shade| {
        let pixels = [0, 1].map(|x| rgb(palette[shade.palette_entry(x, 0)]).map(u16::from));
        ['r', 'g', 'b'][(0..3)
            .max_by_key(|&channel| pixels[0][channel] + pixels[1][channel])
            .unwrap()]
    };
    project.cart.models[0]
        .mesh
        .faces
        .iter()
        .map(|face| face.paint.map_or('-', initial))
        .collect()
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
    assert_eq!(project.warnings, []);
    assert_eq!(
        paints(&open(&files, "[view]\nstyle = 'solid'").unwrap()),
        "-".repeat(18)
    );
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
fn two_colours_in_one_plane_are_two_faces_with_no_edge_between() {
    let ply = b"ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n\
        element face 2\nproperty list uchar int vertex_indices\n\
        property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n\
        0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 200 0 0\n3 0 2 3 0 200 0\n";
    let project = open(&[("a.ply", ply)], OWN_COLOURS).unwrap();
    assert_eq!(counts(&project.cart.models[0].mesh), [4, 4, 2]);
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
