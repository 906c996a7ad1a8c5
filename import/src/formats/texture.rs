//! Images, read for the colour under each face.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use glam::Vec2;
use image::{ImageFormat, ImageReader, RgbaImage};

use super::Cause;
use crate::colour::Colour;
use crate::input::{Inputs, beside};

pub struct Texture(RgbaImage);

impl Texture {
    /// TGA has no signature, so an image in no other known format is taken to be one.
    pub fn decode(bytes: &[u8]) -> Result<Self, Cause> {
        let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga);
        let image = reader.with_guessed_format()?.decode()?.into_rgba8();
        if image.is_empty() {
            return Err("the image is empty".into());
        }
        Ok(Self(image))
    }

    /// The average colour of a polygon with these texture coordinates, where (0, 0) is the top
    /// left. `None` if it is all transparent.
    pub fn colour_under(&self, corners: &[Vec2]) -> Option<Colour> {
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let spokes = corners
            .iter()
            .flat_map(|&corner| [0.3, 0.6].map(|reach| middle.lerp(corner, reach)));
        Colour::blend(spokes.filter_map(|uv| self.texel(uv)))
    }

    fn texel(&self, uv: Vec2) -> Option<Colour> {
        let index = |share: f32, size: u32| {
            let wrapped = if share == 1.0 {
                share
            } else {
                share.rem_euclid(1.0)
            };
            ((wrapped * size as f32) as u32).min(size - 1)
        };
        let (width, height) = self.0.dimensions();
        let [red, green, blue, alpha] = self.0.get_pixel(index(uv.x, width), index(uv.y, height)).0;
        (alpha >= 128).then_some(Colour([red, green, blue]))
    }
}

/// Reads a file that a model names. Exporters often write a path on their own machine, or one whose
/// case only Windows would match. So this also looks beside the model, and accepts the name in any
/// case.
pub fn read_companion(
    model: &Path,
    name: &str,
    inputs: &mut Inputs,
) -> Result<(PathBuf, Vec<u8>), Cause> {
    let name = name.trim_matches('"');
    let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let places = [beside(model, name), beside(model, last_part)];
    let respelt = places
        .iter()
        .filter_map(|place| inputs.in_any_case(place))
        .collect::<Vec<_>>();
    let mut read = |path: &PathBuf| inputs.read(path).map(|bytes| (path.clone(), bytes));
    read(&places[0]).or_else(|error| {
        let found = places[1..]
            .iter()
            .chain(&respelt)
            .find_map(|path| read(path).ok());
        found.ok_or_else(|| format!("cannot read {name}: {error}").into())
    })
}
