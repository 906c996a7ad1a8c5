//! The endless floor, as the camera sees it.

use glam::{DMat3, DVec2, DVec3};
use polycart_engine::{Scene, View};

use super::geometry::{eye, viewing_matrix};

/// A depth beyond every object.
const FAR: f64 = 1e7;
/// Half the length of a line, at a depth of 1, that crosses the widest view.
const REACH: f64 = 8.0;
/// A camera that is this little below the ground counts as on it, and so above.
const LEVEL: f64 = 1e-6;

/// Marks are this many spacings each way from their middle one.
const MARKS_REACH: f64 = 2.0;
/// How far the engine's short numbers may move that middle, in spacings, and a mark's depth, as a share.
const MIDDLE_TOLERANCE: f64 = 0.1;
const DEPTH_TOLERANCE: f64 = 0.02;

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

    /// The marks in view space, by the rule in `docs/manifest.md`. A `lean` of 1 adds those that
    /// only just miss it, and -1 leaves out those that only just meet it.
    pub fn marks(&self, view: &View, lean: f64) -> Vec<DVec3> {
        let Some(spacing) = view.marks.map(f64::from) else {
            return Vec::new();
        };
        let (eye, zoom) = (self.eye / spacing, f64::from(view.focal) / 256.0);
        let middle = eye + self.viewing.row(2) * (3.0 * zoom + eye.z.abs());
        let reach = MARKS_REACH + 0.5 + lean * MIDDLE_TOLERANCE;
        let lines = |middle: f64| (middle - reach).ceil() as i32..=(middle + reach).floor() as i32;
        let deepest = 8.0 * zoom.max(0.5);
        let slack = 1.0 + lean * DEPTH_TOLERANCE;
        lines(middle.x)
            .flat_map(|x| lines(middle.y).map(move |y| DVec3::new(x.into(), y.into(), 0.0)))
            .map(|mark| self.viewing * (mark - eye))
            .filter(|mark| (deepest / 16.0 / slack..deepest * slack).contains(&mark.z))
            .map(|mark| mark * spacing)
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
