//! Images, and how they are laid on faces.

use std::io::Cursor;
use std::rc::Rc;

use glam::{Affine2, Vec2, Vec4};
use image::{ImageFormat, ImageReader, ImageResult, RgbaImage};

use crate::colour::Colour;

/// A wider or taller image is thinned to this. A whole model is under 200 pixels across.
const LARGEST_SIDE: u32 = 1024;

#[derive(Clone)]
pub struct Texture {
    image: Rc<RgbaImage>,
    /// From a face's texture coordinates to the image, whose top left is (0, 0) and bottom right
    /// (1, 1).
    pub transform: Affine2,
    pub wraps: [Wrap; 2],
}

/// What lies beyond the image along one axis.
#[derive(Clone, Copy)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

impl Texture {
    /// The transform for formats whose texture coordinates start at the bottom left.
    pub const FROM_BOTTOM: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);

    /// TGA has no signature, so an image in no other known format is taken to be one.
    pub fn decode(bytes: &[u8]) -> ImageResult<Self> {
        let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga);
        let whole = reader.with_guessed_format()?.decode()?;
        let sides = [whole.width(), whole.height()];
        let [width, height] = sides.map(|side| side.min(LARGEST_SIDE));
        let image = RgbaImage::from_fn(width, height, |x, y| {
            let place = |along: u32, of: u32, side: u32| {
                (u64::from(2 * along + 1) * u64::from(side) / u64::from(2 * of)) as u32
            };
            let (x, y) = (place(x, width, sides[0]), place(y, height, sides[1]));
            image::GenericImageView::get_pixel(&whole, x, y)
        });
        Ok(Self {
            image: Rc::new(image),
            transform: Affine2::IDENTITY,
            wraps: [Wrap::Repeat; 2],
        })
    }

    /// How many of the image's pixels lie between two texture coordinates.
    pub fn pixels_between(&self, from: Vec2, to: Vec2) -> f32 {
        let size = Vec2::new(self.image.width() as f32, self.image.height() as f32);
        (self.transform.transform_vector2(to - from) * size).length()
    }

    /// Linear light, and alpha.
    pub fn at(&self, uv: Vec2) -> Vec4 {
        let place = self.transform.transform_point2(uv);
        let x = self.wraps[0].index(place.x, self.image.width());
        let y = self.wraps[1].index(place.y, self.image.height());
        let pixel = self.image.get_pixel_checked(x, y);
        let [red, green, blue, alpha] = pixel.map_or([255; 4], |pixel| pixel.0);
        let light = Colour([red, green, blue]).linear();
        light.extend(f32::from(alpha) / 255.0)
    }
}

impl Wrap {
    fn index(self, place: f32, size: u32) -> u32 {
        let within = match self {
            Self::Clamp => place,
            // Palette textures are often read exactly at their far edge.
            Self::Repeat if place == 1.0 => place,
            Self::Repeat => place.rem_euclid(1.0),
            Self::Mirror => 1.0 - (place.rem_euclid(2.0) - 1.0).abs(),
        };
        ((within * size as f32) as u32).min(size.saturating_sub(1))
    }
}
