//! A mesh as a few convex parts, for hit tests.
//!
//! Faces that are joined to each other start as one piece. A piece is convex if nothing in it rises in
//! front of one of its faces. Otherwise it is cut in two, as in a BSP tree: along such a face, which suits
//! an arch, or halfway between two that meet at a reflex edge, which suits a ring.

use glam::Vec3;

use super::plane::{self, ON_PLANE, Plane, sides};
use crate::Mesh;

const MOST_PARTS: usize = 12;
const MOST_PLANES: usize = 12;
/// Cuts are tried at only so many faces of a piece, to keep the build quick.
const DENTS_TRIED: usize = 6;
/// Of the radius. A dent that is less deep is filled in, and a corner that sticks out less is left on.
const TOLERANCE: f32 = 0.02;

/// A box along the mesh's axes, less what is in front of any of the planes.
#[derive(Clone, Debug)]
pub struct Part {
    pub low: Vec3,
    pub high: Vec3,
    pub planes: Vec<Plane>,
}

/// Together they hold every face. A mesh with no faces is its box.
pub fn convex_parts(mesh: &Mesh) -> Vec<Part> {
    if mesh.faces.is_empty() {
        return vec![Part::bounding_box(&mesh.vertices)];
    }
    let mut pieces = Piece::joined_faces(mesh);
    while pieces.len() < MOST_PARTS {
        let concavities = pieces.iter().map(Piece::concavity).enumerate();
        let worst = concavities.max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((index, halves)) = worst.and_then(|(it, _)| Some((it, pieces[it].cut()?))) else {
            break;
        };
        pieces.splice(index..=index, halves);
    }
    pieces.iter().map(Piece::part).collect()
}

impl Part {
    pub fn bounding_box(points: &[Vec3]) -> Self {
        let extreme = |choose| points.iter().copied().reduce(choose).unwrap_or_default();
        Self {
            low: extreme(Vec3::min as fn(Vec3, Vec3) -> Vec3),
            high: extreme(Vec3::max),
            planes: Vec::new(),
        }
    }

    fn corners(&self) -> Vec<Vec3> {
        let box_sides = Vec3::AXES.into_iter().flat_map(|axis| {
            [
                Plane::through(self.high, axis),
                Plane::through(self.low, -axis),
            ]
        });
        let bounds = Vec::from_iter(box_sides.chain(self.planes.iter().copied()));
        let face = |own: &Plane| {
            let (across, up) = own.normal.any_orthonormal_pair();
            let square = [across, up, -across, -up].map(|it| own.normal * own.offset + it * 4.0);
            let inside = bounds.iter().map(|it| it.raised(ON_PLANE).reversed());
            inside.fold(square.to_vec(), |face, bound| bound.clip(&face))
        };
        bounds.iter().flat_map(face).collect()
    }
}

#[derive(Clone)]
struct Polygon {
    points: Vec<Vec3>,
    plane: Plane,
    two_sided: bool,
}

impl Polygon {
    /// The planes that it may be the outside of.
    fn outsides(&self) -> impl Iterator<Item = Plane> {
        let back = self.two_sided.then(|| self.plane.reversed());
        [self.plane].into_iter().chain(back)
    }

    /// The plane that halves the angle between the two, if they meet at a reflex edge.
    fn mitre(&self, other: &Self) -> Option<Plane> {
        let is_shared = |point: &&Vec3| {
            other
                .points
                .iter()
                .any(|it| it.distance(**point) < ON_PLANE)
        };
        let on_edge = self.points.iter().filter(is_shared).nth(1)?;
        let normal = (self.plane.normal - other.plane.normal).try_normalize()?;
        (self.plane.span(&other.points).high > TOLERANCE).then(|| Plane::through(*on_edge, normal))
    }

    /// The normals of a sheet's rim, which no other face need close.
    fn rim(&self) -> impl Iterator<Item = Vec3> {
        let rim = sides(&self.points).filter(|_| self.two_sided);
        rim.filter_map(|[start, end]| (end - start).cross(self.plane.normal).try_normalize())
    }
}

#[derive(Clone, Default)]
struct Piece {
    polygons: Vec<Polygon>,
    /// The outward normals of the cuts that made it.
    cuts: Vec<Vec3>,
}

impl Piece {
    /// One for each connected set of faces, unless there are too many.
    fn joined_faces(mesh: &Mesh) -> Vec<Self> {
        let groups = mesh.connected_groups();
        let mut distinct = groups.clone();
        distinct.sort_unstable();
        distinct.dedup();
        if distinct.len() > MOST_PARTS {
            distinct.truncate(1);
        }
        let mut pieces = vec![Self::default(); distinct.len()];
        for (face, group) in mesh.faces.iter().zip(groups) {
            let points = Vec::from_iter(face.corners.iter().map(|&it| mesh.vertices[it]));
            let index = distinct.binary_search(&group).unwrap_or(0);
            pieces[index].polygons.push(Polygon {
                plane: Plane::through(plane::middle(&points), mesh.normal(face)),
                points,
                two_sided: face.two_sided,
            });
        }
        pieces
    }

    fn points(&self) -> Vec<Vec3> {
        let polygons = self.polygons.iter();
        polygons.flat_map(|it| it.points.clone()).collect()
    }

    /// Each face that something rises in front of, with its plane and roughly the volume between them.
    fn dents(&self) -> Vec<(&Polygon, Plane, f32)> {
        let points = self.points();
        let mut dents = Vec::new();
        for polygon in &self.polygons {
            // A face that the importer has left a little bent rises in front of itself.
            let own = polygon.plane.span(&polygon.points);
            let least = TOLERANCE + own.high.max(-own.low);
            for outside in polygon.outsides() {
                let rise = outside.span(&points).high;
                if rise > least {
                    dents.push((polygon, outside, rise * plane::area(&polygon.points)));
                }
            }
        }
        dents
    }

    fn concavity(&self) -> f32 {
        self.dents().iter().map(|&(.., volume)| volume).sum()
    }

    /// The two halves that are most nearly convex, or `None` if it is convex already.
    fn cut(&self) -> Option<[Self; 2]> {
        let mut dents = self.dents();
        dents.sort_by(|a, b| b.2.total_cmp(&a.2));
        dents.truncate(DENTS_TRIED);
        // Of equal cuts the first is taken. One along a face adds no plane to test.
        let along_faces = dents.iter().map(|&(_, outside, _)| outside);
        let mitres = dents.iter().flat_map(|&(polygon, ..)| {
            let others = self.polygons.iter();
            others.filter_map(move |other| polygon.mitre(other))
        });
        let choices = along_faces.chain(mitres).map(|cut| self.halves(cut));
        let choices = choices.filter(|halves| halves.iter().all(|it| !it.polygons.is_empty()));
        let scored =
            choices.map(|halves| (halves.iter().map(Self::concavity).sum::<f32>(), halves));
        Some(scored.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// What is behind the cut, and what is in front.
    fn halves(&self, cut: Plane) -> [Self; 2] {
        let mut halves = [cut.normal, -cut.normal].map(|outward| Self {
            polygons: Vec::new(),
            cuts: [&self.cuts[..], &[outward]].concat(),
        });
        for polygon in &self.polygons {
            let span = cut.span(&polygon.points);
            let slack = TOLERANCE / 2.0;
            let sides = match (span.low < -slack, span.high > slack) {
                _ if polygon.outsides().any(|it| it == cut) => [true, false],
                // A face that lies in the cut belongs with what it is the outside of.
                (false, false) => {
                    let is_behind = polygon.two_sided || polygon.plane.normal.dot(cut.normal) > 0.0;
                    [is_behind, !is_behind]
                }
                (behind, in_front) => [behind, in_front],
            };
            for (index, keep) in [cut.reversed(), cut].into_iter().enumerate() {
                let points = match sides {
                    [true, true] => keep.clip(&polygon.points),
                    _ if sides[index] => polygon.points.clone(),
                    _ => continue,
                };
                halves[index].polygons.push(Polygon { points, ..*polygon });
            }
        }
        halves
    }

    /// Starts from the box, and each time adds the plane that cuts the most off.
    fn part(&self) -> Part {
        let points = self.points();
        let faces = self.polygons.iter().flat_map(Polygon::outsides);
        let rims = self.polygons.iter().flat_map(Polygon::rim);
        let normals = faces.map(|it| it.normal).chain(rims);
        let touching = |normal: Vec3| {
            let plane = Plane::through(Vec3::ZERO, normal);
            plane.raised(plane.span(&points).high)
        };
        let candidates = Vec::from_iter(normals.chain(self.cuts.clone()).map(touching));

        let mut part = Part::bounding_box(&points);
        while part.planes.len() < MOST_PLANES {
            let corners = part.corners();
            let depths = candidates.iter().map(|it| (*it, it.span(&corners).high));
            match depths.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((plane, depth)) if depth > TOLERANCE => part.planes.push(plane),
                _ => break,
            }
        }
        part
    }
}
