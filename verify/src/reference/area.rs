//! Rectangles of pixels, which may reach off the screen.

use glam::IVec2;
use polycart_emulator::Frame;
use polycart_engine::View;

/// Both corners are in it.
#[derive(Clone, Copy)]
pub struct Area {
    pub least: IVec2,
    pub most: IVec2,
}

impl Area {
    pub const SCREEN: Self = Self {
        least: IVec2::ZERO,
        most: IVec2::new(Frame::WIDTH as i32 - 1, Frame::HEIGHT as i32 - 1),
    };

    pub fn of(view: &View) -> Self {
        let border = IVec2::Y * (Frame::HEIGHT as i32 - i32::from(view.height)) / 2;
        Self {
            least: Self::SCREEN.least + border,
            most: Self::SCREEN.most - border,
        }
    }

    pub fn around(pixel: IVec2, reach: i32) -> Self {
        Self {
            least: pixel,
            most: pixel,
        }
        .grown(reach)
    }

    pub fn grown(self, margin: i32) -> Self {
        Self {
            least: self.least - margin,
            most: self.most + margin,
        }
    }

    pub fn contains(self, pixel: IVec2) -> bool {
        pixel.clamp(self.least, self.most) == pixel
    }

    pub fn pixels(self) -> impl Iterator<Item = IVec2> {
        let Self { least, most } = self;
        (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| IVec2::new(x, y)))
    }

    /// A pixel's place in [`Area::pixels`].
    pub fn index(self, pixel: IVec2) -> usize {
        let offset = pixel - self.least;
        (offset.y * (self.most.x - self.least.x + 1) + offset.x) as usize
    }
}
