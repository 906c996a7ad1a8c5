//! Sorting a mesh's vertices by the coordinates that they have in common.
//!
//! A dot product has a lookup for each coordinate, so vertices with the same one can share it.

use super::tables::ByteVertex;

/// A sheet's lookups are made whatever shows, which fewer ranks than this would not repay.
const FEWEST_RANKS_IN_SHEET: usize = 4;

/// Ranks that lie in a plane across one of the mesh's axes, or those that are left over.
pub struct Sheet {
    /// The axis, and where on it.
    pub plane: Option<(usize, u8)>,
    pub ranks: Vec<Rank>,
}

/// Vertices on a line along one of the mesh's axes, as mirror images are, or one on its own.
pub struct Rank {
    /// Each with its number in the mesh.
    pub vertices: Vec<(usize, ByteVertex)>,
    /// The axis that they differ along.
    pub along: Option<usize>,
    /// The axis that its sheet lies across.
    pub across: Option<usize>,
}

/// Shares out the vertices, to the longest ranks and the fullest sheets first.
pub fn sheets(vertices: Vec<(usize, ByteVertex)>) -> Vec<Sheet> {
    let mut left = ranks(vertices);
    let mut sheets = Vec::new();
    loop {
        let count = |plane| left.iter().filter(|rank| rank.lies_in(plane)).count();
        let planes = left.iter().flat_map(Rank::planes);
        let fullest = planes.max_by_key(|&plane| count(plane));
        let Some(plane) = fullest.filter(|&plane| count(plane) >= FEWEST_RANKS_IN_SHEET) else {
            sheets.push(Sheet {
                plane: None,
                ranks: left,
            });
            return sheets;
        };
        let mut ranks: Vec<_> = left.extract_if(.., |rank| rank.lies_in(plane)).collect();
        for rank in &mut ranks {
            rank.across = Some(plane.0);
        }
        let plane = Some(plane);
        sheets.push(Sheet { plane, ranks });
    }
}

fn ranks(mut left: Vec<(usize, ByteVertex)>) -> Vec<Rank> {
    let mut ranks = Vec::new();
    loop {
        let through = |&(_, vertex): &(usize, ByteVertex)| {
            [2, 1, 0].map(|axis| Rank::through(vertex, axis, &left))
        };
        let candidates = left.iter().flat_map(through);
        let Some(longest) = candidates.max_by_key(|rank| rank.vertices.len()) else {
            return ranks;
        };
        left.retain(|vertex| !longest.vertices.contains(vertex));
        ranks.push(longest);
    }
}

impl Rank {
    fn through(point: ByteVertex, axis: usize, among: &[(usize, ByteVertex)]) -> Self {
        let is_in_line = |&(_, vertex): &(usize, ByteVertex)| {
            (0..3).all(|other| other == axis || vertex.components[other] == point.components[other])
        };
        let vertices: Vec<_> = among.iter().copied().filter(is_in_line).collect();
        Self {
            along: (vertices.len() > 1).then_some(axis),
            across: None,
            vertices,
        }
    }

    /// The axes on which its vertices agree, and its sheet's do not.
    pub fn own_axes(&self) -> Vec<usize> {
        let is_own = |&axis: &usize| ![self.along, self.across].contains(&Some(axis));
        (0..3).filter(is_own).collect()
    }

    fn planes(&self) -> impl Iterator<Item = (usize, u8)> {
        let components = self.vertices[0].1.components;
        (self.own_axes().into_iter()).map(move |axis| (axis, components[axis]))
    }

    fn lies_in(&self, plane: (usize, u8)) -> bool {
        self.planes().any(|own| own == plane)
    }
}
