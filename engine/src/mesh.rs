//! A model as the engine wants it: clean convex faces, and the edges to draw.

use glam::Vec3;

use crate::Style;

/// One shape at one level of detail, in object space (right-handed, Z up).
///
/// It is centred on the origin, and no vertex lies farther from there than 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<Face>,
    /// Every line that `wire` and `outline` may draw. A side of a face that is
    /// not listed here, such as a cut through a concave polygon, is never drawn.
    pub edges: Vec<Edge>,
}

impl Mesh {
    /// The most vertices in a mesh, counting those added to order its faces.
    pub const MAX_VERTICES: usize = 176;
    /// The most faces in a mesh. A two-sided face counts twice.
    pub const MAX_FACES: usize = 191;

    /// The unit normal of a face, on the side from which it winds anticlockwise.
    pub fn normal(&self, face: &Face) -> Vec3 {
        let corner = |index: usize| self.vertices[face.corners[index]];
        (2..face.corners.len())
            .map(|index| (corner(index - 1) - corner(0)).cross(corner(index) - corner(0)))
            .sum::<Vec3>()
            .normalize_or_zero()
    }

    /// For each face, a vertex that stands for all the faces joined to it, directly or through others.
    pub(crate) fn connected_groups(&self) -> Vec<usize> {
        let mut group_of = Vec::from_iter(0..self.vertices.len());
        for pair in self.faces.iter().flat_map(|face| face.corners.windows(2)) {
            let (kept, merged) = (group_of[pair[0]], group_of[pair[1]]);
            for group in group_of.iter_mut().filter(|group| **group == merged) {
                *group = kept;
            }
        }
        (self.faces.iter().map(|face| group_of[face.corners[0]])).collect()
    }
}

/// A flat, convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Indices of vertices, anticlockwise seen from outside. A vertex that lies
    /// on a side must be listed too, or the picture can crack there.
    pub corners: Vec<usize>,
    /// Part of an open surface, which shows from behind as well.
    pub two_sided: bool,
    /// Without one, the light gives the face any of the five shades.
    pub paint: Option<Paint>,
}

/// The shades of a face that has a colour of its own. The light chooses among those from `darkest`
/// to `lightest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Paint {
    pub darkest: Shade,
    pub lightest: Shade,
}

impl Paint {
    /// One shade, whatever the light.
    pub fn flat(shade: Shade) -> Self {
        Self {
            darkest: shade,
            lightest: shade,
        }
    }

    pub fn is_flat(self) -> bool {
        self.darkest == self.lightest
    }

    /// Its shade in the light that would give a face with no paint the shade `lit`.
    pub fn shade(self, lit: Shade) -> Shade {
        let [darkest, lightest, lit] = [self.darkest, self.lightest, lit].map(|s| s as usize);
        Shade::ALL[(darkest * (4 - lit) + lightest * lit + 2) / 4]
    }
}

/// A line between two vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub ends: [usize; 2],
    /// The line shows when any of these faces does. With none, it always shows.
    pub faces: Vec<usize>,
    /// A marking on a face rather than a side of one. Far objects drop these.
    pub detail: bool,
}

/// One of the five fills of `solid`: the palette's three colours, dark to
/// light, with a chequer of the two neighbours between each pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shade {
    Dark,
    DarkMid,
    Mid,
    MidLight,
    Light,
}

impl Shade {
    pub const ALL: [Self; 5] = [
        Self::Dark,
        Self::DarkMid,
        Self::Mid,
        Self::MidLight,
        Self::Light,
    ];

    /// The shade of a face, from the cosine of the angle between its normal and the light.
    pub fn lit(cosine: f32) -> Self {
        Self::ALL[(cosine * 4.0 + 1.0).clamp(0.0, 4.0) as usize]
    }

    /// How it looks in a scene with a ground, which keeps the dark colour for itself.
    pub fn on_ground(self, style: Style) -> Self {
        use Shade::{DarkMid, Light, Mid, MidLight};
        let shades = match style {
            Style::Blocks => [Mid, Mid, MidLight, Light, Light],
            _ => [DarkMid, DarkMid, Mid, MidLight, Light],
        };
        shades[self as usize]
    }

    /// Which entry of the view's palette (1 to 3) the pixel at (x, y) takes.
    pub fn palette_entry(self, x: usize, y: usize) -> usize {
        1 + (self as usize + (x + y) % 2) / 2
    }
}

/// A shape, with coarser stand-ins for when it is far away.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// What reports and errors call it.
    pub name: String,
    pub mesh: Mesh,
    /// From the finest to the coarsest.
    pub distant: Vec<DistantMesh>,
}

/// A mesh to draw in a model's place while the model is small on screen.
#[derive(Clone, Debug, PartialEq)]
pub struct DistantMesh {
    /// Used while the object's radius on screen, in pixels, is less than this.
    pub below_radius: u8,
    pub mesh: Mesh,
}
