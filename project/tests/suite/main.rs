//! Manifests and model files, from their bytes to the `Cart` that they stand for.

mod clean_up;
mod colours;
mod damaged;
mod formats;
mod gltf;
mod manifest;
mod rooms;
mod shapes;
mod simplify;

use polycart_engine::Mesh;
use polycart_import::Problem;
use polycart_project::{Overrides, Project};

type File<'a> = (&'a str, &'a [u8]);

/// A cart of the first file. `keys` are added to its `[[object]]`.
fn open(files: &[File], keys: &str) -> Result<Project, Problem> {
    let manifest = format!("[[object]]\nmodel = {:?}\n{keys}", files[0].0);
    Project::embedded(&manifest, files, &Overrides::default())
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
