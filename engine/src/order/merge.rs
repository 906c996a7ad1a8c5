//! Moves faces between the layers of an order, to put right what is wrong and to empty layers.

use std::collections::BTreeMap;

use super::Order;
use super::hiding::{self, Hiding, only_from_above};
use super::pieces::Pieces;
use super::plane::{Plane, sides};

/// A mesh with no more faces than this is quick enough without gathering its neighbours.
const FEW_FACES: usize = 48;
const GATHERING_ROUNDS: usize = 8;

/// One step on the way from the root to a layer.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Entry(usize),
    /// The side that is drawn first by a camera above this plane.
    Above(Plane),
}

/// Whether one layer is drawn over another.
#[derive(Clone, Copy)]
enum Over {
    Always,
    Never,
    FromAbove(Plane),
}

impl Over {
    /// By the place where their paths part.
    fn between(near: &[Step], far: &[Step]) -> Self {
        match near.iter().zip(far).find(|(a, b)| a != b) {
            Some((Step::Entry(near), Step::Entry(far))) if near < far => Self::Always,
            Some((&Step::Above(plane), _)) => Self::FromAbove(plane),
            _ => Self::Never,
        }
    }
}

/// Faces are named by their places in `faces`.
struct Layers<'a> {
    faces: &'a [usize],
    /// For each layer, whether it is drawn over each.
    over: Vec<Vec<Over>>,
    layer_of: Vec<usize>,
    /// For each face, the hidings that it takes part in.
    involving: Vec<Vec<&'a Hiding>>,
}

pub fn fewer_layers(root: Order, pieces: &Pieces) -> Order {
    let faces = pieces.faces();
    let hidings = hiding::among(pieces, &faces);
    let mut layers = Layers {
        faces: &faces,
        over: Vec::new(),
        layer_of: vec![0; faces.len()],
        involving: vec![Vec::new(); faces.len()],
    };
    let mut paths = Vec::new();
    layers.collect(&root, Vec::new(), &mut paths);
    let row = |near: &Vec<Step>| paths.iter().map(|far| Over::between(near, far)).collect();
    layers.over = paths.iter().map(row).collect();
    for hiding in &hidings {
        layers.involving[hiding.near].push(hiding);
        layers.involving[hiding.far].push(hiding);
    }
    // Packing faces toward one end and then the other frees those that they held in place.
    let mut preference: Vec<usize> = (0..paths.len()).collect();
    for _ in 0..6 {
        layers.mend();
        layers.pack(&preference);
        preference.reverse();
    }
    layers.mend();
    preference.sort_by_key(|&layer| std::cmp::Reverse(layers.members(layer).len()));
    layers.pack(&preference);
    if faces.len() > FEW_FACES {
        let neighbours = neighbours(pieces, &faces);
        (0..GATHERING_ROUNDS).for_each(|_| layers.gather(&neighbours));
    }

    let mut members = (0..paths.len()).map(|layer| layers.members(layer));
    map_layers(root, |_| {
        members
            .next()
            .into_iter()
            .flatten()
            .map(|place| faces[place])
            .collect()
    })
}

/// For each place in `faces`, the places of the faces across its edges.
fn neighbours(pieces: &Pieces, faces: &[usize]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); faces.len()];
    let mut unpaired: BTreeMap<_, usize> = BTreeMap::new();
    for (place, &face) in faces.iter().enumerate() {
        for [from, to] in sides(&pieces.mesh.faces[face].corners) {
            if let Some(other) = unpaired.remove(&(to, from)) {
                neighbours[place].push(other);
                neighbours[other].push(place);
            } else {
                unpaired.insert((from, to), place);
            }
        }
    }
    neighbours
}

/// Replaces each layer's faces, in turn, and drops whatever that leaves empty or needless.
pub fn map_layers(root: Order, mut faces: impl FnMut(Vec<usize>) -> Vec<usize>) -> Order {
    refill(root, &mut faces).unwrap_or(Order::Layer(Vec::new()))
}

fn refill(order: Order, faces: &mut impl FnMut(Vec<usize>) -> Vec<usize>) -> Option<Order> {
    match order {
        Order::Layer(old) => Some(faces(old))
            .filter(|new| !new.is_empty())
            .map(Order::Layer),
        Order::Sequence(parts) => {
            let mut kept = Vec::new();
            for part in parts.into_iter().filter_map(|part| refill(part, faces)) {
                match part {
                    Order::Sequence(inner) => kept.extend(inner),
                    other => kept.push(other),
                }
            }
            if kept.len() > 1 {
                Some(Order::Sequence(kept))
            } else {
                kept.pop()
            }
        }
        Order::Split {
            normal,
            offset,
            front,
            back,
        } => match (refill(*front, faces), refill(*back, faces)) {
            (Some(front), Some(back)) => Some(Order::Split {
                normal,
                offset,
                front: Box::new(front),
                back: Box::new(back),
            }),
            (front, back) => front.or(back),
        },
    }
}

impl Layers<'_> {
    /// Numbers the layers, and adds the way to each to `paths`.
    fn collect(&mut self, order: &Order, path: Vec<Step>, paths: &mut Vec<Vec<Step>>) {
        let then = |step: Step| [path.as_slice(), &[step]].concat();
        match *order {
            Order::Layer(ref faces) => {
                for face in faces {
                    self.layer_of[self.faces.partition_point(|other| other < face)] = paths.len();
                }
                paths.push(path);
            }
            Order::Sequence(ref parts) => {
                for (index, part) in parts.iter().enumerate() {
                    self.collect(part, then(Step::Entry(index)), paths);
                }
            }
            Order::Split {
                normal,
                offset,
                ref front,
                ref back,
            } => {
                let plane = Plane { normal, offset };
                self.collect(front, then(Step::Above(plane)), paths);
                self.collect(back, then(Step::Above(plane.reversed())), paths);
            }
        }
    }

    fn members(&self, layer: usize) -> Vec<usize> {
        (0..self.layer_of.len())
            .filter(|&face| self.layer_of[face] == layer)
            .collect()
    }

    /// Moves each face to the first layer in `preference` where it does no more harm.
    fn pack(&mut self, preference: &[usize]) {
        let mut kept = Vec::new();
        for &layer in preference {
            for face in self.members(layer) {
                let harm = self
                    .harm(face, layer, f32::INFINITY)
                    .unwrap_or(f32::INFINITY);
                if let Some(&better) = kept
                    .iter()
                    .find(|&&other| self.harm(face, other, harm).is_some())
                {
                    self.layer_of[face] = better;
                }
            }
            if self.layer_of.contains(&layer) {
                kept.push(layer);
            }
        }
    }

    /// Moves each face to the layer that has the most of its neighbours, if it does no more harm there.
    /// An edge within a layer is drawn once at most, and one between layers twice. A move that gains
    /// nothing is made too, since it may let a neighbour follow.
    fn gather(&mut self, neighbours: &[Vec<usize>]) {
        for (face, neighbours) in neighbours.iter().enumerate() {
            let own = self.layer_of[face];
            let harm = self.harm(face, own, f32::INFINITY).unwrap_or(f32::INFINITY);
            let layers = || neighbours.iter().map(|&other| self.layer_of[other]);
            let shared = |layer: usize| layers().filter(|&other| other == layer).count();
            let best = layers()
                .filter(|&layer| layer != own && shared(layer) >= shared(own))
                .filter(|&layer| self.harm(face, layer, harm).is_some())
                .max_by_key(|&layer| shared(layer));
            self.layer_of[face] = best.unwrap_or(own);
        }
    }

    /// Moves each face that is out of order to the layer where it is least so.
    fn mend(&mut self) {
        for face in 0..self.layer_of.len() {
            let mut least = self
                .harm(face, self.layer_of[face], f32::INFINITY)
                .unwrap_or(f32::INFINITY);
            for layer in 0..self.over.len() {
                if least > 0.0
                    && let Some(harm) = self.harm(face, layer, least * 0.99)
                {
                    (least, self.layer_of[face]) = (harm, layer);
                }
            }
        }
    }

    /// The weight of the hidings that would be out of order with `face` in `layer`.
    /// `None` if that is over `most`, or the face would overlap another there.
    fn harm(&self, face: usize, layer: usize, most: f32) -> Option<f32> {
        self.involving[face].iter().try_fold(0.0, |harm, hiding| {
            let layers = [hiding.near, hiding.far].map(|other| {
                if other == face {
                    layer
                } else {
                    self.layer_of[other]
                }
            });
            let harm = if self.in_order(hiding, layers) {
                harm
            } else {
                harm + hiding.weight
            };
            (layers[0] != layers[1] && harm <= most).then_some(harm)
        })
    }

    fn in_order(&self, hiding: &Hiding, [near, far]: [usize; 2]) -> bool {
        match self.over[near][far] {
            Over::Always => true,
            Over::Never => false,
            Over::FromAbove(plane) => {
                only_from_above(plane.span(&hiding.near_part), plane.span(&hiding.far_part))
            }
        }
    }
}
