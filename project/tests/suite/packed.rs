//! The formats that are compressed or packed: Draco, FBX, MagicaVoxel and zip.

use std::io::{Cursor, Write};

use glam::Vec3;
use polycart_project::{Overrides, Project};

use crate::shapes::{Shape, coloured_obj, texture};
use crate::{File, assert_same_shape, assert_starts, counts, error, hues, mesh, open};

/// The figure below, as glTF-Transform and Assimp 5.2 write it.
pub const DRACO: &[u8] = include_bytes!("../figure/draco.glb");
pub const ASSIMP_FBX: &[u8] = include_bytes!("../figure/assimp.fbx");

const SOLID: &str = "[view]\nstyle = 'solid'";

/// A body, a head and an arm.
fn figure() -> Shape {
    let block = |from: [f32; 3], size: [f32; 3]| Shape::block(from.into(), size.into());
    block([-1.0, -0.75, 0.0], [2.0, 1.5, 3.0])
        .and(block([-0.5, -0.5, 3.0], [1.0, 1.0, 1.5]))
        .and(block([1.0, -0.25, 2.0], [2.0, 0.5, 0.5]))
}

pub fn zip(files: &[File]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        writer.start_file(*name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn chunk(name: &str, contents: &[u8], children: &[u8]) -> Vec<u8> {
    let sizes = [contents, children].map(|bytes| (bytes.len() as u32).to_le_bytes());
    [name.as_bytes(), sizes.as_flattened(), contents, children].concat()
}

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

/// One model, and more chunks. Each voxel is X, Y, Z and 1 for red, 2 for green or 3 for white.
pub fn vox(voxels: &[[u8; 4]], more: &[u8]) -> Vec<u8> {
    let mut palette = [[255u8; 4]; 256];
    palette[..2].copy_from_slice(&[[200, 0, 0, 255], [0, 200, 0, 255]]);
    let list = [&words(&[voxels.len() as i32]), voxels.as_flattened()].concat();
    let chunks = [
        &chunk("SIZE", &words(&[2, 2, 2]), &[])[..],
        &chunk("XYZI", &list, &[]),
        &chunk("RGBA", palette.as_flattened(), &[]),
        more,
    ];
    [
        &b"VOX \x96\0\0\0"[..],
        &chunk("MAIN", &[], &chunks.concat()),
    ]
    .concat()
}

/// A group of copies of the first model, each with the attributes of its node and of its frame.
pub fn vox_scene(copies: &[[&[(&str, &str)]; 2]]) -> Vec<u8> {
    let dictionary = |pairs: &[(&str, &str)]| {
        let strings = pairs.iter().flat_map(|&(key, value)| [key, value]);
        let strings = strings.flat_map(|it| [&words(&[it.len() as i32]), it.as_bytes()].concat());
        [words(&[pairs.len() as i32]), strings.collect()].concat()
    };
    let transform = |id, child, [own, frame]: [&[(&str, &str)]; 2]| {
        let fields = [
            words(&[id]),
            dictionary(own),
            words(&[child, -1, -1, 1]),
            dictionary(frame),
        ];
        chunk("nTRN", &fields.concat(), &[])
    };
    let ids = Vec::from_iter((3..).take(copies.len()));
    let group = [words(&[1, 0, ids.len() as i32]), words(&ids)].concat();
    let mut chunks = vec![
        transform(0, 1, [&[], &[]]),
        chunk("nGRP", &group, &[]),
        chunk("nSHP", &words(&[2, 0, 1, 0, 0]), &[]),
    ];
    chunks.extend(
        ids.iter()
            .zip(copies)
            .map(|(&id, &copy)| transform(id, 2, copy)),
    );
    chunks.concat()
}

/// The wedge, Z up and twice as wide, in red.
pub const TEXT_FBX: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *12 { a: 0,0,0,1,0,0,0,2,0,0,0,4 }
        PolygonVertexIndex: *12 { a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4 }
    }
    Model: 2, "Model::Wedge", "Mesh" { Properties70: {
        P: "Lcl Scaling", "Lcl Scaling", "", "A",2,1,1
    } }
    Material: 3, "Material::Red", "" {
        ShadingModel: "lambert"
        Properties70: {
            P: "DiffuseColor", "Color", "", "A",0.8,0,0
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",3,2
}
"#;

#[test]
fn draco_and_binary_fbx_give_the_figure_in_its_colours() {
    for file in [("a.glb", DRACO), ("a.fbx", ASSIMP_FBX)] {
        let project = open(&[file], SOLID).unwrap();
        assert_same_shape(&project.cart.models[0].mesh, &figure());
        let hues = hues(&project);
        assert_eq!((&hues[..6], &hues[12..]), ("rrrrrr", "bbbbbb"));
    }
}

#[test]
fn an_fbx_gives_its_own_up_axis_and_transforms() {
    let project = open(&[("a.fbx", TEXT_FBX.as_bytes())], SOLID).unwrap();
    let wide = Shape::wedge().map(|point| point * Vec3::new(2.0, 1.0, 1.0));
    assert_same_shape(&project.cart.models[0].mesh, &wide);
    assert_eq!(hues(&project), "rrrr");
    assert!(project.report[0].to_string().ends_with("; Z taken as up"));
    assert_starts(
        &error("a.fbx", &ASSIMP_FBX[..9000]),
        "a.fbx: the FBX is cut short",
    );
}

#[test]
fn voxels_join_into_faces_of_their_own_colours() {
    let pillar = vox(&[[0, 0, 0, 1], [0, 0, 1, 1], [0, 0, 2, 2]], &[]);
    let project = open(&[("a.vox", &pillar)], SOLID).unwrap();
    let mesh = &project.cart.models[0].mesh;
    assert_eq!(counts(mesh), [12, 20, 10]);
    for (face, hue) in mesh.faces.iter().zip(hues(&project).chars()) {
        let is_top = face
            .corners
            .iter()
            .all(|&corner| mesh.vertices[corner].z > 0.0);
        assert_eq!(hue, if is_top { 'g' } else { 'r' });
    }
}

#[test]
fn a_voxel_scene_places_rotates_and_hides_its_models() {
    // 17 is a quarter turn about Z, from +X to +Y.
    let scene = vox_scene(&[
        [&[], &[]],
        [&[], &[("_t", "0 0 5"), ("_r", "17")]],
        [&[("_name", "spare"), ("_hidden", "1")], &[("_t", "9 9 9")]],
    ]);
    let project = open(
        &[("a.vox", &vox(&[[1, 1, 1, 1], [2, 1, 1, 1]], &scene))],
        "",
    )
    .unwrap();
    let expected = Shape::block(Vec3::ZERO, Vec3::new(2.0, 1.0, 1.0)).and(Shape::block(
        Vec3::new(-1.0, 0.0, 5.0),
        Vec3::new(1.0, 2.0, 1.0),
    ));
    assert_same_shape(&project.cart.models[0].mesh, &expected);
    assert_eq!(project.report[0].left_out[0].parts, ["spare"]);
}

#[test]
fn a_damaged_voxel_file_is_refused() {
    let whole = vox(&[[0, 0, 0, 1]], &[]);
    let depth = 100_000;
    let nested = (0..depth)
        .flat_map(|level| [&b"MAIN"[..], &words(&[0, 12 * (depth - 1 - level)])].concat());
    for bytes in [
        whole[..whole.len() - 1].to_vec(),
        vox(&[[0, 0, 0, 1]], &chunk("XYZI", &words(&[i32::MAX]), &[])),
        vox(&[[0, 0, 0, 1]], &vox_scene(&[[&[], &[("_r", "0")]]])),
        vox(&[[0, 0, 0, 1]], &Vec::from_iter(nested)),
    ] {
        assert_eq!(
            error("a.vox", bytes),
            "a.vox: the MagicaVoxel file is cut short or damaged"
        );
    }
}

#[test]
fn a_zip_finds_its_model_and_textures_wherever_they_are() {
    let obj = Shape::wedge()
        .obj()
        .replace("f -3 -2 -1", "f -3/1 -2/1 -1/1");
    let obj = format!("mtllib a.mtl\nusemtl m\nvt 0.75 0.75\n{obj}");
    let inner: [File; 4] = [
        ("__MACOSX/._a.obj", b"attributes"),
        ("a.stl", b"not as good as the OBJ"),
        ("a.obj", obj.as_bytes()),
        ("a.mtl", b"newmtl m\nmap_Kd C:\\art\\MAP.png"),
    ];
    let map: File = ("textures/map.png", &texture());
    for bytes in [
        zip(&[&inner[..], &[map]].concat()),
        zip(&[("source/a.zip", &zip(&inner)), map]),
    ] {
        let project = open(&[("a.zip", &bytes)], SOLID).unwrap();
        assert_eq!((&*hues(&project), &*project.warnings), ("gggg", &[][..]));
    }
}

#[test]
fn one_of_several_models_in_a_zip_is_named_by_its_path() {
    let (wedge, cube) = (Shape::wedge().obj(), Shape::cube(Vec3::ZERO, 1.0).obj());
    let pack = zip(&[
        ("all/wedge.obj", wedge.as_bytes()),
        ("all/cube.obj", cube.as_bytes()),
    ]);
    assert_starts(
        &error("a.zip", &pack),
        "a.zip: the zip holds several models, `wedge.obj`, `cube.obj`; name one, as in a.zip",
    );
    let manifest = "[[object]]\nmodel = 'a.zip/cube.obj'";
    let project = Project::embedded(manifest, &[("a.zip", &pack)], &Overrides::default());
    assert_eq!(project.unwrap().cart.models[0].mesh, mesh("a.obj", cube));
    assert_eq!(
        error("a.zip", zip(&[("a.txt", b"hello")])),
        "a.zip: the zip holds no model"
    );
    assert!(error("a.zip", zip(&[("a.blend", b"BLENDER")])).contains("a Blender file"));
}

#[test]
fn a_model_in_a_zip_reads_nothing_outside_it() {
    let (obj, mtl) = coloured_obj(&[(Shape::wedge(), "1 0 0")]);
    for name in ["../a.mtl", "../../a.mtl", "/a.mtl"] {
        let packed = zip(&[("../a.obj", obj.replace("a.mtl", name).as_bytes())]);
        let files: [File; 3] = [
            ("a.zip", &packed),
            ("a.mtl", mtl.as_bytes()),
            ("/a.mtl", mtl.as_bytes()),
        ];
        let warnings = open(&files, "").unwrap().warnings;
        assert_starts(&warnings[0].cause, &format!("cannot read {name}"));
    }
}

#[test]
fn the_size_that_a_zip_claims_is_checked_before_and_after_unpacking() {
    let honest = zip(&[("a.obj", Shape::wedge().obj().as_bytes())]);
    let directory = honest
        .windows(4)
        .rposition(|it| it == b"PK\x01\x02")
        .unwrap();
    for (size, message) in [
        (600 << 20, "over the limit of 512 MiB"),
        (10u32, "cannot read it"),
    ] {
        let mut bytes = honest.clone();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        let error = error("a.zip", bytes);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_format_that_is_not_read_names_its_program() {
    for (name, bytes, advice) in [
        (
            "a.blend",
            "BLENDER",
            "in Blender, choose File > Export > glTF 2.0",
        ),
        ("a.DAE", "<?xml", "MeshLab"),
        ("a.bbmodel", "{}", "in Blockbench, choose File > Export"),
        ("a.txt", "picocad;a;16;1;0", "in picoCAD, export it as OBJ"),
    ] {
        assert!(error(name, bytes).contains(advice), "{name}");
    }
}
