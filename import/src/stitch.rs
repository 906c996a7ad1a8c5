//! Closes seams where one triangle's corner lies on another's side.

use glam::DVec3;

use super::surface::{Surface, Triangle, distance_to_segment};

/// How far a vertex may be from a side that it lies on, as a share of the model's radius.
const ON_SIDE: f64 = 1e-4;
/// The search is quadratic at worst. A model with more loose sides is simplified far past them.
const MAX_LOOSE_SIDES: usize = 10_000;

pub fn t_junctions(surface: &mut Surface) {
    let loose = surface.loose_sides();
    if loose.len() > MAX_LOOSE_SIDES {
        return;
    }
    // Sorted along a direction that no model's rows of vertices are likely to be square to.
    let positions = &surface.positions;
    let slant = DVec3::new(0.83, 0.47, 0.29).normalize();
    let key = |vertex: usize| positions[vertex].dot(slant);
    let mut candidates: Vec<usize> = loose.iter().flat_map(|side| side.1).collect();
    candidates.sort_by(|&a, &b| key(a).total_cmp(&key(b)).then(a.cmp(&b)));
    candidates.dedup();

    for sides in loose.chunk_by(|a, b| a.0 == b.0) {
        let whole = surface.triangles[sides[0].0];
        let mut pieces = vec![whole];
        for &(_, [start, end]) in sides {
            let first =
                candidates.partition_point(|&v| key(v) < key(start).min(key(end)) - ON_SIDE);
            let last =
                candidates.partition_point(|&v| key(v) <= key(start).max(key(end)) + ON_SIDE);
            let [from, to] = [positions[start], positions[end]];
            let between = |vertex: &usize| {
                let point = positions[*vertex];
                distance_to_segment(point, [from, to]) < ON_SIDE
                    && point.distance(from).min(point.distance(to)) > 2.0 * ON_SIDE
                    && !whole.corners.contains(vertex)
            };
            let mut stops: Vec<usize> = candidates[first..last]
                .iter()
                .copied()
                .filter(between)
                .collect();
            stops.sort_by(|&a, &b| {
                positions[a]
                    .distance(from)
                    .total_cmp(&positions[b].distance(from))
            });
            split_side(&mut pieces, [start, end], &stops);
        }
        surface.triangles[sides[0].0] = pieces[0];
        surface.triangles.extend(&pieces[1..]);
    }
}

/// Cuts the piece that has the side from `start` to `end` at each of `stops` in turn.
fn split_side(pieces: &mut Vec<Triangle>, [start, end]: [usize; 2], stops: &[usize]) {
    let Some(index) = pieces
        .iter()
        .position(|piece| piece.sides().contains(&[start, end]))
    else {
        return;
    };
    let mut from = start;
    for &stop in stops {
        let mut cut_off = pieces[index];
        cut_off.corners = cut_off
            .corners
            .map(|corner| if corner == end { stop } else { corner });
        pieces[index].corners = pieces[index]
            .corners
            .map(|corner| if corner == from { stop } else { corner });
        pieces.push(cut_off);
        from = stop;
    }
}
