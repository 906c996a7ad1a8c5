//! Triangles, drawn in small square pictures with no perspective.

use std::ops::Range;

use glam::{IVec2, Mat3, Vec3, Vec3Swizzles};
use polycart_engine::Paint;

use crate::sight::viewpoints;
use crate::surface::{Surface, Triangle};

/// A view of the unit sphere, which fills a picture.
#[derive(Clone, Copy)]
pub struct Camera {
    rotation: Mat3,
    pub toward_eye: Vec3,
    /// Pixels across.
    pub size: i32,
}

/// A triangle, with all that decides how it looks.
#[derive(Clone, Copy)]
pub struct Facet {
    pub points: [Vec3; 3],
    pub normal: Vec3,
    pub paint: Option<Paint>,
    pub two_sided: bool,
}

/// The pixels from `start` up to, but without, `end`.
#[derive(Clone, Copy)]
pub struct Window {
    pub start: IVec2,
    pub end: IVec2,
}

/// The pixels of one row that a triangle covers.
pub struct Span {
    start: IVec2,
    length: usize,
    /// At the first pixel, and its growth from each to the next.
    nearness: f32,
    slope: f32,
}

impl Span {
    /// Where it is in a list of a window's pixels.
    #[inline]
    pub fn within(&self, window: Window) -> Range<usize> {
        let first = window.index(self.start);
        first..first + self.length
    }

    #[inline]
    pub fn nearnesses(&self) -> impl Iterator<Item = f32> {
        std::iter::successors(Some(self.nearness), |nearness| Some(nearness + self.slope))
    }
}

impl Camera {
    pub fn all_round(count: usize, size: i32) -> impl Iterator<Item = Self> {
        viewpoints(count).map(move |axes| {
            let [right, up, toward_eye] = axes.map(|axis| axis.as_vec3());
            let rotation = Mat3::from_cols(right, up, toward_eye).transpose();
            Self {
                rotation,
                toward_eye,
                size,
            }
        })
    }

    #[inline]
    pub fn pixels_in_radius(&self) -> f32 {
        self.size as f32 / 2.0
    }

    /// X and Y on the picture, and nearness, all in pixels.
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec3 {
        (self.rotation * point + 1.0) * self.pixels_in_radius()
    }

    /// The point that is at the middle of a pixel, and so near.
    pub fn unproject(&self, pixel: IVec2, nearness: f32) -> Vec3 {
        let projected = (pixel.as_vec2() + 0.5).extend(nearness);
        self.rotation.transpose() * (projected / self.pixels_in_radius() - 1.0)
    }

    #[inline]
    pub fn whole(&self) -> Window {
        Window {
            start: IVec2::ZERO,
            end: IVec2::splat(self.size),
        }
    }

    /// The normal of the side of a facet that shows, if one does.
    #[inline]
    pub fn facing(&self, facet: &Facet) -> Option<Vec3> {
        match facet.normal.dot(self.toward_eye) > 0.0 {
            true => Some(facet.normal),
            false => facet.two_sided.then_some(-facet.normal),
        }
    }

    #[inline]
    pub fn project_all(&self, [a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
        [self.project(a), self.project(b), self.project(c)]
    }
}

impl Facet {
    #[inline]
    pub fn of(surface: &Surface, triangle: &Triangle) -> Self {
        let [a, b, c] = surface.points(triangle);
        let points = [a.as_vec3(), b.as_vec3(), c.as_vec3()];
        Self::new(points, triangle.paint, triangle.two_sided)
    }

    #[inline]
    pub fn new(points @ [a, b, c]: [Vec3; 3], paint: Option<Paint>, two_sided: bool) -> Self {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        Self {
            points,
            normal,
            paint,
            two_sided,
        }
    }
}

impl Window {
    pub fn area(&self) -> usize {
        (self.end - self.start).element_product() as usize
    }

    /// Where a pixel is in a list of the window's, row by row.
    #[inline]
    pub fn index(&self, pixel: IVec2) -> usize {
        ((pixel.y - self.start.y) * (self.end.x - self.start.x) + pixel.x - self.start.x) as usize
    }

    pub fn pixels(self) -> impl Iterator<Item = IVec2> {
        let row = move |y| (self.start.x..self.end.x).map(move |x| IVec2::new(x, y));
        (self.start.y..self.end.y).flat_map(row)
    }

    pub fn contains(&self, pixel: IVec2) -> bool {
        pixel.cmpge(self.start).all() && pixel.cmplt(self.end).all()
    }

    /// Puts a projected triangle in a depth buffer, `bias` pixels farther away than it is. The pixels
    /// in which it is the nearest so far take `label`.
    #[inline]
    pub fn fill_nearest<T: Copy>(
        &self,
        buffer: &mut [(f32, T)],
        points: [Vec3; 3],
        bias: f32,
        label: T,
    ) {
        self.fill(points, |span| {
            for (held, nearness) in buffer[span.within(*self)].iter_mut().zip(span.nearnesses()) {
                if nearness - bias > held.0 {
                    *held = (nearness - bias, label);
                }
            }
        });
    }

    /// Visits the pixels whose middles lie in a projected triangle, a row at a time.
    #[inline]
    pub fn fill(&self, [a, b, c]: [Vec3; 3], mut visit: impl FnMut(Span)) {
        let column = |x: f32| ((x + 0.5) as i32).max(self.start.x).min(self.end.x);
        let row = |y: f32| ((y + 0.5) as i32).max(self.start.y).min(self.end.y);
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        let rows = row(least.y)..row(most.y);
        if rows.is_empty() || column(least.x) == column(most.x) {
            return;
        }
        let sorted = |one: Vec3, other: Vec3| {
            if one.y <= other.y {
                (one, other)
            } else {
                (other, one)
            }
        };
        let (a, b) = sorted(a, b);
        let (b, bottom) = sorted(b, c);
        let (top, middle) = sorted(a, b);
        let normal = (middle - top).cross(bottom - top);
        let slope = -normal.xy() / normal.z;
        let lean = |from: Vec3, to: Vec3| (to.x - from.x) / (to.y - from.y);
        let (long, upper, lower) = (lean(top, bottom), lean(top, middle), lean(middle, bottom));
        for y in rows {
            let centre = y as f32 + 0.5;
            let one = top.x + long * (centre - top.y);
            let other =
                middle.x + (centre - middle.y) * if centre <= middle.y { upper } else { lower };
            let (one, other) = (column(one), column(other));
            let left = one.min(other);
            visit(Span {
                start: IVec2::new(left, y),
                length: one.abs_diff(other) as usize,
                nearness: top.z
                    + slope.y * (centre - top.y)
                    + slope.x * (left as f32 + 0.5 - top.x),
                slope: slope.x,
            });
        }
    }
}
