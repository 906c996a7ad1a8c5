//! Projects on the disk: finding their files, and noticing that one has been saved.

use std::fs;

use polycart::{Overrides, Watch, open_project};
use polycart_engine::{Mapper, Style};

const CUBE: &str = include_str!("../../tests/models/cube.obj");

#[test]
fn every_input_is_watched_even_while_it_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("cart.toml");
    for (name, text, opened_before) in [
        ("cart.toml", "[[object]]\nmodel = 'a.obj'".to_owned(), false),
        ("a.obj", "v 0 0".to_owned(), false),
        ("a.obj", format!("mtllib a.mtl\n{CUBE}"), false),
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

#[test]
fn a_manifest_on_disk_finds_its_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let (manifest, model) = (
        folder.path().join("Mein Schiff.TOML"),
        folder.path().join("modèles/a b.obj"),
    );
    fs::create_dir(model.parent().unwrap()).unwrap();
    fs::write(&model, CUBE).unwrap();
    fs::write(
        &manifest,
        "\u{FEFF}[[object]]\r\n\tmodel\t= 'modèles\\a b.obj'\r\n",
    )
    .unwrap();
    let overrides = Overrides {
        mapper: Some(Mapper::Mmc1),
        style: Some(Style::Solid),
        ..Overrides::default()
    };
    let project = open_project(&manifest, &overrides).unwrap();
    assert_eq!(
        (&*project.name, project.inputs),
        ("Mein Schiff", vec![manifest, model.clone()])
    );
    assert_eq!(
        (project.cart.mapper, project.cart.scenes[0].view.style),
        (Mapper::Mmc1, Style::Solid)
    );

    let bare = open_project(&model, &overrides).unwrap().cart;
    assert_eq!(bare.models, project.cart.models);
    assert!(!bare.scenes[0].objects[0].spin.to_array().contains(&0.0));
}

#[test]
fn a_library_on_disk_is_found_whatever_the_case_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("a.obj");
    fs::write(&model, format!("mtllib ship.mtl\nusemtl m\n{CUBE}")).unwrap();
    fs::write(folder.path().join("SHIP.MTL"), "newmtl m\nKd 1 0 0").unwrap();
    let project = open_project(&model, &Overrides::default()).unwrap();
    assert_eq!(project.cart.scenes[0].view.palette[1], 0x06);
}
