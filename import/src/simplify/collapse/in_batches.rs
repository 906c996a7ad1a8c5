//! The first collapses of a large model, made many at a time. While triangles are smaller than a
//! pixel their exact order does not show, and keeping it in a queue would take most of the time.

use super::{Collapser, LENGTH_COST, ORDINARY_CROWD};

/// The cheapest one in so many of the edges are tried in each batch.
const BATCH_SHARE: usize = 3;
/// A batch that removes less than one in so many of the triangles is the last.
const LEAST_PROGRESS: usize = 20;

impl Collapser {
    /// Removes one batch of triangles, but leaves `fewest`. False if another is not worth trying.
    pub fn collapse_batch(&mut self, fewest: usize) -> bool {
        let (elements, time) = (self.elements, self.time);
        let live = self
            .surface
            .triangles
            .iter()
            .zip(&self.alive)
            .filter(|(_, alive)| **alive);
        let edges = live
            .flat_map(|(triangle, _)| triangle.edges())
            .filter(|[a, b]| a < b);
        let mut batch: Vec<(u32, [u32; 2])> = edges
            .map(|ends @ [a, b]| {
                let [from, to] = ends.map(|end| self.surface.positions[end]);
                let (middle, squared) = (from.midpoint(to), from.distance_squared(to));
                let cost = self.quadrics[a].at(middle)
                    + self.quadrics[b].at(middle)
                    + LENGTH_COST * squared * squared;
                ((cost as f32).to_bits(), [a as u32, b as u32])
            })
            .collect();
        let count = batch.len() / BATCH_SHARE;
        if count > 0 {
            batch.select_nth_unstable(count);
        }
        batch.truncate(count);
        batch.sort_unstable();
        for ends in batch
            .into_iter()
            .map(|(_, ends)| ends.map(|end| end as usize))
        {
            let is_untouched = ends.iter().all(|&end| self.moved[end] <= time);
            if self.elements > fewest && is_untouched && self.crowd(ends) <= ORDINARY_CROWD {
                let (point, _) = self.meeting_point(ends);
                if self.folding(&ends, point) == 0.0 {
                    self.collapse(ends, point);
                }
            }
        }
        self.elements > fewest && elements - self.elements > elements / LEAST_PROGRESS
    }
}
