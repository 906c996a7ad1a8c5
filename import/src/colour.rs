//! Colours as files give them, and as the eye compares them.

use std::sync::LazyLock;

use glam::{Mat3, Vec3};

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// From sRGB channels that run from 0 to 1.
    pub fn from_srgb(channels: Vec3) -> Self {
        Self(
            channels
                .to_array()
                .map(|channel| (channel * 255.0).round() as u8),
        )
    }

    pub fn from_linear(light: Vec3) -> Self {
        Self::from_srgb(light.map(|channel| match channel {
            ..0.003_130_8 => channel * 12.92,
            _ => 1.055 * libm::powf(channel, 1.0 / 2.4) - 0.055,
        }))
    }

    pub fn linear(self) -> Vec3 {
        static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|channel| match channel as f32 / 255.0 {
                channel @ ..0.040_45 => channel / 12.92,
                channel => libm::powf((channel + 0.055) / 1.055, 2.4),
            })
        });
        Vec3::from_array(self.0.map(|channel| LIGHT[usize::from(channel)]))
    }

    /// What the colours look like side by side from far away. `None` if there are none.
    pub fn blend(colours: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add = |(sum, count), colour: Self| (sum + colour.linear(), count + 1.0);
        let (sum, count) = colours.into_iter().fold((Vec3::ZERO, 0.0), add);
        (count > 0.0).then(|| Self::from_linear(sum / count))
    }

    /// Lightness and two axes of hue in Björn Ottosson's Oklab, where distance is visible difference.
    pub fn oklab(self) -> Vec3 {
        const CONES: Mat3 = Mat3::from_cols_array(&[
            0.41222, 0.21190, 0.08830, 0.53633, 0.68070, 0.28172, 0.05145, 0.10740, 0.62998,
        ]);
        const OPPONENTS: Mat3 = Mat3::from_cols_array(&[
            0.21045, 1.97800, 0.02590, 0.79362, -2.42859, 0.78277, -0.00407, 0.45059, -0.80867,
        ]);
        OPPONENTS * (CONES * self.linear()).map(libm::cbrtf)
    }
}
