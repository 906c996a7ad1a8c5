//! Presses triangles that nearly share a plane into one, so that they draw as a single face.

use glam::DVec3;

use crate::flats;
use crate::surface::Surface;

pub const NEARLY_FLAT_DEGREES: f64 = 10.0;
/// How far the vertices may move on average, as a share of the model's radius.
const MEAN_MOVE: f64 = 0.012;
const ROUNDS: usize = 60;

/// Tries narrower and narrower angles until the vertices move little enough. On a gentle curve each
/// region pulls at the next, so a wide angle would flatten the whole curve.
pub fn nearly_flat_regions(surface: &mut Surface) {
    for share in [1.0, 0.6, 0.3] {
        let mut pressed = surface.clone();
        press(&mut pressed, share * NEARLY_FLAT_DEGREES);
        let moves = pressed
            .positions
            .iter()
            .zip(&surface.positions)
            .map(|(to, from)| to.distance(*from));
        if moves.sum::<f64>() <= MEAN_MOVE * surface.positions.len() as f64 {
            *surface = pressed;
            return;
        }
    }
    press(surface, 0.0);
}

fn press(surface: &mut Surface, degrees: f64) {
    let Some((group_of, normals)) =
        flats::group(surface, &surface.neighbours(), degrees, usize::MAX)
    else {
        return;
    };
    let mut groups = vec![Vec::new(); normals.len()];
    for (triangle, group) in surface.triangles.iter_mut().zip(group_of) {
        // If a group is still bent afterwards, this keeps the edges inside it from being drawn.
        triangle.polygon = group;
        groups[group].push(*triangle);
    }
    groups.retain(|group| group.len() > 1);
    for _ in 0..ROUNDS {
        for group in &groups {
            let normal = group
                .iter()
                .map(|triangle| surface.area_vector(triangle))
                .sum::<DVec3>()
                .normalize_or_zero();
            let corners = || group.iter().flat_map(|triangle| triangle.corners);
            let offset = corners()
                .map(|corner| surface.positions[corner].dot(normal))
                .sum::<f64>()
                / (3 * group.len()) as f64;
            for corner in corners() {
                let position = &mut surface.positions[corner];
                *position =
                    (*position - normal * (position.dot(normal) - offset)).clamp_length_max(1.0);
            }
        }
    }
}
