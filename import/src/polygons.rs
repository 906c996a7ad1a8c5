//! Triangles joined into the convex faces and drawn edges of a `Mesh`.

use std::collections::{BTreeMap, BTreeSet};

use polycart_engine::{Edge, Face, Mesh};

use super::flats::{Flats, STRAIGHT};
use super::markings;
use super::surface::{Surface, undirected};

/// Each face in the budget also allows this many lines.
const LINES_PER_FACE: usize = 2;

/// Converts the surface to a mesh of the same shape. Gives `None` if that needs more than
/// `most_faces` faces, or too many vertices or lines.
pub fn mesh(surface: &Surface, most_faces: usize) -> Option<Mesh> {
    let flats = Flats::find(surface, most_faces)?;
    let corners = flats
        .surface
        .triangles
        .iter()
        .flat_map(|triangle| &triangle.corners);
    let used: BTreeSet<usize> = corners
        .chain(surface.lines.as_flattened())
        .copied()
        .collect();
    if used.len() > Mesh::MAX_VERTICES || surface.lines.len() > LINES_PER_FACE * most_faces {
        return None;
    }
    let used = Vec::from_iter(used);
    let renumber = |vertex: usize| used.partition_point(|&other| other < vertex);

    let pieces = convex_pieces(&flats);
    if pieces.len() > most_faces {
        return None;
    }
    let mut sharers: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        for edge in edges(&piece.corners) {
            sharers.entry(undirected(edge)).or_default().push(index);
        }
    }
    let flat_of = |piece: usize| flats.flat_of[pieces[piece].triangle];
    let paint_of = |piece: usize| flats.patch(pieces[piece].triangle).1;
    let is_cut = |faces: &[usize]| match *faces {
        [a, b] if paint_of(a) == paint_of(b) => {
            flat_of(a) == flat_of(b) || flats.cuts.contains(&undirected([flat_of(a), flat_of(b)]))
        }
        _ => false,
    };
    let edges = sharers
        .into_iter()
        .filter(|(_, faces)| !is_cut(faces))
        .map(|(ends, faces)| Edge {
            ends: ends.map(renumber),
            faces,
            detail: false,
        });
    let faces = pieces.iter().map(|piece| Face {
        corners: piece.corners.iter().copied().map(renumber).collect(),
        two_sided: flats.surface.triangles[piece.triangle].two_sided,
        paint: flats.surface.triangles[piece.triangle].paint,
    });
    let mut mesh = Mesh {
        vertices: used
            .iter()
            .map(|&v| surface.positions[v].as_vec3().clamp_length_max(1.0))
            .collect(),
        faces: faces.collect(),
        edges: edges.collect(),
    };
    markings::add_lines(
        &mut mesh,
        surface.lines.iter().map(|ends| ends.map(renumber)),
    );
    Some(mesh)
}

/// Each edge of a polygon, from its start to its end.
pub fn edges(corners: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

struct Piece {
    corners: Vec<usize>,
    /// One of the triangles that it is made of.
    triangle: usize,
}

/// Joins the triangles of each patch, across the longest edges first, while they stay convex.
fn convex_pieces(flats: &Flats) -> Vec<Piece> {
    let Surface {
        positions,
        triangles,
        ..
    } = &flats.surface;
    let mut pieces = Vec::new();
    let mut owners = BTreeMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        owners.extend(
            triangle
                .edges()
                .map(|edge| ((flats.patch(index), edge), index)),
        );
        pieces.push(Piece {
            corners: triangle.corners.to_vec(),
            triangle: index,
        });
    }
    let mut seams: Vec<_> = owners.keys().copied().filter(|(_, [a, b])| a < b).collect();
    seams.sort_by_key(|&(_, [a, b])| {
        std::cmp::Reverse((positions[a].distance(positions[b]) * 1e6).round() as u32)
    });

    for (patch, [a, b]) in seams {
        let (Some(&one), Some(&other)) =
            (owners.get(&(patch, [a, b])), owners.get(&(patch, [b, a])))
        else {
            continue;
        };
        let mut joined = path(&pieces[one].corners, b, a);
        joined.extend(path(&pieces[other].corners, a, b));
        let turns_outward = |index: usize| {
            let [before, at, after] =
                [0, 1, 2].map(|step| positions[joined[(index + step) % joined.len()]]);
            let bulge = (at - before).cross(after - at).dot(flats.normals[patch.0]);
            bulge > -STRAIGHT * before.distance(after)
        };
        let simple = BTreeSet::from_iter(&joined).len() == joined.len();
        if one != other && simple && (0..joined.len()).all(turns_outward) {
            owners.extend(edges(&joined).map(|edge| ((patch, edge), one)));
            pieces[one].corners = joined;
            pieces[other].corners.clear();
        }
    }
    pieces.retain(|piece| !piece.corners.is_empty());
    pieces
}

/// A polygon's corners from `first` up to, but without, `last`.
fn path(corners: &[usize], first: usize, last: usize) -> Vec<usize> {
    let twice_round = corners.iter().chain(corners).copied();
    twice_round
        .skip_while(|&corner| corner != first)
        .take_while(|&corner| corner != last)
        .collect()
}
