//! Sorting a mesh's vertices by the coordinates that they have in common.
//!
//! A dot product has a lookup for each coordinate, so vertices with the same one can share it.

use super::tables::ByteVertex;

/// A plane's shared lookups are made even if none of its vertices is needed. That pays only if it
/// has at least this many lines.
const FEWEST_LINES_IN_PLANE: usize = 4;

/// Lines of vertices that lie in a plane across one of the mesh's axes, or those that are left over.
pub struct VertexPlane {
    /// The axis, and where on it.
    pub position: Option<(usize, u8)>,
    pub lines: Vec<VertexLine>,
}

/// Vertices on a line along one of the mesh's axes, as mirror images are, or one on its own.
pub struct VertexLine {
    /// Each with its number in the mesh.
    pub vertices: Vec<(usize, ByteVertex)>,
    /// The axis that they differ along.
    pub along: Option<usize>,
    /// The axis that its plane lies across.
    pub across: Option<usize>,
}

/// Shares out the vertices, to the longest lines and the fullest planes first.
pub fn planes(vertices: Vec<(usize, ByteVertex)>) -> Vec<VertexPlane> {
    let mut left = lines(vertices);
    let mut planes = Vec::new();
    loop {
        let count = |position| left.iter().filter(|line| line.lies_in(position)).count();
        let positions = left.iter().flat_map(VertexLine::positions);
        let fullest = positions.max_by_key(|&position| count(position));
        let Some(position) = fullest.filter(|&position| count(position) >= FEWEST_LINES_IN_PLANE)
        else {
            planes.push(VertexPlane {
                position: None,
                lines: left,
            });
            return planes;
        };
        let mut lines: Vec<_> = left.extract_if(.., |line| line.lies_in(position)).collect();
        for line in &mut lines {
            line.across = Some(position.0);
        }
        let position = Some(position);
        planes.push(VertexPlane { position, lines });
    }
}

fn lines(mut left: Vec<(usize, ByteVertex)>) -> Vec<VertexLine> {
    let mut lines = Vec::new();
    loop {
        let through = |&(_, vertex): &(usize, ByteVertex)| {
            [2, 1, 0].map(|axis| VertexLine::through(vertex, axis, &left))
        };
        let candidates = left.iter().flat_map(through);
        let Some(longest) = candidates.max_by_key(|line| line.vertices.len()) else {
            return lines;
        };
        left.retain(|vertex| !longest.vertices.contains(vertex));
        lines.push(longest);
    }
}

impl VertexLine {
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

    /// The axes on which its vertices agree, and its plane's do not.
    pub fn own_axes(&self) -> Vec<usize> {
        let is_own = |&axis: &usize| ![self.along, self.across].contains(&Some(axis));
        (0..3).filter(is_own).collect()
    }

    fn positions(&self) -> impl Iterator<Item = (usize, u8)> {
        let components = self.vertices[0].1.components;
        (self.own_axes().into_iter()).map(move |axis| (axis, components[axis]))
    }

    fn lies_in(&self, position: (usize, u8)) -> bool {
        self.positions().any(|own| own == position)
    }
}
