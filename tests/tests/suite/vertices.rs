//! Where each way of projecting puts vertices, for objects of every size all over the view.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3};
use polycart::harness::Routines;
use polycart::reference::{self, Pose};
use polycart_engine::{Camera, Object, Scene};
use polycart_ppu_tables::{Angle, Digits};
use polycart_tests::{Sample, setting};

const SLOTS: u16 = 17;
const MOST_ON_AVERAGE: f64 = 0.8;
const MOST: f64 = 2.5;

/// A scene's one object and its camera, which a test moves about by writing to the engine's RAM.
struct Stage<'a> {
    engine: Routines<'a>,
    scene: &'a Scene,
    steps_in_unit: f64,
}

impl<'a> Stage<'a> {
    fn new(sample: &'a Sample) -> Result<Self> {
        let engine = Routines::booted_to(&sample.rom.program, "place_camera")?;
        let scene = &sample.cart.scenes[0];
        let rho = engine.address("camera_rho")?;
        let steps = u32::from_le_bytes([0, 1, 2, 3].map(|at| engine.peek(rho + at))) & 0xFF_FFFF;
        Ok(Self {
            engine,
            scene,
            steps_in_unit: f64::from(steps) / f64::from(scene.camera.rho),
        })
    }

    fn constant(&self, name: &str) -> Result<u8> {
        Ok(self.engine.address(name)? as u8)
    }

    fn set_field(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let field = self.engine.address(name)?;
        for (row, &byte) in (0..).zip(bytes) {
            self.engine.write(field + row * SLOTS, byte)?;
        }
        Ok(())
    }

    fn steps(&self, length: f32) -> [u8; 3] {
        let steps = (f64::from(length) * self.steps_in_unit).round() as i32;
        let [low, middle, high, _] = steps.to_le_bytes();
        [low, middle, high]
    }

    fn set_camera(&mut self, camera: &Camera) -> Result<()> {
        for (name, degrees) in [
            ("camera_theta", camera.theta),
            ("camera_phi", camera.phi),
            ("camera_roll", camera.roll),
        ] {
            let angle = Angle::from_degrees(degrees.into()).bytes();
            self.engine.set_bytes(name, &angle[1..])?;
        }
        self.engine.set_byte("camera_moved", 1)?;
        self.engine.call("place_camera")?;
        Ok(())
    }

    fn set_object(&mut self, object: &Object) -> Result<()> {
        let position = object.position.to_array().map(|along| self.steps(along));
        self.set_field("object_position", &position.concat())?;
        self.set_field("object_radius", &self.steps(object.bounding_radius()))?;
        let angle = |degrees: f32| Angle::from_degrees(degrees.into()).bytes();
        self.set_field(
            "object_angles",
            &object.rotation.to_array().map(angle).concat(),
        )?;
        let scale = |scale: f32| Digits::fraction(scale.into()).value().to_le_bytes();
        self.set_field(
            "object_stretch",
            &object.scale.to_array().map(scale).concat(),
        )?;
        let mut flags = self.constant("OBJECT_EXISTS")? | self.constant("OBJECT_HAS_NEW_ANGLES")?;
        for (flag, is_set) in [
            ("OBJECT_IS_UNROTATED", object.rotation == Vec3::ZERO),
            ("OBJECT_SPINS", object.spin != Vec3::ZERO),
            ("OBJECT_IS_STRETCHED", object.scale != Vec3::ONE),
        ] {
            flags |= if is_set { self.constant(flag)? } else { 0 };
        }
        self.set_field("object_flags", &[flags])
    }

    /// Projects every vertex, and gives the object's `projection`; or `None` if it is out of view.
    fn project(&mut self, faces: usize) -> Result<Option<u8>> {
        self.engine.set_byte("object", 0)?;
        if !self.engine.x(0).call("prepare_object")?.carry {
            return Ok(None);
        }
        self.engine.set_bytes("face_state", &vec![0x80; faces])?;
        self.engine.set_byte("show_details", 0x80)?;
        let shape_bank = self.engine.byte("shape_banks")?;
        self.engine.a(shape_bank).call("switch_bank")?;
        self.engine.call("shape0::project_vertices")?;
        let geometry_bank = self.constant("GEOMETRY_BANK")?;
        self.engine.a(geometry_bank).call("switch_bank")?;
        Ok(Some(self.engine.byte("projection")?))
    }

    /// The middle of a vertex's pixel on the screen, unless it is off the canvas.
    fn pixel(&self, vertex: usize) -> Result<Option<DVec2>> {
        let read = |name| -> Result<u8> {
            Ok(self.engine.peek(self.engine.address(name)? + vertex as u16))
        };
        let may_clip = self.engine.byte("projection")? & self.constant("MAY_CLIP")? != 0;
        if may_clip && read("vertex_outside")? != 0 {
            return Ok(None);
        }
        let above_screen = 8 + self.scene.view.height % 16 / 2;
        let y = f64::from(read("vertex_y")?) - f64::from(above_screen);
        Ok(Some(DVec2::new(read("vertex_x")?.into(), y) + 0.5))
    }
}

/// Degrees that are a whole number of the engine's 16-bit angles.
fn any_angle(random: &mut Rng) -> f32 {
    f32::from(random.u16(..)) * 360.0 / 65536.0
}

/// An object from 4 to 250 pixels in radius, whose centre is in the view or a little outside it.
fn any_object(random: &mut Rng, scene: &Scene, camera: &Camera) -> Object {
    let mut between = |least: f64, most: f64| least + random.f64() * (most - least);
    let (focal, height) = (f64::from(scene.view.focal), f64::from(scene.view.height));
    let depth = 100.0 * libm::exp2(between(0.0, 3.0));
    let radius = 4.0 * libm::exp2(between(0.0, 6.0)) * depth / focal;
    let across = DVec2::new(between(-170.0, 170.0), between(-0.7, 0.7) * height);
    let in_view = (across * between(0.0, 1.0).sqrt() * depth / focal).extend(depth);
    let scale = Vec3::new(1.0, between(0.3, 1.0) as f32, between(0.3, 1.0) as f32);

    // The world's axes, as an object at the origin shows them, take that back to the world.
    let unit = Object {
        radius: 1.0,
        ..Object::new(0)
    };
    let world = Pose::new(&unit, camera, 0.0);
    let along = |axis: Vec3| (world.vertex(axis) - world.p).dot(in_view - world.p);
    let kind = random.u8(..6);
    Object {
        radius: radius as f32,
        position: DVec3::from_array(Vec3::AXES.map(along)).as_vec3(),
        rotation: if kind < 2 {
            Vec3::ZERO
        } else {
            [(); 3].map(|()| any_angle(random)).into()
        },
        spin: if kind > 3 { Vec3::X } else { Vec3::ZERO },
        scale: if random.u8(..6) == 0 {
            scale
        } else {
            Vec3::ONE
        },
        ..unit
    }
}

#[test]
fn every_way_of_projecting_is_accurate_with_any_lens() -> Result<()> {
    let mut random = Rng::with_seed(1 + setting("POLYCART_SEED", 0));
    let mut errors = BTreeMap::<_, Vec<DVec2>>::new();
    let (mut worst, mut worst_case) = (0.0, String::new());
    for (focal, height) in [(64, 192), (114, 104), (256, 144), (300, 152), (1024, 192)] {
        let manifest = format!(
            "view = {{ focal = {focal}, height = {height} }}\ncamera.rho = 400\n\
             [[object]]\nmodel = 'flint.obj'\nradius = 4000"
        );
        let sample = Sample::new(format!("projection-{focal}"), manifest)?;
        let (scene, mesh) = (&sample.cart.scenes[0], &sample.cart.models[0].mesh);
        let mut stage = Stage::new(&sample)?;
        let is_in_view = |pixel: DVec2| {
            let from_middle = (pixel - DVec2::new(128.0, 120.0)).abs();
            from_middle.x < 128.0 - MOST && from_middle.y < f64::from(height) / 2.0
        };
        for _ in 0..600 {
            let camera = Camera {
                theta: any_angle(&mut random),
                phi: any_angle(&mut random),
                roll: any_angle(&mut random) * f32::from(random.u8(..2)),
                ..scene.camera
            };
            let object = any_object(&mut random, scene, &camera);
            stage.set_camera(&camera)?;
            stage.set_object(&object)?;
            let projection = stage.project(mesh.faces.len())?;
            let pose = Pose::new(&object, &camera, 0.0);
            for (index, &vertex) in mesh.vertices.iter().enumerate() {
                let point = pose.vertex(vertex);
                let exact = reference::project(point, &scene.view);
                // What is nearer than this is for the tests of clipping.
                if point.z < f64::from(object.radius) / 8.0 || !is_in_view(exact) {
                    continue;
                }
                let case =
                    || format!("vertex {index} of {object:?} from {camera:?}, focal {focal}");
                let drawn = projection.and(stage.pixel(index)?);
                ensure!(drawn.is_some(), "{} should be at {exact}", case());
                let error = drawn.unwrap_or_default() - exact;
                if error.length() > worst {
                    (worst, worst_case) = (error.length(), case());
                }
                let way = match projection.unwrap_or_default() {
                    bits if bits & stage.constant("IS_LARGE")? != 0 => "large",
                    bits if bits & stage.constant("IS_TINY")? != 0 => "tiny",
                    _ => "small",
                };
                errors.entry((way, focal)).or_default().push(error);
            }
        }
    }
    let mut worst_mean = 0.0_f64;
    for ((way, focal), errors) in &errors {
        let count = errors.len() as f64;
        let mean = errors.iter().map(|error| error.length()).sum::<f64>() / count;
        let most = errors
            .iter()
            .map(|error| error.length())
            .fold(0.0, f64::max);
        let bias = errors.iter().sum::<DVec2>() / count;
        println!(
            "{way}, focal {focal}: {count} vertices, {mean:.2} on average, {most:.2} at worst, bias {bias:.2}"
        );
        worst_mean = worst_mean.max(mean);
    }
    ensure!(errors.len() == 15, "some way was never taken");
    ensure!(worst_mean <= MOST_ON_AVERAGE, "{worst_mean} on average");
    ensure!(worst <= MOST, "{worst_case} is {worst} pixels out");
    Ok(())
}
