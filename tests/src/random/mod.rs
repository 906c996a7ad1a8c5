//! Seeded random scenes, as the text of a manifest.

mod neighbours;

use std::ops::Range;

use fastrand::Rng;
use glam::Vec3;

use crate::{setting, tallest_view};

/// Few faces each, so that a crowd of them stays within the tiles.
pub const SMALL_MODELS: [&str; 8] = [
    "cottage.obj",
    "crystal.obj",
    "cube.obj",
    "dart.obj",
    "fir.obj",
    "sails.obj",
    "scout.obj",
    "mill.obj",
];
const LARGE_MODELS: [&str; 6] = [
    "brilliant.obj",
    "cartridge.obj",
    "flint.obj",
    "kestrel.obj",
    "ring.obj",
    "swift.obj",
];

pub struct Random(pub Rng);

/// A camera, and the size of the view that it fills.
struct Shot {
    theta: f32,
    phi: f32,
    rho: f32,
    target: Vec3,
    focal: f32,
    height: u32,
}

/// Makes a scene in a style.
pub type SceneMaker = fn(&mut Random, &str) -> String;

impl Random {
    /// `POLYCART_SEED` gives every test other scenes.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed + 1000 * setting("POLYCART_SEED", 0)))
    }

    /// One model in any pose, at the benchmark's distance.
    pub fn posed(&mut self, style: &str, model: &str, most_spin: f32) -> String {
        let shot = Shot {
            rho: 380.0,
            focal: 256.0,
            height: 192,
            ..self.shot()
        };
        self.heading(style, &shot) + &self.object(model, 120.0, shot.target, most_spin)
    }

    /// One model, stretched, at any focal length and height of view.
    pub fn stretched(&mut self, style: &str) -> String {
        let mut shot = self.shot();
        shot.rho = (shot.focal * self.number(2.6..5.0) * 60.0 / 100.0 + 200.0).round();
        let scale = Vec3::from_array([0; 3].map(|_| self.number(0.4..2.0)));
        let model = self.pick(&LARGE_MODELS);
        let object = self.object(model, 60.0, shot.target, 60.0);
        self.heading(style, &shot) + &object + &format!("scale = {scale:.2}\n")
    }

    /// Objects at many depths whose bounding spheres are apart. Some overlap on the screen, some
    /// are cut by the edge of the view, and some are dots.
    pub fn crowd(&mut self, style: &str) -> String {
        let shot = self.shot();
        let (mut text, mut spheres) = (self.heading(style, &shot), Vec::<(Vec3, f32)>::new());
        let wanted = self.0.usize(4..=16);
        while spheres.len() < wanted {
            let depth = 300.0 * libm::exp2f(self.number(0.0..5.0));
            let pixels = if spheres.len() < 3 {
                15.0..40.0
            } else {
                0.5..12.0
            };
            let radius = (self.number(pixels) * depth / shot.focal).max(2.0).round();
            let spread = if self.0.bool() { 0.3 } else { 1.1 };
            let x = self.number(-spread..spread) * 128.0;
            let y = self.number(-spread..spread) * shot.height as f32 / 2.0;
            let centre = shot.world(x, y, depth);
            if spheres
                .iter()
                .all(|&(other, reach)| centre.distance(other) > 1.05 * (radius + reach))
            {
                spheres.push((centre, radius));
                let model = self.pick(&SMALL_MODELS);
                text += &self.object(model, radius, centre, 60.0);
            }
        }
        text
    }

    /// An object so near that it runs off the view, and often behind the camera.
    pub fn close_up(&mut self, style: &str) -> String {
        let mut shot = self.shot();
        shot.focal = shot.focal.min(320.0);
        let aside = self.vector(-110.0..110.0);
        let centre = shot.world(0.0, 0.0, self.number(60.0..260.0)) + aside;
        let model = self.pick(&[
            "cube.obj",
            "dart.obj",
            "cottage.obj",
            "scout.obj",
            "sails.obj",
        ]);
        self.heading(style, &shot) + &self.object(model, 120.0, centre, 60.0)
    }

    /// A cube that is stretched into a pole, which runs far outside the view.
    pub fn pole(&mut self, style: &str) -> String {
        let mut shot = self.shot();
        shot.focal = shot.focal.min(320.0);
        let length = self.number(4.0..12.0);
        let object = self.object("cube.obj", 120.0, shot.target, 60.0);
        self.heading(style, &shot) + &object + &format!("scale = [0.3, 0.3, {length:.1}]\n")
    }

    /// A rod that runs from ahead of the camera to behind it, and whose nearest edge misses it by as
    /// little as a 25th of its radius. That is as near as 16 bits can place an edge to 3 pixels.
    pub fn near_edge(&mut self, style: &str) -> String {
        let mut shot = self.shot();
        shot.focal = shot.focal.min(320.0);
        let (sine, cosine) = libm::sincosf(self.number(0.0..std::f32::consts::TAU));
        let miss = self.number(42.0..120.0) * shot.focal;
        let beside = shot.world(miss * cosine, miss * sine, 1.0);
        let (x, y) = (self.number(-60.0..60.0), self.number(-40.0..40.0));
        let along = (shot.world(x, y, 1000.0) - beside).normalize();
        let (tilt, heading) = (libm::asinf(-along.z), libm::atan2f(along.y, along.x));
        let object = format!(
            "[[scene.object]]\nmodel = \"rod.obj\"\nradius = 600\nposition = {}\nrotation = [{:.0}, {:.2}, {:.2}]\n",
            (beside + along * self.number(100.0..550.0)).round(),
            self.number(0.0..360.0),
            tilt.to_degrees(),
            heading.to_degrees(),
        );
        self.heading(style, &shot) + &object
    }

    /// Objects over a floor that reaches behind the camera.
    pub fn landscape(&mut self, style: &str) -> String {
        let shot = Shot {
            phi: self.number(55.0..86.0).round(),
            focal: 256.0,
            ..self.shot()
        };
        let mut text = self.heading(style, &shot);
        text += &format!(
            "[[scene.object]]\nmodel = \"floor.obj\"\nbackdrop = true\nradius = {}\nposition = {}\n",
            (shot.rho * self.number(1.5..3.0)).round(),
            shot.target - Vec3::Z * 80.0,
        );
        for side in [-1.0, 1.0] {
            let model = self.pick(&SMALL_MODELS);
            text += &self.object(model, 70.0, shot.target + Vec3::X * side * 90.0, 60.0);
        }
        text
    }

    /// The ground from any attitude, with its horizon usually in view, and one object before it.
    /// A quarter of the cameras are below it.
    pub fn horizon(&mut self, style: &str) -> String {
        let mut shot = self.shot();
        let half_view = libm::atanf(150.0 / shot.focal).to_degrees();
        shot.phi = match self.0.u8(..8) {
            0 => self.pick(&[0.0, 90.0, 180.0, 270.0]),
            1 => self.number(0.0..360.0),
            _ => 90.0 + self.number(-half_view..half_view),
        };
        let height = self.number(20.0..3000.0) * self.pick(&[1.0, 1.0, 1.0, -1.0]);
        let spin = self.number(-90.0..90.0);
        self.over_ground(style, &shot, height, spin, "false")
    }

    /// The ground with its marks, from near enough to see them.
    ///
    /// The camera's angles and their sines have 16 bits, which can move it by a 6,000th of `rho`. That would
    /// show in marks that are much nearer than the target, so such a camera does not spin, and its angles
    /// are whole steps of the table of sines.
    pub fn marks(&mut self, style: &str) -> String {
        let mut shot = self.shot();
        let spacing = 16 << self.0.u32(..10);
        let side = self.pick(&[1.0, 1.0, 1.0, -1.0]);
        let dip = libm::atanf(self.number(0.0..200.0) / shot.focal).to_degrees();
        shot.phi = 90.0 - side * self.pick(&[dip, dip, dip, 60.0, 90.0]);
        let height = side * spacing as f32 * self.number(0.1..1.6);
        let mut spin = self.number(-90.0..90.0);
        if shot.rho > spacing as f32 {
            let step = 360.0 / 2048.0;
            [shot.theta, shot.phi] =
                [shot.theta, shot.phi].map(|angle| (angle / step).round() * step);
            spin = 0.0;
        }
        self.over_ground(style, &shot, height, spin, &spacing.to_string())
    }

    /// The camera is `height` above the ground.
    fn over_ground(
        &mut self,
        style: &str,
        shot: &Shot,
        height: f32,
        spin: f32,
        marks: &str,
    ) -> String {
        let ground = (shot.world(0.0, 0.0, 0.0).z - height).round();
        let any = self.number(-180.0..180.0);
        let roll = self.pick(&[any, any, any, any / 8.0, 0.0, 90.0, 180.0]);
        let heading = self.heading(style, shot);
        let model = self.pick(&SMALL_MODELS);
        let radius = (shot.rho * 20.0 / shot.focal).round();
        heading
            .replace(
                "view = {",
                &format!("view = {{ ground = {ground}, marks = {marks},"),
            )
            .replace(
                "camera = {",
                &format!("camera = {{ roll = {roll}, spin = {spin},"),
            )
            + &self.object(model, radius, shot.target, 60.0)
    }

    pub const MAKERS: [SceneMaker; 4] = [
        Self::stretched,
        Self::crowd,
        Self::close_up,
        Self::landscape,
    ];

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    fn number(&mut self, range: Range<f32>) -> f32 {
        range.start + self.0.f32() * (range.end - range.start)
    }

    fn vector(&mut self, range: Range<f32>) -> Vec3 {
        Vec3::from_array([0; 3].map(|_| self.number(range.clone()).round()))
    }

    fn shot(&mut self) -> Shot {
        Shot {
            theta: self.number(0.0..360.0).round(),
            phi: self.number(5.0..175.0).round(),
            rho: self.number(400.0..1200.0).round(),
            target: self.vector(-8000.0..8000.0),
            focal: (64.0 * libm::exp2f(self.number(0.0..4.0))).round(),
            height: 8 * self.0.u32(12..=24),
        }
    }

    fn heading(&mut self, style: &str, shot: &Shot) -> String {
        let Shot {
            theta,
            phi,
            rho,
            target,
            focal,
            height,
        } = shot;
        let height = (*height).min(tallest_view(style));
        // The half keeps it from being zero.
        let light = self.vector(-9.0..9.0) + 0.5;
        format!(
            "\n[[scene]]\n\
             view = {{ style = \"{style}\", focal = {focal}, height = {height}, light = {light} }}\n\
             camera = {{ theta = {theta}, phi = {phi}, rho = {rho}, target = {target} }}\n"
        )
    }

    fn object(&mut self, model: &str, radius: f32, position: Vec3, most_spin: f32) -> String {
        format!(
            "[[scene.object]]\nmodel = \"{model}\"\nradius = {radius}\nposition = {position}\n\
             rotation = {}\nspin = {}\n",
            self.vector(0.0..360.0),
            self.vector(-most_spin..most_spin),
        )
    }
}

impl Shot {
    /// The point that lies at this depth, and this many pixels right and up from the view's centre.
    fn world(&self, x: f32, y: f32, depth: f32) -> Vec3 {
        let (theta, phi) = (self.theta.to_radians(), self.phi.to_radians());
        let [(sin_theta, cos_theta), (sin_phi, cos_phi)] = [theta, phi].map(libm::sincosf);
        let back = Vec3::new(cos_theta * sin_phi, sin_theta * sin_phi, cos_phi);
        let right = Vec3::new(-sin_theta, cos_theta, 0.0);
        let ray = (right * x + back.cross(right) * y) / self.focal - back;
        (self.target + back * self.rho + ray * depth).round()
    }
}
