//! Rectangles of pixels, which may reach off the screen.

use glam::IVec2;
use polycart_emulator::Frame;
use polycart_engine::{Style, View};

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

    pub fn around(pixel: IVec2, reach: IVec2) -> Self {
        Self {
            least: pixel,
            most: pixel,
        }
        .grown(reach)
    }

    pub fn grown(self, margin: IVec2) -> Self {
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

/// What a picture is made of: pixels, or in `blocks`, blocks of them.
#[derive(Clone, Copy)]
pub struct Grain {
    size: IVec2,
    /// The corner of the first.
    origin: IVec2,
}

impl Grain {
    pub fn of(view: &View) -> Self {
        Self {
            size: match view.style {
                Style::Blocks => IVec2::new(2, 4),
                _ => IVec2::ONE,
            },
            origin: Area::of(view).least,
        }
    }

    /// What it adds to a tolerance: a block, or nothing.
    pub fn coarseness(self) -> IVec2 {
        self.size * i32::from(self.size != IVec2::ONE)
    }

    /// How much farther than a pixel's own middle the place can be whose ink it shows.
    pub fn sampling_error(self) -> f64 {
        (self.size - 1).as_dvec2().length() / 2.0
    }

    /// The column and row of the block that holds a pixel.
    pub fn number(self, pixel: IVec2) -> IVec2 {
        (pixel - self.origin).div_euclid(self.size)
    }

    /// The block that holds a pixel.
    pub fn block(self, pixel: IVec2) -> Area {
        let least = self.origin + self.number(pixel) * self.size;
        Area {
            least,
            most: least + self.size - 1,
        }
    }
}
