//! What there is to draw in a scene, in view space.

use glam::DVec3;
use polycart_engine::{Mesh, Model, Object, Scene, Shade, Style, View};

use super::geometry::{Pose, face_normal, viewing_matrix};
use super::ground::Ground;
use super::polygon::{Frustum, Polygon};
use super::shading;
use super::tolerance::{self, TOLERANCE};

/// Radii on the screen, in pixels. Below the first an object loses its markings, and below the
/// second it is a dot.
const DETAIL_RADIUS: f64 = 8.0;
const DOT_RADIUS: f64 = 1.0;

/// Whether a face or a line is drawn, when rounding can take the engine to either side of a threshold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Drawn {
    No,
    /// It is not drawn, but only just.
    Nearly,
    /// It is drawn, but only just.
    Barely,
    Surely,
}

impl Drawn {
    /// For something that is drawn when `margin` is above zero.
    pub fn by(margin: f64, rounding: f64) -> Self {
        match (margin > 0.0, margin.abs() < rounding) {
            (false, false) => Self::No,
            (false, true) => Self::Nearly,
            (true, true) => Self::Barely,
            (true, false) => Self::Surely,
        }
    }
}

/// Whatever is in a later layer is in front, however deep it lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Ground,
    Backdrop,
    Objects,
}

/// An object, or what is drawn on the ground.
pub struct Shape {
    pub layer: Layer,
    /// First as it should be drawn, and then at any other level of detail that is in doubt.
    pub forms: Vec<Form>,
}

#[derive(Default)]
pub struct Form {
    pub faces: Vec<Face>,
    pub lines: Vec<Line>,
}

pub struct Face {
    /// In its mesh.
    pub index: usize,
    pub corners: Vec<DVec3>,
    pub polygon: Polygon,
    pub drawn: Drawn,
    /// Its own, and those that it would have with a little less light and a little more.
    pub shades: [Shade; 3],
}

pub struct Line {
    pub ends: [DVec3; 2],
    /// The faces that it lies on, which cannot hide it.
    pub faces: Vec<usize>,
    pub drawn: Drawn,
}

/// Whether faces show in their shades.
pub fn is_filled(view: &View) -> bool {
    matches!(view.style, Style::Solid | Style::Blocks)
}

/// A shape for each of the scene's objects, in order, and then one for its ground if it has one.
pub fn shapes(models: &[Model], scene: &Scene, seconds: f64, frustum: &Frustum) -> Vec<Shape> {
    let light = viewing_matrix(&scene.camera, seconds) * scene.view.light.as_dvec3().normalize();
    let shape = |object: &Object| {
        let pose = Pose::new(object, &scene.camera, seconds);
        let radius = f64::from(scene.view.focal * object.radius * object.scale.max_element())
            / pose.p.z.max(f64::MIN_POSITIVE);
        let posed = Posed {
            pose,
            radius,
            light,
            frustum,
        };
        Shape {
            layer: match object.backdrop {
                true => Layer::Backdrop,
                false => Layer::Objects,
            },
            forms: posed.forms(&models[object.model]),
        }
    };
    let ground = Ground::new(scene, seconds).map(|ground| ground_shape(&ground, &scene.view));
    scene.objects.iter().map(shape).chain(ground).collect()
}

fn ground_shape(ground: &Ground, view: &View) -> Shape {
    let horizon = ground.horizon().filter(|_| !is_filled(view));
    let horizon = horizon.map(|ends| Line::alone(ends, Drawn::Surely));
    let marks = ground.marks(view).into_iter();
    let marks = marks.map(|(mark, drawn)| Line::alone([mark; 2], drawn));
    Shape {
        layer: Layer::Ground,
        forms: vec![Form {
            faces: Vec::new(),
            lines: marks.chain(horizon).collect(),
        }],
    }
}

impl Line {
    fn alone(ends: [DVec3; 2], drawn: Drawn) -> Self {
        Self {
            ends,
            faces: Vec::new(),
            drawn,
        }
    }
}

/// An object as the camera sees it.
struct Posed<'a> {
    pose: Pose,
    /// On the screen.
    radius: f64,
    light: DVec3,
    frustum: &'a Frustum<'a>,
}

impl Posed<'_> {
    fn forms(&self, model: &Model) -> Vec<Form> {
        // 0 is the model's own mesh, and the last is a dot.
        let limits = model.distant.iter().map(|lod| f64::from(lod.below_radius));
        let limits = limits.chain([DOT_RADIUS]);
        let level = |radius: f64| limits.clone().filter(|&limit| radius < limit).count();
        let own = level(self.radius);
        let near = level(self.radius + tolerance::RADIUS)..=level(self.radius - tolerance::RADIUS);
        let form = |level: usize| match level.checked_sub(1).map(|lod| model.distant.get(lod)) {
            None => self.form(&model.mesh),
            Some(Some(lod)) => self.form(&lod.mesh),
            Some(None) => Form {
                faces: Vec::new(),
                lines: vec![Line::alone([self.pose.p; 2], Drawn::Surely)],
            },
        };
        let others = near.filter(|&level| level != own);
        [own].into_iter().chain(others).map(form).collect()
    }

    fn form(&self, mesh: &Mesh) -> Form {
        let view = self.frustum.view;
        let vertices = Vec::from_iter(mesh.vertices.iter().map(|&v| self.pose.vertex(v)));
        let mut form = Form::default();
        let mut faces_drawn = vec![Drawn::No; mesh.faces.len()];
        for (index, face) in mesh.faces.iter().enumerate() {
            let corners = Vec::from_iter(face.corners.iter().map(|&corner| vertices[corner]));
            let front = self.pose.normal(face_normal(mesh, face));
            let sight = corners.iter().sum::<DVec3>().normalize_or_zero();
            for normal in [front, -front]
                .into_iter()
                .take(1 + face.two_sided as usize)
            {
                let Some(polygon) = self.frustum.polygon(&corners, normal) else {
                    continue;
                };
                let rounding = match polygon.width() < TOLERANCE.into() {
                    true => tolerance::COSINE,
                    false => 0.0,
                };
                let drawn = Drawn::by(-normal.dot(sight), rounding);
                faces_drawn[index] = faces_drawn[index].max(drawn);
                let shade = |more: f64| {
                    let lit = shading::lit(normal.dot(self.light) + more);
                    shading::shown(
                        face.paint.map_or(lit, |paint| shading::painted(paint, lit)),
                        view,
                    )
                };
                if drawn > Drawn::No && view.style != Style::Wire {
                    form.faces.push(Face {
                        index,
                        corners: corners.clone(),
                        polygon,
                        drawn,
                        shades: [0.0, -tolerance::COSINE, tolerance::COSINE].map(shade),
                    });
                }
            }
        }

        for edge in &mesh.edges {
            let mut drawn = match edge.faces.iter().map(|&face| faces_drawn[face]).max() {
                None => Drawn::Surely,
                Some(_) if is_filled(view) => Drawn::No,
                Some(drawn) => drawn,
            };
            if edge.detail {
                drawn = drawn.min(Drawn::by(self.radius - DETAIL_RADIUS, tolerance::RADIUS));
            }
            if drawn > Drawn::No {
                form.lines.push(Line {
                    ends: edge.ends.map(|end| vertices[end]),
                    faces: edge.faces.clone(),
                    drawn,
                });
            }
        }
        form
    }
}
