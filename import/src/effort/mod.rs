//! How hard the engine must work to draw a mesh: an estimate of its cycles and its tiles.
//!
//! A picture's [`Load`] is a few counts, and its cycles are a weighted sum of them. `cargo refit`
//! fits the weights to measured carts, and writes them to `costs.rs`.

mod cells;
mod costs;
mod drawing;
mod load;
mod pose;

use glam::{Affine3A, Mat3, Vec3};
use polycart_engine::{Mesh, PICTURE_TILES, Style, View};

pub use self::cells::{Cells, fit_in_tiles};
pub use self::drawing::{Drawing, Posed};
pub use self::load::Load;
pub use self::pose::{light_in_view, to_view};
use super::sight::viewpoints;
use crate::radii_away;

/// The cycles that one picture may take at 6 pictures a second on NTSC, less a margin for the error
/// of the fit.
const QUICK_CYCLES: f32 = 0.98 * 1_789_773.0 / 6.0;
/// A tumbling model can linger for seconds in its slowest quarter of poses, which may take only this
/// many times as long.
const SLOWEST_POSES: f32 = 1.2;
/// The shares of the view's height that a model may fill. A smaller model takes less time.
const FILLS: [f32; 3] = [1.0, 0.93, 0.86];
/// Framing moves the camera back from a model that wants too many tiles, but should not need to make
/// it smaller than this.
const LEAST_FILL: f32 = 0.78;
const VIEWS: usize = 24;
/// About where the default light is, as the default camera sees it.
const TOWARD_LIGHT: Vec3 = Vec3::new(0.33, 0.58, 0.745);

/// The largest share of the view's height that a mesh can fill while it is quick to draw. `None` if
/// it is too slow at all of them, or needs too many tiles.
pub fn quick_fill(mesh: &Mesh, style: Style) -> Option<f32> {
    // Building a large mesh's BSP tree takes a while, and can only add to its cost.
    if !is_quick(&Drawing::in_one_layer(mesh, style), FILLS[2]) {
        return None;
    }
    let drawing = Drawing::new(mesh, style);
    let has_tiles = poses(LEAST_FILL).all(|pose| {
        let cells = drawing.posed(pose, &View::default()).layer_cells();
        fit_in_tiles(cells, style, PICTURE_TILES)
    });
    FILLS
        .into_iter()
        .find(|&fill| has_tiles && is_quick(&drawing, fill))
}

fn is_quick(drawing: &Drawing, fill: f32) -> bool {
    let costs = costs::of(drawing.style());
    let load = |pose| drawing.posed(pose, &View::default()).load(TOWARD_LIGHT);
    let mut cycles = Vec::from_iter(poses(fill).map(|pose| load(pose).cycles(&costs)));
    cycles.sort_by(|a, b| b.total_cmp(a));
    let mean = |cycles: &[f32]| cycles.iter().sum::<f32>() / cycles.len() as f32;
    mean(&cycles) <= QUICK_CYCLES && mean(&cycles[..VIEWS / 4]) <= SLOWEST_POSES * QUICK_CYCLES
}

/// From all round.
fn poses(fill: f32) -> impl Iterator<Item = Affine3A> {
    let away = Vec3::NEG_Z * radii_away(&View::default(), fill);
    viewpoints(VIEWS).map(move |axes| {
        let [right, up, toward_eye] = axes.map(|axis| axis.as_vec3());
        let turn = Mat3::from_cols(right, up, toward_eye).transpose();
        Affine3A::from_mat3_translation(turn, away)
    })
}
