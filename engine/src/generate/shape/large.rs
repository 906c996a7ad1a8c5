//! The additions of `6502/geometry/large_vertices.s`, unrolled. Vertices that agree along one or two
//! axes share a partial sum.

use std::collections::{BTreeMap, BTreeSet};

use polycart_asm::{Code, Expr, Mnemonic, at, imm, sym};
use polycart_ppu_tables::Digits;

use super::TERMS_ON_AXIS;
use super::selection::{self, Condition};
use super::tables::Magnitudes;
use crate::Mesh;

/// A larger mesh may need all of its bank for the rest.
const MOST_VERTICES: usize = 24;

/// An entry of the cache, to be added or subtracted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Term {
    entry: usize,
    is_negative: bool,
}

pub struct Sums {
    magnitudes: Magnitudes,
    /// Each vertex's terms. The axis with the fewest different ones comes first.
    terms: Vec<[Term; 3]>,
}

impl Sums {
    /// `None` if the mesh is too large, or its terms do not all fit in the cache.
    pub fn new(mesh: &Mesh) -> Option<Self> {
        let mut magnitudes = Magnitudes::default();
        let mut term = |axis: usize, along: f32| Term {
            entry: axis * TERMS_ON_AXIS + magnitudes.index(axis, along),
            is_negative: along < 0.0,
        };
        let vertices = mesh.vertices.iter().map(|it| it.clamp_length_max(1.0));
        let terms: Vec<_> =
            (vertices.map(|it| [0, 1, 2].map(|axis| term(axis, it[axis])))).collect();
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| BTreeSet::from_iter(terms.iter().map(|it| it[axis])).len());
        let terms: Vec<_> = terms.iter().map(|it| axes.map(|axis| it[axis])).collect();
        let fits = magnitudes.0.iter().all(|it| it.len() <= TERMS_ON_AXIS);
        (fits && terms.len() <= MOST_VERTICES).then_some(Self { magnitudes, terms })
    }

    /// Adds a routine's body that puts each vertex in clip space and lists it, if it is needed.
    pub fn place(&self, code: &mut Code, conditions: &BTreeMap<usize, Condition>) {
        self.make_terms(code);
        let mut groups = BTreeMap::<Term, BTreeMap<Term, Vec<_>>>::new();
        for (&vertex, when) in conditions {
            let [first, second, _] = self.terms[vertex];
            let group = groups.entry(first).or_default().entry(second).or_default();
            group.push((when.clone(), vertex));
        }
        let vector = |name: &'static str| {
            move |half: &str, row: usize| sym(format!("vector_{half}")) + sym(name) + row
        };
        code.ldx(imm("NO_VERTEX"));
        for (first, groups) in groups {
            add(code, vector("CENTRE"), first, vector("SPARE"));
            for (second, vertices) in groups {
                add(code, vector("SPARE"), second, vector("LOCAL"));
                selection::each(code, vertices, |code, vertex| {
                    let in_clip_space =
                        |half: &str, row: usize| sym(format!("clip_x_{half}")) + row * 256 + vertex;
                    add(code, vector("LOCAL"), self.terms[vertex][2], in_clip_space);
                    code.stx(at(sym("vertex_outside") + vertex))
                        .ldx(imm(vertex));
                });
            }
        }
        code.stx(at("last_waiting")).rts();
    }

    fn make_terms(&self, code: &mut Code) {
        let tag = |half: &str, entry: usize| at(sym(format!("term_tags_{half}")) + entry);
        for (axis, magnitudes) in self.magnitudes.0.iter().enumerate() {
            let digits = magnitudes.iter().map(|&it| Digits::new(it).bytes());
            let entries = axis * TERMS_ON_AXIS..(axis + 1) * TERMS_ON_AXIS;
            for (entry, [low, high]) in entries.zip(digits.chain([[0; 2]])) {
                if high != 0 {
                    code.lda(imm(low)).sta(tag("low", entry));
                }
                code.lda(imm(high)).sta(tag("high", entry));
            }
        }
        code.ldy(imm("MAKE_TERMS"));
        code.jsr(at("far_finish_large_vertices"));
    }
}

/// `to` = `from` + `term`. Each gives the address of the low or high byte of a row.
fn add(
    code: &mut Code,
    from: impl Fn(&str, usize) -> Expr,
    term: Term,
    to: impl Fn(&str, usize) -> Expr,
) {
    for row in 0..3 {
        let operation = if term.is_negative {
            code.sec();
            Mnemonic::Sbc
        } else {
            code.clc();
            Mnemonic::Adc
        };
        for half in ["low", "high"] {
            let entry = sym(format!("terms_{half}")) + sym("TERMS") * row + term.entry;
            code.lda(at(from(half, row))).op(operation, at(entry));
            code.sta(at(to(half, row)));
        }
    }
}
