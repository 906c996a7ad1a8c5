//! Draws a scene with a depth buffer, so that it shares no method with the engine.

use glam::{DVec3, IVec2};
use polycart_emulator::Frame;
use polycart_engine::{Model, Scene, Shade};

use super::area::{Area, Grain, Map};
use super::geometry::project;
use super::ground::Ground;
use super::polygon::Frustum;
use super::shading::{self, LINE_ENTRY};
use super::shapes::{Drawn, Face, Layer, Line, Shape, is_filled, shapes};

/// A face does not hide a line that is less than this share of its depth behind it, and so is on it.
pub const ON_FACE: f64 = 1e-4;

/// The scene, `seconds` after its start.
pub fn render(models: &[Model], scene: &Scene, seconds: f64) -> Frame {
    let (view, grain) = (&scene.view, Grain::of(&scene.view));
    let frustum = Frustum::new(view, Area::of(view));
    let shapes = shapes(models, scene, seconds, &frustum);
    let shades = match is_filled(view) {
        true => shades(&shapes, Ground::new(scene, seconds), &frustum),
        false => Map::new(frustum.area, None),
    };
    let mut has_line = Map::new(frustum.area, false);
    for (index, shape) in shapes.iter().enumerate() {
        let lines = shape.forms[0].lines.iter();
        for line in lines.filter(|line| line.drawn >= Drawn::Barely) {
            for point in frustum.points(line.ends) {
                if !is_hidden(point, line, index, &shapes, &frustum, |_| false) {
                    has_line[grain.block(frustum.pixel(point)).least] = true;
                }
            }
        }
    }

    Frame::from_fn(|x, y| {
        // A block shows any line in it, or else what is at its middle.
        let pixel = IVec2::new(x as i32, y as i32);
        let block = grain.block(pixel);
        let entry = match shades.get((block.least + block.most + 1) / 2) {
            Some(_) if has_line[block.least] => LINE_ENTRY,
            Some(Some(shade)) => shading::entry(shade, grain.number(pixel)),
            _ => 0,
        };
        view.palette[entry].into()
    })
}

fn drawn_faces(shape: &Shape) -> impl Iterator<Item = &Face> {
    (shape.forms[0].faces.iter()).filter(|face| face.drawn >= Drawn::Barely)
}

fn shades(shapes: &[Shape], ground: Option<Ground>, frustum: &Frustum) -> Map<Option<Shade>> {
    let mut shades = Map::from_fn(frustum.area, |pixel| {
        (ground.as_ref()?.meets(frustum.ray(pixel))).then_some(Shade::Dark)
    });
    let mut nearest = Map::new(frustum.area, (Layer::Ground, 0.0));
    for shape in shapes {
        for face in drawn_faces(shape) {
            face.polygon.fill(frustum, |pixel, nearness| {
                if (shape.layer, nearness) > nearest[pixel] {
                    nearest[pixel] = (shape.layer, nearness);
                    shades[pixel] = Some(face.shades[0]);
                }
            });
        }
    }
    shades
}

/// Whether a shape hides a point on a line of the shape with this index, leaving aside any that `may_yield`.
pub fn is_hidden(
    point: DVec3,
    line: &Line,
    own: usize,
    shapes: &[Shape],
    frustum: &Frustum,
    may_yield: impl Fn(usize) -> bool,
) -> bool {
    let (pixel, place) = (frustum.pixel(point), project(point, frustum.view));
    let mut hiders = (shapes.iter().enumerate()).filter(|&(index, _)| !may_yield(index));
    hiders.any(|(index, shape)| {
        drawn_faces(shape)
            .filter(|face| face.polygon.bounds.contains(pixel))
            .filter(|face| index != own || !line.faces.contains(&face.index))
            .any(|face| {
                let in_front = (shape.layer, face.polygon.share_behind(point));
                in_front > (shapes[own].layer, ON_FACE) && face.polygon.covers(place, IVec2::ZERO)
            })
    })
}
