//! The choice of a plane that best unties a knot of faces.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::hiding::{Hiding, only_from_above};
use super::pieces::{Origin, Pieces};
use super::plane::{ON_PLANE, Plane, Span, sides};

/// How many planes are weighed in full, of those that cross the fewest faces.
const SHORTLIST: usize = 32;
/// What a cut costs, against one face left in a knot.
const CUT_COST: f32 = 4.0;
/// What a unit of area drawn in the wrong order costs, likewise.
const HARM_COST: f32 = 10_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    /// The face is to be cut.
    Both,
}

/// A plane, and the side for each face of the knot. `None` if no plane divides it.
pub fn best(
    pieces: &Pieces,
    knot: &[usize],
    hidings: &[Hiding],
    tolerance: f32,
) -> Option<(Plane, Vec<Side>)> {
    let shapes: Vec<Vec<Vec3>> = knot.iter().map(|&face| pieces.points(face)).collect();
    let mut involving = vec![Vec::new(); knot.len()];
    for (index, hiding) in hidings.iter().enumerate() {
        involving[hiding.near].push(index);
        involving[hiding.far].push(index);
    }
    let mut planes = candidates(pieces, knot);
    planes.sort_by_cached_key(|&plane| rough_cost(plane, &shapes));
    let trials = planes.into_iter().filter_map(|plane| {
        let mut trial = Trial::new(plane, hidings, &involving);
        let origins = knot.iter().map(|&face| pieces.origins[face]);
        trial.choose_sides(shapes.iter().zip(origins), tolerance);
        let divides = [Side::Front, Side::Back]
            .iter()
            .all(|side| trial.sides.iter().any(|other| other != side));
        divides.then(|| (trial.cost(), plane, trial.sides))
    });
    let (_, plane, sides) = trials.take(SHORTLIST).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((plane, sides))
}

/// The planes of the faces, those through two sides that meet, and those square to an axis.
fn candidates(pieces: &Pieces, knot: &[usize]) -> Vec<Plane> {
    let vertices = &pieces.mesh.vertices;
    let mut planes: Vec<Plane> = knot
        .iter()
        .map(|&face| pieces.origins[face].plane)
        .collect();
    let mut spokes: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for [a, b] in knot
        .iter()
        .flat_map(|&face| sides(&pieces.mesh.faces[face].corners))
    {
        spokes.entry(a).or_default().insert(b);
        spokes.entry(b).or_default().insert(a);
    }
    for (&hub, ends) in &spokes {
        let hub = vertices[hub];
        planes.extend(Vec3::AXES.map(|axis| Plane::through(hub, axis)));
        for &one in ends {
            for &other in ends.range(..one).take(8) {
                let normal = (vertices[one] - hub).cross(vertices[other] - hub);
                planes.extend(
                    normal
                        .try_normalize()
                        .map(|normal| Plane::through(hub, normal)),
                );
            }
        }
    }
    let mut seen = BTreeSet::new();
    planes.retain(|plane| {
        let key = |plane: Plane| {
            (plane.normal.extend(plane.offset) / ON_PLANE * 4.0)
                .round()
                .as_ivec4()
                .to_array()
        };
        seen.insert(key(*plane).max(key(plane.reversed())))
    });
    planes
}

/// Low for a plane that crosses few faces and has many on each side.
fn rough_cost(plane: Plane, shapes: &[Vec<Vec3>]) -> isize {
    let (mut crossed, mut front, mut back) = (0, 0, 0);
    for shape in shapes {
        match plane.span(shape) {
            span if span.crosses() => crossed += 1,
            span if span.high > ON_PLANE => front += 1,
            _ => back += 1,
        }
    }
    crossed - front.min(back)
}

struct Trial<'a> {
    plane: Plane,
    hidings: &'a [Hiding],
    /// For each face, the hidings that it takes part in.
    involving: &'a [Vec<usize>],
    /// For each hiding, the heights of its near and far parts.
    spans: Vec<[Span; 2]>,
    sides: Vec<Side>,
    on_plane: Vec<bool>,
}

impl<'a> Trial<'a> {
    fn new(plane: Plane, hidings: &'a [Hiding], involving: &'a [Vec<usize>]) -> Self {
        let spans = |hiding: &Hiding| [plane.span(&hiding.near_part), plane.span(&hiding.far_part)];
        Self {
            plane,
            hidings,
            involving,
            spans: hidings.iter().map(spans).collect(),
            sides: Vec::new(),
            on_plane: Vec::new(),
        }
    }

    /// A face that crosses the plane goes to the side where it does less harm, or else is cut.
    fn choose_sides<'s>(
        &mut self,
        faces: impl Iterator<Item = (&'s Vec<Vec3>, Origin)>,
        tolerance: f32,
    ) {
        let mut crossing = Vec::new();
        for (face, (shape, origin)) in faces.enumerate() {
            let span = self.plane.span(shape);
            let on_plane = span.high.max(-span.low) <= origin.thickness + ON_PLANE;
            self.on_plane.push(on_plane);
            // A face on the plane joins the faces behind it, none of which can hide it.
            let in_front = if on_plane {
                origin.plane.normal.dot(self.plane.normal) < 0.0
            } else {
                span.low + span.high > 0.0
            };
            self.sides
                .push(if in_front { Side::Front } else { Side::Back });
            if span.crosses() && !on_plane {
                crossing.push(face);
            }
        }
        for _ in 0..2 {
            for &face in &crossing {
                let (side, harm) = (self.sides[face], self.harm_of(face));
                self.sides[face] = if side == Side::Front {
                    Side::Back
                } else {
                    Side::Front
                };
                if harm == 0.0 || self.harm_of(face) >= harm {
                    self.sides[face] = side;
                }
            }
        }
        // Cutting one face may spare the next, or put it in the wrong.
        crossing.sort_by_cached_key(|&face| Reverse(self.harm_of(face).to_bits()));
        while let Some(place) = crossing
            .iter()
            .position(|&face| self.harm_of(face) > tolerance)
        {
            crossing.rotate_left(place);
            self.sides[crossing.remove(0)] = Side::Both;
        }
    }

    /// The heights, toward `side`, of what `face` brings there of a part. `None` if it brings nothing.
    fn share(&self, face: usize, part: Span, side: Side) -> Option<Span> {
        let span = if side == Side::Front {
            part
        } else {
            part.reversed()
        };
        match self.sides[face] {
            Side::Both => (span.high > ON_PLANE || span.low >= -ON_PLANE).then_some(Span {
                low: span.low.max(0.0),
                ..span
            }),
            own => (own == side).then_some(span),
        }
    }

    /// The weight of a hiding if the split can draw it in the wrong order, and otherwise 0.
    fn harm(&self, index: usize) -> f32 {
        let (hiding, [near, far]) = (&self.hidings[index], self.spans[index]);
        let wrong = |near_side: Side, far_side: Side| {
            let shares = self
                .share(hiding.near, near, near_side)
                .zip(self.share(hiding.far, far, far_side));
            shares.is_some_and(|(near, far)| !only_from_above(near, far.reversed()))
        };
        // Keeping a face on the plane apart from all that hides it is what gets it out of the knot.
        let still_tied = self.on_plane[hiding.far]
            && !self.on_plane[hiding.near]
            && self.sides[hiding.near] == self.sides[hiding.far];
        if still_tied || wrong(Side::Front, Side::Back) || wrong(Side::Back, Side::Front) {
            hiding.weight
        } else {
            0.0
        }
    }

    fn harm_of(&self, face: usize) -> f32 {
        self.involving[face]
            .iter()
            .map(|&index| self.harm(index))
            .sum()
    }

    fn cost(&self) -> f32 {
        let cuts = self
            .sides
            .iter()
            .filter(|&&side| side == Side::Both)
            .count();
        let harm: f32 = (0..self.hidings.len()).map(|index| self.harm(index)).sum();
        // A large knot is worse than two of half the size.
        let knots =
            [Side::Front, Side::Back].map(|side| libm::powf(self.still_knotted(side) as f32, 1.3));
        CUT_COST * cuts as f32 + HARM_COST * harm + knots[0] + knots[1]
    }

    /// How many faces on a side are left after peeling off those that hide, or are hidden by, no other.
    fn still_knotted(&self, side: Side) -> usize {
        let mut live: Vec<[usize; 2]> = (self.hidings.iter().zip(&self.spans))
            .filter(|(hiding, [near, far])| {
                self.share(hiding.near, *near, side).is_some()
                    && self.share(hiding.far, *far, side).is_some()
            })
            .map(|(hiding, _)| [hiding.near, hiding.far])
            .collect();
        loop {
            let mut roles = vec![[false; 2]; self.sides.len()];
            for &[near, far] in &live {
                roles[near][0] = true;
                roles[far][1] = true;
            }
            let before = live.len();
            live.retain(|&[near, far]| roles[near][1] && roles[far][0]);
            if live.len() == before {
                return roles.iter().filter(|[hides, _]| *hides).count();
            }
        }
    }
}
