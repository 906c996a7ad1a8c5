//! How hard the engine must work to draw a mesh: an estimate of its cycles and its tiles.
//!
//! A picture's [`Load`] is a few counts, and its cycles are a weighted sum of them. `cargo refit`
//! fits the weights to measured carts, and writes them to `costs.rs`.

mod cells;
mod costs;
mod crossings;
mod drawing;
mod load;
mod pose;

use glam::{Affine3A, Mat3, Vec3};
use polycart_engine::{Mesh, PICTURE_TILES, Style, View};

use self::cells::share_of_tiles;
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
/// To show a model smaller costs it no faces. So it is shown at more than the least of those only if
/// it needs no more than this share of the time, which allows for the mean error of the fit.
const SURE_SHARE: f32 = 0.96;
/// Framing moves the camera back from a model that wants too many tiles, but should not need to make
/// it smaller than this: in `wire`, and in the filled styles, where fewer faces save hardly any tiles.
const LEAST_FILLS: (f32, f32) = (0.78, 0.72);
const VIEWS: usize = 24;
/// About where the default light is, as the default camera sees it.
const TOWARD_LIGHT: Vec3 = Vec3::new(0.33, 0.58, 0.745);
/// In `solid` and `outline`, about how many times as long a mesh takes in its layers as it would in
/// one, and how much more if it has as many crossings as faces.
const LAYERING: f32 = 1.75;
const CUTTING: f32 = 0.8;
/// The first of those, in `blocks`.
const BLOCKS_LAYERING: f32 = 1.2;

/// The largest share of the view's height that a mesh can fill while it is quick to draw. `None` if
/// it is too slow at all of them, or needs too many tiles.
pub fn quick_fill(mesh: &Mesh, style: Style) -> Option<f32> {
    // Building a large mesh's BSP tree takes a while, and can only add to its cost.
    if share_of_time(&Drawing::in_one_layer(mesh, style), FILLS[2]) > 1.0 {
        return None;
    }
    let drawing = drawing(mesh, style);
    let has_tiles = most_share_of_tiles(&drawing) <= 1.0;
    let most = |fill: f32| if fill > FILLS[2] { SURE_SHARE } else { 1.0 };
    (FILLS.into_iter()).find(|&fill| has_tiles && share_of_time(&drawing, fill) <= most(fill))
}

/// The share of a quick picture's time that a mesh takes, or of its tiles if that is more. It has a
/// [`quick_fill`] if this is at most 1.
pub(crate) fn demand(mesh: &Mesh, style: Style) -> f32 {
    let drawing = drawing(mesh, style);
    share_of_time(&drawing, FILLS[2]).max(most_share_of_tiles(&drawing))
}

/// A guess at [`demand`], which needs no BSP tree. It is mostly within a fifth.
pub(crate) fn likely_demand(mesh: &Mesh, style: Style) -> f32 {
    let in_one_layer = share_of_time(&Drawing::in_one_layer(mesh, style), FILLS[2]);
    match style {
        Style::Solid | Style::Outline => {
            let tangle = crossings::count(mesh) as f32 / mesh.faces.len().max(1) as f32;
            in_one_layer * (LAYERING + CUTTING * tangle)
        }
        Style::Blocks | Style::Wire => in_one_layer,
    }
}

/// In `blocks` the layers add little, and take no tiles, so no BSP tree is built.
fn drawing(mesh: &Mesh, style: Style) -> Drawing {
    match style {
        Style::Blocks => Drawing::in_one_layer(mesh, style),
        _ => Drawing::new(mesh, style),
    }
}

fn most_share_of_tiles(drawing: &Drawing) -> f32 {
    let cells = |pose| drawing.posed(pose, &View::default()).layer_cells();
    let fill = match drawing.style() {
        Style::Wire => LEAST_FILLS.0,
        _ => LEAST_FILLS.1,
    };
    poses(fill)
        .map(|pose| share_of_tiles(cells(pose), drawing.style(), PICTURE_TILES))
        .fold(0.0, f32::max)
}

fn share_of_time(drawing: &Drawing, fill: f32) -> f32 {
    let costs = match drawing.style() {
        Style::Blocks => costs::of(Style::Blocks).map(|cost| BLOCKS_LAYERING * cost),
        style => costs::of(style),
    };
    let load = |pose| drawing.posed(pose, &View::default()).load(TOWARD_LIGHT);
    let mut cycles = Vec::from_iter(poses(fill).map(|pose| load(pose).cycles(&costs)));
    cycles.sort_by(|a, b| b.total_cmp(a));
    let mean = |cycles: &[f32]| cycles.iter().sum::<f32>() / cycles.len() as f32;
    mean(&cycles).max(mean(&cycles[..VIEWS / 4]) / SLOWEST_POSES) / QUICK_CYCLES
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
