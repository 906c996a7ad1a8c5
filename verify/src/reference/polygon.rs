//! Faces and lines, from view space to pixels.

use glam::{DVec2, DVec3, IVec2};
use polycart_engine::View;

use super::area::Area;
use super::geometry::{project, unproject};

/// What is nearer to the camera than this is left out, in the scene's units.
const NEAR: f64 = 1e-6;

/// The part of view space that shows in an area.
pub struct Frustum<'a> {
    pub view: &'a View,
    pub area: Area,
    /// Inward normals, and their offsets from the camera.
    planes: [(DVec3, f64); 5],
}

/// A convex face, clipped and on the screen.
pub struct Polygon {
    pub bounds: Area,
    /// Clockwise or anticlockwise, each with its nearness, which is 1 over its depth.
    corners: Vec<DVec3>,
    /// Its dot product with a point in the face's plane is 1.
    plane: DVec3,
}

/// Each corner, with the next.
pub fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&from, &to)| [from, to])
}

impl<'a> Frustum<'a> {
    pub fn new(view: &'a View, area: Area) -> Self {
        // A little within the outermost pixels.
        let top_left = unproject(area.least.as_dvec2() + 0.01, view);
        let planes = [
            (DVec3::Z, NEAR),
            (DVec3::new(1.0, 0.0, -top_left.x), 0.0),
            (DVec3::new(-1.0, 0.0, -top_left.x), 0.0),
            (DVec3::new(0.0, 1.0, top_left.y), 0.0),
            (DVec3::new(0.0, -1.0, top_left.y), 0.0),
        ];
        Self { view, area, planes }
    }

    /// The point at a depth of 1 that shows in the middle of a pixel.
    pub fn ray(&self, pixel: IVec2) -> DVec3 {
        unproject(pixel.as_dvec2() + 0.5, self.view)
    }

    /// For a point inside it.
    pub fn pixel(&self, point: DVec3) -> IVec2 {
        let pixel = project(point, self.view).floor().as_ivec2();
        pixel.clamp(self.area.least, self.area.most)
    }

    /// Points along the part of a line that is inside, at most a pixel apart on the screen.
    pub fn points(&self, ends: [DVec3; 2]) -> Vec<DVec3> {
        let [mut from, mut to] = ends;
        for (inward, offset) in self.planes {
            let [start, end] = [from, to].map(|point| inward.dot(point) - offset);
            let crossing = from.lerp(to, start / (start - end));
            match (start < 0.0, end < 0.0) {
                (true, true) => return Vec::new(),
                (true, false) => from = crossing,
                (false, true) => to = crossing,
                (false, false) => {}
            }
        }

        // Over the screen, it is nearness that changes evenly.
        let [start, end] = [from, to].map(|point| self.with_nearness(point));
        let steps = (end - start).truncate().abs().max_element().ceil().max(1.0);
        (0..=steps as u32)
            .map(|step| start.lerp(end, f64::from(step) / steps))
            .map(|sample| unproject(sample.truncate(), self.view) / sample.z)
            .collect()
    }

    /// The part of a face that is inside, if any is.
    pub fn polygon(&self, corners: &[DVec3], normal: DVec3) -> Option<Polygon> {
        let mut inside = corners.to_vec();
        for (inward, offset) in self.planes {
            let clip = |[from, to]: [DVec3; 2]| {
                let [start, end] = [from, to].map(|point| inward.dot(point) - offset);
                let crossing = from.lerp(to, start / (start - end));
                let crosses = (start < 0.0) != (end < 0.0);
                [(start >= 0.0).then_some(from), crosses.then_some(crossing)]
            };
            inside = edges(&inside).flat_map(clip).flatten().collect();
        }
        let pixels = inside.iter().map(|&point| self.pixel(point));
        let areas = pixels.map(|pixel| Area::around(pixel, IVec2::ZERO));
        Some(Polygon {
            bounds: areas.reduce(Area::join)?,
            corners: inside.iter().map(|&it| self.with_nearness(it)).collect(),
            plane: normal / normal.dot(corners.iter().sum::<DVec3>() / corners.len() as f64),
        })
    }

    fn with_nearness(&self, point: DVec3) -> DVec3 {
        project(point, self.view).extend(point.z.recip())
    }
}

impl Polygon {
    /// For each edge, a point on it and its inward normal.
    fn sides(&self) -> Vec<(DVec2, DVec2)> {
        let flat = || edges(&self.corners).map(|ends| ends.map(DVec3::truncate));
        let twice_area: f64 = flat().map(|[from, to]| from.perp_dot(to)).sum();
        let side = |[from, to]: [DVec2; 2]| {
            let inward = (to - from).perp() * twice_area.signum();
            (inward.length() > 1e-6).then(|| (from, inward.normalize()))
        };
        flat().filter_map(side).collect()
    }

    /// In pixels, across its narrowest.
    pub fn width(&self) -> f64 {
        let across = |(from, inward): (DVec2, DVec2)| {
            let depths = self
                .corners
                .iter()
                .map(|it| inward.dot(it.truncate() - from));
            depths.fold(0.0, f64::max)
        };
        let widths = self.sides().into_iter().map(across);
        widths.reduce(f64::min).unwrap_or(0.0)
    }

    /// Whether a place on the screen is in it, or within so many pixels.
    pub fn covers(&self, place: DVec2, margin: IVec2) -> bool {
        let is_within = |(from, inward): (DVec2, DVec2)| {
            inward.dot(place - from) >= -inward.abs().dot(margin.as_dvec2())
        };
        self.bounds.grown(margin).contains(place.floor().as_ivec2())
            && self.sides().into_iter().all(is_within)
    }

    /// How far a point is behind its plane, as a share of the plane's depth on that line of sight.
    pub fn share_behind(&self, point: DVec3) -> f64 {
        self.plane.dot(point) - 1.0
    }

    /// The same in the scene's units.
    pub fn distance_behind(&self, point: DVec3) -> f64 {
        self.share_behind(point) / self.plane.length()
    }

    /// Gives `paint` each pixel whose middle is in it, and its nearness there.
    pub fn fill(&self, frustum: &Frustum, mut paint: impl FnMut(IVec2, f64)) {
        let nearness = || self.corners.iter().map(|corner| corner.z);
        let farthest = nearness().fold(f64::INFINITY, f64::min);
        let nearest = nearness().fold(0.0, f64::max);
        let sides = self.sides();
        for pixel in self.bounds.pixels().filter(|_| sides.len() >= 3) {
            let middle = pixel.as_dvec2() + 0.5;
            if (sides.iter()).all(|&(from, inward)| inward.dot(middle - from) >= 0.0) {
                let nearness = self.plane.dot(frustum.ray(pixel));
                paint(pixel, nearness.max(farthest).min(nearest));
            }
        }
    }
}
