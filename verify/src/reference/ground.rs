//! The endless floor, as the camera sees it.

use glam::{DMat3, DVec2, DVec3};
use polycart_engine::{Scene, View};

use super::geometry::{eye, viewing_matrix};
use super::shapes::Drawn;
use super::tolerance;

/// A depth beyond every object.
const FAR: f64 = 1e7;
/// Half the length of a line, at a depth of 1, that crosses the widest view.
const REACH: f64 = 8.0;
/// A camera that is this little below the ground counts as on it, and so above.
const LEVEL: f64 = 1e-6;

/// Marks lie within this many spacings of the spot that they are drawn round.
const MARKS_REACH: f64 = 2.5;

pub struct Ground {
    viewing: DMat3,
    /// Where the camera is over the ground, and how high.
    eye: DVec3,
    /// The way to it from the camera, straight down or straight up, in view space.
    toward: DVec3,
}

impl Ground {
    pub fn new(scene: &Scene, seconds: f64) -> Option<Self> {
        let eye = eye(&scene.camera, seconds) - DVec3::Z * f64::from(scene.view.ground?);
        let viewing = viewing_matrix(&scene.camera, seconds);
        let up = viewing * DVec3::Z;
        Some(Self {
            viewing,
            eye,
            toward: if eye.z < -LEVEL { up } else { -up },
        })
    }

    /// The marks in view space, by the rule in `docs/manifest.md`.
    pub fn marks(&self, view: &View) -> Vec<(DVec3, Drawn)> {
        let Some(spacing) = view.marks.map(f64::from) else {
            return Vec::new();
        };
        let (eye, zoom) = (self.eye / spacing, f64::from(view.focal) / 256.0);
        let middle = eye + self.viewing.row(2) * (3.0 * zoom + eye.z.abs());
        let deepest = 8.0 * zoom.max(0.5);
        let mark = |place: DVec3| {
            let point = self.viewing * (place - eye);
            let in_square = MARKS_REACH - (place - middle).truncate().abs().max_element();
            let in_depth = (point.z - deepest / 16.0).min(deepest - point.z);
            let drawn = Drawn::by(in_square.min(in_depth), tolerance::MARK_SPACINGS);
            (point * spacing, drawn)
        };
        let lines = |middle: f64| (-3..=3).map(move |step| middle.round() + f64::from(step));
        lines(middle.x)
            .flat_map(|x| lines(middle.y).map(move |y| mark(DVec3::new(x, y, 0.0))))
            .filter(|&(_, drawn)| drawn > Drawn::No)
            .collect()
    }

    pub fn meets(&self, ray: DVec3) -> bool {
        self.toward.dot(ray) > 0.0
    }

    /// The ends of the horizon in view space, unless the camera looks straight up or down.
    pub fn horizon(&self) -> Option<[DVec3; 2]> {
        let across: DVec2 = self.toward.truncate().try_normalize()?;
        let nearest = across * -self.toward.z / self.toward.truncate().length();
        Some([-REACH, REACH].map(|along| (nearest + across.perp() * along).extend(1.0) * FAR))
    }
}
