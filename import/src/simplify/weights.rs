//! What it costs to move each vertex.

use std::f64::consts::TAU;

use glam::DVec3;

use super::quadric::Quadric;
use crate::surface::{Beyond, Surface};

/// A boundary edge, a line, or a border between colours weighs as much as a strip of surface of
/// this width.
const STRIP_WIDTH: f64 = 0.15;
/// Creases and points are weighed as if the model had a layer of padding this thick. That keeps a
/// thin pole or an ear in the silhouette, though it has hardly any area of its own.
const PADDING: f64 = 0.03;

/// For each vertex, the quadric that holds it to the planes of its triangles, and to its boundary
/// edges and lines.
pub fn of_surface(surface: &Surface, neighbours: &[[Beyond; 3]]) -> Vec<Quadric> {
    let positions = &surface.positions;
    let mut quadrics = vec![Quadric::ZERO; positions.len()];
    for (index, triangle) in surface.triangles.iter().enumerate() {
        let (normal, area) = surface.area_vector(triangle).normalize_and_length();
        for ([start, end], beyond) in triangle.edges().into_iter().zip(neighbours[index]) {
            quadrics[start] += Quadric::plane(positions[start], normal, area / 3.0);
            let width = match beyond {
                // Eyes and badges are often small patches of colour laid over a face.
                Beyond::Nothing if triangle.paint.is_some() => 5.0 * STRIP_WIDTH,
                Beyond::Nothing => STRIP_WIDTH,
                Beyond::Triangle(other) if surface.triangles[other].paint != triangle.paint => {
                    STRIP_WIDTH / 2.0
                }
                _ => continue,
            };
            let (direction, length) = (positions[end] - positions[start]).normalize_and_length();
            let wall = Quadric::plane(
                positions[start],
                direction.cross(normal),
                width * length / 2.0,
            );
            quadrics[start] += wall;
            quadrics[end] += wall;
        }
    }
    let mut pulls = vec![DVec3::ZERO; positions.len()];
    for &[start, end] in &surface.lines {
        let (direction, length) = (positions[end] - positions[start]).normalize_and_length();
        for (vertex, pull) in [(start, direction), (end, -direction)] {
            quadrics[vertex] +=
                Quadric::line(positions[start], direction, STRIP_WIDTH * length / 2.0);
            pulls[vertex] += pull;
        }
    }
    // Where lines pull unevenly there is an end or a corner, which must not slide along them.
    for ((quadric, &position), pull) in quadrics.iter_mut().zip(positions).zip(pulls) {
        *quadric += Quadric::plane(
            position,
            pull.normalize_or_zero(),
            pull.length_squared() * PADDING * STRIP_WIDTH,
        );
    }
    quadrics
}

/// Adds the planes that padding would put along each ridge and over each point.
pub fn add_padding(quadrics: &mut [Quadric], surface: &Surface, neighbours: &[[Beyond; 3]]) {
    let positions = &surface.positions;
    let normal_of = |index: usize| {
        surface
            .area_vector(&surface.triangles[index])
            .normalize_or_zero()
    };
    let mut angles = vec![0.0; positions.len()];
    for (index, triangle) in surface.triangles.iter().enumerate() {
        for (edge, [start, end]) in triangle.edges().into_iter().enumerate() {
            let from = positions[start];
            let (span, back) = (
                positions[end] - from,
                positions[triangle.corners[(edge + 2) % 3]] - from,
            );
            angles[start] += span.angle_between(back);
            if let Beyond::Triangle(other) = neighbours[index][edge] {
                let bend = normal_of(index).angle_between(normal_of(other));
                let ridge =
                    Quadric::plane(from, normal_of(index), PADDING * span.length() * bend / 4.0);
                quadrics[start] += ridge;
                quadrics[end] += ridge;
            }
        }
    }
    for ((quadric, &position), angle) in quadrics.iter_mut().zip(positions).zip(angles) {
        let sharpness = (1.0 - angle / TAU).max(0.0);
        *quadric += Quadric::point(
            position,
            PADDING * PADDING * sharpness * sharpness * TAU / 3.0,
        );
    }
}
