//! How hard the engine must work to draw a mesh: an estimate of its cycles and its tiles.
//!
//! A picture's [`Load`] is a few counts, and its cycles are a weighted sum of them. `cargo refit`
//! fits the weights to measured carts, and writes them to `costs.rs`.

mod cells;
mod costs;
mod load;
mod pose;

use glam::{Affine3A, Mat3, Vec3};
use polycart_engine::{Mesh, PICTURE_TILES, Style, View};

pub use self::cells::{Cells, fit_in_tiles};
pub use self::load::{Drawing, Load};
pub use self::pose::to_view;
use super::sight::viewpoints;
use crate::radii_away;

/// The cycles that one picture may take at 6 pictures a second on NTSC, less a margin for the error
/// of the fit.
const QUICK_CYCLES: f32 = 0.95 * 1_789_773.0 / 6.0;
/// The shares of the view's height that a model may fill. A smaller model takes less time and fewer
/// tiles.
const FILLS: [f32; 3] = [1.0, 0.93, 0.86];
const VIEWS: usize = 24;

/// The largest share of the view's height that a mesh can fill while it is quick to draw and has
/// tiles enough.
pub fn quick_fill(mesh: &Mesh, style: Style) -> Option<f32> {
    // Building a large mesh's BSP tree takes a while, and can only add to its cost.
    if !is_quick(&Drawing::in_one_layer(mesh, style), FILLS[2]) {
        return None;
    }
    let drawing = Drawing::new(mesh, style);
    FILLS.into_iter().find(|&fill| is_quick(&drawing, fill))
}

/// Goes by the slowest quarter of the poses, in which a tumbling model can linger for seconds.
fn is_quick(drawing: &Drawing, fill: f32) -> bool {
    let view = View::default();
    let away = Vec3::NEG_Z * radii_away(&view, fill);
    let mut cycles = Vec::new();
    for axes in viewpoints(VIEWS) {
        let [right, up, toward_eye] = axes.map(|axis| axis.as_vec3());
        let turn = Mat3::from_cols(right, up, toward_eye).transpose();
        let load = drawing.load(Affine3A::from_mat3_translation(turn, away), &view);
        cycles.push(load.cycles(&costs::of(drawing.style())));
        if !fit_in_tiles(load.layers, drawing.style(), PICTURE_TILES) {
            return false;
        }
    }
    cycles.sort_by(|a, b| b.total_cmp(a));
    let slowest = &cycles[..VIEWS / 4];
    slowest.iter().sum::<f32>() <= QUICK_CYCLES * slowest.len() as f32
}
