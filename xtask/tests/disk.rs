//! Noticing that an input has been saved.

use std::fs;

use polycart::{Overrides, Watch};

use crate::shapes::Shape;

#[test]
fn every_input_is_watched_even_while_it_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("cart.toml");
    for (name, text, opened_before) in [
        ("cart.toml", "[[object]]\nmodel = 'a.obj'".to_owned(), false),
        ("a.obj", "v 0 0".to_owned(), false),
        (
            "a.obj",
            format!("mtllib a.mtl\n{}", Shape::wedge().obj()),
            false,
        ),
        ("a.mtl", "newmtl m".to_owned(), true),
    ] {
        let (project, watch) = Watch::open(&manifest, &Overrides::default());
        assert_eq!(project.is_ok(), opened_before);
        fs::write(folder.path().join("other.txt"), &text).unwrap();
        assert_eq!(watch.changed(), None);
        fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(watch.wait(), folder.path().join(name));
    }
}
