//! What it costs to move a vertex, or to merge two: in the pictures, and in the engine's time.

use glam::{DVec3, Vec3};

use super::Collapser;
use crate::likeness::{Backdrop, Facet, Portraits};

/// The cost of a valley, for its length. Hollows make the engine draw in more layers, which is slow.
const VALLEY_COST: f64 = 0.006;
/// A valley that is deeper than this sine costs no more.
const DEEP_VALLEY: f32 = 0.5;
/// The cost of an edge that passes through a triangle, which the engine must then cut. It is
/// divided by the number of triangles, so as to keep in step with their areas.
const PIERCING_COST: f64 = 0.08;

/// A triangle's vertices, and where they are.
type Placed = ([usize; 3], Facet);

/// The triangles round the one or two vertices that may move, and the pictures of all the rest.
pub struct Site<'a> {
    movers: [usize; 2],
    moving: Vec<Placed>,
    /// The triangles that stay and share an edge with those.
    rim: Vec<Placed>,
    /// Those that stay and are near enough to be pierced.
    near: Vec<Placed>,
    piercing_cost: f64,
    backdrop: Backdrop<'a>,
}

impl<'a> Site<'a> {
    /// The vertices may go within `margin` of `place`, or of where they are.
    pub fn new(
        collapser: &Collapser,
        portraits: &'a Portraits,
        movers: [usize; 2],
        place: DVec3,
        margin: f64,
    ) -> Self {
        let surface = &collapser.surface;
        let live = surface
            .triangles
            .iter()
            .zip(&collapser.alive)
            .filter(|(_, alive)| **alive);
        let facets = live.map(|(triangle, _)| (triangle.corners, Facet::of(surface, triangle)));
        let (moving, mut rim): (Vec<_>, Vec<_>) =
            facets.partition(|(corners, _)| movers.iter().any(|mover| corners.contains(mover)));
        let staying: Vec<Facet> = rim.iter().map(|(_, facet)| *facet).collect();
        let mut ring: Vec<usize> = moving.iter().flat_map(|(corners, _)| *corners).collect();
        ring.sort_unstable();
        ring.dedup();
        let mut near = rim.clone();
        rim.retain(|(corners, _)| {
            corners
                .iter()
                .filter(|corner| ring.contains(corner))
                .count()
                >= 2
        });
        let points = ring
            .iter()
            .map(|&vertex| surface.positions[vertex])
            .chain([place]);
        let points: Vec<Vec3> = points.map(|point| point.as_vec3()).collect();
        let least = points.iter().copied().fold(Vec3::MAX, Vec3::min) - margin as f32;
        let most = points.iter().copied().fold(Vec3::MIN, Vec3::max) + margin as f32;
        near.retain(
            |(
                _,
                Facet {
                    points: [a, b, c], ..
                },
            )| {
                a.min(*b).min(*c).cmple(most).all() && a.max(*b).max(*c).cmpge(least).all()
            },
        );
        Self {
            movers,
            moving,
            rim,
            near,
            piercing_cost: PIERCING_COST / collapser.elements as f64,
            backdrop: Backdrop::new(portraits, &staying, &points, margin as f32),
        }
    }

    /// With the vertices merged at a place, or as they are.
    pub fn cost(&mut self, merged: Option<DVec3>) -> f64 {
        let moved = |&(mut corners, facet): &Placed| {
            let Some(place) = merged else {
                return Some((corners, facet));
            };
            let mut points = facet.points;
            for (corner, point) in corners.iter_mut().zip(&mut points) {
                if self.movers.contains(corner) {
                    (*corner, *point) = (self.movers[0], place.as_vec3());
                }
            }
            let survives = corners
                .iter()
                .filter(|&&corner| corner == self.movers[0])
                .count()
                == 1;
            survives.then(|| (corners, Facet::new(points, facet.paint, facet.two_sided)))
        };
        let triangles: Vec<_> = self.moving.iter().filter_map(moved).collect();
        let (mut valleys, mut piercings) = (0.0, 0.0);
        for (index, one) in triangles.iter().enumerate() {
            valleys += triangles[..index]
                .iter()
                .chain(&self.rim)
                .map(|other| valley(one, other))
                .sum::<f32>();
            let others = triangles[..index].iter().chain(&self.near);
            piercings += others
                .filter(|other| pierces(one, other) || pierces(other, one))
                .count() as f64;
        }
        let facets: Vec<Facet> = triangles.into_iter().map(|(_, facet)| facet).collect();
        self.backdrop.error_with(&facets)
            + VALLEY_COST * f64::from(valleys)
            + self.piercing_cost * piercings
    }
}

/// The length of the edge that two triangles share, times how sharp a valley it is.
fn valley((corners, one): &Placed, (others, other): &Placed) -> f32 {
    let is_shared = |side: &usize| {
        [*side, (side + 1) % 3]
            .iter()
            .all(|&end| others.contains(&corners[end]))
    };
    (0..3).find(is_shared).map_or(0.0, |side| {
        let (direction, length) =
            (one.points[(side + 1) % 3] - one.points[side]).normalize_and_length();
        let sine = other.normal.cross(one.normal).dot(direction);
        let is_acute = sine > 0.0 && one.normal.dot(other.normal) < 0.0;
        length
            * if is_acute {
                1.0
            } else {
                (sine / DEEP_VALLEY).clamp(0.0, 1.0)
            }
    })
}

/// Whether an edge of one triangle passes through another.
fn pierces((corners, one): &Placed, (others, other): &Placed) -> bool {
    let heights = one
        .points
        .map(|point| other.normal.dot(point - other.points[0]));
    [(0, 1), (1, 2), (2, 0)].into_iter().any(|(from, to)| {
        heights[from] * heights[to] < -1e-8
            && !others.contains(&corners[from])
            && !others.contains(&corners[to])
            && {
                let at = one.points[from].lerp(
                    one.points[to],
                    heights[from] / (heights[from] - heights[to]),
                );
                let [a, b, c] = other.points.map(|point| point - at);
                [a.cross(b), b.cross(c), c.cross(a)]
                    .iter()
                    .all(|area| area.dot(other.normal) > 0.0)
            }
    })
}
