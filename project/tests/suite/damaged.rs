//! Whatever is done to a file, the result is a message or a mesh that the engine can take.

use fastrand::Rng;
use glam::Vec3;
use polycart_engine::{Mesh, Style, order};
use polycart_import::Problem;
use polycart_project::{Overrides, Project};

use crate::gltf::Gltf;
use crate::packed::{ASSIMP_FBX, DRACO, TEXT_FBX, vox, vox_scene, zip};
use crate::shapes::{Shape, texture};
use crate::{File, open};

const SPLINTERS: &[&[u8]] = &[
    b"-",
    b"0",
    b"9",
    b"-1",
    b"4294967295",
    b"1e38",
    b"1e-40",
    b"nan",
    b"\n",
    b"\\\n",
    b" ",
    b"/",
    b"#",
    b"\"",
    b"[",
    b"]",
    b"\xC3\xA9",
    b"\xFF\xFF\xFF\x7F",
    b"\0",
];

fn damage(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(0..bytes.len());
        let splinter = SPLINTERS[rng.usize(0..SPLINTERS.len())];
        match rng.u8(0..8) {
            0 => bytes.truncate(at + 1),
            1 => bytes[at] = rng.u8(..),
            2 | 3 => drop(bytes.splice(at..=at, splinter.iter().copied())),
            4 | 5 => bytes[at..]
                .iter_mut()
                .zip(splinter)
                .for_each(|(byte, new)| *byte = *new),
            _ => bytes[at..]
                .iter_mut()
                .filter(|byte| byte.is_ascii_digit())
                .take(1)
                .for_each(|byte| *byte = rng.u8(b'0'..=b'9')),
        }
    }
    bytes
}

/// Whether the outcome is a project. Panics if that project breaks a promise of `Mesh`.
fn check(outcome: Result<Project, Problem>) -> bool {
    let models = outcome.iter().flat_map(|project| &project.cart.models);
    for mesh in models.map(|model| &model.mesh) {
        assert!(mesh.vertices.len() <= Mesh::MAX_VERTICES && mesh.faces.len() <= Mesh::MAX_FACES);
        assert!(
            mesh.vertices
                .iter()
                .all(|vertex| vertex.length() <= 1.000_001)
        );
        assert!(!mesh.edges.is_empty());
        for edge in &mesh.edges {
            assert!(
                edge.ends[0] != edge.ends[1]
                    && edge.ends.iter().all(|&end| end < mesh.vertices.len())
            );
            assert!(edge.faces.iter().all(|&face| face < mesh.faces.len()));
        }
        for face in &mesh.faces {
            let normal = mesh.normal(face);
            let points: Vec<Vec3> = face
                .corners
                .repeat(2)
                .iter()
                .map(|&corner| mesh.vertices[corner])
                .collect();
            assert!(normal.is_normalized());
            assert!(
                points
                    .array_windows()
                    .all(|&[a, b, c]| (b - a).cross(c - b).dot(normal) > -1e-3)
            );
        }
    }
    outcome.is_ok()
}

#[test]
fn damaged_models_never_panic() {
    let shape = Shape::wedge();
    let obj = format!(
        "mtllib a.mtl\nusemtl m\nvt 0 1\n{}f 1/1 2/1 3/1 6/1 5/1\nl 1 2 6\n",
        shape.obj()
    );
    let mtl = b"newmtl m\nKd 1 0 0\nmap_Kd -o 1 2 a.png\n";
    let with_materials: [File; 3] = [
        ("a.obj", obj.as_bytes()),
        ("a.mtl", mtl),
        ("a.png", &texture()),
    ];
    let samples: [&[File]; 12] = [
        &with_materials,
        &[("a.stl", &shape.binary_stl("solid"))],
        &[("a.stl", &shape.text_stl("a").into_bytes())],
        &[("a.ply", &shape.ply("ascii"))],
        &[("a.ply", &shape.ply("binary_little_endian"))],
        &[("a.glb", &Gltf::wedge().textured().glb())],
        &[("a.glb", &Gltf::wedge().packed().glb())],
        &[("a.glb", DRACO)],
        &[("a.fbx", ASSIMP_FBX)],
        &[("a.fbx", TEXT_FBX.as_bytes())],
        &[(
            "a.vox",
            &vox(
                &[[0, 0, 0, 1], [0, 1, 0, 2]],
                &vox_scene(&[[&[], &[("_r", "17")]]]),
            ),
        )],
        &[("a.zip", &zip(&with_materials))],
    ];
    for sample in samples {
        let accepted = (0..300).filter(|&seed| {
            let rng = &mut Rng::with_seed(seed);
            let mut files = sample.to_vec();
            let victim = rng.usize(0..files.len());
            let damaged = damage(files[victim].1, rng);
            files[victim].1 = &damaged;
            check(open(&files, ""))
        });
        assert!(
            (5..295).contains(&accepted.count()),
            "{} should sometimes survive, and sometimes not",
            sample[0].0
        );
    }
}

#[test]
fn damaged_manifests_never_panic() {
    let manifest = "[view]\nheight = 96\npalette = [15, 1, 2, 3]\n[[scene]]\ncamera.target = [1, 2, 3]\n\
        [[scene.object]]\nmodel = 'a.obj'\nscale = [1, 2, 3]\nradius = 1.5\nspin = [1, 2, 3]\n";
    let obj = Shape::wedge().obj();
    let accepted = (0..2000).filter(|&seed| {
        let text = damage(manifest.as_bytes(), &mut Rng::with_seed(seed));
        check(Project::embedded(
            &String::from_utf8_lossy(&text),
            &[("a.obj", obj.as_bytes())],
            &Overrides::default(),
        ))
    });
    assert!((50..1950).contains(&accepted.count()));
}

#[test]
fn a_tangle_of_polygons_still_becomes_a_mesh_that_can_be_ordered() {
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        // On a small grid, polygons often share corners, sides and planes.
        let polygon = |_| {
            (0..rng.usize(3..7))
                .map(|_| Vec3::from([(); 3].map(|()| f32::from(rng.u8(0..3)))))
                .collect()
        };
        let obj = Shape((0..2 + 4 * seed).map(polygon).collect()).obj();
        let overrides = Overrides {
            style: Some(Style::Solid),
            faces: Some(24),
            ..Overrides::default()
        };
        let project = Project::embedded(
            "[[object]]\nmodel = 'a.obj'",
            &[("a.obj", obj.as_bytes())],
            &overrides,
        );
        assert!(check(project.clone()));
        let ordered = order(&project.unwrap().cart.models[0].mesh).mesh;
        assert!(
            ordered.faces.len() <= Mesh::MAX_FACES && ordered.vertices.len() <= Mesh::MAX_VERTICES
        );
    }
}
