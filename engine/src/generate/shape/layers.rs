//! A shape's order of drawing as code, and its layers as the records that `fill/layer.s` reads.

use std::collections::BTreeMap;

use glam::Vec3;
use polycart_asm::{Code, Expr, Label, Mnemonic, at, at_y, imm, sym};

use super::facing::{self, LEAST_RISE};
use super::hosting;
use super::selection::{self, Condition, Line};
use super::tables::{Plane, face_planes};
use super::{Extras, blocks, doubts};
use crate::generate::constants::EDGE_QUEUE_LENGTH;
use crate::{Mesh, Order, Style};

/// The face across an edge that has none. Its state is always 0.
const NO_FACE: usize = Mesh::MAX_FACES;

/// Each split takes two bytes of the 6502's stack. One deeper than this always draws its front last.
const DEEPEST_SPLIT: usize = 32;

/// From a face and the two ends of one of its edges, to the face across that edge.
type Neighbours = BTreeMap<(usize, usize, usize), usize>;

pub struct Builder<'a> {
    mesh: &'a Mesh,
    lines: &'a [Line],
    style: Style,
    unrolls_edges: bool,
    /// The layers so far, if the shape may host guests.
    host_layers: Option<hosting::Layers>,
    /// Routines and data that the code so far refers to.
    rest: Code,
    splits: Vec<Plane>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(mesh: &'a Mesh, lines: &'a [Line], style: Style, extras: Extras) -> Self {
        Self {
            mesh,
            lines,
            style,
            unrolls_edges: extras.unrolls_edges,
            host_layers: extras.may_host.then(Default::default),
            rest: Code::new(),
            splits: Vec::new(),
        }
    }

    /// Adds the rest of the code, and gives the planes that `test_split` is asked about, and the
    /// layers of a host.
    pub fn finish(self, code: &mut Code) -> (Vec<Plane>, hosting::Layers) {
        let reflex_faces = self.reflex_faces();
        let across = self.neighbours(&Vec::from_iter(0..self.mesh.faces.len()));
        let settles_doubts = self.settles_doubts();
        code.proc("shape_layers", |code| {
            code.append(self.rest);
        });
        code.constant("SETTLES_DOUBTS", u8::from(settles_doubts));
        if settles_doubts {
            doubts::measured_corners(code, self.mesh);
        }
        doubts::reflex_tables(code, self.mesh, &reflex_faces, |face, from| {
            let mut edges = across.range((face, from, 0)..(face, from + 1, 0));
            edges.next().map_or(NO_FACE, |(_, &other)| other)
        });
        (self.splits, self.host_layers.unwrap_or_default())
    }

    fn settles_doubts(&self) -> bool {
        self.style == Style::Solid && !self.mesh.faces.is_empty()
    }

    /// Adds what follows projection, for `fill/thin_faces.s`.
    pub fn settle_doubts(&self, code: &mut Code) {
        if self.settles_doubts() {
            let settled = code.fresh_label("settled");
            code.ldy(at("faces_in_doubt")).beq(&settled);
            code.jsr(at("settle_doubts")).place(&settled);
        }
    }

    /// Adds the shading of the faces, and what keeps them from leaving cracks.
    pub fn shade_faces(&self, code: &mut Code) {
        match (self.style, self.reflex_faces().is_empty()) {
            (Style::Blocks, false) => code.jsr(at("shade_concave_faces")),
            (Style::Solid, false) => code.jsr(at("doubt_reflex_faces")).jsr(at("shade_faces")),
            _ => code.jsr(at("shade_faces")),
        };
    }

    /// Those that could leave a crack: they are shaded, and have a neighbour which rises in front of them.
    fn reflex_faces(&self) -> Vec<usize> {
        if !self.style.is_shaded() {
            return Vec::new();
        }
        let (mesh, planes) = (self.mesh, face_planes(self.mesh));
        let across = self.neighbours(&Vec::from_iter(0..mesh.faces.len()));
        let is_reflex = |&(&(face, ..), &other): &(&(usize, usize, usize), &usize)| {
            let Plane { normal, offset } = planes[face];
            let mut corners = mesh.faces[other].corners.iter();
            corners.any(|&corner| normal.dot(mesh.vertices[corner]) > offset + LEAST_RISE)
        };
        let mut faces = Vec::from_iter(across.iter().filter(is_reflex).map(|(edge, _)| edge.0));
        faces.dedup();
        faces
    }

    /// Draws the faces from back to front, and the lines on no face behind or in front of them all.
    pub fn draw(&mut self, code: &mut Code, order: &Order) {
        let planes = face_planes(self.mesh);
        let (mut in_front, mut behind) = (Vec::new(), Vec::new());
        for line in self.lines.iter().filter(|line| line.when.faces.is_empty()) {
            let with = |when| Line { when, ..*line };
            let middle =
                self.mesh.vertices[line.ends[0]].midpoint(self.mesh.vertices[line.ends[1]]);
            // On a convex body this is exact: what stands on a face is hidden only when the face is.
            match self.face_under(middle, &planes) {
                Some(face) => {
                    in_front.push(with(Condition::shown([face])));
                    behind.push(with(Condition::hidden(face)));
                }
                None => behind.push(line.clone()),
            }
        }
        self.draw_lines_alone(code, behind);
        let drawn = code.fresh_label("drawn");
        if !matches!(order, Order::Layer(_)) {
            self.try_one_layer(code, &drawn);
        }
        self.draw_in_order(code, order, 0);
        self.draw_lines_alone(code.place(&drawn), in_front);
    }

    /// Draws all the faces as one layer, and goes to `drawn`, if none can be hiding another. Edges
    /// between layers are then drawn once, where they would be drawn twice and their tiles combined.
    fn try_one_layer(&mut self, code: &mut Code, drawn: &Label) {
        let Some(groups) = self.one_layer_groups() else {
            return;
        };
        let layered = code.fresh_label("layered");
        let state = |face: usize| at(sym("face_state") + face);
        for pair in groups.iter().flat_map(|group| group.windows(2)) {
            code.lda(state(pair[0])).eor(state(pair[1]));
            code.branch_far(Mnemonic::Bmi, &layered);
        }
        self.draw_layer(code, &Vec::from_iter(0..self.mesh.faces.len()));
        code.jmp(at(drawn)).place(&layered);
    }

    /// The groups that `try_one_layer` tests, if this shape has that test.
    pub fn one_layer_groups(&self) -> Option<Vec<Vec<usize>>> {
        if !self.unrolls_edges || self.style == Style::Blocks {
            return None;
        }
        let mut across = vec![Vec::new(); self.mesh.faces.len()];
        for ((face, ..), other) in self.neighbours(&Vec::from_iter(0..across.len())) {
            across[face].push(other);
        }
        facing::groups(self.mesh, &across)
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
        if !lines.is_empty() {
            let routine = self.rest.fresh_label("lines");
            selection::draw(self.rest.place(&routine), lines);
            call_with(code, "draw_line_layer", &routine);
        }
    }

    fn draw_in_order(&mut self, code: &mut Code, order: &Order, depth: usize) {
        match order {
            Order::Layer(faces) => self.draw_layer(code, faces),
            Order::Sequence(parts) => {
                for part in parts.iter().rev() {
                    self.draw_in_order(code, part, depth);
                }
            }
            Order::Split { front, back, .. } if depth == DEEPEST_SPLIT => {
                self.draw_in_order(code, back, depth);
                self.draw_in_order(code, front, depth);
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
                code.jsr(at(&back)).jsr(at(&front)).jmp(at(&done));
                code.place(&behind).jsr(at(&front)).jsr(at(&back));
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

    fn draw_layer(&mut self, code: &mut Code, faces: &[usize]) {
        if faces.is_empty() {
            return;
        }
        let mut body = Code::new();
        match self.style {
            Style::Blocks => blocks::draw_faces(&mut body, self.mesh, faces),
            _ => self.fill_layer(&mut body, faces),
        }
        let Some(layers) = &mut self.host_layers else {
            code.append(body);
            return;
        };
        let [start, routine] = ["start", "layer"].map(|hint| self.rest.fresh_label(hint));
        self.rest.place(&start).bit(at("is_hosting")).bpl(&routine);
        let index = layers.add(&routine, faces);
        self.rest.ldx(imm(index)).jmp(at("draw_host_layer"));
        self.rest.place(&routine).append(body).rts();
        code.jsr(at(&start));
    }

    fn fill_layer(&mut self, code: &mut Code, faces: &[usize]) {
        let is_hidden = code.fresh_label("is_hidden");
        if faces.len() < self.mesh.faces.len() {
            selection::gather_states(code, faces.iter().copied());
            code.bpl(&is_hidden);
        }
        let routine = match self.style {
            Style::Outline => "cover_layer",
            _ => "fill_layer",
        };
        call_with(code, routine, &self.layer(faces));
        let lines = self.lines.iter().filter_map(|line| {
            let mut line = line.clone();
            line.when.faces.retain(|face| faces.contains(face));
            (!line.when.faces.is_empty()).then_some(line)
        });
        self.draw_lines_alone(code, lines.collect());
        code.place(&is_hidden);
    }

    /// What `queue_face_edges` does with the records, as straight-line code. Y starts at 0.
    fn edges_routine(&mut self, faces: &[usize], across: &Neighbours) -> Label {
        let code = &mut self.rest;
        let routine = code.fresh_label("edges");
        let own_edges = |&face: &usize| {
            edges(&self.mesh.faces[face].corners).map(move |(from, to)| (face, from, to))
        };
        let is_first =
            |edge: &(usize, usize, usize)| across.get(edge).is_none_or(|&other| edge.0 < other);
        let all: Vec<_> = faces.iter().flat_map(own_edges).filter(is_first).collect();
        let state = |face: usize| at(sym("face_state") + face);
        code.place(&routine);
        for (index, batch) in all.chunks(EDGE_QUEUE_LENGTH).enumerate() {
            if index > 0 {
                code.jsr(at("draw_queued_edges"));
            }
            for edge @ &(face, from, to) in batch {
                let same_ink = code.fresh_label("same_ink");
                code.lda(state(face));
                match across.get(edge) {
                    Some(&other) => {
                        code.eor(state(other)).and(imm("OTHER_INK"));
                        code.beq(&same_ink).eor(state(face))
                    }
                    None => code.and(imm("OWN_INK")).beq(&same_ink),
                };
                code.sta(at_y("edge_queue_inks"));
                code.lda(imm(from)).sta(at_y("edge_queue_from"));
                code.lda(imm(to)).sta(at_y("edge_queue_to"));
                code.iny().place(&same_ink);
            }
        }
        code.sty(at("queued")).rts();
        routine
    }

    fn layer(&mut self, faces: &[usize]) -> Label {
        let across = self.neighbours(faces);
        let routine = self
            .unrolls_edges
            .then(|| self.edges_routine(faces, &across));
        let data = self.rest.fresh_label("layer");
        self.rest.place(&data);
        self.rest.word(routine.map_or(0.into(), Expr::from));
        for &face in faces {
            let corners = &self.mesh.faces[face].corners;
            let mut record = vec![corners.len() * 2 + 3, face];
            for (from, to) in edges(corners) {
                record.extend([from, *across.get(&(face, from, to)).unwrap_or(&NO_FACE)]);
            }
            record.push(corners[0]);
            let bytes: Vec<u8> = record.into_iter().map(|value| value as u8).collect();
            self.rest.bytes(&bytes);
        }
        self.rest.byte(0);
        data
    }

    /// Pairs off the edges that two of `faces` share. Any pairing fills rightly, since XOR is linear.
    fn neighbours(&self, faces: &[usize]) -> Neighbours {
        let mut unpaired = BTreeMap::new();
        let mut across = BTreeMap::new();
        for &face in faces {
            for (from, to) in edges(&self.mesh.faces[face].corners) {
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

/// The two ends of each side of a face.
pub(super) fn edges(corners: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().copied().zip(next.copied())
}

/// Calls a routine with an address in A (low) and X (high).
fn call_with(code: &mut Code, routine: &str, address: &Label) {
    let address = Expr::from(address);
    code.lda(imm(address.lo())).ldx(imm(address.hi()));
    code.jsr(at(routine));
}
