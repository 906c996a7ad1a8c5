//! What a picture must have and what it may have, pixel by pixel.

use glam::{DVec3, IVec2};
use polycart_engine::{Model, Scene, Shade, View};

use super::area::{Area, Grain, Map};
use super::contact::intersect;
use super::geometry::project;
use super::ground::Ground;
use super::polygon::{Frustum, edges};
use super::render::{ON_FACE, is_hidden};
use super::shading::Inks;
use super::shapes::{Drawn, Face, Layer, Line, Shape, is_filled, shapes};
use super::tolerance::TOLERANCE;

/// What is greater is in front.
type Depth = (Layer, f64);

pub struct Expected<'a> {
    pub(super) view: &'a View,
    /// The tolerance along each axis.
    pub(super) reach: IVec2,
    /// What is right in each pixel, lines apart. It is more than one ink only near a threshold.
    pub(super) fills: Map<Inks>,
    /// Whatever is in each pixel and would show, if what is in front of it moved by the tolerance.
    pub(super) possible: Map<Inks>,
    /// Where a line or the edge of a face may show.
    pub(super) has_edge: Map<bool>,
    /// Pixels of lines that nothing within the tolerance can hide.
    pub(super) sure_lines: Vec<IVec2>,
}

/// The scene's shapes, and which of them hide which.
struct Stage<'a> {
    frustum: Frustum<'a>,
    shapes: Vec<Shape>,
    /// The pairs that pass through each other, both ways round. Either of them may be in front.
    crossings: Vec<[usize; 2]>,
}

impl<'a> Expected<'a> {
    /// For the scene as it is `seconds` after its start.
    pub fn new(models: &[Model], scene: &'a Scene, seconds: f64) -> Self {
        let view = &scene.view;
        let reach = i32::from(TOLERANCE) + Grain::of(view).coarseness();
        let area = Area::of(view).grown(reach);
        let frustum = Frustum::new(view, area);
        let count = scene.objects.len();
        let pairs = (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
        let crossings = pairs.filter(|&pair| intersect(models, scene, seconds, pair));
        let stage = Stage {
            shapes: shapes(models, scene, seconds, &frustum),
            crossings: crossings.flat_map(|[a, b]| [[a, b], [b, a]]).collect(),
            frustum,
        };

        let ground = Ground::new(scene, seconds).filter(|_| is_filled(view));
        let behind_all = Map::from_fn(area, |pixel| match &ground {
            Some(ground) if ground.meets(stage.frustum.ray(pixel)) => Inks::of(Shade::Dark),
            _ => Inks::BACKGROUND,
        });
        let mut expected = Self {
            view,
            reach,
            fills: Map::new(area, Inks::NONE),
            possible: Map::new(area, Inks::NONE),
            has_edge: Map::new(area, false),
            sure_lines: Vec::new(),
        };
        expected.add_shapes(&stage, &behind_all);
        expected
    }

    fn add_shapes(&mut self, stage: &Stage, behind_all: &Map<Inks>) {
        let (frustum, is_filled) = (&stage.frustum, is_filled(self.view));
        let surfaces = stage.surfaces();
        let farthest_near = stage.farthest_near(&surfaces, self.reach);
        for pixel in frustum.area.pixels() {
            if surfaces[pixel].0 == Layer::Ground {
                self.fills[pixel] = behind_all[pixel];
            }
            if farthest_near[pixel].0 == Layer::Ground {
                self.possible[pixel] = behind_all[pixel];
            }
        }

        for (index, shape) in stage.shapes.iter().enumerate() {
            let shows_over =
                |depth: Depth, nearness: f64| (shape.layer, nearness * (1.0 + ON_FACE)) >= depth;
            let crosses = |other| stage.crossings.contains(&[index, other]);
            let mut strokes = Vec::new();
            for form in &shape.forms {
                for face in &form.faces {
                    let inks = match is_filled {
                        true => {
                            (face.shades.iter()).fold(Inks::NONE, |all, &it| all | Inks::of(it))
                        }
                        false => Inks::BACKGROUND,
                    };
                    face.polygon.fill(frustum, |pixel, nearness| {
                        if shows_over(surfaces[pixel], nearness) {
                            self.fills[pixel] |= inks;
                        }
                        if shows_over(farthest_near[pixel], nearness) {
                            self.possible[pixel] |= inks;
                        }
                    });
                    // A sliver may hold no pixel's middle here, and some in the engine.
                    strokes.extend(edges(&face.corners).map(|ends| (ends, inks, None)));
                }
                strokes.extend(
                    form.lines
                        .iter()
                        .map(|line| (line.ends, Inks::LINE, Some(line))),
                );
            }
            for (ends, inks, line) in strokes {
                for point in frustum.points(ends) {
                    let pixel = frustum.pixel(point);
                    // A line in a hollow is deeper than the middle of any pixel near it.
                    let is_clear =
                        |line| !is_hidden(point, line, index, &stage.shapes, frustum, crosses);
                    if shows_over(farthest_near[pixel], point.z.recip())
                        || line.is_some_and(is_clear)
                    {
                        self.possible[pixel] |= inks;
                        self.has_edge[pixel] = true;
                    }
                }
            }

            let lines = shape.forms[0].lines.iter();
            for line in lines.filter(|line| shape.is_sure(line.drawn)) {
                let points = frustum.points(line.ends).into_iter();
                let sure = points.filter(|&point| !stage.may_hide(point, line, index, self.reach));
                (self.sure_lines).extend(sure.map(|point| frustum.pixel(point)));
            }
        }
    }
}

impl Shape {
    fn is_sure(&self, drawn: Drawn) -> bool {
        drawn == Drawn::Surely && self.forms.len() == 1
    }
}

impl Stage<'_> {
    /// For each pixel, the depth behind which nothing shows.
    fn surfaces(&self) -> Map<Depth> {
        self.depths(|_, _| Vec::new())
    }

    /// The same if the faces may move by `reach`, and so open any gap between two silhouettes.
    fn farthest_near(&self, surfaces: &Map<Depth>, reach: IVec2) -> Map<Depth> {
        let silhouette = |faces: &[&Face], face: &Face| {
            let is_wide = |face: &&&Face| face.polygon.width() >= TOLERANCE.into();
            let is_shared = |[from, to]: [DVec3; 2]| {
                let has_both = |it: &&&Face| it.corners.contains(&from) && it.corners.contains(&to);
                let mut others = faces.iter().filter(|it| !std::ptr::eq(**it, face));
                others.any(|it| has_both(&it) && is_wide(&it))
            };
            let points = edges(&face.corners).filter(|&ends| !is_shared(ends));
            let points = points.flat_map(|ends| self.frustum.points(ends));
            let near = points.map(|point| Area::around(self.frustum.pixel(point), reach - 1));
            near.flat_map(|near| near.within(surfaces.area).pixels())
                .collect()
        };
        let (moved, parted) = (least_within(surfaces, reach), self.depths(silhouette));
        Map::from_fn(surfaces.area, |pixel| lesser(moved[pixel], parted[pixel]))
    }

    /// A depth buffer of the faces that surely show, less the pixels that `left_out` gives for each
    /// among its shape's. Where objects pass through each other, it has the back of the two.
    fn depths(&self, left_out: impl Fn(&[&Face], &Face) -> Vec<IVec2>) -> Map<Depth> {
        let area = self.frustum.area;
        let mut is_left_out = Map::new(area, false);
        let mut fill = |paint: &mut dyn FnMut(usize, IVec2, Depth)| {
            for (index, shape) in self.shapes.iter().enumerate() {
                let faces = shape.forms[0].faces.iter();
                let faces = Vec::from_iter(faces.filter(|face| shape.is_sure(face.drawn)));
                for face in &faces {
                    let pixels = left_out(&faces, face);
                    pixels.iter().for_each(|&pixel| is_left_out[pixel] = true);
                    face.polygon.fill(&self.frustum, |pixel, nearness| {
                        if !is_left_out[pixel] {
                            paint(index, pixel, (shape.layer, nearness));
                        }
                    });
                    pixels.iter().for_each(|&pixel| is_left_out[pixel] = false);
                }
            }
        };

        let mut nearest = Map::new(area, ((Layer::Ground, 0.0), usize::MAX));
        fill(&mut |index, pixel, depth| {
            if depth > nearest[pixel].0 {
                nearest[pixel] = (depth, index);
            }
        });
        let mut depths = Map::from_fn(area, |pixel| nearest[pixel].0);
        if !self.crossings.is_empty() {
            fill(&mut |index, pixel, depth| {
                if self.crossings.contains(&[index, nearest[pixel].1]) {
                    depths[pixel] = lesser(depths[pixel], depth);
                }
            });
        }
        depths
    }

    /// Whether a face that moves by `reach` can be in front of a point on a line of the shape with this index.
    fn may_hide(&self, point: DVec3, line: &Line, own: usize, reach: IVec2) -> bool {
        let place = project(point, self.frustum.view);
        let tolerance = f64::from(reach.x) * point.z / f64::from(self.frustum.view.focal);
        self.shapes.iter().enumerate().any(|(index, shape)| {
            let is_in_front = |face: &Face| {
                let depth = (shape.layer, face.polygon.distance_behind(point));
                depth > (self.shapes[own].layer, -tolerance)
                    || self.crossings.contains(&[index, own])
            };
            (shape.forms.iter().flat_map(|form| &form.faces))
                .filter(|face| index != own || !line.faces.contains(&face.index))
                .any(|face| is_in_front(face) && face.polygon.covers(place, reach))
        })
    }
}

fn lesser(a: Depth, b: Depth) -> Depth {
    if b < a { b } else { a }
}

/// For each pixel, the least depth of those within `reach` of it.
fn least_within(depths: &Map<Depth>, reach: IVec2) -> Map<Depth> {
    let along = |depths: &Map<Depth>, reach: IVec2| {
        Map::from_fn(depths.area, |pixel| {
            let near = Area::around(pixel, reach).within(depths.area).pixels();
            near.map(|near| depths[near]).fold(depths[pixel], lesser)
        })
    };
    along(&along(depths, reach.with_y(0)), reach.with_x(0))
}
