//! Objects whose bounding spheres overlap hide one another rightly.

use anyhow::{Result, ensure};
use polycart::harness::Region;
use polycart::reference;
use polycart_tests::Sample;
use polycart_tests::random::{Random, SceneMaker};

/// A game finds its pairs as it runs, and any other cart has them listed.
fn check(name: &str, make: SceneMaker) -> Result<()> {
    for style in ["solid", "outline", "blocks"] {
        let sample = Sample::random(name, style, make, 4)?;
        sample.check_scenes(3)?;
        if style == "blocks" {
            sample.as_game()?.check_scenes(3)?;
        }
    }
    Ok(())
}

#[test]
fn ships_over_a_floor() -> Result<()> {
    check("floor", Random::over_a_floor)
}

#[test]
fn a_turret_on_a_hull() -> Result<()> {
    check("turret", Random::turret)
}

#[test]
fn a_ship_in_an_arch_or_a_ring() -> Result<()> {
    check("gate", Random::through_a_gate)
}

#[test]
fn crates_in_a_maze() -> Result<()> {
    check("maze", Random::in_a_maze)
}

#[test]
fn a_mountain_on_a_floor_and_both_backdrops() -> Result<()> {
    check("backdrops", Random::two_backdrops)
}

#[test]
fn towers_along_a_street() -> Result<()> {
    check("street", Random::street)
}

#[test]
fn tumbling_models_that_all_but_touch() -> Result<()> {
    check("near-miss", Random::near_miss)
}

/// In each, the object's centre is on one side of the sails, and the part that overlaps one is on the other.
#[test]
fn an_object_beside_the_rim_of_a_sail() -> Result<()> {
    let manifest = "view = { style = 'outline', height = 160 }\n\
                    [[scene]]\ncamera = { theta = 18.942, phi = 79, rho = 690 }\n\
                    object = [{ model = 'sails.obj', radius = 100, position = [52, 10, -30], rotation = [235.87, 89.76, 69.56] },\n\
                              { model = 'cottage.obj', radius = 55, position = [-52, -10, 30], rotation = [19.58, 91.2, 277.38] }]\n\
                    [[scene]]\ncamera = { theta = 142.934, phi = 23, rho = 679 }\n\
                    object = [{ model = 'sails.obj', radius = 100, position = [46, -34, -49], rotation = [165.82, 187.82, 166.08] },\n\
                              { model = 'fir.obj', radius = 99, position = [-46, 34, 49], rotation = [2, 214.67, 271.59] }]";
    let sample = Sample::new("rim", manifest)?;
    sample.check_scenes(1)?;
    sample.as_game()?.check_scenes(1)
}

/// The cottage has an edge inside the cube, which shows since the cottage is drawn later.
#[test]
fn either_of_two_objects_that_intersect_may_be_in_front() -> Result<()> {
    let manifest = "view.style = 'outline'\ncamera = { theta = 80.893, phi = 40, rho = 508 }\n\
                    object = [{ model = 'cube.obj', radius = 100, position = [57, -20, -10], rotation = [151.6, 220.09, 323.76] },\n\
                              { model = 'cottage.obj', radius = 68, position = [-57, 20, 10], rotation = [71.47, 331.53, 295.67] }]";
    Sample::new("intersecting", manifest)?.check_scenes(1)
}

/// The two have too many faces for the host's to be put aside, so it is projected again.
#[test]
fn a_detailed_guest_in_a_detailed_host() -> Result<()> {
    let manifest = "view.style = 'blocks'\ncamera = { phi = 72, rho = 700, spin = 100 }\n\
                    object = [{ model = 'torus.obj', radius = 200, faces = 191 },\n\
                              { model = 'globe.obj', radius = 70, faces = 191 }]";
    Sample::new("detailed-guest", manifest)?.check_scenes(4)
}

/// Its centre is in the floor's plane, where rounding could put it on either side.
#[test]
fn a_half_sunk_object_does_not_flicker() -> Result<()> {
    // In `solid`, the object can come to have just the floor's shade.
    let floor = "view.style = 'outline'\ncamera = { phi = 60, rho = 600, spin = 20 }\n\
                 [[object]]\nmodel = 'floor.obj'\nradius = 900\nspin = [0, 0, 37]\n";
    for radius in [60, 300] {
        let sunk =
            format!("[[object]]\nmodel = 'crystal.obj'\nradius = {radius}\nspin = [50, 30, 20]");
        let sample = Sample::new("half-sunk", floor.to_owned() + &sunk)?;
        let mut only_floor = sample.cart.scenes[0].clone();
        only_floor.objects.pop();
        let mut console = sample.boot(Region::Ntsc)?;
        for _ in 0..40 {
            console.run_to_picture()?;
            let (frame, seconds) = (console.frame(), console.shown_seconds()?);
            let bare = reference::compare(&frame, &sample.cart.models, &only_floor, seconds, false);
            ensure!(bare.is_err(), sample.failure("the floor covers it"));
        }
    }
    Ok(())
}
