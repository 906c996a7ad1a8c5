//! The clean-up that every format goes through.

use std::rc::Rc;

use glam::{DVec3, I64Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::material::Pattern;
use super::origin::Placement;
use super::sight::Look;
use super::soup::Soup;
use super::surface::{Surface, Triangle, undirected};
use super::{Up, facing, stitch, triangulate};

/// Vertices nearer than this share of the model's radius are one vertex.
const WELD_DISTANCE: f64 = 2e-5;

/// A model after its clean-up, and before any simplifying.
#[derive(Clone)]
pub struct Original {
    pub surface: Surface,
    /// By the numbers of their polygons. Their anchors are vertices of `surface`.
    pub patterns: Rc<FxHashMap<usize, Pattern>>,
    /// Its vertex colours fade into one another, and so have no borders.
    pub has_gradients: bool,
    pub placement: Placement,
}

/// Centres, sizes, welds, triangulates and orients a model. `None` if nothing is left.
pub fn clean(soup: Soup, up: Up) -> Option<Original> {
    let used = soup.used_vertices().map(|vertex| soup.positions()[vertex]);
    let (centre, radius) = bounds(used)?;
    let mut welder = Welder::default();
    let mut welded = vec![None; soup.positions().len()];
    let mut weld = |vertex: usize| {
        let position = up.to_z((soup.positions()[vertex] - centre) / radius);
        *welded[vertex].get_or_insert_with(|| welder.vertex_at(position))
    };
    let corners: Vec<usize> = soup
        .polygons()
        .flat_map(|(corners, _)| corners)
        .map(|&v| weld(v))
        .collect();
    let lines = soup.lines().map(|ends| ends.map(&mut weld)).collect();
    let mut patterns = FxHashMap::default();
    for (index, (_, polygon)) in soup.polygons().enumerate() {
        if let Some(mut pattern) = polygon.pattern.as_deref().cloned() {
            pattern.anchors = pattern.anchors.map(&mut weld);
            patterns.insert(index, pattern);
        }
    }
    let mut surface = Surface {
        positions: welder.positions,
        triangles: Vec::new(),
        lines,
    };

    let mut rest = corners.as_slice();
    for (polygon, (unwelded, own)) in soup.polygons().enumerate() {
        let ring;
        (ring, rest) = rest.split_at(unwelded.len());
        for corners in triangulate::polygon(ring, &surface.positions) {
            surface.triangles.push(Triangle {
                corners,
                polygon,
                colour: own.colour,
                paint: None,
                two_sided: false,
                was_inward: false,
                is_room_wall: false,
            });
        }
    }
    let has_gradients = soup.has_gradients;
    drop(soup);
    let twins = drop_degenerate_and_doubled(&mut surface);
    stitch::t_junctions(&mut surface);
    facing::turn_outward(&mut surface, 0.002, Look::CLOSE);
    take_colours_of_outer_twins(&mut surface, &twins);
    let (shift, share) = fit_unit_sphere(&mut surface)?;
    Some(Original {
        surface,
        patterns: Rc::new(patterns),
        has_gradients,
        placement: Placement {
            centre: up.to_z(centre) + shift * radius,
            radius: radius * share,
        },
    })
}

/// Some files list a face once for each side. The first was kept, but if it has had to be flipped,
/// then the outside was its twin.
fn take_colours_of_outer_twins(surface: &mut Surface, twins: &[Triangle]) {
    let winding = |triangle: &Triangle| {
        triangle
            .edges()
            .into_iter()
            .min()
            .zip(triangle.edges().into_iter().max())
    };
    let twins: FxHashMap<_, _> = twins
        .iter()
        .rev()
        .map(|twin| (winding(twin), twin))
        .collect();
    for triangle in &mut surface.triangles {
        if let Some(twin) = twins.get(&winding(triangle)) {
            (triangle.colour, triangle.polygon) = (twin.colour, twin.polygon);
        }
    }
}

/// The middle of the points' bounding box, and the distance to the farthest of them.
fn bounds(points: impl Iterator<Item = DVec3> + Clone) -> Option<(DVec3, f64)> {
    let centre = points
        .clone()
        .reduce(DVec3::min)?
        .midpoint(points.clone().reduce(DVec3::max)?);
    let radius = points
        .map(|point| point.distance(centre))
        .fold(0.0, f64::max);
    radius.is_normal().then_some((centre, radius))
}

/// Centres and sizes the model again, in case its outermost vertex was on a dropped face. Gives the
/// bounds that it had.
fn fit_unit_sphere(surface: &mut Surface) -> Option<(DVec3, f64)> {
    let corners = surface
        .triangles
        .iter()
        .flat_map(|triangle| &triangle.corners);
    let used = corners.chain(surface.lines.as_flattened());
    let (centre, radius) = bounds(used.map(|&vertex| surface.positions[vertex]))?;
    for position in &mut surface.positions {
        *position = (*position - centre) / radius;
    }
    Some((centre, radius))
}

/// Gives the doubles that were wound the other way from the triangles that were kept.
pub fn drop_degenerate_and_doubled(surface: &mut Surface) -> Vec<Triangle> {
    let mut triangles = std::mem::take(&mut surface.triangles);
    let mut seen = FxHashMap::default();
    let mut twins = Vec::new();
    triangles.retain(|triangle| {
        let [a, b, c] = surface.points(triangle);
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let twice_area = 2.0 * surface.area_vector(triangle).length();
        let mut corners = triangle.corners;
        corners.sort_unstable();
        let ascends = triangle.edges().contains(&[corners[0], corners[1]]);
        let has_area = twice_area > longest * WELD_DISTANCE / 4.0;
        match seen.get(&corners) {
            Some(&first_ascends) => twins.extend((ascends != first_ascends).then_some(*triangle)),
            None if has_area => return seen.insert(corners, ascends).is_none(),
            None => {}
        }
        false
    });
    surface.triangles = triangles;
    let mut seen = FxHashSet::default();
    surface
        .lines
        .retain(|&ends| ends[0] != ends[1] && seen.insert(undirected(ends)));
    twins
}

#[derive(Default)]
struct Welder {
    positions: Vec<DVec3>,
    /// The latest vertex in each cell of a grid.
    latest: FxHashMap<I64Vec3, usize>,
    /// For each vertex, the one before it in its cell.
    earlier: Vec<Option<usize>>,
}

impl Welder {
    /// Cells are much wider than the weld distance, so most searches look in just one.
    fn cell(position: DVec3) -> I64Vec3 {
        (position / (8.0 * WELD_DISTANCE)).round().as_i64vec3()
    }

    fn vertex_at(&mut self, position: DVec3) -> usize {
        let low = Self::cell(position - WELD_DISTANCE);
        let high = Self::cell(position + WELD_DISTANCE);
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    let latest = self.latest.get(&I64Vec3::new(x, y, z)).copied();
                    let near = std::iter::successors(latest, |&vertex| self.earlier[vertex])
                        .find(|&vertex| self.positions[vertex].distance(position) <= WELD_DISTANCE);
                    if let Some(vertex) = near {
                        return vertex;
                    }
                }
            }
        }
        let vertex = self.positions.len();
        self.positions.push(position);
        self.earlier
            .push(self.latest.insert(Self::cell(position), vertex));
        vertex
    }
}
