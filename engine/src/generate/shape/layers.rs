//! A shape's order of drawing as code, and its layers as the records that `faces.s` reads.

use std::collections::BTreeMap;

use glam::Vec3;
use polycart_asm::{Code, Expr, Label, at, at_y, imm, sym};

use super::fan::Fan;
use super::selection::{self, Condition, Line};
use super::tables::{Plane, face_planes};
use crate::generate::constants::QUEUE_LENGTH;
use crate::{Mesh, Order};

/// The face across a side that has none. Its state is always 0.
const NO_FACE: usize = Mesh::MAX_FACES;

/// Each split takes two bytes of the 6502's stack. One deeper than this always draws its front first.
const DEEPEST_SPLIT: usize = 32;

/// From a face and the two ends of one of its sides, to the face across that side.
type Neighbours = BTreeMap<(usize, usize, usize), usize>;

pub struct Builder<'a> {
    mesh: &'a Mesh,
    lines: &'a [Line],
    is_unrolled: bool,
    /// Routines and data that the code so far refers to.
    rest: Code,
    splits: Vec<Plane>,
}

impl<'a> Builder<'a> {
    pub fn new(mesh: &'a Mesh, lines: &'a [Line], is_unrolled: bool) -> Self {
        Self {
            mesh,
            lines,
            is_unrolled,
            rest: Code::new(),
            splits: Vec::new(),
        }
    }

    /// Adds the rest of the code, and gives the planes that `test_split` is asked about.
    pub fn finish(self, code: &mut Code) -> Vec<Plane> {
        code.proc("shape_layers", |code| {
            code.append(self.rest);
        });
        self.splits
    }

    /// Draws the faces, and the lines on no face either before or behind them all.
    pub fn draw(&mut self, code: &mut Code, order: &Order) {
        let planes = face_planes(self.mesh);
        let (mut before, mut behind) = (Vec::new(), Vec::new());
        for line in self.lines.iter().filter(|line| line.when.faces.is_empty()) {
            let with = |when| Line { when, ..*line };
            let middle =
                self.mesh.vertices[line.ends[0]].midpoint(self.mesh.vertices[line.ends[1]]);
            // On a convex body this is exact: what stands on a face is hidden only when the face is.
            match self.face_under(middle, &planes) {
                Some(face) => {
                    before.push(with(Condition::shown([face])));
                    behind.push(with(Condition::hidden(face)));
                }
                None => behind.push(line.clone()),
            }
        }
        self.draw_lines_alone(code, before);
        match order {
            Order::Layer(faces) if behind.is_empty() => {
                self.draw_layer(code, "draw_only_layer", faces);
            }
            _ => self.draw_in_order(code, order, 0),
        }
        self.draw_lines_alone(code, behind);
    }

    /// The nearest of the faces that `point` is in front of.
    fn face_under(&self, point: Vec3, planes: &[Plane]) -> Option<usize> {
        let distance = |&face: &usize| {
            let corners = &self.mesh.faces[face].corners;
            let sum: Vec3 = corners.iter().map(|&index| self.mesh.vertices[index]).sum();
            point.distance(sum / corners.len() as f32)
        };
        (0..planes.len())
            .filter(|&face| planes[face].normal.dot(point) > planes[face].offset)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn draw_lines_alone(&mut self, code: &mut Code, lines: Vec<Line>) {
        if let Some(routine) = self.line_routine(lines) {
            call_with(code, "draw_line_layer", &routine);
        }
    }

    fn line_routine(&mut self, lines: Vec<Line>) -> Option<Label> {
        (!lines.is_empty()).then(|| {
            let routine = self.rest.fresh_label("lines");
            selection::draw(self.rest.place(&routine), lines);
            routine
        })
    }

    fn draw_in_order(&mut self, code: &mut Code, order: &Order, depth: usize) {
        match order {
            Order::Layer(faces) => self.draw_layer(code, "draw_layer", faces),
            Order::Sequence(parts) => {
                for part in parts {
                    self.draw_in_order(code, part, depth);
                }
            }
            Order::Split { front, back, .. } if depth == DEEPEST_SPLIT => {
                self.draw_in_order(code, front, depth);
                self.draw_in_order(code, back, depth);
            }
            &Order::Split {
                normal,
                offset,
                ref front,
                ref back,
            } => {
                code.ldx(imm(self.splits.len())).jsr(at("test_split"));
                self.splits.push(Plane { normal, offset });
                let [front, back] = [front, back].map(|side| self.side_routine(side, depth + 1));
                let [behind, done] = ["behind", "done"].map(|hint| code.fresh_label(hint));
                code.bpl(&behind);
                code.jsr(at(&front)).jsr(at(&back)).jmp(at(&done));
                code.place(&behind).jsr(at(&back)).jsr(at(&front));
                code.place(&done);
            }
        }
    }

    fn side_routine(&mut self, order: &Order, depth: usize) -> Label {
        let mut body = Code::new();
        self.draw_in_order(&mut body, order, depth);
        let routine = body.fresh_label("side");
        self.rest.place(&routine).append(body).rts();
        routine
    }

    fn draw_layer(&mut self, code: &mut Code, routine: &str, faces: &[usize]) {
        if !faces.is_empty() {
            selection::gather_states(code, faces.iter().copied());
            call_with(code.tay(), routine, &self.layer(faces));
        }
    }

    /// What `queue_sides` does with the records, as straight-line code.
    fn sides_routine(&mut self, faces: &[usize], across: &Neighbours) -> Label {
        let code = &mut self.rest;
        let routine = code.fresh_label("sides");
        let own_sides = |&face: &usize| {
            sides(&self.mesh.faces[face].corners).map(move |(from, to)| (face, from, to))
        };
        let is_first =
            |side: &(usize, usize, usize)| across.get(side).is_none_or(|&other| side.0 < other);
        let all: Vec<_> = faces.iter().flat_map(own_sides).filter(is_first).collect();
        code.place(&routine);
        for batch in all.chunks(QUEUE_LENGTH) {
            for side @ &(face, from, to) in batch {
                let unchanged = code.fresh_label("unchanged");
                code.lda(at(sym("face_state") + face));
                if let Some(&other) = across.get(side) {
                    code.eor(at(sym("face_state") + other));
                }
                code.and(imm("PATTERN_BITS")).beq(&unchanged);
                selection::enqueue(code.sta(at_y("queue_pattern")), [from, to]);
                code.place(&unchanged);
            }
            code.jsr(at("draw_some_sides"));
        }
        code.rts();
        routine
    }

    fn layer(&mut self, faces: &[usize]) -> Label {
        let lines = self.lines.iter().filter_map(|line| {
            let mut line = line.clone();
            line.when.faces.retain(|face| faces.contains(face));
            (!line.when.faces.is_empty()).then_some(line)
        });
        let lines = self.line_routine(lines.collect());
        let across = self.neighbours(faces);
        let sides_routine = self.is_unrolled.then(|| self.sides_routine(faces, &across));
        let data = self.rest.fresh_label("layer");
        self.rest.place(&data);
        for routine in [lines, sides_routine] {
            self.rest.word(routine.map_or(0.into(), Expr::from));
        }
        for &face in faces {
            let corners = Fan::widest(self.mesh, &self.mesh.faces[face]).corners;
            let mut record = vec![corners.len() * 2 + 3, face];
            for (from, to) in sides(&corners) {
                record.extend([from, *across.get(&(face, from, to)).unwrap_or(&NO_FACE)]);
            }
            record.push(corners[0]);
            let bytes: Vec<u8> = record.into_iter().map(|value| value as u8).collect();
            self.rest.bytes(&bytes);
        }
        self.rest.byte(0);
        data
    }

    /// Pairs off the sides that two of `faces` share. Any pairing fills rightly, since XOR is linear.
    fn neighbours(&self, faces: &[usize]) -> Neighbours {
        let mut unpaired = BTreeMap::new();
        let mut across = BTreeMap::new();
        for &face in faces {
            for (from, to) in sides(&self.mesh.faces[face].corners) {
                if let Some(other) = unpaired.remove(&(to, from)) {
                    across.insert((face, from, to), other);
                    across.insert((other, to, from), face);
                } else {
                    unpaired.insert((from, to), face);
                }
            }
        }
        across
    }
}

fn sides(corners: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().copied().zip(next.copied())
}

/// Calls a routine with an address in A (low) and X (high).
fn call_with(code: &mut Code, routine: &str, address: &Label) {
    let address = Expr::from(address);
    code.lda(imm(address.lo())).ldx(imm(address.hi()));
    code.jsr(at(routine));
}
