//! Kernels: unrolled routines that draw an edge into one tile.
//!
//! X is the tile and Y the edge's position, and both are kept. Each row reads its mask, which has
//! the pixels to the right of the edge, through `row_masks`. The patterns are constants in the code,
//! so there is a kernel for each case:
//!
//! - A *fresh* kernel writes a whole tile, with one ink on each side. It reads nothing from the tile.
//! - An *XOR* kernel changes the pixels to the right in a tile that has other edges. It can be entered
//!   at any row, and comes in both orders, for the rows below an edge's start and above its end.

use std::collections::{BTreeMap, BTreeSet};

use polycart_asm::{Code, Expr, Label, Mnemonic, Operand, imm, ind_y, sym};

use super::Pair;
use crate::generate::pattern::Pattern;
use crate::generate::{split_table, tile_row};

pub struct Kernels {
    fresh: BTreeMap<usize, Label>,
    /// Each change of pattern, and the XOR kernel that makes it in every row.
    xor: Vec<(Pattern, Label)>,
}

impl Kernels {
    /// Adds them all, and the tables `rows_below` and `rows_above`, which go by a kernel's number.
    pub fn add(code: &mut Code) -> Self {
        let pairs = || Pair::all().filter(|pair| pair.number() != 0);
        let mut fresh = BTreeMap::new();
        code.proc("fresh_kernels", |code| {
            for pair in pairs() {
                let start = code.fresh_label("fresh");
                fresh_kernel(code.place(&start), pair);
                fresh.insert(pair.number(), start);
            }
        });

        let (mut xor, mut below, mut above) = (Vec::new(), Vec::new(), Vec::new());
        code.proc("xor_kernels", |code| {
            for change in pairs().map(Pair::change).collect::<BTreeSet<_>>() {
                let starts = xor_kernel(code, change, 0..8);
                below.extend(starts[..8].iter().map(Expr::from));
                xor.push((change, starts[0].clone()));
                let starts = xor_kernel(code, change, (0..7).rev());
                above.extend(starts.iter().rev().map(Expr::from));
            }
        });
        split_table(code, "rows_below", &below);
        split_table(code, "rows_above", &above);
        Self { fresh, xor }
    }

    /// 0 for a pair that is never drawn.
    pub fn fresh(&self, pair: Pair) -> Expr {
        self.fresh.get(&pair.number()).map_or(0.into(), Expr::from)
    }

    pub fn xor(&self, change: Pattern) -> Expr {
        (&self.xor[self.first_number(change) / 8].1).into()
    }

    /// The number of the XOR kernel for a vertex in row 0. Those for the other rows follow.
    pub fn first_number(&self, change: Pattern) -> usize {
        let index = self.xor.iter().position(|&(made, _)| made == change);
        index.unwrap_or_default() * 8
    }
}

fn mask(row: usize) -> Operand {
    ind_y(sym("row_masks") + row * 2)
}

/// Gives a label for each row, and one for the `rts` after them.
fn xor_kernel(code: &mut Code, change: Pattern, rows: impl Iterator<Item = usize>) -> Vec<Label> {
    let mut starts = Vec::new();
    let mut add_start = |code: &mut Code| {
        let start = code.fresh_label("row");
        code.place(&start);
        starts.push(start);
    };
    for row in rows {
        add_start(code);
        for plane in 0..2 {
            match change.row(plane, row % 2) {
                0 => continue,
                0xFF => code.lda(mask(row)),
                bits => code.lda(mask(row)).and(imm(bits)),
            };
            let bits = || tile_row(plane * 8 + row);
            code.eor(bits()).sta(bits());
        }
    }
    add_start(code);
    code.rts();
    starts
}

/// One plane of a row, as the byte `(mask & changing) ^ left`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bits {
    changing: u8,
    left: u8,
}

impl Bits {
    const MASK: Self = Self {
        changing: 0xFF,
        left: 0,
    };

    /// The fewest instructions that turn these bits in A into `goal`, if they hold all that it needs.
    fn steps_to(self, goal: Self) -> Option<Vec<(Mnemonic, u8)>> {
        if goal.changing & !self.changing != 0 {
            return None;
        }
        let set = goal.left & !goal.changing;
        let kept = goal.changing | goal.left;
        let same_way = (self.left ^ goal.left) & goal.changing == 0;
        Some(if self == goal {
            Vec::new()
        } else if self.changing == goal.changing {
            vec![(Mnemonic::Eor, self.left ^ goal.left)]
        } else if same_way && set & (self.changing | !self.left) == 0 {
            vec![(Mnemonic::And, kept)]
        } else if same_way && !kept & (self.changing | self.left) == 0 {
            vec![(Mnemonic::Ora, set)]
        } else {
            let flipped = (self.left & goal.changing) ^ goal.left;
            vec![(Mnemonic::And, goal.changing), (Mnemonic::Eor, flipped)]
        })
    }
}

fn fresh_kernel(code: &mut Code, pair: Pair) {
    let mut constant_rows = BTreeMap::<u8, Vec<usize>>::new();
    for row in 0..8 {
        let mut planes = [0, 1].map(|plane| {
            let bits = Bits {
                changing: pair.change().row(plane, row % 2),
                left: pair.left.pattern().row(plane, row % 2),
            };
            (bits, plane * 8 + row)
        });
        // The plane that keeps more of the mask goes first, so that the other can be made from it.
        planes.sort_by_key(|(bits, _)| (bits.changing.count_zeros(), bits.left != 0));
        let mut in_a: Option<Bits> = None;
        for (bits, tile_index) in planes {
            if bits.changing == 0 {
                constant_rows.entry(bits.left).or_default().push(tile_index);
                continue;
            }
            let steps = in_a.and_then(|had| had.steps_to(bits)).unwrap_or_else(|| {
                code.lda(mask(row));
                Bits::MASK.steps_to(bits).unwrap_or_default()
            });
            for (mnemonic, operand) in steps {
                code.op(mnemonic, imm(operand));
            }
            code.sta(tile_row(tile_index));
            in_a = Some(bits);
        }
    }
    for (value, tile_indices) in constant_rows {
        code.lda(imm(value));
        for tile_index in tile_indices {
            code.sta(tile_row(tile_index));
        }
    }
    code.rts();
}
