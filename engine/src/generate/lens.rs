//! The constants that depend on a view's focal length and height.

use polycart_asm::{Code, sym};
use polycart_ppu_tables::Digits;
use polycart_ppu_tables::perspective::{MatrixScale, SHORTENING, SMALL, TINY};

use super::canvas::Window;
use crate::{Cart, View};

/// The bytes from one scene's entries to the next in a table of sizes.
const SCENE_ENTRIES: usize = 16;

/// The longest that a row for x or y may be, so that four times its square fits in a byte.
const LONGEST_ROW: f64 = 123.0;
/// The same for the row for depth, which has no half steps.
const LONGEST_DEPTH_ROW: f64 = 125.0;
/// The most that the shear's factor, a signed byte, may be.
const LARGEST_SHEAR: f64 = 124.0;
/// How many pixels a vertex may be from where it should be.
const VERTEX_ERROR: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Lens {
    focal: f64,
    window: Window,
}

impl Lens {
    pub fn new(view: &View) -> Self {
        Self {
            focal: view.focal.into(),
            window: Window::new(view.height),
        }
    }

    /// The scales from view space to clip space, for x and y and then for depth. Neither is more than 1.
    pub fn clip_scales(&self) -> [f64; 2] {
        let zoom = self.focal / 128.0;
        [zoom.min(1.0), zoom.recip().min(1.0)]
    }

    /// The named bytes that go in the settings of the scene with this index.
    pub fn settings(&self, scene: usize) -> Vec<(&'static str, Vec<u8>)> {
        // focal = 256 * 2^exponent * fraction. A fraction of 1 is stored as 0, and saves a product.
        let exponent = libm::log2(self.focal / 256.0).ceil().max(0.0);
        let fraction = Digits::fraction(self.focal / 256.0 / libm::exp2(exponent));
        let is_whole = fraction.value() == Digits::ONE;
        let fraction = if is_whole { [0; 2] } else { fraction.bytes() };

        // A factor, and how often to double the radius first so that the factor fits in a byte.
        let depth_factor = |scale: MatrixScale| {
            let factor = scale.in_depth / self.focal;
            let doublings = libm::log2(factor * 64.0 / 127.0).ceil().max(0.0);
            vec![byte_factor(factor / libm::exp2(doublings)), doublings as u8]
        };
        // A mesh's unit is 126 * 256. The radius is scaled by that too, and then doubled.
        let scales = |scale: f64| {
            let digits = |lens: f64| Digits::fraction(scale * lens).bytes();
            self.clip_scales().map(digits).concat()
        };
        // The inward normal of the plane through the camera and a side of the view, negated.
        let normal = |pixels: f64| {
            let length = libm::hypot(self.focal, pixels);
            vec![
                byte_factor(self.focal / length),
                byte_factor(-pixels / length),
            ]
        };
        let half_height = self.window.rows * 4;
        vec![
            ("lens_shifts", vec![(exponent - 3.0) as i8 as u8]),
            ("lens_fraction", fraction.into()),
            ("lens_tables", vec![(scene * SCENE_ENTRIES) as u8]),
            ("small_depth_factor", depth_factor(SMALL)),
            ("tiny_depth_factor", depth_factor(TINY)),
            ("centre_scales", scales(2.0 * SHORTENING * SHORTENING)),
            ("radius_scales", scales(-2.0 * SHORTENING)),
            ("side_normal", normal(128.0)),
            ("top_normal", normal(half_height as f64)),
            ("lowest_lean", vec![(128 + half_height / 2) as u8]),
        ]
    }

    /// The farthest from its centre, along x or y, that a sphere of this radius in pixels shows,
    /// when that centre is so many pixels from the middle of the view.
    fn reach(&self, radius: f64, distance: f64) -> f64 {
        let (nearness, slope) = (radius / self.focal, distance / self.focal);
        let flatness = 1.0 - nearness * nearness;
        radius * (libm::sqrt(flatness + slope * slope) + nearness * slope) / flatness
    }

    /// Whether the byte matrix of an object of this radius and distance keeps within its bytes.
    fn fits(&self, scale: MatrixScale, radius: f64, distance: f64) -> bool {
        let slope = distance / self.focal;
        let length = scale.across * radius;
        // The last half step of `lean` does not fit in a byte.
        distance < 256.0
            && length * libm::hypot(1.0, slope) <= LONGEST_ROW
            && scale.in_depth * radius / self.focal <= LONGEST_DEPTH_ROW
            && 2.0 * length * slope / SHORTENING <= LARGEST_SHEAR
            && self.reach(radius / SHORTENING, distance) + VERTEX_ERROR <= 127.0
    }

    /// Whether an object of this radius and distance keeps within the canvas.
    fn stays_on_canvas(&self, radius: f64, distance: f64) -> bool {
        let room = 127.0 - distance - self.window.drop() as f64;
        radius < self.focal / 2.0
            && self.reach(radius / SHORTENING, distance) + VERTEX_ERROR <= room
    }
}

/// Adds the tables of radii in half pixels below which an object is small, is tiny, and needs no clipping.
/// They go by a centre's distance from the middle of the view: the first two in steps of 32 pixels,
/// and the last in steps of 8.
pub fn size_limits(code: &mut Code, cart: &Cart) {
    let limits = |step: usize, count: usize, holds: &dyn Fn(f64, f64) -> bool| -> Vec<u8> {
        let limit = |index: usize| {
            let distance = (index * step) as f64;
            (1..=u8::MAX)
                .take_while(|&halves| holds(f64::from(halves) / 2.0, distance))
                .count() as u8
        };
        (1..=count).map(limit).collect()
    };
    let lenses = || cart.scenes.iter().map(|scene| Lens::new(&scene.view));
    code.label("small_limits");
    for (lens, scale) in lenses().flat_map(|lens| [(lens, SMALL), (lens, TINY)]) {
        let fits = |radius, distance| lens.fits(scale, radius, distance);
        code.bytes(&limits(32, SCENE_ENTRIES / 2, &fits));
    }
    code.constant("tiny_limits", sym("small_limits") + SCENE_ENTRIES / 2);
    code.label("unclipped_limits");
    for lens in lenses() {
        let stays = |radius, distance| lens.stays_on_canvas(radius, distance);
        code.bytes(&limits(8, SCENE_ENTRIES, &stays));
    }
}

/// A factor for `ADD_BYTE_PRODUCT`.
fn byte_factor(factor: f64) -> u8 {
    (128.0 + factor * 64.0).round() as u8
}
