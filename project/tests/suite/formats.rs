//! OBJ, STL and PLY, as programs write them and people save them.

use glam::Vec3;

use crate::shapes::Shape;
use crate::{assert_starts, counts, error, mesh, open};

const WEDGE: &str = "v 0 0 0\nv 0 0 -2\nv 1 0 0\nv 0 4 0\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 3 2 4\n";

#[test]
fn every_format_gives_the_same_mesh() {
    let wedge = Shape::wedge();
    let expected = mesh("a.obj", WEDGE);
    assert_eq!(mesh("A.OBJ", wedge.obj()), expected);
    for name in ["", "Würfel 1"] {
        assert_eq!(mesh("a.stl", wedge.text_stl(name)), expected);
    }
    assert_eq!(mesh("a.stl", wedge.text_stl("a").to_uppercase()), expected);
    for header in ["", "solid wedge\n"] {
        assert_eq!(mesh("a.STL", wedge.binary_stl(header)), expected);
    }
    for format in ["ascii", "binary_little_endian", "binary_big_endian"] {
        assert_eq!(mesh("a.ply", wedge.ply(format)), expected);
    }
}

#[test]
fn text_as_people_save_it_gives_the_same_mesh() {
    let wedge = Shape::wedge();
    let expected = mesh("a.obj", WEDGE);
    let ply = String::from_utf8(wedge.ply("ascii"))
        .unwrap()
        .replace('\r', "");
    for (name, text) in [
        ("a.obj", wedge.obj()),
        ("a.stl", wedge.text_stl("a")),
        ("a.ply", ply),
    ] {
        let utf16 = format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<_>>();
        assert_eq!(mesh(name, utf16), expected);
        for variant in [
            format!("\u{FEFF}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n  "),
            text.replace(' ', "\t"),
            text.trim_end().to_owned(),
        ] {
            assert_eq!(mesh(name, &variant), expected, "{variant:?}");
        }
    }
}

#[test]
fn obj_in_all_its_spellings_gives_the_same_mesh() {
    for (plain, other) in [
        ("f 1 2 3", "f 1 \\\n 2\\\r\n3"),
        ("f 1 2 3", "usemtl\ng\ns off\nf 1/1/1 2//1 3/ # the base"),
        ("f 1 2 3", "# C:\\models\\\nf -4 -3 -2"),
        ("v 1 0 0", "v +1.0E+000 .0 -0. 1"),
        ("v 0 4 0\nf 1 2 3\nf 1 3 4", "f 1 2 3\nf 1 3 4\nv 0 4 0"),
    ] {
        assert_eq!(
            mesh("a.obj", WEDGE.replace(plain, other)),
            mesh("a.obj", WEDGE),
            "{other}"
        );
    }
}

#[test]
fn up_turns_a_model_without_mirroring_it() {
    let upright = mesh("a.obj", WEDGE);
    let y_up = Shape::wedge().map(|point| Vec3::new(point.x, point.z, -point.y));
    let x_up = Shape::wedge().map(|point| Vec3::new(point.z, point.y, -point.x));
    for (shape, key) in [(y_up, "up = 'y'"), (x_up, "up = 'x'")] {
        let project = open(&[("a.stl", &shape.binary_stl(""))], key).unwrap();
        assert_eq!(project.cart.models[0].mesh, upright);
    }
}

#[test]
fn every_solid_of_an_stl_is_read() {
    let text = Shape::wedge().text_stl("a") + &Shape::cube(Vec3::splat(5.0), 1.0).text_stl("b");
    assert_eq!(counts(&mesh("a.stl", text)), [12, 18, 10]);
}

#[test]
fn ply_edges_are_lines_and_may_come_first() {
    let text = "ply\nformat ascii 1.0\nelement edge 1\nproperty int vertex1\nproperty int vertex2\n\
        element vertex 2\nproperty double x\nproperty double y\nproperty double z\nend_header\n0 1\n0 0 0\n0 0 1\n";
    assert_eq!(mesh("a.ply", text).vertices, [Vec3::NEG_Z, Vec3::Z]);
}

#[test]
fn a_bad_obj_line_is_named() {
    for (line, message) in [
        ("v 1 2", "a vertex needs three numbers"),
        ("v 1 2 x", "`x` is not a number"),
        ("v 1,000.5 2 3", "`1,000.5` is not a number"),
        (
            "v 1 nan 3",
            "a vertex has a coordinate that is not a finite number",
        ),
        (
            "v 1 1e99 3",
            "a vertex has a coordinate that is not a finite number",
        ),
        ("f 1 2 5", "there is no vertex `5`; the file has 4"),
        ("f 0 1 2", "there is no vertex `0`"),
        ("f 1 2 -5", "there is no vertex `-5`"),
        ("f 1 2", "a face needs three corners"),
        ("cstype bspline", "NURBS curves and surfaces cannot be read"),
        (
            &format!("f{}", " 1".repeat(10_001)),
            "a face has 10001 corners, and the limit is 10000",
        ),
    ] {
        assert_starts(
            &error("a.obj", format!("{WEDGE}{line}\n")),
            &format!("a.obj:9: {message}"),
        );
    }
}

#[test]
fn a_model_with_nothing_in_it_says_so() {
    assert_eq!(error("a.stl", ""), "a.stl: the file is empty");
    assert_eq!(error("a.obj", "# nothing\n"), "a.obj: the model is empty");
    assert_starts(
        &error("a.obj", "v 0 0 0\n"),
        "a.obj: the model has only points",
    );
    assert_starts(
        &error("a.obj", "v 0 0 0\nv 1 1 1\nf 1 2 2\n"),
        "a.obj: none of the model's faces",
    );
    assert_starts(
        &error("a.obj", "<!DOCTYPE html>\n"),
        "a.obj:1: `<!doctype` is not an OBJ statement",
    );
    assert_starts(
        &error("a.xyz", "1 2 3"),
        "a.xyz: a model's name must end in .glb",
    );
}

#[test]
fn a_header_that_claims_too_much_is_refused() {
    let mut stl = Shape::wedge().binary_stl("solid");
    stl[80..84].fill(0xFF);
    assert_eq!(
        error("a.stl", stl),
        "a.stl: the header claims 4294967295 triangles, but the file ends after 4"
    );
    let ply = String::from_utf8(Shape::wedge().ply("ascii")).unwrap();
    assert_eq!(
        error("a.ply", ply.replace("vertex 12", "vertex 9999999999")),
        "a.ply: the header claims 9999999999 of `vertex`, more than the file holds"
    );
    assert_starts(
        &error("a.ply", ply.replace("3 9 10 11", "3 9 10 12")),
        "a.ply:25: face 4 of 4: vertex 12 is used",
    );
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let wedge = Shape::wedge();
    for (name, bytes, spare) in [
        ("a.stl", wedge.binary_stl("solid"), 0),
        (
            "a.stl",
            wedge.text_stl("a").into_bytes(),
            "endsolid\n".len() - 1,
        ),
        ("a.ply", wedge.ply("binary_little_endian"), 0),
        ("a.ply", wedge.ply("ascii"), "1 \n".len()),
    ] {
        for length in 0..bytes.len() - spare {
            assert_starts(&error(name, &bytes[..length]), name);
        }
    }
}

#[test]
fn decimal_commas_are_read() {
    let obj = Shape::wedge().map(|point| point + 0.25).obj();
    assert_eq!(mesh("a.obj", obj.replace('.', ",")), mesh("a.obj", obj));
}

#[test]
fn a_text_stl_may_break_its_lines_anywhere_between_statements() {
    let stl = Shape::wedge().text_stl("vertex test");
    let one_line = stl.replace(['\r', '\n'], " ");
    for joined in [one_line.replace("endfacet", "endfacet\n"), one_line] {
        assert_eq!(mesh("a.stl", joined), mesh("a.stl", &stl));
    }
}
