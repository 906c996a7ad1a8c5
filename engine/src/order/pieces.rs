//! A mesh whose faces can be cut without leaving cracks or losing track of its edges.

use glam::Vec3;

use super::Ordered;
use super::plane::{self, ON_PLANE, Plane, sides};
use super::skin::Skin;
use crate::{Edge, Face, Mesh};

#[derive(Clone)]
pub struct Pieces {
    /// A face that has been dropped has no corners.
    pub mesh: Mesh,
    /// For each face, the face that it was cut from.
    pub origins: Vec<Origin>,
    pub skin: Skin,
    /// `Skin::exposures`, once it is clear that something must be drawn wrongly.
    pub exposures: Option<Vec<Vec<f32>>>,
    original_vertices: usize,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub index: usize,
    pub area: f32,
    pub plane: Plane,
    /// Half the thickness of a slab about `plane` that holds the face, which may be a little bent.
    pub thickness: f32,
}

impl Pieces {
    /// Gives each two-sided face a twin that faces the other way.
    pub fn new(original: &Mesh) -> Self {
        let mut mesh = original.clone();
        for (index, face) in original
            .faces
            .iter()
            .enumerate()
            .filter(|(_, face)| face.two_sided)
        {
            for edge in mesh
                .edges
                .iter_mut()
                .filter(|edge| edge.faces.contains(&index))
            {
                edge.faces.push(mesh.faces.len());
            }
            mesh.faces[index].two_sided = false;
            let corners = face.corners.iter().rev().copied().collect();
            mesh.faces.push(Face {
                corners,
                ..mesh.faces[index]
            });
        }
        let skin = Skin::new(&mesh);
        let origin = |(index, (points, plane)): (usize, &(Vec<Vec3>, Plane))| {
            let span = plane.span(points);
            Origin {
                index,
                area: plane::area(points),
                plane: plane.raised(span.low.midpoint(span.high)),
                thickness: (span.high - span.low) / 2.0,
            }
        };
        Self {
            mesh,
            origins: skin.faces().iter().enumerate().map(origin).collect(),
            skin,
            exposures: None,
            original_vertices: original.vertices.len(),
        }
    }

    pub fn points(&self, face: usize) -> Vec<Vec3> {
        let corners = &self.mesh.faces[face].corners;
        corners
            .iter()
            .map(|&corner| self.mesh.vertices[corner])
            .collect()
    }

    pub fn within_limits(&self) -> bool {
        self.vertices().len() <= Mesh::MAX_VERTICES && self.faces().len() <= Mesh::MAX_FACES
    }

    /// The faces that have not been dropped.
    pub fn faces(&self) -> Vec<usize> {
        let faces = &self.mesh.faces;
        (0..faces.len())
            .filter(|&face| !faces[face].corners.is_empty())
            .collect()
    }

    /// The original's vertices, and the new ones that are still in use.
    fn vertices(&self) -> Vec<usize> {
        let corners = self.mesh.faces.iter().flat_map(|face| &face.corners);
        let mut used = vec![false; self.mesh.vertices.len()];
        for &vertex in corners.chain(self.mesh.edges.iter().flat_map(|edge| &edge.ends)) {
            used[vertex] = true;
        }
        (0..used.len())
            .filter(|&vertex| vertex < self.original_vertices || used[vertex])
            .collect()
    }

    /// The mesh without what was dropped, and the index that each face has in it.
    pub fn into_mesh(self) -> (Mesh, Vec<usize>) {
        let (vertices, faces) = (self.vertices(), self.faces());
        let renumber = |kept: &[usize], index: &mut usize| {
            *index = kept.partition_point(|other| other < index)
        };
        let mut new_index: Vec<usize> = (0..self.mesh.faces.len()).collect();
        new_index.iter_mut().for_each(|face| renumber(&faces, face));
        let mut mesh = self.mesh;
        mesh.vertices = vertices
            .iter()
            .map(|&vertex| mesh.vertices[vertex])
            .collect();
        mesh.faces.retain(|face| !face.corners.is_empty());
        for corner in mesh.faces.iter_mut().flat_map(|face| &mut face.corners) {
            renumber(&vertices, corner);
        }
        for edge in &mut mesh.edges {
            edge.ends
                .iter_mut()
                .for_each(|end| renumber(&vertices, end));
            edge.faces
                .iter_mut()
                .for_each(|face| renumber(&faces, face));
        }
        (mesh, new_index)
    }

    pub fn drop_if_buried(&mut self, face: usize) -> bool {
        let buried = self
            .skin
            .buries(self.origins[face].index, &self.points(face));
        if buried {
            self.mesh.faces[face].corners.clear();
            self.mesh.edges.retain(|edge| edge.faces != [face]);
            for edge in &mut self.mesh.edges {
                edge.faces.retain(|&named| named != face);
            }
        }
        buried
    }

    /// Cuts a face that reaches both sides of a plane. It keeps the part in front, and the part
    /// behind becomes the face whose index is returned.
    pub fn cut(&mut self, face: usize, plane: Plane) -> usize {
        let mut ring = self.mesh.faces[face].corners.clone();
        let height = |vertex: &usize| plane.height(self.mesh.vertices[*vertex]);
        let highest =
            (0..ring.len()).max_by(|&a, &b| height(&ring[a]).total_cmp(&height(&ring[b])));
        ring.rotate_left(highest.unwrap_or_default());
        ring.push(ring[0]);
        let last = self.corner_on_plane(&ring, plane);
        ring.reverse();
        let first = self.corner_on_plane(&ring, plane);
        self.divide(face, first, last)
    }

    /// The corner at which a path from in front of a plane first meets it, added if need be.
    fn corner_on_plane(&mut self, path: &[usize], plane: Plane) -> usize {
        let height = |vertex: usize| plane.height(self.mesh.vertices[vertex]);
        let &[above, reached] = path
            .array_windows()
            .find(|&&[_, next]| height(next) <= ON_PLANE)
            .expect("the face reaches behind the plane");
        if height(reached) >= -ON_PLANE {
            return reached;
        }
        self.add_crossing([above, reached], plane)
    }

    /// Adds a vertex where a line crosses a plane, to every face and edge that runs along the line.
    fn add_crossing(&mut self, [a, b]: [usize; 2], plane: Plane) -> usize {
        let Mesh {
            vertices,
            faces,
            edges,
        } = &mut self.mesh;
        let vertex = vertices.len();
        vertices.push(plane.crossing(vertices[a], vertices[b]));
        let is_the_line = |ends: [usize; 2]| ends == [a, b] || ends == [b, a];
        for face in faces {
            let side = sides(&face.corners).position(is_the_line);
            if let Some(side) = side {
                face.corners.insert(side + 1, vertex);
            }
        }
        for index in 0..edges.len() {
            if is_the_line(edges[index].ends) {
                let end = std::mem::replace(&mut edges[index].ends[1], vertex);
                edges.push(Edge {
                    ends: [vertex, end],
                    ..edges[index].clone()
                });
            }
        }
        vertex
    }

    /// Leaves a face its corners from `first` to `last`, and returns a new face with the rest.
    fn divide(&mut self, face: usize, first: usize, last: usize) -> usize {
        let offcut = self.mesh.faces.len();
        let corners = &mut self.mesh.faces[face].corners;
        let start = corners
            .iter()
            .take_while(|&&corner| corner != first)
            .count();
        corners.rotate_left(start);
        let mut rest =
            corners.split_off(corners.iter().take_while(|&&corner| corner != last).count());
        corners.push(last);
        rest.push(first);
        self.mesh.faces.push(Face {
            corners: rest,
            ..self.mesh.faces[face]
        });
        self.origins.push(self.origins[face]);

        let [from, to] = [first, last].map(|corner| self.mesh.vertices[corner]);
        let toward_kept = (to - from)
            .cross(self.origins[face].plane.normal)
            .normalize_or_zero();
        let chord = Plane::through(from, toward_kept);
        // Splitting an edge appends its other half, which this loop then reaches.
        let mut index = 0;
        while let Some(edge) = self.mesh.edges.get(index) {
            if let Some(slot) = edge.faces.iter().position(|&named| named == face)
                && self.falls_on_offcut(edge.ends, [face, offcut], chord)
            {
                self.mesh.edges[index].faces[slot] = offcut;
            }
            index += 1;
        }
        offcut
    }

    /// Which half of a divided face a line belongs to. A marking that crosses the chord is split
    /// there, and the answer is for its first part.
    fn falls_on_offcut(&mut self, ends: [usize; 2], halves: [usize; 2], chord: Plane) -> bool {
        let has_line = |face: usize| {
            ends.iter()
                .all(|end| self.mesh.faces[face].corners.contains(end))
        };
        if let Some(half) = halves.into_iter().position(has_line) {
            return half == 1;
        }
        let [start, end] = ends.map(|end| chord.height(self.mesh.vertices[end]));
        if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
            self.add_crossing(ends, chord);
            return start < 0.0;
        }
        start + end < 0.0
    }

    /// Divides faces that have too many corners. Returns each such face with its offcut.
    pub fn limit_corners(&mut self) -> Vec<[usize; 2]> {
        let mut offcuts = Vec::new();
        let too_many = |face: &Face| face.corners.len() > Ordered::MAX_CORNERS;
        while let Some(face) = self.mesh.faces.iter().position(too_many) {
            let points = self.points(face);
            let count = points.len();
            // Corners may lie in a row, so take the chord that leaves most area in the lesser half.
            let reach = (Ordered::MAX_CORNERS - 1).min(
                count
                    .div_ceil(2)
                    .max(count.saturating_sub(Ordered::MAX_CORNERS - 1)),
            );
            let twice_round = points.repeat(2);
            let lesser_half = |start: usize| {
                let kept = plane::area(&twice_round[start..=start + reach]);
                kept.min(plane::area(&twice_round[start + reach..=start + count]))
            };
            let best = (0..count).max_by(|&a, &b| lesser_half(a).total_cmp(&lesser_half(b)));
            let corner = |step: usize| {
                self.mesh.faces[face].corners[(best.unwrap_or_default() + step) % count]
            };
            offcuts.push([face, self.divide(face, corner(0), corner(reach))]);
        }
        offcuts
    }
}
