//! What there is to draw in a scene, and where a ray meets it.

use glam::{DVec2, DVec3, IVec2};
use polycart_engine::{Model, Object, Scene, Shade, Style, View};

use super::area::{Area, Grain};
use super::geometry::{Pose, face_normal, project, unproject, viewing_matrix};
use super::ground::Ground;
use super::shading;

/// Radii on the screen, in pixels. Below the first an object loses its markings, and below the
/// second it is a dot.
const DETAIL_RADIUS: f64 = 8.0;
const DOT_RADIUS: f64 = 1.0;
/// The depth of the near plane, as a share of the object's radius.
const NEAR: f64 = 0.0003;

/// How far the rounding of the engine's fixed-point numbers may move a decision. The first two are
/// cosines, and decide whether a face shows and which shade it takes. The other two are shares, and
/// decide how large an object looks and what is in front.
const FACING_TOLERANCE: f64 = 0.04;
const LIGHT_TOLERANCE: f64 = 0.04;
const SIZE_TOLERANCE: f64 = 0.15;
const DEPTH_TOLERANCE: f64 = 0.02;
/// How far it may move a silhouette, in pixels.
const SILHOUETTE_TOLERANCE: f64 = 1.0;

/// Which way to take decisions that are within the tolerances above. A frame is compared with a
/// drawing made each way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaning {
    Less = -1,
    Exact = 0,
    More = 1,
}

impl Leaning {
    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::Exact => Self::Exact,
            Self::More => Self::Less,
        }
    }

    /// How many pixels beyond a face's sides a line is still hidden. Each of them may have moved.
    fn overlap(self) -> f64 {
        (-2.0 * f64::from(self as i8) * SILHOUETTE_TOLERANCE).max(0.0)
    }
}

/// What covers a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Background,
    Line,
    Fill(Shade),
}

impl Ink {
    /// Which entry of the palette it puts in a pixel.
    pub fn entry(self, pixel: IVec2) -> usize {
        match self {
            Self::Background => 0,
            Self::Line => 3,
            Self::Fill(shade) => shading::entry(shade, pixel),
        }
    }
}

/// Whether faces show in their shades.
pub fn is_filled(view: &View) -> bool {
    matches!(view.style, Style::Solid | Style::Blocks)
}

/// The faces toward the camera and the lines to draw, in view space.
#[derive(Default)]
pub struct Shapes {
    pub polygons: Vec<Polygon>,
    pub lines: Vec<Line>,
    pub ground: Option<Ground>,
}

pub struct Polygon {
    corners: Vec<DVec3>,
    /// For each edge, the inward normal of the plane through that edge and the camera. It is scaled
    /// so that its dot product with a ray is a distance in pixels.
    edge_planes: Vec<DVec3>,
    normal: DVec3,
    pub shade: Shade,
    near: f64,
    pub backdrop: bool,
}

pub struct Line {
    ends: [DVec3; 2],
    pub ink: Ink,
    /// Of its object.
    pub radius: f64,
    near: f64,
    /// How far behind a face it must lie to be hidden by it.
    clearance: f64,
    /// How many pixels beyond a face's edges it is still hidden.
    overlap: f64,
    backdrop: bool,
}

impl Shapes {
    pub fn new(models: &[Model], scene: &Scene, seconds: f64, leaning: Leaning) -> Self {
        let mut shapes = Self::default();
        if let Some(ground) = Ground::new(scene, seconds) {
            let draws_lines = matches!(scene.view.style, Style::Wire | Style::Outline);
            let horizon = ground.horizon().filter(|_| draws_lines);
            let marks = ground.marks(&scene.view, f64::from(leaning as i8));
            let lines = horizon
                .into_iter()
                .chain(marks.into_iter().map(|mark| [mark; 2]));
            shapes
                .lines
                .extend(lines.map(|ends| Line::on_ground(ends, leaning)));
            shapes.ground = Some(ground);
        }
        for object in &scene.objects {
            shapes.add(object, &models[object.model], scene, seconds, leaning);
        }
        shapes
    }

    fn add(&mut self, object: &Object, model: &Model, scene: &Scene, time: f64, leaning: Leaning) {
        let lean = f64::from(leaning as i8);
        let (view, backdrop) = (&scene.view, object.backdrop);
        let pose = Pose::new(object, &scene.camera, time);
        let radius = f64::from(object.radius * object.scale.max_element());
        let near = radius * NEAR;
        let line = |ends, ink| Line {
            ends,
            ink,
            near,
            radius,
            overlap: leaning.overlap(),
            clearance: radius * DEPTH_TOLERANCE * (1.1 + lean) / 2.0,
            backdrop,
        };

        let size = f64::from(view.focal) * radius / pose.p.z.max(near)
            * (1.0 + lean * SIZE_TOLERANCE)
            + lean / 2.0;
        if size < DOT_RADIUS {
            return self.lines.push(line([pose.p; 2], Ink::Line));
        }
        let mut lods = model.distant.iter();
        let lod = lods.rfind(|distant| size < distant.below_radius.into());
        let mesh = lod.map_or(&model.mesh, |distant| &distant.mesh);
        let vertex = |index: usize| pose.vertex(mesh.vertices[index]);

        // Each face that shows, with 1 for its front and -1 for its back.
        let mut shown = Vec::new();
        for (index, face) in mesh.faces.iter().enumerate() {
            let facing = pose.facing(face_normal(mesh, face), mesh.vertices[face.corners[0]]);
            let sides = [1.0, -1.0]
                .into_iter()
                .take(1 + usize::from(face.two_sided));
            shown.extend(
                sides
                    .filter(|side| side * facing < lean * FACING_TOLERANCE)
                    .map(|side| (index, side)),
            );
        }

        let light = viewing_matrix(&scene.camera, time) * view.light.as_dvec3().normalize();
        for &(index, side) in shown.iter().filter(|_| view.style != Style::Wire) {
            let face = &mesh.faces[index];
            let normal = side * pose.normal(face_normal(mesh, face));
            let shade_leaning = |lean: f64| {
                let cosine = normal.dot(light) + lean * LIGHT_TOLERANCE;
                shading::shown(face.paint.unwrap_or(shading::lit(cosine)), view)
            };
            let corners: Vec<_> = face.corners.iter().copied().map(vertex).collect();
            let middle: DVec3 = corners.iter().sum();

            let mut edge_planes = Vec::new();
            for (&from, &to) in face.corners.iter().zip(face.corners.iter().cycle().skip(1)) {
                let shares_it = |&&(other, _): &&(usize, f64)| {
                    [from, to]
                        .iter()
                        .all(|end| mesh.faces[other].corners.contains(end))
                };
                let mut inward = vertex(from).cross(vertex(to));
                inward *= inward.dot(middle).signum() * f64::from(view.focal)
                    / inward.truncate().length().max(1e-9);
                match leaning {
                    // What is only just behind a silhouette may peep out.
                    Leaning::Less if shown.iter().filter(shares_it).count() == 1 => {
                        inward.z -= SILHOUETTE_TOLERANCE + Grain::of(view).sampling_error();
                    }
                    // A sliver can cover pixels in the engine, and yet no pixel's centre here.
                    Leaning::More if is_filled(view) => {
                        let fills = [-1.0, 1.0].map(shade_leaning).map(Ink::Fill);
                        self.lines
                            .extend(fills.map(|fill| line([from, to].map(vertex), fill)));
                    }
                    _ => {}
                }
                edge_planes.push(inward);
            }
            self.polygons.push(Polygon {
                corners,
                edge_planes,
                normal,
                shade: shade_leaning(lean),
                near,
                backdrop,
            });
        }

        for edge in &mesh.edges {
            let on_shown_face = shown.iter().any(|(face, _)| edge.faces.contains(face));
            let drawn = edge.faces.is_empty() || on_shown_face && !is_filled(view);
            if drawn && !(edge.detail && size < DETAIL_RADIUS) {
                self.lines.push(line(edge.ends.map(vertex), Ink::Line));
            }
        }
    }

    pub fn hide(&self, line: &Line, point: DVec3) -> bool {
        self.polygons.iter().any(|polygon| {
            let limit = (line.backdrop, point.z - line.clearance);
            (polygon.hit(point / point.z, line.overlap))
                .is_some_and(|depth| (polygon.backdrop, depth) < limit)
        })
    }
}

impl Polygon {
    /// The depth at which a ray from the camera, with a z of 1, meets the polygon or comes within
    /// `margin` pixels of it.
    pub fn hit(&self, ray: DVec3, margin: f64) -> Option<f64> {
        if self
            .edge_planes
            .iter()
            .any(|inward| inward.dot(ray) < -margin)
        {
            return None;
        }
        let depth = self.normal.dot(self.corners[0]) / self.normal.dot(ray);
        (depth >= self.near).then_some(depth)
    }

    /// The part of `area` that it may cover.
    pub fn bounds(&self, view: &View, area: Area) -> Area {
        if self.corners.iter().any(|corner| corner.z < self.near) {
            return area;
        }
        let pixels = || {
            self.corners
                .iter()
                .map(|&corner| project(corner, view).floor().as_ivec2())
        };
        Area {
            least: pixels().fold(IVec2::MAX, IVec2::min).max(area.least),
            most: pixels().fold(IVec2::MIN, IVec2::max).min(area.most),
        }
    }
}

impl Line {
    /// One that every object hides.
    fn on_ground(ends: [DVec3; 2], leaning: Leaning) -> Self {
        Self {
            ends,
            ink: Ink::Line,
            radius: 0.0,
            near: f64::MIN_POSITIVE,
            clearance: 0.0,
            overlap: leaning.overlap(),
            backdrop: true,
        }
    }

    /// Points along the part that is in `area`, at most a pixel apart on the screen.
    pub fn points(&self, view: &View, area: Area) -> Vec<DVec3> {
        let top_left = unproject(DVec2::from(area.least), view);
        let planes = [
            (DVec3::Z, self.near),
            (DVec3::new(1.0, 0.0, -top_left.x), 0.0),
            (DVec3::new(-1.0, 0.0, -top_left.x), 0.0),
            (DVec3::new(0.0, 1.0, top_left.y), 0.0),
            (DVec3::new(0.0, -1.0, top_left.y), 0.0),
        ];
        let [mut from, mut to] = self.ends;
        for (inward, offset) in planes {
            let [start, end] = [from, to].map(|point| inward.dot(point) - offset);
            let crossing = from.lerp(to, start / (start - end));
            match (start < 0.0, end < 0.0) {
                (true, true) => return Vec::new(),
                (true, false) => from = crossing,
                (false, true) => to = crossing,
                (false, false) => {}
            }
        }

        // Over the screen, it is the reciprocal of depth that changes evenly.
        let [start, end] = [from, to].map(|point| project(point, view).extend(point.z.recip()));
        let steps = (end - start).truncate().abs().max_element().ceil().max(1.0);
        (0..=steps as u32)
            .map(|step| start.lerp(end, f64::from(step) / steps))
            .map(|sample| unproject(sample.truncate(), view) / sample.z)
            .collect()
    }
}
