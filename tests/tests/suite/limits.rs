//! Carts at the edges of what a manifest may ask for.

use anyhow::{Result, ensure};
use polycart::harness::Region;
use polycart::{Overrides, Project};
use polycart_engine::{Cart, Object, Style};
use polycart_tests::{STYLES, Sample, mappers};

const MODELS: [&str; 14] = [
    "kestrel",
    "ring",
    "dart",
    "cube",
    "flint",
    "brilliant",
    "cartridge",
    "cottage",
    "crystal",
    "fir",
    "mill",
    "sails",
    "scout",
    "swift",
];

/// Every scene there can be, in every style and height.
fn fullest(mapper: &str) -> String {
    let scene = |index: usize| {
        let (style, height) = (STYLES[index % 3], 192 - index % 13 * 8);
        let objects = MODELS
            .map(|model| format!("[[scene.object]]\nmodel = '{model}.obj'\nspin = [1, 2, 3]\n"));
        format!(
            "[[scene]]\nview = {{ style = '{style}', height = {height} }}\n{}",
            objects.concat()
        )
    };
    let scenes: String = (0..Cart::MAX_SCENES).map(scene).collect();
    format!("cart.mapper = '{mapper}'\n{scenes}")
}

#[test]
fn the_fullest_cart_builds_quietly_on_each_board() -> Result<()> {
    for mapper in mappers() {
        let sample = Sample::new("fullest", fullest(mapper))?;
        let warnings = sample.rom.program.warnings();
        ensure!(warnings.is_empty(), "{}", warnings[0]);
    }
    Ok(())
}

/// The engine's own banks are nearly full when a cart has everything.
#[test]
fn every_feature_fits_at_once_with_a_game_or_without() -> Result<()> {
    for mapper in mappers() {
        let scene = |index: usize| {
            let (style, height) = match index {
                0 if mapper == "mmc3" => ("blocks", 152),
                _ => (STYLES[index % 3], 192 - index % 13 * 8),
            };
            format!(
                "[[scene]]\nview = {{ style = '{style}', height = {height}, ground = 0, marks = 64 }}\n\
                 camera.spin = 1\nobject = [{{ model = 'dart.obj' }}, {{ model = 'cube.obj' }}]\n"
            )
        };
        let scenes: String = (0..Cart::MAX_SCENES).map(scene).collect();
        Sample::new("everything", format!("cart.mapper = '{mapper}'\n{scenes}"))?.as_game()?;
    }
    Ok(())
}

/// Slopes take what is left of the fixed bank, so a mistake in measuring that would overrun it.
#[test]
fn any_number_of_heights_fits_in_each_style() -> Result<()> {
    for (style, heights) in STYLES
        .into_iter()
        .flat_map(|style| (1..=13).map(move |n| (style, n)))
    {
        let scene = |index: usize| {
            let height = 192 - index % heights * 8;
            format!("[[scene]]\nview = {{ style = '{style}', height = {height} }}\n")
                + "object = [{ model = 'dart.obj' }]\n"
        };
        Sample::new(
            "heights",
            (0..Cart::MAX_SCENES).map(scene).collect::<String>(),
        )?;
    }
    Ok(())
}

#[test]
fn the_most_meshes_fit_with_one_height_or_all() -> Result<()> {
    let mut cart = Sample::new("most-meshes", fullest("mmc3"))?.cart;
    let mut dart = Sample::new("dart", "[[object]]\nmodel = 'dart.obj'")?
        .cart
        .models
        .remove(0);
    // Only one line of it is kept, so that the board holds so many.
    dart.distant.clear();
    dart.mesh.faces.clear();
    dart.mesh.edges.truncate(1);
    dart.mesh.edges[0].faces.clear();
    cart.models = vec![dart; 255];
    for (index, scene) in cart.scenes.iter_mut().enumerate() {
        let object = |model| Object {
            model,
            ..scene.objects[0].clone()
        };
        scene.objects = (index * 16..255).take(16).map(object).collect();
    }
    polycart_engine::compile(&cart)?;
    for style in [Style::Solid, Style::Wire] {
        for scene in &mut cart.scenes {
            (scene.view.style, scene.view.height) = (style, 192);
        }
        polycart_engine::compile(&cart)?;
    }
    Ok(())
}

#[test]
fn a_vertex_may_be_on_any_number_of_faces() -> Result<()> {
    for (sides, style) in [2, 16, 22, 38]
        .into_iter()
        .flat_map(|n| STYLES.map(|style| (n, style)))
    {
        // A cone with a face each way round on every side.
        let mut cone = "v 0 1 0\n".to_owned();
        for side in 0..=sides {
            let (x, z) = libm::sincosf(side as f32 * 6.0 / sides as f32);
            cone += &format!("v {x} 0 {z}\n");
        }
        for (near, far) in (2..).zip(3..).take(sides) {
            cone += &format!("f 1 {near} {far}\nf 1 {far} {near}\n");
        }
        let manifest = format!("view.style = '{style}'\n[[object]]\nmodel = 'cone.obj'");
        let files = [("cone.obj", cone.as_bytes())];
        polycart_engine::compile(
            &Project::embedded(&manifest, &files, &Overrides::default())?.cart,
        )?;
    }
    Ok(())
}

#[test]
fn a_wide_floor_under_a_low_camera_reaches_the_bottom_of_the_view() -> Result<()> {
    let scene = |index: usize| {
        let (focal, theta) = ([64, 256, 512][index % 3], index * 37);
        format!(
            "[[scene]]\nview = {{ style = 'solid', focal = {focal} }}\n\
             camera = {{ theta = {theta}, phi = 88, rho = 300 }}\n\
             [[scene.object]]\nmodel = 'cube.obj'\nradius = 8660\nscale = [1, 1, 0.01]\n\
             position = [0, 0, -70]\n"
        )
    };
    let sample = Sample::new("wide-floor", (0..12).map(scene).collect::<String>())?;
    let mut console = sample.boot(Region::Ntsc)?;
    for (index, scene) in sample.cart.scenes.iter().enumerate() {
        console.go_to_scene(index)?;
        console.run_to_picture()?;
        let (frame, background) = (console.frame(), u16::from(scene.view.palette[0]));
        let mut under_horizon = (128..192).flat_map(|y| (0..256).map(move |x| (x, y)));
        let hole = under_horizon.find(|&(x, y)| frame.pixel(x, y) == background);
        ensure!(
            hole.is_none(),
            "scene {index} shows the background at {hole:?}"
        );
    }
    Ok(())
}

#[test]
fn a_solid_thinner_than_a_pixel_passes_the_self_check() -> Result<()> {
    let manifest = "view.style = 'solid'\ncamera.rho = 400\n[[object]]\nmodel = 'cube.obj'\nradius = 1\nscale = [200, 0.2, 0.2]";
    let sample = Sample::new("needle", manifest)?;
    let reports = polycart::check::check(&sample.cart, &sample.rom.program)?;
    ensure!(reports[0].pictures > 0);
    Ok(())
}
