//! A shape: one mesh in one style, as the code and tables that draw it.

mod blocks;
mod culling;
mod doubts;
mod facing;
mod hosting;
mod large;
mod layers;
mod projection;
mod selection;
mod shading;
mod sharing;
mod tables;

use std::collections::BTreeMap;

use glam::Vec3;
use polycart_asm::{A, Code, Mnemonic, at, imm};

use self::projection::{Projector, Size};
use self::selection::{Condition, Line};
use self::tables::ByteVertex;
use super::pattern::style_bits;
use crate::banks::Bank;
use crate::extension::{Extension, Extensions};
use crate::measure::CodeSizes;
use crate::{Face, Mesh, Order, Scene, Stage, Style, order};

/// A quick culling test is checked in 16 bits if its result is within this of the threshold.
pub const CLOSE_CALL: usize = 3;

/// The entries for each axis in the cache of `large_vertices.s`. A power of two.
pub const TERMS_ON_AXIS: usize = 8;

/// A mesh with more faces may need all of its bank for the rest.
const MOST_UNROLLED_SHADES: usize = 20;

/// A host keeps where its guests are in the last entries of the vertices' arrays.
const MOST_HOST_VERTICES: usize = Mesh::MAX_VERTICES - 2 * Scene::MAX_OBJECTS;

/// How much of the board the shapes may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The most in a mesh that is unrolled. That saves about a fifth of the time for each vertex, and
    /// takes 280 bytes.
    pub unrolled_vertices: usize,
    pub may_host: bool,
}

impl Allowance {
    /// To be tried in turn. Speed is given up first.
    pub const ALL: [Self; 6] = [
        Self::unrolling(40),
        Self::unrolling(20),
        Self::unrolling(12),
        Self::unrolling(8),
        Self::unrolling(0),
        Self::LEAST,
    ];
    pub const LEAST: Self = Self {
        unrolled_vertices: 0,
        may_host: false,
    };

    pub const fn unrolling(unrolled_vertices: usize) -> Self {
        Self {
            unrolled_vertices,
            may_host: true,
        }
    }
}

/// What one shape's code has.
#[derive(Clone, Copy)]
struct Extras {
    is_unrolled: bool,
    /// Its layers' edges are unrolled too.
    unrolls_edges: bool,
    /// Other objects may be drawn between its faces.
    may_host: bool,
}

/// How the engine saves time on a small mesh, when the board has room. The importer's estimate of
/// its speed needs to know.
pub struct Shortcuts {
    /// Its loops are unrolled.
    pub is_unrolled: bool,
    /// It is drawn as one layer in any picture where, in each of these groups, all the faces show
    /// or none does.
    pub one_layer_groups: Option<Vec<Vec<usize>>>,
}

impl Shortcuts {
    /// In a filled style, the mesh is that of an `Ordered`.
    pub fn of(mesh: &Mesh, style: Style) -> Self {
        let is_unrolled = mesh.vertices.len() <= Allowance::ALL[0].unrolled_vertices;
        let extras = Extras {
            is_unrolled,
            unrolls_edges: is_unrolled,
            may_host: false,
        };
        Self {
            is_unrolled,
            one_layer_groups: layers::Builder::new(mesh, &[], style, extras).one_layer_groups(),
        }
    }
}

pub struct Shape {
    /// An index into the cart's models.
    pub model: usize,
    /// Below this radius on screen, the next level of detail is drawn.
    pub smallest_radius: u8,
    mesh: Mesh,
    style: Style,
    /// For filled styles.
    order: Option<Order>,
}

impl Shape {
    pub fn new(model: usize, mesh: &Mesh, style: Style, smallest_radius: u8) -> Self {
        let (mesh, order) = if style == Style::Wire || mesh.faces.is_empty() {
            (mesh.clone(), None)
        } else {
            let ordered = order(mesh);
            (ordered.mesh, Some(ordered.root))
        };
        Self {
            model,
            smallest_radius,
            mesh,
            style,
            order,
        }
    }

    /// With the vertices and faces that ordering added.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// A shape that needs every routine in `6502/shape/`, if it is not unrolled, to measure them by.
    pub fn probe() -> Self {
        let face = |corners: [usize; 3]| Face {
            corners: corners.into(),
            two_sided: false,
            paint: None,
        };
        let mesh = Mesh {
            // The first two faces meet at a reflex edge, and the third is the back of the second.
            vertices: vec![Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(0.7, 0.7, 0.0)],
            faces: vec![face([0, 1, 2]), face([1, 0, 3]), face([3, 0, 1])],
            edges: Vec::new(),
        };
        let order = Order::Split {
            normal: Vec3::X,
            offset: 0.0,
            front: Box::new(Order::Layer(vec![0])),
            back: Box::new(Order::Layer(vec![1, 2])),
        };
        Self {
            model: 0,
            smallest_radius: 0,
            mesh,
            style: Style::Solid,
            order: Some(order),
        }
    }

    /// The best code for the shape that fits in a bank, and the bytes that it needs along with the
    /// routines in `6502/shape/`. If none fits, it gives just the least bytes.
    pub fn fitting_code(
        &self,
        allowance: Allowance,
        sizes: &CodeSizes,
        extensions: &Extensions,
    ) -> Result<(Code, usize), usize> {
        let vertices = self.mesh.vertices.len();
        let is_unrolled = vertices <= allowance.unrolled_vertices;
        let may_host = allowance.may_host && self.order.is_some() && vertices <= MOST_HOST_VERTICES;
        let mut choices = vec![
            (is_unrolled, is_unrolled, may_host),
            (is_unrolled, false, may_host),
            (false, false, may_host),
            (false, false, false),
        ];
        choices.dedup();
        let mut bytes = 0;
        for (is_unrolled, unrolls_edges, may_host) in choices {
            let extras = Extras {
                is_unrolled,
                unrolls_edges,
                may_host,
            };
            let Some(code) = self.code(extras, extensions) else {
                continue;
            };
            bytes = code.max_len() + sizes.shape + usize::from(may_host) * sizes.host;
            if bytes <= Bank::ROOM {
                return Ok((code, bytes));
            }
        }
        Err(bytes)
    }

    /// `draw_shape`, and the tables that the routines in `6502/shape/` read. `None` if it has too
    /// many layers for a host.
    fn code(&self, extras: Extras, extensions: &Extensions) -> Option<Code> {
        let is_unrolled = extras.is_unrolled;
        let mesh = &self.mesh;
        let lines: Vec<Line> = mesh
            .edges
            .iter()
            .filter(|edge| !self.style.is_shaded() || edge.faces.is_empty())
            .map(|edge| Line::of(edge, mesh))
            .collect();
        let mut layers = layers::Builder::new(mesh, &lines, self.style, extras);

        let mut code = Code::new();
        let mut place = Code::new();
        if !mesh.faces.is_empty() {
            place.jsr(at("cull_faces"));
        }
        if self.order.is_some() {
            layers.shade_faces(&mut place);
            if self.style.is_shaded() && shading::has_lit_paint(mesh) {
                place.jsr(at("paint_faces"));
                shading::paint_faces(&mut code, mesh);
            }
            if extensions.has(Extension::Looks) && self.style.is_shaded() && !mesh.faces.is_empty()
            {
                place.ldx(imm(mesh.faces.len())).jsr(at("change_shades"));
            }
        }
        layers.settle_doubts(place.jsr(at("project_vertices")));
        code.proc("draw_shape", |code| {
            Stage::Draw.declare(code);
            if extras.may_host {
                code.jsr(at("place_shape"));
            } else {
                code.append(std::mem::take(&mut place));
            }
            match &self.order {
                Some(order) => layers.draw(code, order),
                None if self.style == Style::Wire => {
                    selection::draw(code.ldy(imm(0)), lines.clone());
                }
                None => layers.draw_lines_alone(code, lines.clone()),
            }
            code.rts();
        });
        let (splits, host_layers) = layers.finish(&mut code);
        code.constant("MAY_HOST", u8::from(extras.may_host));
        if extras.may_host {
            host_layers.fit().then_some(())?;
            code.proc("place_shape", |code| {
                code.append(place);
                code.lda(imm("NO_GUEST")).sta(at("aimed_guest")).rts();
            });
            hosting::tables(&mut code, mesh, &host_layers);
        }

        // Blocks are culled and lit as `solid` is.
        let lit_as = if self.style.is_shaded() {
            Style::Solid
        } else {
            self.style
        };
        code.constant("SHAPE_STYLE", style_bits(lit_as));
        code.constant("IS_UNROLLED", u8::from(is_unrolled));
        let vertices = tables::vertices(&mut code, mesh);
        let planes = tables::planes(&mut code, "face_planes", &tables::face_planes(mesh));
        tables::planes(&mut code, "split_planes", &splits);
        if self.style.is_shaded() {
            let normals = tables::lighting(&mut code, mesh);
            let unrolls_shading = is_unrolled && mesh.faces.len() <= MOST_UNROLLED_SHADES;
            code.constant("UNROLLS_SHADING", u8::from(unrolls_shading));
            if unrolls_shading {
                code.proc("shade_unstretched_faces", |code| {
                    shading::unrolled(
                        Stage::Cull.declare(code),
                        mesh,
                        &normals,
                        self.style == Style::Solid,
                    );
                });
            }
        }
        if is_unrolled && !mesh.faces.is_empty() {
            code.proc("cull_faces", |code| {
                culling::unrolled(Stage::Cull.declare(code), &planes);
            });
        }
        self.projection(&mut code, &lines, is_unrolled.then_some(&vertices));
        if extensions.has(Extension::RoomInFixedBank) {
            super::tables::for_shape(&mut code, self.style);
        }
        Some(code)
    }

    /// Adds `place_vertices`, which is unrolled if the vertices are given.
    fn projection(&self, code: &mut Code, lines: &[Line], unrolled: Option<&Vec<ByteVertex>>) {
        let conditions = self.vertex_conditions(lines);
        let widens_layer = self.style == Style::Wire;
        let projector = |size| Projector { size, widens_layer };
        let call_for_each = |code: &mut Code, routine: &str| {
            let needed = conditions.iter();
            let needed = needed.map(|(&index, when)| (when.clone(), index));
            selection::each(code, needed, |code, index| {
                code.ldx(imm(index)).jsr(at(routine));
            });
            code.rts();
        };
        let sums = unrolled.and_then(|_| large::Sums::new(&self.mesh));
        code.constant("UNROLLS_LARGE", u8::from(sums.is_some()));
        let Some(vertices) = unrolled else {
            code.proc("place_vertices", |code| {
                call_for_each(code.jsr(at("choose_projector")), "project_vertex");
            });
            for (name, size) in [("project_tiny", Size::Tiny), ("project_small", Size::Small)] {
                code.proc(name, |code| projector(size).routine(code));
            }
            return;
        };

        let needed = conditions.keys().map(|&index| (index, vertices[index]));
        let planes = sharing::planes(needed.collect());
        code.proc("place_vertices", |code| {
            let [large, tiny] = ["large", "tiny"].map(|hint| code.fresh_label(hint));
            let when = |index| conditions[&index].hasty();
            code.bit(at("projection")).branch_far(Mnemonic::Bvs, &large);
            code.lda(at("projection"))
                .lsr(A)
                .branch_far(Mnemonic::Bcs, &tiny);
            projector(Size::Small).unrolled(code, &planes, when);
            projector(Size::Tiny).unrolled(code.place(&tiny), &planes, when);
            match &sums {
                Some(sums) => sums.place(code.place(&large), &conditions),
                None => call_for_each(code.place(&large), "project_large"),
            }
        });
    }

    /// When each vertex is needed, for those that ever are.
    fn vertex_conditions(&self, lines: &[Line]) -> BTreeMap<usize, Condition> {
        let mut conditions = BTreeMap::<usize, Condition>::new();
        let mut need = |vertex: usize, when: &Condition| {
            let had = conditions.remove(&vertex);
            conditions.insert(vertex, had.map_or(when.clone(), |had| had.or(when)));
        };
        for line in lines {
            line.ends.iter().for_each(|&end| need(end, &line.when));
        }
        if self.order.is_some() {
            for (index, face) in self.mesh.faces.iter().enumerate() {
                let shows = Condition::shown([index]);
                face.corners.iter().for_each(|&corner| need(corner, &shows));
            }
        }
        conditions
    }
}
