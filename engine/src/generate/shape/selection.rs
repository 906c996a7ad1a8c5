//! Straight-line code that picks the vertices and lines that the visible faces need.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use glam::Vec3;
use polycart_asm::{Code, Mnemonic, at, at_y, imm, sym};

use crate::generate::constants::QUEUE_LENGTH;
use crate::{Edge, Mesh};

/// With fewer, stopping early saves nothing. Past many more, a branch could not reach.
const HASTY_FACES: RangeInclusive<usize> = 4..=32;

/// When something is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    /// Only while the object is large enough for details.
    detail: bool,
    /// When any of these shows. With none, always.
    pub faces: BTreeSet<usize>,
    /// When none of them shows, instead.
    negated: bool,
    /// Its test may stop at the first two faces.
    is_hasty: bool,
}

impl Condition {
    pub fn shown(faces: impl IntoIterator<Item = usize>) -> Self {
        Self {
            faces: faces.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn hidden(face: usize) -> Self {
        Self {
            negated: true,
            ..Self::shown([face])
        }
    }

    /// The same, with a test that is quicker and a little longer if there are many faces.
    pub fn hasty(&self) -> Self {
        Self {
            is_hasty: HASTY_FACES.contains(&self.faces.len()) && !self.detail && !self.negated,
            ..self.clone()
        }
    }

    /// A condition that holds whenever either does. Neither is negated.
    pub fn or(mut self, other: &Self) -> Self {
        self.detail &= other.detail;
        if other.faces.is_empty() {
            self.faces.clear();
        } else if !self.faces.is_empty() {
            self.faces.extend(&other.faces);
        }
        self
    }

    /// Adds `body`, to run only when this holds. Clobbers A.
    fn guard(&self, code: &mut Code, body: impl FnOnce(&mut Code)) {
        let skip = code.fresh_label("skip");
        let mut guarded = Code::new();
        body(&mut guarded);
        let faces = || self.faces.iter().copied();
        let settled = code.fresh_label("settled");
        if self.is_hasty {
            gather_states(code, faces().take(2));
            gather_states(code.bmi(&settled), faces().skip(2));
        } else {
            gather_states(code, faces());
        }
        if self.detail {
            code.and(at("show_details"));
        }
        let unless = [Mnemonic::Bpl, Mnemonic::Bmi][usize::from(self.negated)];
        if !self.faces.is_empty() {
            match guarded.max_len() {
                ..128 => code.branch(unless, &skip),
                _ => code.branch_far(unless, &skip),
            };
        }
        code.place(&settled).append(guarded).place(&skip);
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub ends: [usize; 2],
    pub when: Condition,
    pub direction: Vec3,
}

impl Line {
    pub fn of(edge: &Edge, mesh: &Mesh) -> Self {
        let always = edge.faces.is_empty() || edge.faces.iter().any(|&f| mesh.faces[f].two_sided);
        let when = Condition {
            detail: edge.detail && !always,
            ..Condition::shown(edge.faces.iter().copied().filter(|_| !always))
        };
        let [from, to] = edge.ends.map(|end| mesh.vertices[end]);
        Self {
            ends: edge.ends,
            when,
            direction: (to - from).normalize_or_zero(),
        }
    }
}

/// Things that share a condition share its test.
fn grouped<T>(things: impl IntoIterator<Item = (Condition, T)>) -> BTreeMap<Condition, Vec<T>> {
    let mut groups = BTreeMap::<_, Vec<T>>::new();
    for (when, thing) in things {
        groups.entry(when).or_default().push(thing);
    }
    groups
}

/// Adds code that does `body` for each thing whose condition holds.
pub fn each<T>(
    code: &mut Code,
    things: impl IntoIterator<Item = (Condition, T)>,
    body: impl Fn(&mut Code, T),
) {
    for (when, things) in grouped(things) {
        when.guard(code, |code| {
            things.into_iter().for_each(|thing| body(code, thing))
        });
    }
}

/// The same, with `prepare` done once before the first that holds.
pub fn each_after<T>(
    code: &mut Code,
    things: impl IntoIterator<Item = (Condition, T)>,
    prepare: impl Fn(&mut Code),
    body: impl Fn(&mut Code, T),
) {
    let done = code.fresh_label("done");
    let mut bodies = Code::new();
    for (index, (when, things)) in grouped(things).into_iter().enumerate() {
        let start = code.fresh_label("prepared");
        when.guard(code, |code| {
            prepare(code);
            code.jmp(at(&start));
        });
        let do_all = |code: &mut Code| {
            code.place(&start);
            things.into_iter().for_each(|thing| body(code, thing));
        };
        match index {
            0 => do_all(&mut bodies),
            _ => when.guard(&mut bodies, do_all),
        }
    }
    code.jmp(at(&done)).append(bodies).place(&done);
}

/// Adds a routine's body that draws each line whose condition holds. Y must be 0.
pub fn draw(code: &mut Code, lines: Vec<Line>) {
    let mut most_queued = 0;
    for lines in parallels_together(lines).chunk_by(|a, b| a.when == b.when) {
        for group in lines.chunks(QUEUE_LENGTH) {
            if most_queued + group.len() > QUEUE_LENGTH {
                code.jsr(at("draw_queued_lines"));
                most_queued = 0;
            }
            most_queued += group.len();
            group[0].when.guard(code, |code| {
                group.iter().for_each(|line| enqueue(code, line.ends));
            });
        }
    }
    code.jmp(at("draw_queued_lines"));
}

/// Keeps lines with one condition together, and otherwise puts each after the one that is nearest to
/// parallel. The two are likely to be both steep or both shallow, which saves switching banks.
fn parallels_together(lines: Vec<Line>) -> Vec<Line> {
    let (mut left, mut ordered) = (lines, Vec::<Line>::new());
    while !left.is_empty() {
        let likeness = |&index: &usize| {
            let (line, last) = (&left[index], ordered.last()?);
            let cosine = line.direction.dot(last.direction).abs();
            Some((line.when == last.when, (cosine * 1000.0).round() as u32))
        };
        let likest = (0..left.len()).max_by_key(likeness).unwrap_or(0);
        ordered.push(left.remove(likest));
    }
    ordered
}

/// Leaves the faces' states, ORed together, in A.
pub fn gather_states(code: &mut Code, faces: impl Iterator<Item = usize>) {
    for (index, face) in faces.enumerate() {
        let gather = [Mnemonic::Lda, Mnemonic::Ora][index.min(1)];
        code.op(gather, at(sym("face_state") + face));
    }
}

/// Puts two vertices in place Y of the queue, and moves Y on.
pub fn enqueue(code: &mut Code, [from, to]: [usize; 2]) {
    code.lda(imm(from)).sta(at_y("queue_from"));
    code.lda(imm(to)).sta(at_y("queue_to")).iny();
}
