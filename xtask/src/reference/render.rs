//! Draws a scene by casting rays, so that it shares no method with the engine.

use std::ops::Range;

use glam::{DVec2, DVec3};
use polycart_engine::{Model, Object, Scene, Shade, Style, View};

use super::geometry::{Pose, project, unproject, viewing_matrix};
use crate::harness::Frame;

/// Radii on the screen, in pixels, below which an object loses its details, and is a dot.
const DETAIL_RADIUS: f64 = 8.0;
const DOT_RADIUS: f64 = 1.0;
/// The depth of the near plane, as a share of the object's radius.
const NEAR: f64 = 0.01;

/// How far the engine's short numbers may move a decision: whether a face shows, which shade it
/// takes (both as cosines), how large an object looks, and what is in front (both as shares).
const FACING_DOUBT: f64 = 0.04;
const LIGHT_DOUBT: f64 = 0.04;
const SIZE_DOUBT: f64 = 0.15;
const DEPTH_DOUBT: f64 = 0.02;

/// Which way close decisions go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaning {
    Less = -1,
    Exact = 0,
    More = 1,
}

/// What covers a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Background,
    Line,
    Fill(Shade),
}

impl Ink {
    pub fn colour(self, view: &View, x: usize, y: usize) -> u16 {
        let entry = match self {
            Self::Background => 0,
            Self::Line => 3,
            Self::Fill(shade) => shade.palette_entry(x, y),
        };
        view.palette[entry].into()
    }
}

/// The scene, `seconds` after its start.
pub fn render(models: &[Model], scene: &Scene, seconds: f64) -> Frame {
    let inks = draw(models, scene, seconds, Leaning::Exact);
    Frame::from_fn(|x, y| inks[y * Frame::WIDTH + x].colour(&scene.view, x, y))
}

pub fn draw(models: &[Model], scene: &Scene, seconds: f64, leaning: Leaning) -> Vec<Ink> {
    let mut shapes = Shapes::default();
    for object in &scene.objects {
        shapes.add(object, &models[object.model], scene, seconds, leaning);
    }
    let view = &scene.view;
    let mut inks = vec![Ink::Background; Frame::WIDTH * Frame::HEIGHT];
    if view.style == Style::Solid {
        let mut nearest = vec![(true, f64::INFINITY); inks.len()];
        for polygon in &shapes.polygons {
            for (x, y) in polygon.pixels_to_try(view) {
                let ray = unproject(DVec2::new(x as f64, y as f64) + 0.5, view);
                let index = y * Frame::WIDTH + x;
                if let Some(depth) = polygon.hit(ray)
                    && (polygon.backdrop, depth) < nearest[index]
                {
                    nearest[index] = (polygon.backdrop, depth);
                    inks[index] = Ink::Fill(polygon.shade);
                }
            }
        }
    }
    for line in &shapes.lines {
        for point in line.points(view) {
            let pixel = project(point, view).floor();
            let (x, y) = (pixel.x as usize, pixel.y as usize);
            let hidden = view.style != Style::Wire && shapes.hide(line, point);
            if x < Frame::WIDTH && rows(view).contains(&y) && !hidden {
                inks[y * Frame::WIDTH + x] = line.ink;
            }
        }
    }
    inks
}

/// The scanlines of the view.
pub fn rows(view: &View) -> Range<usize> {
    let half = usize::from(view.height) / 2;
    Frame::HEIGHT / 2 - half..Frame::HEIGHT / 2 + half
}

/// The faces toward the camera and the lines to draw, in view space.
#[derive(Default)]
struct Shapes {
    polygons: Vec<Polygon>,
    lines: Vec<Line>,
}

struct Polygon {
    corners: Vec<DVec3>,
    normal: DVec3,
    shade: Shade,
    near: f64,
    backdrop: bool,
}

struct Line {
    ends: [DVec3; 2],
    ink: Ink,
    near: f64,
    /// How far behind a face it must lie to be hidden by it.
    clearance: f64,
    backdrop: bool,
}

impl Shapes {
    fn add(&mut self, object: &Object, model: &Model, scene: &Scene, time: f64, leaning: Leaning) {
        let lean = f64::from(leaning as i8);
        let (view, backdrop) = (&scene.view, object.backdrop);
        let pose = Pose::new(object, &scene.camera, time);
        let radius = f64::from(object.bounding_radius());
        let near = radius * NEAR;
        let line = |ends, ink| Line {
            ends,
            ink,
            near,
            clearance: radius * DEPTH_DOUBT * (1.1 + lean) / 2.0,
            backdrop,
        };

        let size = f64::from(view.focal) * radius / pose.p.z.max(near) * (1.0 + lean * SIZE_DOUBT);
        if size < DOT_RADIUS {
            return self.lines.push(line([pose.p; 2], Ink::Line));
        }
        let mut stand_ins = model.distant.iter();
        let stand_in = stand_ins.rfind(|distant| size < distant.below_radius.into());
        let mesh = stand_in.map_or(&model.mesh, |distant| &distant.mesh);
        let vertex = |index: usize| pose.vertex(mesh.vertices[index]);

        let light = viewing_matrix(&scene.camera) * view.light.as_dvec3().normalize();
        let mut shows = Vec::new();
        for face in &mesh.faces {
            let facing = pose.facing(mesh.normal(face), mesh.vertices[face.corners[0]]);
            let mut shown = false;
            for side in [1.0, -1.0]
                .into_iter()
                .take(1 + usize::from(face.two_sided))
            {
                if side * facing >= lean * FACING_DOUBT {
                    continue;
                }
                shown = true;
                let normal = side * pose.normal(mesh.normal(face));
                let cosine = normal.dot(light) + lean * LIGHT_DOUBT;
                let polygon = Polygon {
                    corners: face.corners.iter().copied().map(vertex).collect(),
                    normal,
                    shade: face.paint.unwrap_or(Shade::lit(cosine as f32)),
                    near,
                    backdrop,
                };
                if view.style == Style::Solid && leaning == Leaning::More {
                    // A sliver can cover pixels in the engine, and yet no pixel's centre here.
                    let rim = polygon
                        .sides()
                        .map(|ends| line(ends, Ink::Fill(polygon.shade)));
                    self.lines.extend(rim);
                }
                self.polygons.push(polygon);
            }
            shows.push(shown);
        }

        for edge in &mesh.edges {
            let on_shown_face = edge.faces.iter().any(|&face| shows[face]);
            let drawn = edge.faces.is_empty() || on_shown_face && view.style != Style::Solid;
            if drawn && !(edge.detail && size < DETAIL_RADIUS) {
                self.lines.push(line(edge.ends.map(vertex), Ink::Line));
            }
        }
    }

    fn hide(&self, line: &Line, point: DVec3) -> bool {
        self.polygons.iter().any(|polygon| {
            let limit = (line.backdrop, point.z - line.clearance);
            (polygon.hit(point / point.z)).is_some_and(|depth| (polygon.backdrop, depth) < limit)
        })
    }
}

impl Polygon {
    fn sides(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// The depth at which a ray from the camera, with a z of 1, meets the polygon.
    fn hit(&self, ray: DVec3) -> Option<f64> {
        let turns = || self.sides().map(|[from, to]| from.cross(to).dot(ray));
        let inside = turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0);
        let depth = self.normal.dot(self.corners[0]) / self.normal.dot(ray);
        (inside && depth >= self.near).then_some(depth)
    }

    fn pixels_to_try(&self, view: &View) -> impl Iterator<Item = (usize, usize)> {
        let (mut least, mut most) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for &corner in &self.corners {
            (least, most) = match project(corner, view) {
                pixel if corner.z >= self.near => (least.min(pixel), most.max(pixel)),
                _ => (DVec2::NEG_INFINITY, DVec2::INFINITY),
            };
        }
        let columns = least.x as usize..=(most.x as usize).min(Frame::WIDTH - 1);
        rows(view)
            .filter(move |y| (least.y as usize..=most.y as usize).contains(y))
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}

impl Line {
    /// Points along the part that is in view, at most a pixel apart on the screen.
    fn points(&self, view: &View) -> Vec<DVec3> {
        let top_left = unproject(DVec2::new(0.0, rows(view).start as f64), view);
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
