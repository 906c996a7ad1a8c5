//! Rectangles of pixels, which may reach off the screen.

use std::ops::{Index, IndexMut};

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

    /// The least that holds both.
    pub fn join(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    /// The part that is in the other, which may be empty.
    pub fn within(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            most: self.most.min(other.most),
        }
    }

    pub fn contains(self, pixel: IVec2) -> bool {
        let Self { least, most } = self;
        least.x <= pixel.x && pixel.x <= most.x && least.y <= pixel.y && pixel.y <= most.y
    }

    pub fn pixels(self) -> impl Iterator<Item = IVec2> {
        let Self { least, most } = self;
        (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| IVec2::new(x, y)))
    }

    /// A pixel's place in [`Area::pixels`].
    fn index(self, pixel: IVec2) -> usize {
        let offset = pixel - self.least;
        (offset.y * (self.most.x - self.least.x + 1) + offset.x) as usize
    }
}

/// A value for each pixel of an area.
pub struct Map<T> {
    pub area: Area,
    values: Vec<T>,
}

impl<T: Copy> Map<T> {
    pub fn new(area: Area, value: T) -> Self {
        let size = (area.most - area.least + 1).max(IVec2::ZERO);
        let values = vec![value; size.element_product() as usize];
        Self { area, values }
    }

    pub fn from_fn(area: Area, value: impl FnMut(IVec2) -> T) -> Self {
        let values = area.pixels().map(value).collect();
        Self { area, values }
    }

    pub fn get(&self, pixel: IVec2) -> Option<T> {
        self.area.contains(pixel).then(|| self[pixel])
    }
}

impl<T> Index<IVec2> for Map<T> {
    type Output = T;

    fn index(&self, pixel: IVec2) -> &T {
        &self.values[self.area.index(pixel)]
    }
}

impl<T> IndexMut<IVec2> for Map<T> {
    fn index_mut(&mut self, pixel: IVec2) -> &mut T {
        &mut self.values[self.area.index(pixel)]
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
