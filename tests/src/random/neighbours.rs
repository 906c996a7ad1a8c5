//! Scenes whose objects are so close that their bounding spheres overlap.

use glam::{EulerRot, Quat, Vec3};

use super::{Random, SMALL_MODELS, Shot};

/// Half the side of a cube whose radius is 1.
const CUBE_REACH: f32 = 0.577_35;

fn still(model: &str, radius: f32, position: Vec3, rotation: Vec3) -> String {
    format!(
        "[[scene.object]]\nmodel = \"{model}\"\nradius = {radius}\nposition = {position:.2}\n\
         rotation = {rotation}\n"
    )
}

fn rotated(degrees: Vec3, point: Vec3) -> Vec3 {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x) * point
}

impl Random {
    /// Ships above a floor that is no backdrop, and a crate that stands on it.
    pub fn over_a_floor(&mut self, style: &str) -> String {
        let shot = self.orbit(40.0..86.0, 500.0..900.0);
        let level = shot.target - Vec3::Z * 60.0;
        let radius = (shot.rho * self.number(0.4..3.0)).round();
        let mut text = self.circling(style, &shot) + &still("floor.obj", radius, level, Vec3::ZERO);
        let heading = Vec3::Z * self.number(0.0..90.0).round();
        text += &still(
            "cube.obj",
            60.0,
            level + Vec3::Z * 60.0 * CUBE_REACH,
            heading,
        );
        for side in [-1.0, 1.0] {
            let model = self.pick(&SMALL_MODELS);
            let place = Vec3::new(side * 130.0, 0.0, self.number(52.0..150.0));
            text += &self.object(model, 50.0, level + place.round(), 60.0);
        }
        text
    }

    /// A turret that stands anywhere on a hull, which may be the smaller of the two.
    pub fn turret(&mut self, style: &str) -> String {
        let (shot, rotation) = (
            self.orbit(5.0..175.0, 450.0..800.0),
            self.vector(0.0..360.0),
        );
        let hull = self.vector(8.0..60.0) * Vec3::new(2.0, 3.0, 0.5);
        let turret = self.vector(8.0..30.0) * Vec3::new(1.0, 1.0, self.pick(&[1.0, 1.0, 4.0]));
        let [x, y] = [hull.x, hull.y].map(|reach| self.number(-reach..reach));
        let place = rotated(rotation, Vec3::new(x, y, hull.z + turret.z));
        let block = |reach: Vec3, place: Vec3| {
            still("cube.obj", 100.0, shot.target + place, rotation)
                + &format!("scale = {}\n", reach / CUBE_REACH / 100.0)
        };
        self.circling(style, &shot) + &block(hull, Vec3::ZERO) + &block(turret, place)
    }

    /// A ship that is in or near the opening of an arch or a ring.
    pub fn through_a_gate(&mut self, style: &str) -> String {
        let (shot, rotation) = (
            self.orbit(5.0..175.0, 350.0..1000.0),
            self.vector(0.0..360.0),
        );
        let (gate, axis) = self.pick(&[("arch.obj", Vec3::Y), ("ring.obj", Vec3::Z)]);
        let place = axis * self.number(-130.0..130.0) + self.vector(-25.0..25.0);
        let (ship, radius) = (
            self.pick(&["dart.obj", "scout.obj"]),
            self.number(25.0..65.0),
        );
        self.circling(style, &shot)
            + &still(gate, 220.0, shot.target, rotation)
            + &self.object(
                ship,
                radius.round(),
                shot.target + rotated(rotation, place).round(),
                60.0,
            )
    }

    /// Crates in a maze that is one model, from within its corridors or from above.
    pub fn in_a_maze(&mut self, style: &str) -> String {
        let mut shot = self.orbit(20.0..80.0, 2000.0..3000.0);
        let centre = shot.target;
        // The maze's cells are 400 wide, and these are round its middle.
        let mut cells = Vec::from_iter(
            (-2..=2)
                .flat_map(|x| (-2..=2).map(move |y| Vec3::new(x as f32, y as f32, 0.0) * 400.0)),
        );
        self.0.shuffle(&mut cells);
        if self.0.bool() {
            (shot.phi, shot.rho, shot.focal) = (90.0, 60.0, 160.0);
            shot.target = centre + cells[4];
        }
        let mut text = self.circling(style, &shot) + &still("maze.obj", 1428.0, centre, Vec3::ZERO);
        for cell in &cells[..4] {
            text += &self.object("cube.obj", 110.0, centre + *cell, 60.0);
        }
        text
    }

    /// A mountain on a floor, both of them backdrops, and a ship in front.
    pub fn two_backdrops(&mut self, style: &str) -> String {
        let shot = self.orbit(70.0..88.0, 700.0..1200.0);
        let level = shot.target - Vec3::Z * 100.0;
        let (floor, mountain) = (
            self.number(600.0..4000.0).round(),
            self.number(150.0..350.0).round(),
        );
        let place = self.vector(-200.0..200.0).with_z(mountain * CUBE_REACH);
        let backdrops = [
            still("floor.obj", floor, level, Vec3::ZERO),
            still("cube.obj", mountain, level + place, Vec3::Z * 30.0),
        ];
        self.circling(style, &shot)
            + &backdrops
                .map(|object| object + "backdrop = true\n")
                .concat()
            + &self.object("dart.obj", 40.0, shot.target, 60.0)
    }

    /// Towers in rows, and a ship in the street between them.
    pub fn street(&mut self, style: &str) -> String {
        let shot = self.orbit(30.0..100.0, 700.0..1200.0);
        let mut text = self.circling(style, &shot);
        for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            let place = Vec3::new(x * 130.0, y * 85.0, 0.0) + self.vector(-15.0..15.0);
            let (radius, heading) = (self.number(110.0..170.0), self.pick(&[0.0, 0.0, 30.0]));
            text += &still(
                "tower.obj",
                radius.round(),
                shot.target + place,
                Vec3::Z * heading,
            );
        }
        let place = self.vector(-120.0..120.0).with_x(0.0);
        text + &self.object("dart.obj", 35.0, shot.target + place, 60.0)
    }

    /// Two tumbling models that all but touch, and sometimes do pass through each other.
    pub fn near_miss(&mut self, style: &str) -> String {
        let shot = self.orbit(5.0..175.0, 400.0..700.0);
        let radii = [100.0, self.number(30.0..100.0).round()];
        let way = (self.vector(-99.0..99.0) + 0.5).normalize();
        let apart = way * (radii[0] + radii[1]) * self.number(0.5..1.0);
        let mut text = self.circling(style, &shot);
        for (radius, side) in radii.into_iter().zip([-0.5, 0.5]) {
            let model = self.pick(&SMALL_MODELS);
            text += &self.object(model, radius, shot.target + (apart * side).round(), 90.0);
        }
        text
    }

    fn orbit(&mut self, phi: std::ops::Range<f32>, rho: std::ops::Range<f32>) -> Shot {
        Shot {
            phi: self.number(phi).round(),
            rho: self.number(rho).round(),
            focal: 256.0,
            ..self.shot()
        }
    }

    /// The camera goes round so fast that each picture is from another side.
    fn circling(&mut self, style: &str, shot: &Shot) -> String {
        let heading = self.heading(style, shot);
        heading.replace("camera = {", "camera = { spin = 300,")
    }
}
