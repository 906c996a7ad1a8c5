//! Sums of squared distances to planes, as in Garland and Heckbert's surface simplification (1997).

use std::ops::{Add, AddAssign};

use glam::{DMat3, DVec3};

/// The function `p·(square p) - 2 p·linear + constant`.
#[derive(Clone, Copy)]
pub struct Quadric {
    square: DMat3,
    linear: DVec3,
    constant: f64,
}

impl Quadric {
    pub const ZERO: Self = Self {
        square: DMat3::ZERO,
        linear: DVec3::ZERO,
        constant: 0.0,
    };

    pub fn plane(point: DVec3, normal: DVec3, weight: f64) -> Self {
        Self::about(point, outer(normal) * weight)
    }

    pub fn line(point: DVec3, direction: DVec3, weight: f64) -> Self {
        Self::about(point, (DMat3::IDENTITY - outer(direction)) * weight)
    }

    pub fn point(point: DVec3, weight: f64) -> Self {
        Self::about(point, DMat3::IDENTITY * weight)
    }

    fn about(point: DVec3, square: DMat3) -> Self {
        let linear = square * point;
        Self {
            square,
            linear,
            constant: linear.dot(point),
        }
    }

    #[inline]
    pub fn at(&self, point: DVec3) -> f64 {
        (point.dot(self.square * point - 2.0 * self.linear) + self.constant).max(0.0)
    }

    /// The point at which the function is least. If there are many, the one nearest to `near`.
    pub fn least(&self, near: DVec3) -> DVec3 {
        let trace = self.square.x_axis.x + self.square.y_axis.y + self.square.z_axis.z;
        if !trace.is_normal() {
            return near;
        }
        let inverse = (self.square / trace + DMat3::IDENTITY * 1e-3).inverse();
        let step = |from: DVec3| from + inverse * (self.linear - self.square * from) / trace;
        step(step(near))
    }
}

fn outer(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

impl Add for Quadric {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            square: self.square + other.square,
            linear: self.linear + other.linear,
            constant: self.constant + other.constant,
        }
    }
}

impl AddAssign for Quadric {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
