//! The constants that depend on a view's focal length and height.

use polycart_ppu_tables::{Digits, perspective};

use super::canvas::Window;

/// How many distances from the middle of the canvas have their own size limit, in steps of 16 pixels.
const SLANT_STEPS: usize = 16;

/// The scales from view space to clip space. Neither is more than 1.
pub struct Lens {
    across: f64,
    depth: f64,
    /// How far down the view's middle is, and its bottom, as fractions of 128 pixels.
    drop: f64,
    bottom: f64,
}

impl Lens {
    pub fn new(focal: f32, window: Window) -> Self {
        let zoom = f64::from(focal) / 128.0;
        Self {
            across: zoom.min(1.0),
            depth: zoom.recip().min(1.0),
            drop: window.drop() as f64 / 128.0,
            bottom: (window.rows * 4 + window.drop()) as f64 / 128.0,
        }
    }

    /// Where the camera's own X, Y and Z point in clip space.
    pub fn matrix(&self) -> [Digits; 9] {
        let x = [-self.across, 0.0, 0.0];
        let y = [0.0, -self.drop * self.depth, -self.depth];
        let z = [0.0, -self.across, 0.0];
        let rows = [x, y, z];
        std::array::from_fn(|index| Digits::fraction(rows[index / 3][index % 3]))
    }

    pub fn zoom(&self) -> u8 {
        byte_factor(self.across)
    }

    /// How far outside a side of the view, in clip space, a sphere of radius 1 can be and still show.
    pub fn side_reach(&self) -> u8 {
        byte_factor(libm::hypot(self.across, self.depth))
    }

    /// y / z at the bottom of the view, which also bounds the top.
    pub fn top_slope(&self) -> u8 {
        byte_factor(self.bottom)
    }

    pub fn top_reach(&self) -> u8 {
        byte_factor(libm::hypot(
            self.across,
            self.depth * (self.bottom + self.drop),
        ))
    }

    /// For each slant, the 256 * radius / z below which the byte matrix of `small.s` holds.
    pub fn largest_small_sizes(&self) -> [u8; SLANT_STEPS] {
        /// A row of the matrix is 192 * radius / z long, before the shear.
        const LONGEST: f64 = 123.7 / 192.0;
        std::array::from_fn(|step| {
            let slant = slant(step);
            let row = libm::hypot(self.across, slant * self.depth);
            let size = LONGEST / row.max(slant).max(1.0);
            (size.min(perspective::NEAREST / self.depth) * 256.0) as u8
        })
    }
}

/// A factor for `ADD_BYTE_PRODUCT`, rounded up.
fn byte_factor(factor: f64) -> u8 {
    128 + (factor * 64.0).ceil() as u8
}

/// The most that x / z or y / z can be at this step, with the drop of an odd view.
fn slant(step: usize) -> f64 {
    (step as f64 + 1.125) / 8.0
}
