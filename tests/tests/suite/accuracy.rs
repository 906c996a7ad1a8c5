//! The ROM's pictures against the reference renderer's.

use anyhow::{Result, ensure};
use glam::DVec2;
use polycart::harness::{Buttons, Pad, Region};
use polycart::reference::{self, Pose};
use polycart_tests::random::{Random, SMALL_MODELS, SceneMaker};
use polycart_tests::{Sample, tallest_view};

/// The flint differs from its mirror image, and the other two hide parts of themselves.
fn check_poses(style: &str) -> Result<()> {
    let mut random = Random::new(1);
    let scenes = ["flint.obj", "flint.obj", "swift.obj", "ring.obj"]
        .map(|model| random.posed(style, model, 500.0));
    Sample::new(format!("poses-{style}"), scenes.concat())?.check_scenes(12)
}

fn check_scenes(name: &str, style: &str, make: SceneMaker) -> Result<()> {
    Sample::random(name, style, make, 5)?.check_scenes(3)
}

fn check_largest_models(style: &str) -> Result<()> {
    let mut random = Random::new(9);
    let scenes = ["globe.obj", "torus.obj"].map(|model| {
        // Far enough away not to run out of tiles.
        random
            .posed(style, model, 200.0)
            .replace("rho = 380", "rho = 640")
            + "faces = 191\n"
    });
    let sample = Sample::new(format!("largest-{style}"), scenes.concat())?;
    for model in &sample.cart.models {
        assert!(model.mesh.vertices.len() >= 128 && model.mesh.faces.len() >= 128);
    }
    sample.check_scenes(2)
}

/// Sixteen objects of eight models, near one corner of the world and seen from the opposite one.
fn check_largest_world(style: &str) -> Result<()> {
    let height = tallest_view(style);
    let mut manifest = format!(
        "view = {{ style = \"{style}\", focal = 1024, height = {height} }}\n\
         camera = {{ theta = 225, phi = 125, rho = 32000, target = [-13000, -13000, -13000] }}\n"
    );
    for (index, model) in (0..16).zip(SMALL_MODELS.iter().cycle()) {
        let (across, up) = (index % 4 * 3600 - 5400, index / 4 * 2400 - 3600);
        let position = [23_500 + across - up, 23_500 - across - up, 25_000 + 2 * up];
        manifest += &format!(
            "[[object]]\nmodel = \"{model}\"\nradius = 1500\nposition = {position:?}\n\
             rotation = [{index}, 40, 0]\nspin = [20, 30, 50]\n"
        );
    }
    Sample::new(format!("world-{style}"), manifest)?.check_scenes(2)
}

macro_rules! in_each_style {
    ($($style:ident)*) => {$(
        mod $style {
            use super::*;

            const STYLE: &str = stringify!($style);

            #[test]
            fn any_pose() -> Result<()> {
                check_poses(STYLE)
            }

            #[test]
            fn models_of_128_vertices_and_faces() -> Result<()> {
                check_largest_models(STYLE)
            }

            #[test]
            fn sixteen_objects_across_the_whole_world() -> Result<()> {
                check_largest_world(STYLE)
            }

            #[test]
            fn any_scale_focal_length_and_height() -> Result<()> {
                check_scenes("stretched", STYLE, Random::stretched)
            }

            #[test]
            fn a_crowd_in_order_of_depth() -> Result<()> {
                check_scenes("crowd", STYLE, Random::crowd)
            }

            #[test]
            fn clipping_close_up() -> Result<()> {
                check_scenes("close-up", STYLE, Random::close_up)
            }

            #[test]
            fn clipping_long_poles() -> Result<()> {
                check_scenes("pole", STYLE, Random::pole)
            }

            #[test]
            fn clipping_edges_that_pass_near_the_camera() -> Result<()> {
                check_scenes("near-edge", STYLE, Random::near_edge)
            }

            #[test]
            fn a_floor_that_reaches_behind_the_camera() -> Result<()> {
                check_scenes("landscape", STYLE, Random::landscape)
            }
        }
    )*};
}

/// The first once ran to the screen's corner, and the second was tens of pixels out.
#[test]
fn a_leaning_pole_and_a_rod_beside_the_camera() -> Result<()> {
    let manifest = "[[scene]]\ncamera = { theta = 0, phi = 90, rho = 480 }\n\
                    [[scene.object]]\nmodel = 'cube.obj'\nscale = [0.3, 0.3, 10]\nrotation = [15, 30, 0]\n\
                    [[scene]]\ncamera = { theta = 65, phi = 69, rho = 480 }\n\
                    [[scene.object]]\nmodel = 'rod.obj'\nradius = 600\nrotation = [90, 341, 68]\n";
    Sample::new("pole-and-rod", manifest)?.check_scenes(1)
}

/// Two of the ring's layers share a cut at the left of the view.
#[test]
fn a_cut_is_still_there_for_a_later_layer() -> Result<()> {
    let manifest = "view = { style = 'solid', height = 152 }\n\
                    camera = { theta = 188.826, phi = 120, rho = 369 }\n\
                    object = [{ model = 'ring.obj', radius = 220, rotation = [57, 27, 105] }]";
    Sample::new("shared-cut", manifest)?.check_scenes(1)
}

/// A light, the camera's theta and phi, and the ship's rotation.
type SwiftPose<'a> = (&'a str, u32, u32, &'a str);

fn check_swift(name: &str, view: &str, spin: f32, poses: &[SwiftPose]) -> Result<()> {
    let scene = |(light, theta, phi, rotation): &SwiftPose| {
        format!(
            "[[scene]]\nview = {{ {view}, light = [{light}] }}\n\
             camera = {{ theta = {theta}, phi = {phi}, rho = 380 }}\n\
             object = [{{ model = 'swift.obj', rotation = [{rotation}], spin = [{spin}, 0, 0] }}]\n"
        )
    };
    Sample::new(name, String::from_iter(poses.iter().map(scene)))?.check_scenes(1)
}

/// Each has a face that is just turned away, at a silhouette where nothing else has its shade.
#[test]
fn a_face_that_could_leave_a_crack_brings_no_new_colour() -> Result<()> {
    let poses = [
        ("0.5, 7.5, 7.5", 138, 122, "38.8, 262.18, 322.45"),
        ("-7.5, -3.5, 5.5", 233, 14, "24.96, 241.83, 123.01"),
        ("2.5, -7.5, 1.5", 163, 70, "313.4, 57.13, 227.53"),
    ];
    check_swift("turned-away", "style = 'blocks', height = 152", 0.0, &poses)
}

/// The same in `solid`. Spinning objects round otherwise than still ones, so these barely spin.
#[test]
fn a_face_that_fills_a_crack_has_the_shade_beside_it() -> Result<()> {
    let poses = [
        ("4.5, 0.5, 6.5", 291, 107, "358.49, 296.28, 36.52"),
        ("-4.5, -5.5, 3.5", 110, 54, "36.95, 335.62, 57.71"),
    ];
    check_swift(
        "crack-filled",
        "style = 'solid', height = 192",
        0.01,
        &poses,
    )
}

/// The first has a face that is under a pixel wide. In the second, rounding turns over one that is far from edge on.
#[test]
fn a_sliver_of_a_small_object_leaves_no_stray_pixel() -> Result<()> {
    let manifest = "[[scene]]\nview = { style = 'solid', light = [-0.5, -3.5, -6.5] }\n\
                    camera = { theta = 270.901, phi = 86, rho = 796 }\n\
                    object = [{ model = 'dart.obj', radius = 40, rotation = [14.58, 158.19, 20.81], spin = [0.01, 0, 0] }]\n\
                    [[scene]]\nview = { style = 'solid', height = 184, light = [-2.5, -1.5, -0.5] }\n\
                    camera = { theta = 234.885, phi = 83, rho = 775 }\n\
                    object = [{ model = 'dart.obj', radius = 40, rotation = [179.3, 234.89, 285.8], spin = [0.01, 0, 0] }]";
    Sample::new("slivers", manifest)?.check_scenes(1)
}

in_each_style!(wire solid outline blocks);

#[test]
fn a_vertex_is_within_two_and_a_half_pixels_and_three_quarters_on_average() -> Result<()> {
    check_vertices(380, 2.5, 0.75)
}

#[test]
fn the_largest_tiny_object_has_its_perspective() -> Result<()> {
    check_vertices(1200, 2.5, 0.6)
}

fn check_vertices(rho: u32, most: f64, most_on_average: f64) -> Result<()> {
    let mut random = Random::new(2);
    let mut errors = Vec::new();
    // A least-squares fit of how far depth moves the vertices, to how far it should.
    let (mut moved, mut should_move) = (0.0, 0.0);
    for model in ["kestrel.obj", "flint.obj"] {
        let manifest: String = (0..16).map(|_| random.posed("wire", model, 0.0)).collect();
        let sample = Sample::new(
            format!("vertices-{rho}"),
            manifest.replace("rho = 380", &format!("rho = {rho}")),
        )?;
        let mesh = &sample.cart.models[0].mesh;
        let mut console = sample.boot(Region::Ntsc)?;
        for (index, scene) in sample.cart.scenes.iter().enumerate() {
            console.go_to_scene(index)?;
            let pose = Pose::new(&scene.objects[0], &scene.camera, 0.0);
            let plainly_shows = |&face: &usize| {
                let face = &mesh.faces[face];
                pose.facing(mesh.normal(face), mesh.vertices[face.corners[0]]) < -0.05
            };
            let edges = mesh
                .edges
                .iter()
                .filter(|edge| edge.faces.iter().any(plainly_shows));
            let used: std::collections::BTreeSet<_> = edges.flat_map(|edge| edge.ends).collect();
            let xs = console.bytes("vertex_x", mesh.vertices.len())?;
            let ys = console.bytes("vertex_y", mesh.vertices.len())?;
            for vertex in used {
                // The engine has the view's centre at (128, 128), and a pixel's own is half on.
                let drawn = DVec2::new(xs[vertex].into(), f64::from(ys[vertex]) - 8.0) + 0.5;
                let exact = reference::project(pose.vertex(mesh.vertices[vertex]), &scene.view);
                let at_centre_depth = pose.vertex(mesh.vertices[vertex]).with_z(rho.into());
                let flat = reference::project(at_centre_depth, &scene.view);
                moved += (drawn - flat).dot(exact - flat);
                should_move += flat.distance_squared(exact);
                let error = drawn.distance(exact);
                ensure!(
                    error <= most,
                    sample.failure(format!(
                        "scene {}: vertex {vertex} is at {drawn}, and should be at {exact:.2}",
                        index + 1
                    ))
                );
                errors.push(error);
            }
        }
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    let worst = errors.iter().copied().fold(0.0, f64::max);
    println!(
        "{} vertices: {mean:.2} pixels on average, {worst:.2} at worst",
        errors.len()
    );
    assert!(errors.len() > 400 && mean <= most_on_average);
    let perspective = moved / should_move;
    assert!(
        (0.8..1.2).contains(&perspective),
        "{perspective} of the perspective"
    );
    Ok(())
}

#[test]
fn motion_follows_the_clock_in_every_region() -> Result<()> {
    let sample = Sample::new("clock", Random::new(3).posed("wire", "flint.obj", 90.0))?;
    for region in Region::ALL {
        let mut console = sample.boot(region)?;
        // The first picture waits behind no other, so it reaches the screen sooner than the rest do.
        console.run_frames(region.frames_in(0.5))?;
        console.run_to_picture()?;
        let (start, shown_at_start) = (console.frames(), console.shown_seconds()?);
        console.run_frames(region.frames_in(6.0))?;
        console.run_to_picture()?;
        let passed = (console.frames() - start) as f64 / region.frames_a_second();
        let shown = console.shown_seconds()? - shown_at_start;
        assert!(
            (shown - passed).abs() < 0.1,
            "{shown} s shown in {passed} s on {region}"
        );
        sample.check_picture(&console)?;
    }
    Ok(())
}

/// Holds a button for half a second, and gives how far the camera's theta, phi and rho then moved.
fn camera_after(
    sample: &Sample,
    region: Region,
    button: Buttons,
    moves: &[[f32; 3]],
) -> Result<[f32; 3]> {
    let mut console = sample.boot(region)?;
    console.hold(Pad::One, button);
    console.run_frames(region.frames_in(0.5))?;
    console.hold(Pad::One, Buttons::NONE);
    console.run_frames(12)?;
    let frame = console.frame();
    let fits = |&[theta, phi, rho]: &[f32; 3]| {
        let mut scene = sample.cart.scenes[0].clone();
        scene.camera.theta += theta;
        scene.camera.phi += phi;
        scene.camera.rho += rho;
        reference::compare(&frame, &sample.cart.models, &scene, 0.0, false).is_ok()
    };
    let found = moves.iter().copied().find(fits);
    found.ok_or_else(|| {
        sample.failure(format!(
            "{button:?} does not move the camera as it should on {region}"
        ))
    })
}

#[test]
fn the_pad_orbits_at_about_90_degrees_a_second_and_moves_in_and_out() -> Result<()> {
    let manifest =
        "camera = { theta = 20, phi = 90, rho = 600 }\n[[object]]\nmodel = \"flint.obj\"";
    let sample = Sample::new("orbit", manifest)?;
    let degrees = || {
        (36..=54)
            .step_by(2)
            .flat_map(|size| [size as f32, -size as f32])
    };
    let around: Vec<_> = degrees().map(|theta| [theta, 0.0, 0.0]).collect();
    let over: Vec<_> = degrees().map(|phi| [0.0, phi, 0.0]).collect();
    let along: Vec<_> = (4..40)
        .flat_map(|step| [-8, 16].map(|size| [0.0, 0.0, (step * size) as f32]))
        .collect();

    for (axis, region, moves, buttons) in [
        (0, Region::Ntsc, &around, [Buttons::LEFT, Buttons::RIGHT]),
        (0, Region::Pal, &around, [Buttons::LEFT, Buttons::RIGHT]),
        (1, Region::Dendy, &over, [Buttons::UP, Buttons::DOWN]),
        (2, Region::Ntsc, &along, [Buttons::A, Buttons::B]),
    ] {
        let [one, other] = buttons.map(|button| camera_after(&sample, region, button, moves));
        assert!(
            one?[axis] * other?[axis] < 0.0,
            "{buttons:?} go the same way"
        );
    }
    Ok(())
}
