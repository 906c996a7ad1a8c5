//! From a vertex of a tiny or small object to a pixel. `small.s` has the maths, and `byte_dot.s`
//! says how a dot product becomes three lookups.
//!
//! The same code serves as a routine that reads vertex X from the shape's tables, and, unrolled
//! for each vertex, with all of that as constants. Each sum is then built in up to three parts: for
//! the vertex's plane, for its line, and for itself.

use polycart_asm::{A, Code, Expr, Mnemonic, Operand, at, at_x, at_y, imm, ind_y, sym};

use super::selection::{self, Condition};
use super::sharing::{VertexLine, VertexPlane};
use super::tables::ByteVertex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Tiny,
    Small,
}

#[derive(Clone, Copy)]
enum Vertex<'a> {
    InX,
    /// By its number in the mesh.
    Known(usize, ByteVertex, &'a VertexLine),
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

    /// As much of the constant as all of a line's vertices have.
    fn least_constant(self, line: &VertexLine) -> u8 {
        let constants = line.vertices.iter().map(|&(_, it)| self.constant(it));
        constants.min().unwrap_or(0)
    }

    /// Where a plane's part is kept, and a line's. The object's axes are finished with.
    fn plane_part(self) -> Operand {
        in_zero_page(sym("vector_low") + sym("AXES") + self.index())
    }

    fn line_part(self) -> Operand {
        in_zero_page(sym("vector_high") + sym("AXES") + self.index())
    }

    /// What a line adds to.
    fn before(self, line: &VertexLine) -> Operand {
        match line.across {
            Some(_) => self.plane_part(),
            None => self.row_constant(),
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Whole(row) => row,
            Self::Quarters(row) => 3 + row,
        }
    }
}

/// Carry is clear between one vertex and the next, and throughout the sums.
pub struct Projector {
    pub size: Size,
    /// In `wire`, nothing else sets the layer's bounds.
    pub widens_layer: bool,
}

impl Projector {
    /// Adds a routine's body that projects vertex X.
    pub fn routine(&self, code: &mut Code) {
        self.project(code.clc(), Vertex::InX);
        code.rts();
    }

    /// Adds a routine's body that projects each vertex whose condition holds.
    pub fn unrolled(
        &self,
        code: &mut Code,
        planes: &[VertexPlane],
        when: impl Fn(usize) -> Condition,
    ) {
        code.clc();
        for plane in planes {
            self.begin_plane(code, plane);
            let conditions = |line: &VertexLine| -> Vec<_> {
                line.vertices
                    .iter()
                    .map(|&(index, _)| when(index))
                    .collect()
            };
            let is_all_or_none =
                |line: &&VertexLine| conditions(line).windows(2).all(|two| two[0] == two[1]);
            let (whole, partial): (Vec<_>, Vec<_>) = plane.lines.iter().partition(is_all_or_none);

            let whole = whole
                .into_iter()
                .map(|line| (when(line.vertices[0].0), line));
            selection::each(code, whole, |code, line| {
                self.begin_line(code, line);
                for &(index, vertex) in &line.vertices {
                    self.project(code, Vertex::Known(index, vertex, line));
                }
            });
            for line in partial {
                selection::each_after(
                    code,
                    conditions(line).into_iter().zip(&line.vertices),
                    |code| self.begin_line(code, line),
                    |code, &(index, vertex)| self.project(code, Vertex::Known(index, vertex, line)),
                );
            }
        }
        code.rts();
    }

    fn sums(&self) -> Vec<Sum> {
        let mut sums = vec![Sum::Whole(0), Sum::Whole(1), DEPTH];
        if self.size == Size::Small {
            sums.extend([Sum::Quarters(0), Sum::Quarters(1)]);
        }
        sums
    }

    fn begin_plane(&self, code: &mut Code, plane: &VertexPlane) {
        let Some((axis, component)) = plane.position else {
            return;
        };
        code.ldy(imm(component));
        for sum in self.sums() {
            code.lda(sum.row_constant()).adc(sum.pointer(axis));
            code.sta(sum.plane_part());
        }
    }

    fn begin_line(&self, code: &mut Code, line: &VertexLine) {
        if line.along.is_none() {
            return;
        }
        let (index, vertex) = line.vertices[0];
        let mut lookups = Lookups::new(Vertex::Known(index, vertex, line), line.own_axes());
        for sum in self.sums() {
            add_constant(code.lda(sum.before(line)), sum.least_constant(line));
            lookups.add(code, sum).sta(sum.line_part());
        }
    }

    /// Adds the code that sets the vertex's `vertex_x` and `vertex_y`.
    fn project(&self, code: &mut Code, vertex: Vertex) {
        Lookups::of(vertex).sum(code, Mnemonic::Lda, DEPTH);
        code.tay().lda(at_y(match self.size {
            Size::Tiny => "tiny_foreshortening",
            Size::Small => "small_foreshortening",
        }));
        code.sta(in_zero_page("foreshortening")).eor(imm(0xFF));
        code.sta(in_zero_page(sym("foreshortening") + 2));

        for (row, array) in [(1, "vertex_y"), (0, "vertex_x")] {
            match self.size {
                Size::Tiny => tiny_offset(code, vertex, row),
                Size::Small => small_offset(code, vertex, row),
            }
            code.adc(in_zero_page(sym("centre_offsets") + row));
            code.sta(match vertex {
                Vertex::InX => at_x(array),
                Vertex::Known(index, ..) => at(sym(array) + index),
            });
            match array {
                "vertex_x" if self.widens_layer => widen_layer(code),
                _ => _ = code.clc(),
            }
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

/// Makes the layer's bounds hold the x in A. Leaves carry clear.
fn widen_layer(code: &mut Code) {
    let (left, right) = (
        || in_zero_page("layer_left"),
        || in_zero_page("layer_right"),
    );
    let [right_of_left, within] = ["right_of_left", "within"].map(|hint| code.fresh_label(hint));
    code.cmp(left()).bcs(&right_of_left).sta(left());
    code.place(&right_of_left).cmp(right()).bcc(&within);
    code.sta(right()).clc().place(&within);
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
        let axes = match vertex {
            Vertex::Known(.., line) => line.along.map_or(line.own_axes(), |axis| vec![axis]),
            Vertex::InX => vec![0, 1, 2],
        };
        Self::new(vertex, axes)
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
            Vertex::Known(_, vertex, line) if line.along.is_some() => {
                let rest = sum.constant(vertex) - sum.least_constant(line);
                add_constant(code.op(start, sum.line_part()), rest);
            }
            Vertex::Known(_, vertex, line) => {
                add_constant(code.op(start, sum.before(line)), sum.constant(vertex));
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
