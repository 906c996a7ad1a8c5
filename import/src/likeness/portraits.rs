//! Pictures of the original model from all round.

use glam::{IVec2, Vec3, Vec3Swizzles};
use polycart_engine::Paint;
use rustc_hash::FxHashMap;

use super::raster::{Camera, Window};
use crate::clean::Original;
use crate::colour::Colour;
use crate::palette::{ContrastTable, Contrasts, Painter};

/// What a pixel costs for a normal at right angles to the right one, and for a colour as far from
/// the right one as black is from white. One on the wrong side of the silhouette costs 1 or more.
const SHADING_COST: f32 = 0.8;
const COLOUR_COST: f32 = 0.8;
/// A part or a gap is thin if it fills little of a square that reaches this share of the radius
/// from it. Its pixels then cost up to so much more, since the eye misses a limb more than a bulge.
const THIN_REACH: f32 = 0.125;
const THIN_COST: f32 = 5.0;
/// So much more for pixels that are as far from the silhouette as that reach.
const DEEP_COST: f32 = 1.0;

pub struct Portraits {
    pub(super) views: Vec<Portrait>,
    pub(super) contrasts: ContrastTable,
    /// Textures put more than one paint on some triangles.
    pub has_patterns: bool,
}

#[derive(Clone)]
pub(super) struct Portrait {
    pub camera: Camera,
    pub dots: Vec<Dot>,
}

/// One pixel of a portrait.
#[derive(Clone, Copy)]
pub(super) struct Dot {
    /// `f32::MIN` for the background.
    pub nearness: f32,
    pub normal: Vec3,
    pub paint: Option<Paint>,
    /// What it costs to have this pixel on the wrong side of the silhouette.
    weight: f32,
}

impl Dot {
    #[inline]
    pub fn is_covered(&self) -> bool {
        self.nearness > f32::MIN
    }

    #[inline]
    pub fn error_if_empty(&self) -> f32 {
        if self.is_covered() { self.weight } else { 0.0 }
    }

    /// If it shows a face with this normal, whose paint has these contrasts.
    #[inline]
    pub fn error_if(&self, normal: Vec3, contrasts: &Contrasts) -> f32 {
        let error = SHADING_COST * (1.0 - normal.dot(self.normal))
            + COLOUR_COST * contrasts.with(self.paint);
        // The wrong face is still better than a hole.
        let error = if error < 0.9 { error } else { 0.9 };
        if self.is_covered() {
            error
        } else {
            self.weight
        }
    }
}

impl Portraits {
    /// `size` is the pixels across each.
    pub fn new(original: &Original, painter: &Painter, count: usize, size: i32) -> Self {
        let surface = &original.surface;
        let mut paints = FxHashMap::default();
        let (mut covered, mut patterned) = (0, 0);
        let portrait = |camera: Camera| {
            let empty = Dot {
                nearness: f32::MIN,
                normal: Vec3::ZERO,
                paint: None,
                weight: 1.0,
            };
            let mut dots = vec![empty; camera.whole().area()];
            look(original, &camera, |pixel, nearness, index, colour| {
                let triangle = &surface.triangles[index];
                let normal = surface.area_vector(triangle).normalize_or_zero().as_vec3();
                let paint = match colour == triangle.colour {
                    true => triangle.paint,
                    false => *paints
                        .entry(colour)
                        .or_insert_with(|| painter.paint(colour)),
                };
                covered += 1;
                patterned += usize::from(paint != triangle.paint);
                let normal = normal * normal.dot(camera.toward_eye).signum();
                dots[camera.whole().index(pixel)] = Dot {
                    nearness,
                    normal,
                    paint,
                    ..empty
                };
            });
            weigh(&mut dots, &camera);
            Portrait { camera, dots }
        };
        let views = Camera::all_round(count, size).map(portrait).collect();
        Self {
            views,
            contrasts: painter.contrasts(),
            has_patterns: 1000 * patterned > covered,
        }
    }

    /// The same pictures, with another's idea of how paints differ.
    pub fn judged_by(&self, painter: &Painter) -> Self {
        Self {
            views: self.views.clone(),
            contrasts: painter.contrasts(),
            has_patterns: self.has_patterns,
        }
    }

    /// Whether a point is inside the model, or at least cannot be seen to be outside it.
    pub fn hides(&self, point: Vec3) -> bool {
        self.views.iter().all(|view| {
            // One that is just under a steep surface may fall on a pixel that is just off it.
            let at = view.camera.project(point);
            let near = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]].into_iter();
            let mut dots = near.filter_map(|[x, y]| view.dot_at(at + Vec3::new(x, y, 0.0)));
            dots.any(|dot| dot.nearness >= at.z)
        })
    }
}

impl Portrait {
    pub fn dot_at(&self, projected: Vec3) -> Option<&Dot> {
        let (pixel, whole) = (projected.xy().as_ivec2(), self.camera.whole());
        whole
            .contains(pixel)
            .then(|| &self.dots[whole.index(pixel)])
    }
}

/// The colour of every pixel of the model in some small pictures.
pub fn visible_colours(original: &Original) -> Vec<Option<Colour>> {
    let mut colours = Vec::new();
    for camera in Camera::all_round(10, 64) {
        look(original, &camera, |_, _, _, colour| colours.push(colour));
    }
    colours
}

/// Visits each pixel that the model covers, with its nearness, triangle and colour.
fn look(
    original: &Original,
    camera: &Camera,
    mut visit: impl FnMut(IVec2, f32, usize, Option<Colour>),
) {
    let (surface, whole) = (&original.surface, camera.whole());
    let projected: Vec<Vec3> = (surface.positions.iter())
        .map(|at| camera.project(at.as_vec3()))
        .collect();
    let mut nearest = vec![(f32::MIN, 0); whole.area()];
    for (index, triangle) in surface.triangles.iter().enumerate() {
        let [a, b, c] = triangle.corners;
        let [a, b, c] = [projected[a], projected[b], projected[c]];
        if triangle.two_sided || (b - a).xy().perp_dot((c - a).xy()) > 0.0 {
            whole.fill_nearest(&mut nearest, [a, b, c], 0.0, index);
        }
    }
    for (pixel, (nearness, index)) in whole
        .pixels()
        .zip(nearest)
        .filter(|(_, hit)| hit.0 > f32::MIN)
    {
        let triangle = &surface.triangles[index];
        let painted = original
            .patterns
            .get(&triangle.polygon)
            .and_then(|pattern| {
                pattern.light_at(
                    camera.unproject(pixel, nearness).as_dvec3(),
                    &surface.positions,
                )
            });
        visit(
            pixel,
            nearness,
            index,
            painted.map(Colour::from_linear).or(triangle.colour),
        );
    }
}

/// Sets each pixel's weight, by how much of the square round it is on its side of the silhouette.
fn weigh(dots: &mut [Dot], camera: &Camera) {
    // A summed-area table: the covered pixels above and to the left of each corner.
    let corners = Window {
        start: IVec2::ZERO,
        end: IVec2::splat(camera.size + 1),
    };
    let mut sums = vec![0; corners.area()];
    for (pixel, dot) in camera.whole().pixels().zip(&*dots) {
        let sum = |offset| sums[corners.index(pixel + offset)];
        sums[corners.index(pixel + 1)] =
            i32::from(dot.is_covered()) + sum(IVec2::X) + sum(IVec2::Y) - sum(IVec2::ZERO);
    }
    let reach = (THIN_REACH * camera.pixels_in_radius()) as i32;
    for (pixel, dot) in camera.whole().pixels().zip(dots) {
        let (from, to) = (
            (pixel - reach).max(IVec2::ZERO),
            (pixel + reach + 1).min(camera.whole().end),
        );
        let sum = |corner| sums[corners.index(corner)];
        let covered = sum(to) + sum(from) - sum(from.with_x(to.x)) - sum(from.with_y(to.y));
        let covered = covered as f32 / (2 * reach + 1).pow(2) as f32;
        let alike = if dot.is_covered() {
            covered
        } else {
            1.0 - covered
        };
        let excess = 2.0 * alike - 1.0;
        dot.weight = 1.0 + (DEEP_COST * excess).max(-THIN_COST * excess);
    }
}
