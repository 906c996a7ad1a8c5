//! Faces sorted by what hides what, with a split wherever that goes round in a circle.

use std::cmp::Reverse;

use super::Order;
use super::hiding::{self, Hiding};
use super::pieces::Pieces;
use super::split::{self, Side};

/// `None` if the cuts that `tolerance` calls for take the mesh past its limits.
pub fn build(pieces: &mut Pieces, tolerance: f32) -> Option<Order> {
    for face in pieces.faces() {
        pieces.drop_if_buried(face);
    }
    let faces = pieces.faces();
    sequence(pieces, &faces, tolerance)
}

fn sequence(pieces: &mut Pieces, faces: &[usize], tolerance: f32) -> Option<Order> {
    let mut parts = Vec::new();
    for level in levels(faces.len(), &hiding::among(pieces, faces)) {
        let named = |group: &[usize]| group.iter().map(|&place| faces[place]).collect::<Vec<_>>();
        let (single, knots): (Vec<_>, Vec<_>) =
            level.into_iter().partition(|group| group.len() == 1);
        parts.push(Order::Layer(named(&single.concat())));
        for knot in knots {
            parts.push(untie(pieces, named(&knot), tolerance)?);
        }
    }
    Some(Order::Sequence(parts))
}

/// Orders faces of which each can hide each other, if only through a chain of others.
fn untie(pieces: &mut Pieces, mut knot: Vec<usize>, tolerance: f32) -> Option<Order> {
    let hidings = hiding::among(pieces, &knot);
    let Some((plane, sides)) = split::best(pieces, &knot, &hidings, tolerance) else {
        let mut hidden = vec![0.0; knot.len()];
        for hiding in &hidings {
            hidden[hiding.far] += hiding.weight;
        }
        let least_hidden =
            (0..knot.len()).min_by(|&a, &b| f32::total_cmp(&hidden[a], &hidden[b]))?;
        let first = Order::Layer(vec![knot.remove(least_hidden)]);
        return Some(Order::Sequence(vec![
            first,
            sequence(pieces, &knot, tolerance)?,
        ]));
    };
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for (face, side) in knot.into_iter().zip(sides) {
        match side {
            Side::Front => front.push(face),
            Side::Back => back.push(face),
            Side::Both => {
                let offcut = pieces.cut(face, plane);
                for (side, piece) in [(&mut front, face), (&mut back, offcut)] {
                    if !pieces.drop_if_buried(piece) {
                        side.push(piece);
                    }
                }
                if !pieces.within_limits() {
                    return None;
                }
            }
        }
    }
    Some(Order::Split {
        normal: plane.normal,
        offset: plane.offset,
        front: Box::new(sequence(pieces, &front, tolerance)?),
        back: Box::new(sequence(pieces, &back, tolerance)?),
    })
}

/// Faces grouped into knots, and those into levels that only earlier levels can hide.
fn levels(count: usize, hidings: &[Hiding]) -> Vec<Vec<Vec<usize>>> {
    let mut hides = vec![Vec::new(); count];
    for hiding in hidings {
        hides[hiding.near].push(hiding.far);
    }
    let reach: Vec<Vec<bool>> = (0..count).map(|face| reachable(face, &hides)).collect();
    // A face reaches more than any that it hides, unless they are in one knot.
    let mut nearest_first: Vec<usize> = (0..count).collect();
    nearest_first.sort_by_cached_key(|&face| Reverse(reach[face].iter().filter(|&&r| r).count()));

    let mut level_of: Vec<Option<usize>> = vec![None; count];
    let mut levels: Vec<Vec<Vec<usize>>> = Vec::new();
    for face in nearest_first {
        if level_of[face].is_some() {
            continue;
        }
        let nearer = (0..count).filter(|&other| reach[other][face]);
        let level = nearer
            .clone()
            .filter_map(|other| level_of[other])
            .max()
            .map_or(0, |level| level + 1);
        let knot: Vec<usize> = nearer.filter(|&other| reach[face][other]).collect();
        for &member in &knot {
            level_of[member] = Some(level);
        }
        levels.resize(levels.len().max(level + 1), Vec::new());
        levels[level].push(knot);
    }
    levels
}

fn reachable(start: usize, hides: &[Vec<usize>]) -> Vec<bool> {
    let mut reached = vec![false; hides.len()];
    reached[start] = true;
    let mut frontier = vec![start];
    while let Some(face) = frontier.pop() {
        for &other in &hides[face] {
            if !std::mem::replace(&mut reached[other], true) {
                frontier.push(other);
            }
        }
    }
    reached
}
