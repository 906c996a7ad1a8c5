//! Polygons, which may be concave or bent, cut into triangles.

use earcut::Earcut;
use glam::DVec3;

use super::surface::area_vector;

/// The triangles wind as the polygon does.
pub fn polygon(ring: &[usize], positions: &[DVec3]) -> Vec<[usize; 3]> {
    let normal_of = |corners: [usize; 3]| area_vector(corners.map(|corner| positions[corner]));
    match *ring {
        [a, b, c] => vec![[a, b, c]],
        [a, b, c, d] => {
            // The shorter diagonal keeps a symmetrical model symmetrical.
            let rank = |halves: &[[usize; 3]; 2]| {
                let [start, _, end] = halves[0];
                let folded = normal_of(halves[0]).dot(normal_of(halves[1])) <= 0.0;
                let length = positions[start].distance(positions[end]);
                (folded, (length * 1e6).round() as u32, start.min(end))
            };
            let (one, other) = ([[a, b, c], [a, c, d]], [[b, c, d], [b, d, a]]);
            std::cmp::min_by_key(one, other, rank).to_vec()
        }
        _ => {
            let fan = ring[1..]
                .array_windows()
                .map(|&[b, c]| normal_of([ring[0], b, c]));
            let Some(normal) = fan.sum::<DVec3>().try_normalize() else {
                return Vec::new();
            };
            let (across, along) = normal.any_orthonormal_pair();
            let flat = ring
                .iter()
                .map(|&corner| [across, along].map(|axis| axis.dot(positions[corner])));
            let mut indices: Vec<usize> = Vec::new();
            Earcut::new().earcut(flat, &[], &mut indices);
            let wound = |indices: &[usize; 3]| {
                let [a, b, c] = indices.map(|index| ring[index]);
                if normal_of([a, b, c]).dot(normal) < 0.0 {
                    [a, c, b]
                } else {
                    [a, b, c]
                }
            };
            indices.as_chunks().0.iter().map(wound).collect()
        }
    }
}
