//! Judges a change to a few triangles, without drawing the rest again for each try.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::portraits::{Portrait, Portraits};
use super::raster::{Facet, Window};
use crate::palette::ContrastTable;

/// In every view, the picture of the triangles that stay, round the place where others may change.
pub struct Backdrop<'a> {
    portraits: &'a Portraits,
    views: Vec<(Window, Vec<Pixel>)>,
    scratch: Vec<Pixel>,
}

#[derive(Clone, Copy)]
struct Pixel {
    nearness: f32,
    error: f32,
}

impl<'a> Backdrop<'a> {
    /// Triangles that are tried must lie within `margin` of the hull of the points in `site`.
    pub fn new(portraits: &'a Portraits, staying: &[Facet], site: &[Vec3], margin: f32) -> Self {
        let (middle, reach) = ball_round(site);
        // For each facet, its offset from the site, and the square of how far along a line of sight
        // that must reach for the two to overlap.
        let bearing = |facet: &Facet| {
            let (own_middle, own_reach) = ball_round(&facet.points);
            let (offset, both) = (own_middle - middle, reach + margin + own_reach);
            (offset, offset.length_squared() - both * both)
        };
        let bearings = Vec::from_iter(staying.iter().map(bearing));
        let picture = |view: &Portrait| {
            let camera = &view.camera;
            let margin = margin * camera.pixels_in_radius();
            let (mut least, mut most) = (Vec2::MAX, Vec2::MIN);
            for at in site.iter().map(|&point| camera.project(point).xy()) {
                (least, most) = (least.min(at), most.max(at));
            }
            let edge = |at: Vec2| (at + 0.5).as_ivec2().clamp(IVec2::ZERO, camera.whole().end);
            let window = Window {
                start: edge(least - margin),
                end: edge(most + margin),
            };
            let mut pixels = Vec::with_capacity(window.area());
            for y in window.start.y..window.end.y {
                let [from, to] =
                    [window.start, window.end].map(|at| camera.whole().index(at.with_y(y)));
                pixels.extend(view.dots[from..to].iter().map(|dot| Pixel {
                    nearness: f32::MIN,
                    error: dot.error_if_empty(),
                }));
            }
            let in_line = (staying.iter().zip(&bearings)).filter_map(|(facet, (offset, least))| {
                let along = offset.dot(camera.toward_eye);
                (along * along >= *least).then_some(facet)
            });
            draw(in_line, view, window, &mut pixels, &portraits.contrasts);
            (window, pixels)
        };
        Self {
            portraits,
            views: portraits.views.iter().map(picture).collect(),
            scratch: Vec::new(),
        }
    }

    /// How much these triangles add to the error of the mean picture, as an area in squared radii.
    pub fn error_with(&mut self, facets: &[Facet]) -> f64 {
        let mut error = 0.0;
        for (view, (window, pixels)) in self.portraits.views.iter().zip(&self.views) {
            self.scratch.clone_from(pixels);
            let added = draw(
                facets.iter(),
                view,
                *window,
                &mut self.scratch,
                &self.portraits.contrasts,
            );
            let radius = view.camera.pixels_in_radius();
            error += f64::from(added / (radius * radius));
        }
        error / self.views.len() as f64
    }
}

/// The middle and radius of a ball that holds some points.
#[inline]
fn ball_round(points: &[Vec3]) -> (Vec3, f32) {
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let squares = points.iter().map(|point| point.distance_squared(middle));
    (middle, squares.fold(0.0, f32::max).sqrt())
}

/// Gives how much the error grew.
fn draw<'a>(
    facets: impl Iterator<Item = &'a Facet>,
    view: &Portrait,
    window: Window,
    pixels: &mut [Pixel],
    contrasts: &ContrastTable,
) -> f32 {
    let (camera, mut added) = (&view.camera, 0.0);
    for facet in facets {
        let Some(normal) = camera.facing(facet) else {
            continue;
        };
        let contrasts = contrasts.of(facet.paint);
        window.fill(camera.project_all(facet.points), |span| {
            let dots = &view.dots[span.within(camera.whole())];
            let row = pixels[span.within(window)].iter_mut().zip(dots);
            for ((held, dot), nearness) in row.zip(span.nearnesses()) {
                if nearness > held.nearness {
                    let error = dot.error_if(normal, contrasts);
                    added += error - held.error;
                    *held = Pixel { nearness, error };
                }
            }
        });
    }
    added
}
