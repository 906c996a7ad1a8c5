//! Manifests and model files, from their bytes to the `Cart` that they stand for.

mod clean_up;
mod colours;
mod damaged;
mod formats;
mod gltf;
mod likeness;
mod manifest;
mod packed;
mod parts;
mod rooms;
mod shapes;
mod simplify;

use polycart_engine::{Mesh, Shade};
use polycart_import::Problem;
use polycart_ppu_tables::rgb;
use polycart_project::{Overrides, Project};

use self::shapes::{Shape, coloured_obj};

type File<'a> = (&'a str, &'a [u8]);

/// A cart of the first file. `keys` are added to its `[[object]]`.
fn open(files: &[File], keys: &str) -> Result<Project, Problem> {
    let manifest = format!("[[object]]\nmodel = {:?}\n{keys}", files[0].0);
    Project::embedded(&manifest, files, &Overrides::default())
}

/// A cart of shapes, each with its `Kd`.
#[track_caller]
fn open_obj(parts: &[(Shape, &str)], keys: &str) -> Project {
    let (obj, mtl) = coloured_obj(parts);
    open(
        &[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes())],
        keys,
    )
    .unwrap()
}

/// For each face, its colour on the screen under a middling light.
fn face_colours(project: &Project) -> Vec<[u16; 3]> {
    let palette = project.cart.scenes[0].view.palette;
    let colour = |face: &polycart_engine::Face| {
        let shade = face
            .paint
            .map_or(Shade::Mid, |paint| paint.shade(Shade::Mid));
        let [even, odd] = [0, 1].map(|x| rgb(palette[shade.palette_entry(x, 0)]).map(u16::from));
        [0, 1, 2].map(|channel| even[channel].midpoint(odd[channel]))
    };
    project.cart.models[0]
        .mesh
        .faces
        .iter()
        .map(colour)
        .collect()
}

/// For each face, the initial of the strongest channel of that colour.
fn hues(project: &Project) -> String {
    let initial = |colour: [u16; 3]| ['r', 'g', 'b'][(0..3).max_by_key(|&it| colour[it]).unwrap()];
    face_colours(project).into_iter().map(initial).collect()
}

#[track_caller]
fn assert_same_shape(found: &Mesh, shape: &Shape) {
    let expected = mesh("a.obj", shape.obj());
    assert_eq!(counts(found), counts(&expected));
    for vertex in &expected.vertices {
        let is_there = found
            .vertices
            .iter()
            .any(|other| other.abs_diff_eq(*vertex, 1e-4));
        assert!(is_there, "{vertex}");
    }
    assert!((volume(found) - volume(&expected)).abs() < 1e-3);
}

#[track_caller]
fn mesh(name: &str, bytes: impl AsRef<[u8]>) -> Mesh {
    open(&[(name, bytes.as_ref())], "")
        .unwrap()
        .cart
        .models
        .remove(0)
        .mesh
}

#[track_caller]
fn error(name: &str, bytes: impl AsRef<[u8]>) -> String {
    open(&[(name, bytes.as_ref())], "").unwrap_err().to_string()
}

/// Vertices, edges and faces.
fn counts(mesh: &Mesh) -> [usize; 3] {
    [mesh.vertices.len(), mesh.edges.len(), mesh.faces.len()]
}

/// Positive if the faces of a closed mesh wind outward.
fn volume(mesh: &Mesh) -> f32 {
    let fans = mesh.faces.iter().flat_map(|face| {
        face.corners
            .array_windows()
            .map(|&[b, c]| [face.corners[0], b, c])
    });
    let points = fans.map(|corners| corners.map(|corner| mesh.vertices[corner]));
    points.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[track_caller]
fn assert_starts(message: &str, start: &str) {
    assert!(
        message.starts_with(start),
        "{message:?} should start with {start:?}"
    );
}
