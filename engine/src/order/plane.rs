//! Planes, and the convex polygons that they divide.

use glam::Vec3;

/// A point this near a plane lies on it. It is under a quarter of a pixel when a mesh fills the view.
pub const ON_PLANE: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

/// The least and greatest height of some points above a plane.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: f32,
    pub high: f32,
}

impl Span {
    pub fn crosses(self) -> bool {
        self.low < -ON_PLANE && self.high > ON_PLANE
    }

    /// The same heights, measured from the plane's other side.
    pub fn reversed(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self {
            normal,
            offset: normal.dot(point),
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            normal: -self.normal,
            offset: -self.offset,
        }
    }

    pub fn raised(self, height: f32) -> Self {
        Self {
            offset: self.offset + height,
            ..self
        }
    }

    pub fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    pub fn span(self, points: &[Vec3]) -> Span {
        let mut span = Span {
            low: f32::INFINITY,
            high: f32::NEG_INFINITY,
        };
        for &point in points {
            let height = self.height(point);
            span.low = span.low.min(height);
            span.high = span.high.max(height);
        }
        span
    }

    /// Where the line between two points on opposite sides meets the plane.
    pub fn crossing(self, start: Vec3, end: Vec3) -> Vec3 {
        start.lerp(
            end,
            self.height(start) / (self.height(start) - self.height(end)),
        )
    }

    /// Whether `polygon` comes within `depth` of `face`, which lies in this plane and is grown by `margin`.
    pub fn touches(self, face: &[Vec3], polygon: &[Vec3], depth: f32, margin: f32) -> bool {
        let walls = sides(face).filter_map(|[start, end]| {
            let inward = self.normal.cross(end - start).try_normalize()?;
            Some(Self::through(start, inward).raised(-margin))
        });
        let mut common = polygon.to_vec();
        for bound in [self.raised(-depth), self.reversed().raised(-depth)]
            .into_iter()
            .chain(walls)
        {
            common = bound.clip(&common);
        }
        !common.is_empty()
    }

    /// The part of a polygon above the plane.
    pub fn clip(self, polygon: &[Vec3]) -> Vec<Vec3> {
        let mut part = Vec::new();
        for [start, end] in sides(polygon) {
            if self.height(start) > 0.0 {
                part.push(start);
            }
            if (self.height(start) > 0.0) != (self.height(end) > 0.0) {
                part.push(self.crossing(start, end));
            }
        }
        part
    }
}

/// Each side of a polygon, from its start to its end.
pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

pub fn area(polygon: &[Vec3]) -> f32 {
    let fan = sides(polygon).map(|[start, end]| (start - polygon[0]).cross(end - polygon[0]));
    fan.sum::<Vec3>().length() / 2.0
}

pub fn middle(polygon: &[Vec3]) -> Vec3 {
    polygon.iter().sum::<Vec3>() / polygon.len() as f32
}
