//! A game's ground and marks, and what it sees of the camera's spin.

use anyhow::Result;
use glam::Vec3;
use polycart::Disk;
use polycart::harness::{Console, Region, Setup};
use polycart::reference;
use polycart_engine::Scene;

use super::Folder;
use super::caller::Caller;

const CAMERA: &str = "camera = { theta = 30, phi = 80, rho = 500, target = [0, 0, 100] }\n";
const GROUND: &str = "view = { ground = 0, marks = 256 }\n";

/// Runs `code` as the scene starts. The picture must be that of the scene after `change`.
fn check(keys: &str, code: &str, change: impl Fn(&mut Scene)) -> Result<()> {
    let folder = Folder::new(keys, &format!("ON_SCENE start\nstart:\n{code}\nrts"));
    let mut project = folder.open()?;
    let rom = project.compile(&Disk)?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    console.run_frames(30)?;
    let (mut scene, seconds) = (project.cart.scenes[0].clone(), console.shown_seconds()?);
    change(&mut scene);
    Ok(reference::compare(
        &console.frame(),
        &[],
        &scene,
        seconds,
        false,
    )?)
}

#[test]
fn a_game_sets_the_grounds_height_or_removes_it() -> Result<()> {
    let keys = format!("{GROUND}{CAMERA}");
    check(&keys, "jsr remove_ground", |scene| scene.view.ground = None)?;
    for height in [-100, 400] {
        let code = format!("jsr remove_ground\nLOAD_WORD {height}\njsr set_ground");
        check(&keys, &code, |scene| {
            scene.view.ground = Some(height as f32)
        })?;
    }
    Ok(())
}

#[test]
fn a_scene_with_no_ground_stays_without() -> Result<()> {
    let keys = format!("{CAMERA}scene = [{{}}, {{ view.ground = 0 }}]");
    check(&keys, "LOAD_WORD 0\njsr set_ground", |_| ())
}

#[test]
fn a_game_spaces_the_marks() -> Result<()> {
    for (asked, spacing) in [(0, None), (255, Some(128)), (1000, Some(512))] {
        let code = format!("LOAD_WORD {asked}\njsr set_marks");
        check(&format!("{GROUND}{CAMERA}"), &code, |scene| {
            scene.view.marks = spacing
        })?;
    }
    Ok(())
}

#[test]
fn marks_keep_to_their_grid_where_the_world_wraps() -> Result<()> {
    let code = "ldx #CAMERA\nSET_POINT 32700, -32700, 150\njsr set_position";
    let keys = format!("{GROUND}camera = {{ theta = 135, phi = 90, rho = 0 }}");
    check(&keys, code, |scene| {
        scene.camera.target = Vec3::new(32700.0, -32700.0, 150.0)
    })
}

#[test]
fn the_camera_spins_until_the_game_turns_it() -> Result<()> {
    let keys = format!(
        "{GROUND}{}",
        CAMERA.replace('}', ", roll = 15, spin = 70 }")
    );
    check(&keys, "", |_| ())?;
    let stop = "ldx #CAMERA\nldy #CAMERA\njsr copy_pose";
    check(&keys, stop, |scene| scene.camera.spin = 0.0)
}

#[test]
fn the_calls_keep_and_cost_what_the_docs_say() {
    let mut caller = Caller::new();
    for word in [0, 1, 255, 256, -1] {
        for routine in ["set_ground", "remove_ground", "set_marks"] {
            caller.call(routine, 5, word);
        }
    }
}
