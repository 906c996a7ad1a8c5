//! A camera with no `rho` is as near as it can be without running out of tiles.

use anyhow::{Result, ensure};
use glam::Vec3;
use polycart::harness::{Buttons, Pad, Region};
use polycart::reference::Pose;
use polycart::{Overrides, Project};
use polycart_import::effort::to_view;
use polycart_import::radii_away;
use polycart_tests::{Sample, path};

const BUSY_SCENES: [&str; 4] = [
    "object = [{ model = 'ring.obj', rotation = [-25, 0, 0], spin = [70, 0, 0] }]",
    "object = [{ model = 'torus.obj', spin = [170, 90, 0] }]",
    "object = [{ model = 'globe.obj', faces = 191, spin = [0, 50, 110] }]",
    "view.ground = -130\nview.marks = 256\ncamera.roll = 30\n\
     object = [{ model = 'ring.obj', spin = [90, 0, 0] }, { model = 'kestrel.obj', radius = 70 }]",
];

fn check_tiles(style: &str) -> Result<()> {
    let scene = |keys| format!("[[scene]]\nview.style = '{style}'\nview.height = 192\n{keys}\n");
    let sample = Sample::new(format!("framing-{style}"), BUSY_SCENES.map(scene).concat())?;
    let mut console = sample.boot(Region::Ntsc)?;
    for scene in 0..BUSY_SCENES.len() {
        console.go_to_scene(scene)?;
        for buttons in [Buttons::NONE, Buttons::RIGHT, Buttons::DOWN] {
            console.hold(Pad::One, buttons);
            console.run_frames(80)?;
        }
        let cause = format!("scene {} runs out of tiles", scene + 1);
        ensure!(console.coarse_pictures()? == 0, sample.failure(cause));
    }
    Ok(())
}

#[test]
fn wire_keeps_within_the_tiles() -> Result<()> {
    check_tiles("wire")
}

#[test]
fn solid_keeps_within_the_tiles() -> Result<()> {
    check_tiles("solid")
}

#[test]
fn outline_keeps_within_the_tiles() -> Result<()> {
    check_tiles("outline")
}

#[test]
fn the_camera_backs_away_only_for_tiles_and_farther_if_a_game_takes_some() -> Result<()> {
    let ring = std::fs::read(path("../xtask/bench/ring.obj"))?;
    let farther_than_filling = |keys: &str| -> Result<f32> {
        let manifest = format!("{keys}\nobject = [{{ model = 'ring.obj' }}]");
        let files = [("ring.obj", &ring[..]), ("game.s", b"")];
        let scene = &Project::embedded(&manifest, &files, &Overrides::default())?
            .cart
            .scenes[0];
        Ok(scene.camera.rho / (120.0 * radii_away(&scene.view, 1.0)).ceil())
    };
    assert_eq!(farther_than_filling("view.height = 96")?, 1.0);
    let alone = farther_than_filling("view.height = 192")?;
    let with_font =
        farther_than_filling("view.height = 192\ncart.code = ['game.s']\ngame.status_rows = 1")?;
    assert!(
        1.0 < alone && alone < with_font && with_font < 1.7,
        "{alone} and {with_font}"
    );
    Ok(())
}

#[test]
fn the_importer_sees_an_object_where_the_reference_does() -> Result<()> {
    let manifest = "camera = { theta = 25, phi = 50, roll = 70, rho = 400, target = [9, 30, -40] }\n\
                    [[object]]\nmodel = 'dart.obj'\nposition = [50, -60, 70]\nscale = [1, 2, 3]\n\
                    rotation = [10, 40, 100]\nspin = [5, -7, 11]";
    let scene = &Sample::new("to-view", manifest)?.cart.scenes[0];
    let (object, vertex) = (&scene.objects[0], Vec3::new(0.3, -0.5, 0.7));
    let ours = to_view(object, &scene.camera, 2.0).transform_point3(vertex);
    let reference = Pose::new(object, &scene.camera, 2.0)
        .vertex(vertex)
        .as_vec3();
    assert!(ours.with_z(-ours.z).distance(reference) < 0.01);
    Ok(())
}
