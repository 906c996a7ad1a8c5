//! The projects that are built into the program.

use polycart::{Overrides, builtin};

#[test]
fn the_benchmark_ship_has_all_its_markings_on_its_hull() {
    let benchmarks = builtin::benchmarks(&Overrides::default()).unwrap();
    let mut models = benchmarks.iter().flat_map(|project| &project.cart.models);
    let mesh = &models
        .find(|model| model.name == "kestrel.obj")
        .unwrap()
        .mesh;
    assert_eq!(
        [mesh.vertices.len(), mesh.edges.len(), mesh.faces.len()],
        [29, 44, 17]
    );
    let markings = (mesh.edges.iter()).filter(|edge| edge.detail && edge.faces.len() == 1);
    assert_eq!(markings.count(), 17);
}
