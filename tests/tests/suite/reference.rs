//! The reference renderer and its comparison, which judge everything else.

use glam::{DVec2, Vec3};
use polycart::harness::Frame;
use polycart::reference::{Pose, compare, project, render};
use polycart::{Overrides, builtin};
use polycart_engine::{Camera, Cart, Object, Style, View};
use polycart_tests::Sample;

fn benchmark(name: &str, style: Style) -> Cart {
    let overrides = Overrides {
        style: Some(style),
        ..Overrides::default()
    };
    let mut projects = builtin::benchmarks(&overrides).unwrap().into_iter();
    projects.find(|project| project.name == name).unwrap().cart
}

fn picture(cart: &Cart, seconds: f64) -> Frame {
    render(&cart.models, &cart.scenes[0], seconds)
}

fn passes(frame: &Frame, cart: &Cart) -> bool {
    compare(frame, &cart.models, &cart.scenes[0], 1.0, false).is_ok()
}

fn drawn_pixels(frame: &Frame) -> usize {
    frame
        .pixels()
        .iter()
        .filter(|&&pixel| pixel != 0x0F)
        .count()
}

#[test]
fn points_land_where_arithmetic_by_hand_puts_them() {
    // From +X, world Y is to the right and Z is up.
    let camera = Camera {
        theta: 0.0,
        phi: 90.0,
        rho: 512.0,
        target: Vec3::ZERO,
        roll: 0.0,
        spin: 0.0,
    };
    let check = |object: &Object, vertex: Vec3, expected: [f64; 2]| {
        let point = Pose::new(object, &camera, 1.0).vertex(vertex);
        let pixel = project(point, &View::default());
        assert!(pixel.distance(DVec2::from(expected)) < 1e-3, "{pixel}");
    };
    let mut object = Object {
        radius: 100.0,
        ..Object::new(0)
    };
    check(&object, Vec3::Y, [178.0, 120.0]);
    check(&object, Vec3::Z, [128.0, 70.0]);
    // About X takes Y to Z, about Y takes that to X, and about Z takes that to -Y.
    object.rotation = Vec3::new(90.0, 90.0, 0.0);
    object.spin = Vec3::new(0.0, 0.0, -90.0);
    check(&object, Vec3::Y, [78.0, 120.0]);
    object.scale = Vec3::new(1.0, 0.5, 1.0);
    object.position = Vec3::new(256.0, 0.0, 10.0);
    check(&object, Vec3::Y, [78.0, 110.0]);
}

#[test]
fn the_ship_draws_about_784_pixels() {
    let cart = benchmark("ship-wire", Style::Wire);
    let pixels = (0..80).map(|step| drawn_pixels(&picture(&cart, f64::from(step) / 4.0)));
    // Pixels that lines share count once here.
    let mean = pixels.sum::<usize>() / 80;
    assert!((700..=784).contains(&mean), "it draws {mean}");
}

#[test]
fn outline_hides_what_wire_shows_of_a_concave_model() {
    let [wire, outline] = [Style::Wire, Style::Outline].map(|style| benchmark("ring-solid", style));
    assert!(drawn_pixels(&picture(&outline, 1.0)) < drawn_pixels(&picture(&wire, 1.0)));
    // Face on, all that it hides is within the tolerance of what it shows.
    let differs = |&seconds: &f64| {
        let frame = picture(&wire, seconds);
        compare(&frame, &outline.models, &outline.scenes[0], seconds, false).is_err()
    };
    assert!((0..20).map(f64::from).filter(differs).count() > 10);
    assert!(!passes(&picture(&outline, 1.0), &wire));
}

#[test]
fn the_comparison_forgives_three_pixels_and_no_fault() {
    for style in [Style::Wire, Style::Solid, Style::Outline] {
        let mut cart = benchmark("ship-wire", style);
        // Unlike the ship, it has no symmetry.
        cart.models = Sample::new("flint", "object = [{ model = 'flint.obj' }]")
            .unwrap()
            .cart
            .models;
        cart.scenes[0].view.height = 192;
        let right = picture(&cart, 1.0);
        let shifted = |by| Frame::from_fn(|x, y| right.pixel((x + by) % 256, y));
        let mirrored = Frame::from_fn(|x, y| right.pixel(255 - x, y));
        let with = |at, colour| {
            Frame::from_fn(|x, y| {
                if (x, y) == at {
                    colour
                } else {
                    right.pixel(x, y)
                }
            })
        };
        assert!(passes(&right, &cart) && passes(&shifted(3), &cart));
        for (fault, frame) in [
            ("shifted", shifted(5)),
            ("mirrored", mirrored),
            (
                "a band cut out",
                Frame::from_fn(|x, y| {
                    if (116..124).contains(&y) {
                        0x0F
                    } else {
                        right.pixel(x, y)
                    }
                }),
            ),
            ("late", picture(&cart, 1.2)),
            ("blank", Frame::from_fn(|_, _| 0x0F)),
            ("speck", with((10, 120), 0x21)),
            ("speck in the border", with((128, 2), 0x21)),
        ] {
            assert!(!passes(&frame, &cart), "{fault} passes in {style:?}");
        }
        if style == Style::Solid {
            assert!(!passes(&with((128, 120), 0x0F), &cart), "a crack passes");
            cart.scenes[0].view.light = Vec3::new(2.0, 1.0, 3.0);
            assert!(!passes(&right, &cart), "other shades pass");
        }
    }
}
