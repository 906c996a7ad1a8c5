//! The last collapses, each chosen by what it does to the model's pictures, after Lindstrom and
//! Turk's image-driven simplification (2000).
//!
//! A quadric knows only distance, so it gives up a leg or an ear as readily as a bump of that size.
//! Here each collapse is drawn from all round before it is made, and vertices are then nudged to
//! where the pictures are best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use super::Collapser;
use super::site::Site;
use crate::likeness::Portraits;
use crate::surface::{Surface, undirected};

/// The weight of the quadric's cost, which keeps vertices near the surface where no picture tells.
const QUADRIC_WEIGHT: f64 = 2.0;
/// How far a vertex is nudged, in radii.
const NUDGES: [f64; 2] = [0.035, 0.015];
/// The cost of a collapse that leaves two parts joined only at a point, or by a line.
const SEVERING_COST: f64 = 0.02;

/// Every version that the collapses pass through, from the finest down. Vertices are nudged in the
/// later ones, which have no more than `nudged` triangles and lines. Also gives the collapser,
/// once it is down to `fewest`.
pub fn versions(
    collapser: Collapser,
    portraits: &Portraits,
    nudged: usize,
    fewest: usize,
) -> (Vec<Surface>, Collapser) {
    let mut sculptor = Sculptor {
        collapser,
        portraits,
        queue: BinaryHeap::new(),
    };
    for ends in sculptor.collapser.edges() {
        sculptor.queue_by_quadric(ends);
    }
    let mut versions = Vec::new();
    let mut next_round = nudged;
    while sculptor.collapser.elements > fewest
        && let Some(vertex) = sculptor.collapse_cheapest()
    {
        let elements = sculptor.collapser.elements;
        if elements <= next_round {
            next_round = elements * 4 / 5;
            (0..sculptor.collapser.fans.len()).for_each(|vertex| sculptor.nudge(vertex));
        } else if elements <= nudged {
            sculptor.nudge(vertex);
        }
        versions.push(sculptor.collapser.surface());
    }
    // What is in its own queue is out of date.
    sculptor.collapser.queue.clear();
    (versions, sculptor.collapser)
}

struct Sculptor<'a> {
    collapser: Collapser,
    portraits: &'a Portraits,
    /// Edges by what they last cost, in millionths. One is weighed again when it comes to the head.
    queue: BinaryHeap<Reverse<(i64, [usize; 2])>>,
}

impl Sculptor<'_> {
    /// The quadric's cost is quick to find, and mostly below the whole.
    fn queue_by_quadric(&mut self, ends: [usize; 2]) {
        let cost = QUADRIC_WEIGHT * self.collapser.meeting_point(ends).1;
        self.queue
            .push(Reverse(((cost * 1e6) as i64, undirected(ends))));
    }

    /// Gives the vertex that is left of the edge, or `None` if there is no edge.
    fn collapse_cheapest(&mut self) -> Option<usize> {
        let mut weighed: Vec<([usize; 2], DVec3, i64)> = Vec::new();
        while let Some(Reverse((queued, ends))) = self.queue.pop() {
            if !self.collapser.neighbours(ends[0]).contains(&ends[1]) {
                continue;
            }
            match weighed.iter().find(|known| known.0 == ends) {
                Some(&(_, point, cost)) if cost == queued => {
                    self.collapser.collapse(ends, point);
                    self.queue.retain(|entry| !entry.0.1.contains(&ends[0]));
                    for other in self.collapser.neighbours(ends[0]) {
                        self.queue_by_quadric([ends[0], other]);
                    }
                    return Some(ends[0]);
                }
                Some(_) => {}
                None => {
                    let (point, cost) = self.weigh(ends);
                    weighed.push((ends, point, (cost * 1e6) as i64));
                    self.queue.push(Reverse(((cost * 1e6) as i64, ends)));
                }
            }
        }
        None
    }

    /// The best place for an edge's ends to meet, and what that costs.
    fn weigh(&self, ends: [usize; 2]) -> (DVec3, f64) {
        let collapser = &self.collapser;
        let [a, b] = ends.map(|end| collapser.surface.positions[end]);
        let places = [collapser.meeting_point(ends).0, a, b];
        let mut site = Site::new(collapser, self.portraits, ends, places[0], 0.0);
        let before = site.cost(None);
        let quadric = collapser.quadrics[ends[0]] + collapser.quadrics[ends[1]];
        let costs = places.map(|place| {
            let geometric = quadric.at(place) + collapser.folding(&ends, place);
            (
                place,
                site.cost(Some(place)) - before + QUADRIC_WEIGHT * geometric,
            )
        });
        let (place, cost) = costs
            .into_iter()
            .fold(costs[0], |a, b| if b.1 < a.1 { b } else { a });
        (
            place,
            cost + if self.severs(ends) {
                SEVERING_COST
            } else {
                0.0
            },
        )
    }

    /// Whether a collapse takes away the last triangles that join two others.
    fn severs(&self, ends: [usize; 2]) -> bool {
        let fan = |vertex| self.collapser.fan(vertex).map(|(_, corners)| corners);
        let dies = |corners: &[usize; 3]| ends.iter().all(|end| corners.contains(end));
        let mut apexes = fan(ends[0])
            .filter(dies)
            .flatten()
            .filter(|corner| !ends.contains(corner));
        let cuts_loose = apexes.any(|apex| {
            let staying = || fan(apex).filter(|corners| !dies(corners));
            staying().next().is_some() && !staying().flatten().any(|corner| ends.contains(&corner))
        });
        let [one, other] = ends.map(|end| cones(fan(end), &[end]));
        let merged = ends
            .into_iter()
            .flat_map(fan)
            .filter(|corners| !dies(corners));
        cuts_loose || (cones(merged, &ends) >= one + other && one > 0 && other > 0)
    }

    fn nudge(&mut self, vertex: usize) {
        let collapser = &self.collapser;
        let normals = collapser.fan(vertex).map(|(index, _)| {
            collapser
                .surface
                .area_vector(&collapser.surface.triangles[index])
        });
        let Some(outward) = normals.sum::<DVec3>().try_normalize() else {
            return;
        };
        let (across, along) = outward.any_orthonormal_pair();
        let start = collapser.surface.positions[vertex];
        let mut site = Site::new(
            collapser,
            self.portraits,
            [vertex; 2],
            start,
            1.5 * NUDGES[0] + 1.5 * NUDGES[1],
        );
        let mut cost_at = |place: DVec3| {
            let geometric =
                collapser.quadrics[vertex].at(place) + collapser.folding(&[vertex], place);
            site.cost(Some(place)) + QUADRIC_WEIGHT * geometric
        };
        let mut best = (start, cost_at(start));
        for step in NUDGES
            .into_iter()
            .flat_map(|length| [outward, across, along].map(|axis| axis * length))
        {
            let tries = [step, -step]
                .into_iter()
                .map(|step| (best.0 + step).clamp_length_max(1.0));
            best = tries
                .map(|place| (place, cost_at(place)))
                .find(|tried| tried.1 < best.1)
                .unwrap_or(best);
        }
        self.collapser.surface.positions[vertex] = best.0;
    }
}

/// How many groups the triangles round a point make, where those of a group are joined edge to edge.
/// `hub` has the vertices that are at the point.
fn cones(fan: impl Iterator<Item = [usize; 3]>, hub: &[usize]) -> usize {
    let mut rims: Vec<Vec<usize>> = Vec::new();
    for corners in fan {
        let mut rim = Vec::from_iter(corners.into_iter().filter(|corner| !hub.contains(corner)));
        let joined = rims.extract_if(.., |other| rim.iter().any(|corner| other.contains(corner)));
        let joined: Vec<usize> = joined.flatten().collect();
        rim.extend(joined);
        rims.push(rim);
    }
    rims.len()
}
