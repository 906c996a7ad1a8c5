//! From a vertex of a tiny or small object to a pixel. `small.s` has the maths, and `byte_dot.s`
//! says how a dot product becomes three lookups.
//!
//! The same code serves as a routine that reads vertex X from the shape's tables, and, unrolled
//! for each vertex, with all of that as constants. Unrolled vertices that differ along one axis
//! only, as mirror images do, share the other two lookups of every sum.

use polycart_asm::{A, Code, Expr, Mnemonic, Operand, at, at_x, at_y, imm, ind_y, sym};

use super::tables::ByteVertex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Tiny,
    Small,
}

/// Vertices on a line along one of the mesh's axes.
pub struct Rank {
    axis: usize,
    pub vertices: Vec<(usize, ByteVertex)>,
}

impl Rank {
    /// Shares out the vertices, to the longest ranks first.
    pub fn all(mut left: Vec<(usize, ByteVertex)>) -> Vec<Self> {
        let mut ranks = Vec::new();
        loop {
            let through = |&(_, vertex): &(usize, ByteVertex)| {
                [2, 1, 0].map(|axis| Self::through(vertex, axis, &left))
            };
            let candidates = left.iter().flat_map(through);
            let Some(longest) = candidates.max_by_key(|rank| rank.vertices.len()) else {
                return ranks;
            };
            left.retain(|vertex| !longest.vertices.contains(vertex));
            ranks.push(longest);
        }
    }

    fn through(point: ByteVertex, axis: usize, among: &[(usize, ByteVertex)]) -> Self {
        let across = |vertex: ByteVertex| other_axes(axis).map(|other| vertex.components[other]);
        let is_in_line = |&(_, vertex): &(usize, ByteVertex)| across(vertex) == across(point);
        let vertices = among.iter().copied().filter(is_in_line).collect();
        Self { axis, vertices }
    }

    fn is_shared(&self) -> bool {
        self.vertices.len() > 1
    }

    /// As much of a sum's constant as all the vertices have.
    fn least_constant(&self, sum: Sum) -> u8 {
        let constants = self.vertices.iter().map(|&(_, it)| sum.constant(it));
        constants.min().unwrap_or(0)
    }
}

fn other_axes(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

#[derive(Clone, Copy)]
pub enum Vertex<'a> {
    InX,
    /// By its number in the mesh.
    Known(usize, ByteVertex, &'a Rank),
}

/// A row of the matrix times a vertex. Whole units come to 128 + row . vertex / 128, to within
/// about 1, and quarters to what that leaves out.
#[derive(Clone, Copy)]
enum Sum {
    Whole(usize),
    Quarters(usize),
}

const DEPTH: Sum = Sum::Whole(2);

impl Sum {
    fn pointer(self, axis: usize) -> Operand {
        let (pointers, row) = match self {
            Self::Whole(row) => ("row_squares", row),
            Self::Quarters(row) => ("row_quarters", row),
        };
        ind_y(sym(pointers) + (row * 3 + axis) * 2)
    }

    fn row_constant(self) -> Operand {
        in_zero_page(match self {
            Self::Whole(row) => sym("row_constants") + row,
            Self::Quarters(row) => sym("row_constant_quarters") + row,
        })
    }

    fn constant(self, vertex: ByteVertex) -> u8 {
        match self {
            Self::Whole(_) => vertex.square,
            Self::Quarters(_) => vertex.square_quarters,
        }
    }

    /// Where the part that a rank shares is kept.
    fn shared_part(self) -> Operand {
        scratch(match self {
            Self::Whole(row) => 2 + row,
            Self::Quarters(row) => 5 + row,
        })
    }
}

/// Carry stays clear throughout the sums.
pub struct Projector {
    pub size: Size,
    /// In `wire`, nothing else sets the layer's bounds.
    pub widens_layer: bool,
}

impl Projector {
    /// Adds the code that must run before any of a rank's vertices.
    pub fn begin_rank(&self, code: &mut Code, rank: &Rank) {
        if !rank.is_shared() {
            return;
        }
        let mut sums = vec![Sum::Whole(0), Sum::Whole(1), DEPTH];
        if self.size == Size::Small {
            sums.extend([Sum::Quarters(0), Sum::Quarters(1)]);
        }
        let vertex = Vertex::Known(0, rank.vertices[0].1, rank);
        let mut lookups = Lookups::new(vertex, other_axes(rank.axis).into());
        code.clc();
        for sum in sums {
            add_constant(code.lda(sum.row_constant()), rank.least_constant(sum));
            lookups.add(code, sum).sta(sum.shared_part());
        }
    }

    /// Adds the code that sets the vertex's `vertex_x` and `vertex_y`.
    pub fn project(&self, code: &mut Code, vertex: Vertex) {
        let mut lookups = Lookups::of(vertex);
        lookups.sum(code.clc(), Mnemonic::Lda, DEPTH);
        code.tay().lda(at_y(match self.size {
            Size::Tiny => "tiny_foreshortening",
            Size::Small => "small_foreshortening",
        }));
        code.sta(in_zero_page("foreshortening")).eor(imm(0xFF));
        code.sta(in_zero_page(sym("foreshortening") + 2));

        for (row, array) in [(1, "vertex_y"), (0, "vertex_x")] {
            if row == 0 {
                code.clc();
            }
            match self.size {
                Size::Tiny => tiny_offset(code, vertex, row),
                Size::Small => small_offset(code, vertex, row),
            }
            code.adc(in_zero_page(sym("centre_offsets") + row));
            code.sta(match vertex {
                Vertex::InX => at_x(array),
                Vertex::Known(index, ..) => at(sym(array) + index),
            });
        }
        if self.widens_layer {
            widen_layer(code);
        }
    }
}

/// A = the vertex's pixels from the centre, plus 64.
fn tiny_offset(code: &mut Code, vertex: Vertex, row: usize) {
    Lookups::of(vertex).sum(code, Mnemonic::Lda, Sum::Whole(row));
    foreshorten(code.tay(), Mnemonic::Lda);
}

/// A = the vertex's pixels from the centre, plus 192. The product is only how far that is from its
/// units, so that the factor has a bit more.
fn small_offset(code: &mut Code, vertex: Vertex, row: usize) {
    let (units, quarters) = (|| scratch(0), || scratch(1));
    let mut lookups = Lookups::of(vertex);
    lookups.sum(code, Mnemonic::Lda, Sum::Quarters(row));
    match vertex {
        Vertex::InX => code.sta(quarters()),
        Vertex::Known(..) => code.tax(),
    };
    code.lsr(A).alr(imm(0b1111_1110));
    lookups.sum(code, Mnemonic::Adc, Sum::Whole(row));
    code.sta(units());
    // The quarters that did not make a unit go into the pixel's own rounding.
    match vertex {
        Vertex::InX => (code.ldy(quarters()).lda(at_y("quarter_pixels"))).ldy(units()),
        Vertex::Known(..) => code.tay().lda(at_x("quarter_pixels")),
    };
    foreshorten(code, Mnemonic::Adc).adc(units()).clc();
}

/// Multiplies Y by the depth's factor, as a difference of two squares. That is in quarters of a
/// pixel with its sign in carry, so two shifts leave 64 + the pixels in A, and carry clear.
fn foreshorten(code: &mut Code, start: Mnemonic) -> &mut Code {
    code.op(start, ind_y("foreshortening"));
    code.sbc(ind_y(sym("foreshortening") + 2));
    code.ror(A).alr(imm(0b1111_1110))
}

fn widen_layer(code: &mut Code) {
    for (bound, within) in [
        ("layer_left", Mnemonic::Bcs),
        ("layer_right", Mnemonic::Bcc),
    ] {
        let skip = code.fresh_label("within");
        code.cmp(in_zero_page(bound)).branch(within, &skip);
        code.sta(in_zero_page(bound)).place(&skip);
    }
}

/// A vertex's lookups, for sums that follow one another with nothing else in Y.
struct Lookups<'a> {
    vertex: Vertex<'a>,
    /// Each sum takes these in the opposite order to the last, which saves a load.
    axes: Vec<usize>,
    in_y: Option<usize>,
}

impl<'a> Lookups<'a> {
    fn new(vertex: Vertex<'a>, axes: Vec<usize>) -> Self {
        let in_y = None;
        Self { vertex, axes, in_y }
    }

    /// Those that the vertex does not share.
    fn of(vertex: Vertex<'a>) -> Self {
        match vertex {
            Vertex::Known(.., rank) if rank.is_shared() => Self::new(vertex, vec![rank.axis]),
            _ => Self::new(vertex, vec![0, 1, 2]),
        }
    }

    /// Loads a sum, or adds it to A.
    fn sum(&mut self, code: &mut Code, start: Mnemonic, sum: Sum) {
        match self.vertex {
            Vertex::InX => {
                code.op(start, sum.row_constant()).adc(at_x(match sum {
                    Sum::Whole(_) => "vertices::square",
                    Sum::Quarters(_) => "vertices::square_quarters",
                }));
            }
            Vertex::Known(_, vertex, rank) if rank.is_shared() => {
                let rest = sum.constant(vertex) - rank.least_constant(sum);
                add_constant(code.op(start, sum.shared_part()), rest);
            }
            Vertex::Known(_, vertex, _) => {
                add_constant(code.op(start, sum.row_constant()), sum.constant(vertex));
            }
        }
        self.add(code, sum);
    }

    fn add<'c>(&mut self, code: &'c mut Code, sum: Sum) -> &'c mut Code {
        for &axis in &self.axes {
            if self.in_y.replace(axis) != Some(axis) {
                code.ldy(match self.vertex {
                    Vertex::InX => at_x(sym("vertices::high") + sym("vertices::COUNT") * axis),
                    Vertex::Known(_, vertex, _) => imm(vertex.components[axis]),
                });
            }
            code.adc(sum.pointer(axis));
        }
        self.axes.reverse();
        code
    }
}

fn add_constant(code: &mut Code, constant: u8) {
    if constant != 0 {
        code.adc(imm(constant));
    }
}

fn scratch(index: usize) -> Operand {
    in_zero_page(sym("scratch") + index)
}

/// Saying so keeps the estimate of a shape's size close.
fn in_zero_page(address: impl Into<Expr>) -> Operand {
    at(address).zero_page()
}
