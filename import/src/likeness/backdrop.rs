//! Judges a change to a few triangles, without drawing the rest again for each try.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::portraits::{Portrait, Portraits};
use super::raster::{Facet, Window};
use crate::palette::Painter;

/// In every view, the picture of the triangles that stay, round the place where others may change.
pub struct Backdrop<'a> {
    portraits: &'a Portraits<'a>,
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
    pub fn new(
        portraits: &'a Portraits<'a>,
        staying: &[Facet],
        site: &[Vec3],
        margin: f32,
    ) -> Self {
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
            let empty = |pixel| Pixel {
                nearness: f32::MIN,
                error: view.dots[camera.whole().index(pixel)].error_if_empty(),
            };
            let mut pixels = Vec::with_capacity(window.area());
            window.pixels().for_each(|pixel| pixels.push(empty(pixel)));
            draw(staying, view, window, &mut pixels, portraits.painter);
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
                facets,
                view,
                *window,
                &mut self.scratch,
                self.portraits.painter,
            );
            let radius = view.camera.pixels_in_radius();
            error += f64::from(added / (radius * radius));
        }
        error / self.views.len() as f64
    }
}

/// Gives how much the error grew.
fn draw(
    facets: &[Facet],
    view: &Portrait,
    window: Window,
    pixels: &mut [Pixel],
    painter: &Painter,
) -> f32 {
    let (camera, mut added) = (&view.camera, 0.0);
    for facet in facets {
        let Some(normal) = camera.facing(facet) else {
            continue;
        };
        window.fill(
            facet.points.map(|point| camera.project(point)),
            |pixel, nearness| {
                let held = &mut pixels[window.index(pixel)];
                if nearness > held.nearness {
                    let error = view.dots[camera.whole().index(pixel)].error_if(
                        normal,
                        facet.paint,
                        painter,
                    );
                    added += error - held.error;
                    *held = Pixel { nearness, error };
                }
            },
        );
    }
    added
}
