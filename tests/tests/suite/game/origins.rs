//! A model can keep its file's origin and units.

use anyhow::Result;
use glam::Vec3;

use super::Folder;
use super::caller::Caller;

/// It stands on its origin, which is at a corner. It is 2 wide, 3 deep and 6 high, with Y up.
const TOWER: &str = "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nv 0 6 0\nv 2 6 0\nv 2 6 3\nv 0 6 3
f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

fn folder(keys: &str) -> Folder {
    let folder = Folder::new(keys, "ON_PICTURE in_hook\nin_hook: rts");
    folder.write("tower.obj", TOWER);
    folder
}

#[test]
fn the_vertices_are_where_the_keys_say() -> Result<()> {
    let size = Vec3::new(2.0, 3.0, 6.0);
    let from_corner = |scale: f32| [Vec3::NEG_Y * 3.0 * scale, Vec3::new(2.0, 0.0, 6.0) * scale];
    let cases = [
        ("origin = 'file', units = 50", from_corner(50.0)),
        ("origin = 'file', radius = 70", from_corner(10.0)),
        ("units = 50", [size * -25.0, size * 25.0]),
        ("radius = 70", [size * -10.0, size * 10.0]),
    ];
    for (keys, [least, most]) in cases {
        let keys = format!("object = [{{ model = 'tower.obj', {keys} }}]");
        let cart = folder(&keys).open()?.cart;
        let object = &cart.scenes[0].objects[0];
        let vertices = cart.models[object.model].mesh.vertices.iter();
        let vertices = vertices.map(|vertex| vertex * object.radius);
        let found = [Vec3::min, Vec3::max].map(|end| vertices.clone().reduce(end).unwrap());
        assert!(found[0].abs_diff_eq(least, 0.01), "{keys}: {found:?}");
        assert!(found[1].abs_diff_eq(most, 0.01), "{keys}: {found:?}");
    }
    Ok(())
}

#[test]
fn a_new_object_has_its_models_own_size() -> Result<()> {
    let keys = "model = [{ model = 'cube.obj' }, { model = 'tower.obj', origin = 'file', units = 50 }, \
                { model = 'tower.obj', name = 'hut', origin = 'file', units = 3 }]";
    let mut api = Caller::of(Box::leak(Box::new(folder(keys).build()?)));
    let slots = usize::from(super::caller::CAMERA) + 1;
    for (model, radius) in [(0, 120), (1, 350), (2, 21), (0xFF, 120)] {
        let slot = usize::from(api.call("create_object", 0, model).x);
        let bytes = api.routines.bytes("object_radius", 3 * slots)?;
        let found = u16::from_le_bytes([1, 2].map(|byte| bytes[byte * slots + slot]));
        assert_eq!(found, radius);
    }
    Ok(())
}

#[test]
fn a_size_or_an_origin_that_cannot_be_kept_is_explained() {
    let cases = [
        ("units = 2, radius = 9", "`radius` and `units`"),
        ("units = 20000", "radius of 70000"),
        ("units = 0.1", "from 1 to 32767"),
    ];
    for (keys, part) in cases {
        let keys = format!("object = [{{ model = 'tower.obj', {keys} }}]");
        folder(&keys).assert_refused(&["cart.toml:2", part]);
    }
    let far = folder("model = [{ model = 'far.obj', origin = 'file' }]");
    far.write("far.obj", "v 99 0 0\nv 101 0 0\nv 100 1 0\nf 1 2 3\n");
    far.assert_refused(&["far.obj", "the file's origin is 90 times"]);
}
