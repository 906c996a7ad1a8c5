//! What it costs to move a vertex, or to merge two: in the pictures, and in the engine's time.

use glam::{DVec3, Vec3, Vec3A};

use super::Collapser;
use crate::likeness::{Backdrop, Facet, Portraits};

/// The cost of a valley, for its length. Hollows make the engine draw in more layers, which is slow.
const VALLEY_COST: f64 = 0.006;
/// A valley that is deeper than this sine costs no more.
const DEEP_VALLEY: f32 = 0.5;
/// The cost of an edge that passes through a triangle, which the engine must then cut. It is
/// divided by the number of triangles, so as to keep in step with their areas.
const PIERCING_COST: f64 = 0.08;
/// The cost of two triangles that each reach through the other's plane. Either can then hide the
/// other, so the BSP tree needs a split to part them. It is divided by the number of pairs.
const KNOT_COST: f64 = 0.1;
/// A corner this near a plane is on it.
const ON_PLANE: f32 = 0.002;
/// The ends of an edge are on opposite sides of a plane only if the product of their distances from
/// it is more than this.
const TOUCHING: f32 = 1e-8;

/// A triangle's vertices, and where they are.
type Placed = ([usize; 3], Facet);

/// The triangles round the one or two vertices that may move, and the pictures of all the rest.
pub struct Site<'a> {
    movers: [usize; 2],
    moving: Vec<Placed>,
    /// The triangles that stay and share an edge with those.
    rim: Vec<Placed>,
    /// Those that stay and are near enough to be pierced.
    near: Vec<(Placed, Bounds)>,
    /// Those that stay, and whose planes pass through the site.
    aimed: Vec<Facet>,
    piercing_cost: f64,
    knot_cost: f64,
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
        let mut others = Vec::with_capacity(collapser.elements);
        others.extend(facets);
        let moves = |(corners, _): &mut Placed| movers.iter().any(|mover| corners.contains(mover));
        let moving = Vec::from_iter(others.extract_if(.., moves));
        let staying: Vec<Facet> = others.iter().map(|(_, facet)| *facet).collect();
        let mut ring: Vec<usize> = moving.iter().flat_map(|(corners, _)| *corners).collect();
        ring.sort_unstable();
        ring.dedup();
        let points = ring
            .iter()
            .map(|&vertex| surface.positions[vertex])
            .chain([place]);
        let points: Vec<Vec3> = points.map(|point| point.as_vec3()).collect();
        let reach = Bounds::of(&points).widened(margin as f32);
        let near = others
            .iter()
            .map(|other| (*other, Bounds::of(&other.1.points)));
        let near = Vec::from_iter(near.filter(|(_, bounds)| bounds.meet(reach)));
        let is_aimed = |facet: &&Facet| {
            let heights = || {
                points
                    .iter()
                    .map(|&point| facet.normal.dot(point - facet.points[0]))
            };
            heights().any(|it| it > -margin as f32) && heights().any(|it| it < margin as f32)
        };
        let aimed = staying.iter().filter(is_aimed).copied().collect();
        let is_on_rim =
            |(corners, _): &Placed| corners.iter().filter(|it| ring.contains(it)).count() >= 2;
        let rim = near
            .iter()
            .map(|(other, _)| *other)
            .filter(is_on_rim)
            .collect();
        Self {
            movers,
            moving,
            rim,
            near,
            piercing_cost: PIERCING_COST / collapser.elements as f64,
            backdrop: Backdrop::new(portraits, &staying, &points, margin as f32),
            knot_cost: KNOT_COST / (collapser.elements * collapser.elements) as f64,
            aimed,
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
        let (mut valleys, mut piercings, mut knots) = (0.0, 0.0, 0.0);
        for (index, one) in triangles.iter().enumerate() {
            valleys += triangles[..index]
                .iter()
                .chain(&self.rim)
                .map(|other| valley(one, other))
                .sum::<f32>();
            let others = triangles[..index].iter().map(|it| &it.1).chain(&self.aimed);
            knots += others
                .filter(|other| straddles(other, &one.1) & straddles(&one.1, other))
                .count() as f64;
            let bounds = Bounds::of(&one.1.points);
            let near =
                (self.near.iter()).filter_map(|(other, its)| its.meet(bounds).then_some(other));
            piercings += (triangles[..index].iter().chain(near))
                .filter(|other| pierces(one, other) || pierces(other, one))
                .count() as f64;
        }
        let facets: Vec<Facet> = triangles.into_iter().map(|(_, facet)| facet).collect();
        self.backdrop.error_with(&facets)
            + VALLEY_COST * f64::from(valleys)
            + self.piercing_cost * piercings
            + self.knot_cost * knots
    }
}

#[derive(Clone, Copy)]
struct Bounds {
    least: Vec3A,
    most: Vec3A,
}

impl Bounds {
    #[inline]
    fn of(points: &[Vec3]) -> Self {
        let points = || points.iter().map(|&point| Vec3A::from(point));
        Self {
            least: points().fold(Vec3A::MAX, Vec3A::min),
            most: points().fold(Vec3A::MIN, Vec3A::max),
        }
    }

    fn widened(self, margin: f32) -> Self {
        Self {
            least: self.least - margin,
            most: self.most + margin,
        }
    }

    #[inline]
    fn meet(self, other: Self) -> bool {
        (self.least.cmple(other.most) & self.most.cmpge(other.least)).all()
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

/// Whether one triangle has corners on both sides of the plane of another.
#[inline]
fn straddles(one: &Facet, other: &Facet) -> bool {
    let height = |corner: usize| other.normal.dot(one.points[corner] - other.points[0]);
    let [a, b, c] = [height(0), height(1), height(2)];
    ((a > ON_PLANE) | (b > ON_PLANE) | (c > ON_PLANE))
        & ((a < -ON_PLANE) | (b < -ON_PLANE) | (c < -ON_PLANE))
}

/// Whether an edge of one triangle passes through another.
#[inline]
fn pierces((corners, one): &Placed, (others, other): &Placed) -> bool {
    let height = |corner: usize| other.normal.dot(one.points[corner] - other.points[0]);
    let heights @ [a, b, c] = [height(0), height(1), height(2)];
    if a * b >= -TOUCHING && b * c >= -TOUCHING && c * a >= -TOUCHING {
        return false;
    }
    [(0, 1), (1, 2), (2, 0)].into_iter().any(|(from, to)| {
        heights[from] * heights[to] < -TOUCHING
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
