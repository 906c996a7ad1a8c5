//! From a vertex of a tiny or small object to a pixel. `small.s` has the maths, and `byte_dot.s`
//! says how a dot product becomes three lookups.
//!
//! The same code serves as a routine that reads vertex X from the shape's tables, and, unrolled
//! for each vertex, with all of that as constants.

use polycart_asm::{A, Code, Expr, Mnemonic, Operand, at, at_x, at_y, imm, ind_y, sym};

use super::tables::ByteVertex;

#[derive(Clone, Copy)]
pub enum Vertex {
    InX,
    Known(usize, ByteVertex),
}

impl Vertex {
    fn component(self, axis: usize) -> Operand {
        match self {
            Self::InX => at_x(sym("vertices::high") + sym("vertices::COUNT") * axis),
            Self::Known(_, vertex) => imm(vertex.components[axis]),
        }
    }

    fn square(self) -> Operand {
        match self {
            Self::InX => at_x("vertices::square"),
            Self::Known(_, vertex) => imm(vertex.square),
        }
    }

    fn square_quarters(self) -> Operand {
        match self {
            Self::InX => at_x("vertices::square_quarters"),
            Self::Known(_, vertex) => imm(vertex.square_quarters),
        }
    }

    fn entry(self, array: &str) -> Operand {
        match self {
            Self::InX => at_x(array),
            Self::Known(index, _) => at(sym(array) + index),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Tiny,
    Small,
}

/// Adds the code that sets the vertex's `vertex_x` and `vertex_y`. In `wire`, where nothing else
/// does, it also widens the layer's bounds.
pub fn project(code: &mut Code, size: Size, vertex: Vertex, widens_layer: bool) {
    let mut rows = Rows {
        code,
        vertex,
        in_y: 0,
    };
    let offset = |axis: usize| in_zero_page(sym("scratch") + axis);
    rows.code.clc().ldy(vertex.component(0));
    for axis in 0..2 {
        match size {
            Size::Tiny => rows.rough(axis),
            Size::Small => rows.fine(axis),
        }
        rows.code.sta(offset(axis));
    }
    rows.rough(2);

    code.tay().lda(at_y(match size {
        Size::Tiny => "tiny_foreshortening",
        Size::Small => "small_foreshortening",
    }));
    code.sta(in_zero_page("by_high_sum_low"))
        .sta(in_zero_page("by_high_sum_high"));
    code.eor(imm(0xFF))
        .sta(in_zero_page("by_high_difference_low"));
    code.sta(in_zero_page("by_high_difference_high"));
    for (axis, array) in [(1, "vertex_y"), (0, "vertex_x")] {
        // The carry that comes in is worth only a 256th of a pixel.
        if size == Size::Small {
            // The quarters that the row rounded away go into the pixel's own rounding.
            let no_carry = code.fresh_label("no_carry");
            code.ldy(quarters(axis)).lda(at_y("quarter_pixels"));
            code.ldy(offset(axis)).adc(ind_y("by_high_sum_low"));
            code.bcc(&no_carry).inc(offset(axis)).place(&no_carry);
        } else {
            code.ldy(offset(axis)).lda(ind_y("by_high_sum_low"));
        }
        code.adc(ind_y("by_high_difference_low"));
        code.lda(ind_y("by_high_sum_high"));
        code.adc(ind_y("by_high_difference_high")).clc();
        if size == Size::Small {
            code.adc(offset(axis)).clc();
        }
        code.adc(in_zero_page(sym("centre_offsets") + axis));
        code.sta(vertex.entry(array));
    }
    if widens_layer {
        for (bound, within) in [
            ("layer_left", Mnemonic::Bcs),
            ("layer_right", Mnemonic::Bcc),
        ] {
            let skip = code.fresh_label("within");
            code.cmp(in_zero_page(bound)).branch(within, &skip);
            code.sta(in_zero_page(bound)).place(&skip);
        }
    }
}

/// Saying so keeps the estimate of a shape's size close.
fn in_zero_page(address: impl Into<Expr>) -> Operand {
    at(address).zero_page()
}

fn quarters(row: usize) -> Operand {
    in_zero_page(sym("scratch") + 2 + row)
}

/// Each row leaves 128 + row . vertex / 128 in A. Carry stays clear throughout.
struct Rows<'a> {
    code: &'a mut Code,
    vertex: Vertex,
    /// The component that Y holds: the first or the last.
    in_y: usize,
}

impl Rows<'_> {
    /// To within about 1.
    fn rough(&mut self, row: usize) {
        self.code.lda(in_zero_page(sym("row_constants") + row));
        self.code.adc(self.vertex.square());
        self.add_squares(sym("row_squares") + row * 6);
    }

    /// Rounded down, with the quarters kept.
    fn fine(&mut self, row: usize) {
        self.code
            .lda(in_zero_page(sym("row_constant_quarters") + row));
        self.code.adc(self.vertex.square_quarters());
        self.add_squares(sym("row_quarters") + row * 6);
        self.code.sta(quarters(row));
        self.code.lsr(A).alr(imm(0b1111_1110));
        self.code.adc(in_zero_page(sym("row_constants") + row));
        self.code.adc(self.vertex.square());
        self.add_squares(sym("row_squares") + row * 6);
    }

    /// Goes through the components in alternate directions, which saves a load each time.
    fn add_squares(&mut self, pointers: Expr) {
        self.code.adc(ind_y(&pointers + self.in_y * 2));
        self.in_y = 2 - self.in_y;
        for axis in [1, self.in_y] {
            self.code.ldy(self.vertex.component(axis));
            self.code.adc(ind_y(&pointers + axis * 2));
        }
    }
}
