//! `cart.toml`.

use glam::Vec3;
use polycart_engine::{Camera, Mapper, Object, Style, View};
use polycart_import::{Embedded, Problem};
use polycart_project::{Overrides, Project};

use crate::shapes::Shape;
use crate::{File, assert_starts};

const OBJECT: &str = "[[object]]\nmodel = 'a.obj'\n";

fn parse(manifest: &str) -> Result<Project, Problem> {
    let obj = Shape::wedge().obj();
    Project::embedded(
        manifest,
        &[("a.obj", obj.as_bytes()), ("game.s", b"rts")],
        &Overrides::default(),
    )
}

#[test]
fn every_key_is_read() {
    let project = parse(
        "[cart]\nmapper = 'mmc1'\ncode = ['game.s']\n\
         [view]\nstyle = 'outline'\nheight = 96.0\nfocal = 300.5\npalette = [0x0F, 1, 0x12, 0x3F]\nlight = [0, 0, -1]\nground = -7.5\nmarks = 64\n\
         [camera]\ntheta = -400\nphi = 1e1\nrho = 1_000\ntarget = [1, 2, 3]\nroll = 6\nspin = -18\n\
         [[object]]\nmodel = './a.obj'\nradius = 7\nposition = [4, 5, 6]\nrotation = [7, 8, 9]\n\
         spin = [1, 0, -0.5]\nscale = [1, 2, 3]\nbackdrop = true\n\
         [[object]]\nmodel = 'a.obj'\nscale = 2",
    )
    .unwrap();
    assert_eq!(
        (project.cart.mapper, &*project.cart.game.unwrap().code[0]),
        (Mapper::Mmc1, "game.s")
    );
    assert_eq!(project.cart.models.len(), 1);
    let scene = &project.cart.scenes[0];
    assert_eq!(
        scene.view,
        View {
            style: Style::Outline,
            height: 96,
            focal: 300.5,
            palette: [0x0F, 1, 0x12, 0x3F],
            light: Vec3::NEG_Z,
            ground: Some(-7.5),
            marks: Some(64)
        }
    );
    assert_eq!(
        scene.camera,
        Camera {
            theta: -40.0,
            phi: 10.0,
            rho: 1000.0,
            target: Vec3::new(1.0, 2.0, 3.0),
            roll: 6.0,
            spin: -18.0
        }
    );
    let first = Object {
        model: 0,
        radius: 7.0,
        position: Vec3::new(4.0, 5.0, 6.0),
        rotation: Vec3::new(7.0, 8.0, 9.0),
        spin: Vec3::new(1.0, 0.0, -0.5),
        scale: Vec3::new(1.0, 2.0, 3.0),
        backdrop: true,
    };
    assert_eq!(
        scene.objects,
        [
            first,
            Object {
                scale: Vec3::splat(2.0),
                ..Object::new(0)
            }
        ]
    );
}

#[test]
fn scenes_start_from_the_shared_view_and_camera() {
    let scene = |keys: &str| format!("[[scene]]\n{keys}\n[[scene.object]]\nmodel = 'a.obj'\n");
    let manifest = format!(
        "view.height = 192\ncamera.rho = 500\n{}{}",
        scene("view.style = 'solid'"),
        scene("camera.rho = 9")
    );
    let cart = parse(&manifest).unwrap().cart;
    let found: Vec<_> = cart
        .scenes
        .iter()
        .map(|scene| (scene.view.style, scene.view.height, scene.camera.rho))
        .collect();
    assert_eq!(found, [(Style::Solid, 192, 500.0), (Style::Wire, 192, 9.0)]);
    assert_eq!(cart.models.len(), 1);
    assert_starts(
        &parse(&scene("").repeat(17)).unwrap_err().to_string(),
        "cart.toml:65: this cart has 17 scenes, and the limit is 16",
    );
}

#[test]
fn without_rho_all_but_the_backdrop_just_fits() {
    let manifest = format!(
        "{OBJECT}position = [0, 0, 300]\nscale = 2\n{OBJECT}radius = 9000\nbackdrop = true"
    );
    let rho = parse(&manifest).unwrap().cart.scenes[0].camera.rho;
    let radius_on_screen = 256.0 * libm::tanf(libm::asinf(540.0 / rho));
    assert!((69.0..72.0).contains(&radius_on_screen));
}

#[test]
fn an_odd_height_is_rounded_up_with_a_warning() {
    let project = parse(&format!("view.height = 150\n{OBJECT}")).unwrap();
    assert_eq!(
        (project.cart.scenes[0].view.height, project.warnings[0].line),
        (152, Some(1))
    );
}

#[test]
fn marks_are_rounded_down_and_a_scene_may_leave_out_the_ground() {
    let scene = |keys: &str| format!("[[scene]]\n{keys}\n[[scene.object]]\nmodel = 'a.obj'\n");
    let scenes = ["", "view.marks = false", "view.ground = false"]
        .map(scene)
        .concat();
    let project = parse(&format!("view.ground = 5\nview.marks = 500\n{scenes}")).unwrap();
    let views = project.cart.scenes.iter().map(|scene| &scene.view);
    assert_eq!(
        Vec::from_iter(views.map(|view| (view.ground, view.marks))),
        [(Some(5.0), Some(256)), (Some(5.0), None), (None, None)]
    );
    assert_eq!(project.warnings[0].line, Some(2));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (lines, message) in [
        (
            "raduis = 1",
            "3: unknown key `raduis`; did you mean `radius`?",
        ),
        (
            "colors = 'lit'",
            "3: unknown key `colors`; did you mean `colours`?",
        ),
        (
            "style = 'wire'",
            "3: unknown key `style`; it belongs under [view]",
        ),
        ("[camra]", "3: unknown key `camra`; did you mean `camera`?"),
        ("radius = ", "3: "),
        ("radius = '1'", "3: `radius` must be a number, not '1'"),
        (
            "radius = 0",
            "3: `radius` must be more than 0 and at most 32767, not 0",
        ),
        ("scale = [1, -1, 1]", "3: `scale` must be more than 0"),
        (
            "scale = 300",
            "3: `radius` times `scale` is 36000, and the limit is 32767",
        ),
        (
            "position = [1, 2]",
            "3: `position` must be three numbers, [x, y, z], not a list of 2",
        ),
        (
            "position = [0,\n32768, 0]",
            "4: `position` must be from -32767 to 32767, not 32768",
        ),
        (
            "rotation = [0, nan, 0]",
            "3: `rotation` must be a finite number, not nan",
        ),
        (
            "spin = [0, 0, 3601]",
            "3: `spin` must be from -3600 to 3600",
        ),
        ("faces = 3", "3: `faces` must be from 4 to 191"),
        (
            "[view]\nstyle = 'filled'",
            r#"4: `style` must be "wire" or "solid" or "outline" or "blocks", not 'filled'"#,
        ),
        (
            "[view]\nheight = 240",
            "4: `height` must be from 96 to 192, not 240",
        ),
        ("[view]\nfocal = 2000", "4: `focal` must be from 64 to 1024"),
        (
            "[view]\npalette = [0x0D, 1, 2, 3]",
            "4: colour 0x0D upsets televisions",
        ),
        (
            "[view]\npalette = [0x40, 1, 2, 3]",
            "4: `palette` must be NES colours, from 0x00 to 0x3F, not 0x40",
        ),
        ("[view]\nlight = [0, 0, 0]", "4: `light` is a direction"),
        ("[camera]\nrho = 40000", "4: `rho` must be from 0 to 32767"),
        (
            "[camera]\nspin = -3601",
            "4: `spin` must be from -3600 to 3600",
        ),
        ("[camera]\nspin = [0, 0, 9]", "4: `spin` must be a number"),
        ("[camera]\nroll = inf", "4: `roll` must be a finite number"),
        (
            "[view]\nground = 4e4",
            "4: `ground` must be from -32767 to 32767",
        ),
        (
            "[view]\nground = true",
            "4: `ground` must be its height, such as 0, or false",
        ),
        (
            "[view]\nground = 0\nmarks = 8",
            "5: `marks` must be from 16 to 16384",
        ),
        ("[view]\nmarks = 256", "4: `marks` lie on the ground"),
        ("[cart]\ncode = ['gone.s']", "4: cannot read gone.s"),
        ("[[object]]\nradius = 1", "3: this object has no `model`"),
        (
            "[[scene]]",
            "1: with [[scene]], head each object [[scene.object]]",
        ),
        (
            "radius = 30000",
            " framing the scene needs a `rho` of 113742",
        ),
        (
            &OBJECT.repeat(16),
            "33: this scene has 17 objects, and the limit is 16",
        ),
    ] {
        assert_starts(
            &parse(&format!("{OBJECT}{lines}")).unwrap_err().to_string(),
            &format!("cart.toml:{message}"),
        );
    }
    assert_starts(
        &parse("").unwrap_err().to_string(),
        "cart.toml:1: there is nothing to show",
    );
    assert_starts(
        &parse("[object]").unwrap_err().to_string(),
        "cart.toml:1: `object` must be headed [[object]]",
    );
}

#[test]
fn a_game_is_compiled_from_the_files_that_are_given() {
    let obj = Shape::wedge().obj();
    let files: [File; 3] = [
        ("a.obj", obj.as_bytes()),
        ("game.s", b".include \"more.inc\""),
        ("more.inc", b".warning \"read from memory\""),
    ];
    let manifest = format!("cart.code = ['game.s']\n{OBJECT}");
    let mut project = Project::embedded(&manifest, &files, &Overrides::default()).unwrap();
    let rom = project.compile(&Embedded(&files)).unwrap();
    assert!(
        rom.program.warnings()[0]
            .message
            .contains("read from memory")
    );
    assert!(project.compile(&Embedded(&files[..2])).is_err());
}
