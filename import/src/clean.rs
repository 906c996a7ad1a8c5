//! The clean-up that every format goes through.

use glam::{DVec3, I64Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::origin::Placement;
use super::soup::Soup;
use super::surface::{Surface, Triangle, undirected};
use super::{Up, facing, stitch, triangulate};

/// Vertices nearer than this share of the model's radius are one vertex.
const WELD_DISTANCE: f64 = 2e-5;

/// Centres, sizes, welds, triangulates and orients a model. `None` if nothing is left.
pub fn clean(soup: Soup, up: Up) -> Option<(Surface, Placement)> {
    let upright = |position: DVec3| match up {
        Up::X => DVec3::new(-position.z, position.y, position.x),
        Up::Y => DVec3::new(position.x, -position.z, position.y),
        Up::Z => position,
    };
    let used = soup.used_vertices().map(|vertex| soup.positions()[vertex]);
    let (centre, radius) = bounds(used)?;
    let mut welder = Welder::default();
    let mut welded = vec![None; soup.positions().len()];
    let mut weld = |vertex: usize| {
        let position = upright((soup.positions()[vertex] - centre) / radius);
        *welded[vertex].get_or_insert_with(|| welder.vertex_at(position))
    };
    let corners: Vec<usize> = soup
        .polygons()
        .flat_map(|(corners, _)| corners)
        .map(|&v| weld(v))
        .collect();
    let lines = soup
        .lines()
        .iter()
        .map(|ends| ends.map(&mut weld))
        .collect();
    let mut surface = Surface {
        positions: welder.positions,
        triangles: Vec::new(),
        lines,
    };

    let mut rest = corners.as_slice();
    for (polygon, (unwelded, colour)) in soup.polygons().enumerate() {
        let ring;
        (ring, rest) = rest.split_at(unwelded.len());
        for corners in triangulate::polygon(ring, &surface.positions) {
            surface.triangles.push(Triangle {
                corners,
                polygon,
                colour,
                paint: None,
                two_sided: false,
                was_inward: false,
                is_room_wall: false,
            });
        }
    }
    drop(soup);
    drop_degenerate_and_doubled(&mut surface);
    stitch::t_junctions(&mut surface);
    facing::turn_outward(&mut surface, 0.002);
    let (shift, share) = fit_unit_sphere(&mut surface)?;
    let placement = Placement {
        centre: upright(centre) + shift * radius,
        radius: radius * share,
    };
    Some((surface, placement))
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

pub fn drop_degenerate_and_doubled(surface: &mut Surface) {
    let mut triangles = std::mem::take(&mut surface.triangles);
    let mut seen = FxHashSet::default();
    triangles.retain(|triangle| {
        let [a, b, c] = surface.points(triangle);
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let twice_area = 2.0 * surface.area_vector(triangle).length();
        let mut corners = triangle.corners;
        corners.sort_unstable();
        twice_area > longest * WELD_DISTANCE / 4.0 && seen.insert(corners)
    });
    surface.triangles = triangles;
    let mut seen = FxHashSet::default();
    surface
        .lines
        .retain(|&ends| ends[0] != ends[1] && seen.insert(undirected(ends)));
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
