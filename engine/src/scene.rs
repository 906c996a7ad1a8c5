//! What a cartridge shows: the input of the compiler, in floating point.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::{Game, Mapper, Model};

/// Everything that goes into one ROM.
#[derive(Clone, Debug, PartialEq)]
pub struct Cart {
    pub mapper: Mapper,
    pub models: Vec<Model>,
    /// The first shows at power-on, and Select moves to the next.
    pub scenes: Vec<Scene>,
    /// With a game, the pad does only what the game says.
    pub game: Option<Game>,
}

impl Cart {
    pub const MAX_SCENES: usize = 16;

    pub(crate) fn fills_faces(&self) -> bool {
        self.uses(Style::Solid) || self.uses(Style::Outline)
    }

    pub(crate) fn has_light(&self) -> bool {
        self.scenes.iter().any(|scene| scene.view.style.is_shaded())
    }

    /// Whether any scene draws in the pattern tables, as all but `blocks` do.
    pub(crate) fn draws_tiles(&self) -> bool {
        (self.scenes.iter()).any(|scene| scene.view.style != Style::Blocks)
    }

    pub(crate) fn has_ground(&self) -> bool {
        self.scenes.iter().any(|scene| scene.view.ground.is_some())
    }

    pub(crate) fn has_marks(&self) -> bool {
        self.has_ground() && self.scenes.iter().any(|scene| scene.view.marks.is_some())
    }

    /// Whether the scene hides things, and its objects' bounding spheres can overlap.
    pub(crate) fn may_overlap_in(&self, scene: &Scene) -> bool {
        scene.view.style != Style::Wire
            && (self.game.is_some() || scene.overlapping_pairs().next().is_some())
    }

    pub(crate) fn sorts_overlaps(&self) -> bool {
        self.scenes.iter().any(|scene| self.may_overlap_in(scene))
    }

    pub(crate) fn camera_spins(&self) -> bool {
        self.scenes.iter().any(|scene| scene.camera.spin != 0.0)
    }

    /// Whether the scene with this index is a still picture, and has no view.
    pub fn is_still(&self, scene: usize) -> bool {
        (self.game.as_ref()).is_some_and(|game| game.art[scene].picture.is_some())
    }

    /// Whether any scene is drawn in this style.
    pub fn uses(&self, style: Style) -> bool {
        self.scenes.iter().any(|scene| scene.view.style == style)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub view: View,
    pub camera: Camera,
    pub objects: Vec<Object>,
}

impl Scene {
    pub const MAX_OBJECTS: usize = 16;

    /// The objects whose bounding spheres overlap at the start, unless just one is a backdrop.
    pub(crate) fn overlapping_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let pairs = (0..self.objects.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        pairs.filter(|pair| {
            let [a, b] = pair.map(|index| &self.objects[index]);
            let reach = a.bounding_radius() + b.bounding_radius();
            a.backdrop == b.backdrop && a.position.distance(b.position) < reach
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// The edges of faces that face the camera.
    Wire,
    /// Filled, lit faces, and the lines that lie on no face.
    Solid,
    /// Edges as in `Wire`, hidden by the faces in front of them.
    Outline,
    /// As `Solid`, in blocks 2 pixels wide and 4 high.
    Blocks,
}

impl Style {
    /// Whether faces show, lit or painted.
    pub fn is_shaded(self) -> bool {
        matches!(self, Self::Solid | Self::Blocks)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub style: Style,
    /// Scanlines, centred on y = 120. A multiple of 8.
    pub height: u8,
    /// Pixels.
    pub focal: f32,
    /// NES colours: the background, then dark to light. Lines take the last.
    pub palette: [u8; 4],
    /// The world direction toward the light, of any length but zero.
    pub light: Vec3,
    /// The height of an endless floor, which lies behind every object. The filled styles give it
    /// the palette's dark colour, and no face is then that shade.
    pub ground: Option<f32>,
    /// The spacing of a grid of dots on the ground: a power of two in [`View::MARK_SPACINGS`].
    pub marks: Option<u16>,
}

impl View {
    pub const HEIGHTS: RangeInclusive<u8> = 96..=192;
    pub const FOCALS: RangeInclusive<f32> = 64.0..=1024.0;
    pub const MARK_SPACINGS: RangeInclusive<u16> = 16..=16384;
    /// In one picture.
    pub const MOST_MARKS: usize = 25;
}

impl Default for View {
    fn default() -> Self {
        Self {
            style: Style::Wire,
            height: 144,
            focal: 256.0,
            palette: [0x0F, 0x01, 0x11, 0x21],
            light: Vec3::new(2.0, -1.0, 3.0),
            ground: None,
            marks: None,
        }
    }
}

/// A camera on a sphere around the point that it looks at.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// Degrees of azimuth, from +X toward +Y.
    pub theta: f32,
    /// Degrees from +Z.
    pub phi: f32,
    /// World units from the target.
    pub rho: f32,
    pub target: Vec3,
    /// Degrees about the line of sight. Positive drops its right side.
    pub roll: f32,
    /// Degrees a second, added to `theta`.
    pub spin: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// An index into `Cart::models`.
    pub model: usize,
    /// World units from the model's centre to its farthest vertex, before `scale`.
    pub radius: f32,
    pub position: Vec3,
    /// Degrees about world X, then Y, then Z.
    pub rotation: Vec3,
    /// Degrees a second, added to `rotation`.
    pub spin: Vec3,
    /// Along the object's X, Y and Z. Each is more than zero.
    pub scale: Vec3,
    /// A floor or backdrop, which goes behind every other object.
    pub backdrop: bool,
}

impl Object {
    /// A still object of the default size at the origin.
    pub fn new(model: usize) -> Self {
        Self {
            model,
            radius: 120.0,
            position: Vec3::ZERO,
            rotation: Vec3::ZERO,
            spin: Vec3::ZERO,
            scale: Vec3::ONE,
            backdrop: false,
        }
    }

    /// The radius of a sphere about `position` that holds the object in any pose.
    pub fn bounding_radius(&self) -> f32 {
        self.radius * self.scale.max_element()
    }
}
