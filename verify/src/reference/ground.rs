//! The endless floor, as the camera sees it.

use glam::{DVec2, DVec3};
use polycart_engine::Scene;

use super::geometry::{eye, viewing_matrix};

/// A depth beyond every object.
const FAR: f64 = 1e7;
/// Half the length of a line, at a depth of 1, that crosses the widest view.
const REACH: f64 = 8.0;
/// A camera that is this little below the ground counts as on it, and so above.
const LEVEL: f64 = 1e-6;

pub struct Ground {
    /// The way to it from the camera, straight down or straight up, in view space.
    toward: DVec3,
}

impl Ground {
    pub fn new(scene: &Scene, seconds: f64) -> Option<Self> {
        let height = eye(&scene.camera, seconds).z - f64::from(scene.view.ground?);
        let up = viewing_matrix(&scene.camera, seconds) * DVec3::Z;
        Some(Self {
            toward: if height < -LEVEL { up } else { -up },
        })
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
