//! Colours a mesh from the original's portraits. Each face takes the commonest paint under it. What
//! stands out from that, such as an eye or a belt, becomes a decal: a small face on top of it.

use std::ops::Range;

use glam::{Vec2, Vec3};
use polycart_engine::{Edge, Face, Mesh, Paint};

use super::portraits::Portraits;
use crate::largest_sum::best_rectangle;
use crate::polygons::edges;

/// The spacing of the points at which a face is looked at, in radii. It is about 1.4 pixels.
const SPACING: f32 = 0.02;
/// How far the original's surface may be from a face that stands for it, in radii.
const REACH: f32 = 0.14;
/// A decal must stand out this much: its contrast, times the root of the area that it puts right.
const LEAST_SALIENCE: f32 = 0.014;
/// One that lies within its face, like an eye, counts as so many times as salient. Others are mostly
/// a border that the simplifier has moved a little.
const ISLAND_SALIENCE: f32 = 2.0;
const MOST_ON_A_FACE: usize = 6;

struct Decal {
    face: usize,
    corners: Vec<Vec3>,
    paint: Option<Paint>,
    salience: f32,
}

/// Paints the faces, and adds up to so many decals. Unless `is_filled`, a decal is only its border, as
/// lines on the face.
pub fn dress(mesh: &mut Mesh, portraits: &Portraits, most_decals: usize, is_filled: bool) {
    let mut decals = Vec::new();
    for index in 0..mesh.faces.len() {
        let mut chart = Chart::new(mesh, index, portraits);
        mesh.faces[index].paint = chart.paint_with_commonest();
        decals.extend(std::iter::from_fn(|| chart.next_decal(portraits)).take(MOST_ON_A_FACE));
    }
    decals.sort_by(|a, b| b.salience.total_cmp(&a.salience));
    for decal in decals.into_iter().take(most_decals) {
        add(mesh, decal, is_filled);
    }
}

fn add(mesh: &mut Mesh, decal: Decal, is_filled: bool) {
    let under = mesh.faces[decal.face].clone();
    let mut vertex_at = |point: Vec3| {
        let mut corners = under.corners.iter().copied();
        (corners.find(|&corner| mesh.vertices[corner].distance(point) < 1e-4)).unwrap_or_else(
            || {
                mesh.vertices.push(point);
                mesh.vertices.len() - 1
            },
        )
    };
    let corners: Vec<usize> = decal
        .corners
        .iter()
        .map(|&point| vertex_at(point))
        .collect();
    let is_on_rim = |ends: &[usize; 2]| {
        edges(&under.corners).any(|rim| {
            let [from, to] = rim.map(|end| mesh.vertices[end]);
            let off = |end: &usize| {
                (mesh.vertices[*end] - from)
                    .cross((to - from).normalize())
                    .length()
            };
            ends.iter().all(|end| off(end) < 1e-3)
        })
    };
    let border = edges(&corners).filter(|ends| !is_on_rim(ends));
    let border: Vec<_> = border
        .map(|ends| Edge {
            ends,
            faces: vec![decal.face],
            detail: true,
        })
        .collect();
    mesh.edges.extend(border);
    if is_filled {
        mesh.faces.push(Face {
            corners,
            paint: decal.paint,
            ..under
        });
    }
}

/// One face, with a grid of points on it.
struct Chart {
    face: usize,
    origin: Vec3,
    /// One step along a row, and one to the next row.
    steps: [Vec3; 2],
    /// The face's corners, in steps.
    outline: Vec<Vec2>,
    columns: usize,
    /// The original's paint at each point that is on the face and can be seen.
    wanted: Vec<Option<Option<Paint>>>,
    base: Option<Paint>,
    is_taken: Vec<bool>,
}

impl Chart {
    fn new(mesh: &Mesh, index: usize, portraits: &Portraits) -> Self {
        let face = &mesh.faces[index];
        let points: Vec<Vec3> = face
            .corners
            .iter()
            .map(|&corner| mesh.vertices[corner])
            .collect();
        let normal = mesh.normal(face);
        let across = row_direction(&points, normal);
        let axes = [across, normal.cross(across)];
        let flat = |point: Vec3| Vec2::from(axes.map(|axis| axis.dot(point - points[0])));
        let least = points.iter().copied().map(flat).fold(Vec2::MAX, Vec2::min);
        let size = points.iter().copied().map(flat).fold(Vec2::MIN, Vec2::max) - least;
        let counts = (size / SPACING).ceil().max(Vec2::splat(3.0));
        let step = size / counts;
        let mut chart = Self {
            face: index,
            origin: points[0] + axes[0] * least.x + axes[1] * least.y,
            steps: [axes[0] * step.x, axes[1] * step.y],
            outline: points
                .iter()
                .map(|&point| (flat(point) - least) / step)
                .collect(),
            columns: counts.x as usize,
            wanted: Vec::new(),
            base: None,
            is_taken: vec![false; counts.element_product() as usize],
        };

        let squareness = |toward_eye: Vec3| match normal.dot(toward_eye) {
            cosine if face.two_sided => cosine.abs(),
            cosine => cosine,
        };
        let mut views = Vec::from_iter(&portraits.views);
        views.retain(|view| squareness(view.camera.toward_eye) > 0.2);
        views.sort_by_key(|view| std::cmp::Reverse(squareness(view.camera.toward_eye).to_bits()));
        let paint_at = |point: Vec3| {
            views.iter().find_map(|view| {
                let at = view.camera.project(point);
                let dot = view.dot_at(at)?;
                ((dot.nearness - at.z).abs() < REACH * view.camera.pixels_in_radius())
                    .then_some(dot.paint)
            })
        };
        let middles = (0..chart.is_taken.len()).map(|cell| {
            Vec2::new((cell % chart.columns) as f32, (cell / chart.columns) as f32) + 0.5
        });
        chart.wanted = middles
            .map(|at| chart.holds(at).then(|| paint_at(chart.point(at))).flatten())
            .collect();
        chart
    }

    fn point(&self, at: Vec2) -> Vec3 {
        self.origin + self.steps[0] * at.x + self.steps[1] * at.y
    }

    fn holds(&self, at: Vec2) -> bool {
        sides(&self.outline).all(|[from, to]| (to - from).perp_dot(at - from) >= 0.0)
    }

    /// Each paint that is wanted and not yet covered, with its number of points.
    fn tally(&self) -> Vec<(Option<Paint>, usize)> {
        let mut tally: Vec<(Option<Paint>, usize)> = Vec::new();
        let open = self
            .wanted
            .iter()
            .zip(&self.is_taken)
            .filter(|(_, is_taken)| !**is_taken);
        for paint in open.filter_map(|(wanted, _)| *wanted) {
            match tally.iter_mut().find(|(known, _)| *known == paint) {
                Some((_, count)) => *count += 1,
                None => tally.push((paint, 1)),
            }
        }
        tally
    }

    fn paint_with_commonest(&mut self) -> Option<Paint> {
        let commonest = self.tally().into_iter().max_by_key(|&(_, count)| count);
        self.base = commonest.and_then(|(paint, _)| paint);
        self.base
    }

    /// The rectangle of one paint that puts the most right, and overlaps no earlier one.
    fn next_decal(&mut self, portraits: &Portraits) -> Option<Decal> {
        let contrast = |one, other| portraits.contrasts.of(one).with(other);
        let cell_area = self.steps[0].length() * self.steps[1].length();
        let is_promising = |&(paint, count): &(_, usize)| {
            ISLAND_SALIENCE * contrast(paint, self.base) * (count as f32 * cell_area).sqrt()
                >= LEAST_SALIENCE
        };
        let candidates = self
            .tally()
            .into_iter()
            .filter(is_promising)
            .map(|(paint, _)| {
                let gain = |(wanted, &is_taken): (&Option<_>, &bool)| match wanted {
                    _ if is_taken => -1e6,
                    Some(wanted) if *wanted == paint => contrast(self.base, paint),
                    // These keep it from spreading over a third paint, or what cannot be seen.
                    Some(wanted) => {
                        (contrast(self.base, *wanted) - contrast(paint, *wanted)).min(-1e-4)
                    }
                    None => -1e-4,
                };
                let gains: Vec<f32> = self.wanted.iter().zip(&self.is_taken).map(gain).collect();
                let (gain, columns, rows) = best_rectangle(&gains, self.columns);
                let [left, right, bottom, top] =
                    [columns.start, columns.end, rows.start, rows.end].map(|at| at as f32);
                let corners =
                    [[left, bottom], [right, bottom], [right, top], [left, top]].map(Vec2::from);
                let middle = corners[0].midpoint(corners[2]);
                let is_island = corners
                    .iter()
                    .all(|&corner| self.holds(corner + (corner - middle).signum() / 2.0));
                let weight = match columns.len().min(rows.len()) {
                    _ if is_island => ISLAND_SALIENCE,
                    // A strip that thin is only where the samples of a border fell.
                    0 | 1 => 0.0,
                    _ => 1.0,
                };
                let salience = weight * (contrast(paint, self.base) * gain * cell_area).sqrt();
                (salience, paint, corners, columns, rows)
            });
        let (salience, paint, corners, columns, rows) =
            candidates.max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Samples along its border are a little ragged, which is no cause for another decal.
        let widened = |span: &Range<usize>| span.start.saturating_sub(1)..span.end + 1;
        for (cell, wanted) in self.wanted.iter_mut().enumerate() {
            let (row, column) = (cell / self.columns, cell % self.columns);
            if widened(&rows).contains(&row) && widened(&columns).contains(&column) {
                wanted.take_if(|wanted| *wanted == paint);
            }
        }
        for row in rows {
            self.is_taken[row * self.columns..][columns.clone()].fill(true);
        }
        let mut corners: Vec<Vec3> = clip(corners.to_vec(), &self.outline)
            .into_iter()
            .map(|at| self.point(at))
            .collect();
        // A cut that is under a pixel long is not worth its vertex.
        corners.dedup_by(|a, b| a.distance(*b) < SPACING / 2.0);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < SPACING / 2.0 {
            corners.pop();
        }
        (salience >= LEAST_SALIENCE && corners.len() >= 3).then_some(Decal {
            face: self.face,
            corners,
            paint,
            salience,
        })
    }
}

/// Along an edge at a square corner, as on a box, or else level, as eyes and belts are.
fn row_direction(points: &[Vec3], normal: Vec3) -> Vec3 {
    let directions: Vec<Vec3> = sides(points)
        .map(|[from, to]| (to - from).normalize_or_zero())
        .collect();
    let square = sides(&directions).find(|[one, next]| one.dot(*next).abs() < 0.02);
    square.map_or_else(
        || Vec3::Z.cross(normal).normalize_or(Vec3::X),
        |[one, _]| one,
    )
}

fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

/// The part of a convex polygon that is inside another, by Sutherland and Hodgman's method.
fn clip(mut polygon: Vec<Vec2>, outline: &[Vec2]) -> Vec<Vec2> {
    for [from, to] in sides(outline) {
        let inside = |at: Vec2| (to - from).perp_dot(at - from);
        let mut kept = Vec::new();
        for [a, b] in sides(&polygon) {
            kept.extend((inside(a) >= 0.0).then_some(a));
            if (inside(a) >= 0.0) != (inside(b) >= 0.0) {
                kept.push(a.lerp(b, inside(a) / (inside(a) - inside(b))));
            }
        }
        polygon = kept;
    }
    polygon
}
