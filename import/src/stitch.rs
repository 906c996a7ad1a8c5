//! Closes T-junctions: seams where one triangle's corner lies on another's edge.

use glam::DVec3;

use super::surface::{Surface, Triangle, distance_to_segment};

/// How far a vertex may be from an edge that it lies on, as a share of the model's radius.
const ON_EDGE: f64 = 1e-4;
/// The search is quadratic at worst, so it is skipped for a model with more boundary edges than
/// this. Such a model is simplified so much that its seams do not matter.
const MAX_BOUNDARY_EDGES: usize = 10_000;

pub fn t_junctions(surface: &mut Surface) {
    let boundary = surface.boundary_edges();
    if boundary.len() > MAX_BOUNDARY_EDGES {
        return;
    }
    // The vertices are sorted along an odd direction, so that the rows of a regular grid do not
    // share one key.
    let positions = &surface.positions;
    let slant = DVec3::new(0.83, 0.47, 0.29).normalize();
    let key = |vertex: usize| positions[vertex].dot(slant);
    let mut candidates: Vec<usize> = boundary.iter().flat_map(|edge| edge.1).collect();
    candidates.sort_by(|&a, &b| key(a).total_cmp(&key(b)).then(a.cmp(&b)));
    candidates.dedup();

    for edges in boundary.chunk_by(|a, b| a.0 == b.0) {
        let whole = surface.triangles[edges[0].0];
        let mut pieces = vec![whole];
        for &(_, [start, end]) in edges {
            let first =
                candidates.partition_point(|&v| key(v) < key(start).min(key(end)) - ON_EDGE);
            let last =
                candidates.partition_point(|&v| key(v) <= key(start).max(key(end)) + ON_EDGE);
            let [from, to] = [positions[start], positions[end]];
            let between = |vertex: &usize| {
                let point = positions[*vertex];
                distance_to_segment(point, [from, to]) < ON_EDGE
                    && point.distance(from).min(point.distance(to)) > 2.0 * ON_EDGE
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
            split_edge(&mut pieces, [start, end], &stops);
        }
        surface.triangles[edges[0].0] = pieces[0];
        surface.triangles.extend(&pieces[1..]);
    }
}

/// Cuts the piece that has the edge from `start` to `end` at each of `stops` in turn.
fn split_edge(pieces: &mut Vec<Triangle>, [start, end]: [usize; 2], stops: &[usize]) {
    let Some(index) = pieces
        .iter()
        .position(|piece| piece.edges().contains(&[start, end]))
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
