//! A shape: one mesh in one style, as the code and tables that draw it.

mod layers;
mod selection;
mod tables;

use polycart_asm::{Code, at};

use self::selection::{Condition, Line};
use super::pattern::style_bits;
use crate::{Mesh, Order, Style, order};

/// How far a face may face away, in units of the quick culling test, and still be looked at in case
/// rounding has turned it over. See `slivers.s`.
const DOUBT: usize = 6;

pub struct Shape {
    /// An index into the cart's models.
    pub model: usize,
    /// Below this radius on screen, the next shape stands in.
    pub smallest_radius: u8,
    mesh: Mesh,
    style: Style,
    /// For filled styles.
    order: Option<Order>,
}

impl Shape {
    /// The most that the loops in `6502/shape/` add.
    pub const ROUTINE_BYTES: usize = 1024;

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

    /// `draw_shape`, and the tables that the loops in `6502/shape/` read.
    pub fn code(&self) -> Code {
        let mesh = &self.mesh;
        let lines: Vec<Line> = mesh
            .edges
            .iter()
            .filter(|edge| self.style != Style::Solid || edge.faces.is_empty())
            .map(|edge| Line::of(edge, mesh))
            .collect();
        let mut layers = layers::Builder::new(mesh, &lines);

        let mut code = Code::new();
        code.proc("draw_shape", |code| {
            if !mesh.faces.is_empty() {
                code.jsr(at("cull_faces"));
            }
            if self.order.is_some() {
                code.jsr(at("shade_faces"));
            }
            code.jsr(at("project_vertices"));
            match &self.order {
                Some(order) => layers.draw(code, order),
                None => layers.draw_lines_alone(code, lines.clone()),
            }
            code.rts();
        });
        code.proc("project_vertices", |code| {
            code.jsr(at("choose_projector"));
            selection::project(code, self.vertex_conditions(&lines));
        });
        let splits = layers.finish(&mut code);

        let is_concave = !matches!(self.order, Some(Order::Layer(_)));
        code.constant("SHAPE_STYLE", style_bits(self.style));
        code.constant("DOUBT", if is_concave { DOUBT } else { 0 });
        tables::vertices(&mut code, mesh);
        tables::planes(&mut code, "face_planes", &tables::face_planes(mesh));
        tables::planes(&mut code, "split_planes", &splits);
        if self.style == Style::Solid {
            tables::lighting(&mut code, mesh);
        }
        code
    }

    /// When each vertex is needed.
    fn vertex_conditions(&self, lines: &[Line]) -> Vec<Option<Condition>> {
        let mut conditions = vec![None::<Condition>; self.mesh.vertices.len()];
        let mut need = |vertex: usize, when: &Condition| {
            let condition = &mut conditions[vertex];
            *condition = Some(condition.take().map_or(when.clone(), |had| had.or(when)));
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
