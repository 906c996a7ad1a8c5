//! Which meshes go into the ROM in which styles, and how the 6502 finds them.

use std::collections::{BTreeSet, HashMap};

use polycart_asm::{Code, sym};

use super::{Shape, split_table};
use crate::banks::Bank;
use crate::{Cart, Error, Style};

pub struct Roster {
    /// A model's levels of detail are consecutive, from the finest.
    pub shapes: Vec<Shape>,
    /// For each scene, the cart's models that it can show, in the order in which the 6502 numbers
    /// them, and where they start in `model_shapes`.
    scenes: Vec<(Vec<usize>, usize)>,
    /// The first shape of each of those models. Scenes that are alike share theirs.
    model_shapes: Vec<usize>,
}

impl Roster {
    pub const MAX_SHAPES: usize = 255;

    pub fn new(cart: &Cart) -> Result<Self, Error> {
        let (mut shapes, mut scenes, mut model_shapes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut first_shapes, mut tables) = (HashMap::new(), HashMap::new());
        for (index, scene) in cart.scenes.iter().enumerate() {
            let (style, models) = (scene.view.style, models_in(cart, index));
            let table = tables.entry((style, models.clone())).or_insert_with(|| {
                for &model in &models {
                    model_shapes.push(*first_shapes.entry((style, model)).or_insert_with(|| {
                        let first = shapes.len();
                        shapes.extend(levels_of_detail(cart, model, style));
                        first
                    }));
                }
                model_shapes.len() - models.len()
            });
            scenes.push((models, *table));
        }
        let needed = shapes.len().max(model_shapes.len());
        if needed > Self::MAX_SHAPES {
            return Err(Error::TooManyShapes(needed));
        }
        Ok(Self {
            shapes,
            scenes,
            model_shapes,
        })
    }

    /// Where a scene's models start in `model_shapes`.
    pub fn first_model(&self, scene: usize) -> usize {
        self.scenes[scene].1
    }

    /// The index in the cart of each model in `model_shapes`.
    pub fn models(&self) -> impl Iterator<Item = usize> {
        (self.model_shapes.iter()).map(|&shape| self.shapes[shape].model)
    }

    /// What the 6502 calls a model of the cart, in this scene.
    pub fn model_number(&self, scene: usize, model: usize) -> usize {
        let number = self.scenes[scene]
            .0
            .iter()
            .position(|&other| other == model);
        number.expect("a game has a number for the model of every object")
    }

    /// The tables that `draw_object` reads, given each shape's bank.
    pub fn directory(&self, banks: &[Bank]) -> Code {
        let mut code = Code::new();
        code.segment("CODE").label("model_shapes");
        for &first_shape in &self.model_shapes {
            code.byte(first_shape);
        }
        code.label("shape_smallest_radius");
        for shape in &self.shapes {
            code.byte(shape.smallest_radius);
        }
        code.label("shape_banks");
        for bank in banks {
            code.byte(bank.0);
        }
        let routines: Vec<_> = (0..banks.len())
            .map(|index| sym(format!("shape{index}::draw_shape")))
            .collect();
        split_table(&mut code, "shape_routines", &routines);
        code
    }
}

/// A game may ask for any of its models. Without one, the scenes of a style share a list.
fn models_in(cart: &Cart, scene: usize) -> Vec<usize> {
    if let Some(game) = &cart.game {
        return game
            .models
            .iter()
            .map(|model| model.by_scene[scene])
            .collect();
    }
    let style = cart.scenes[scene].view.style;
    let scenes = cart.scenes.iter().filter(|scene| scene.view.style == style);
    let objects = scenes.flat_map(|scene| &scene.objects);
    Vec::from_iter(BTreeSet::from_iter(objects.map(|object| object.model)))
}

fn levels_of_detail(cart: &Cart, index: usize, style: Style) -> impl Iterator<Item = Shape> {
    let model = &cart.models[index];
    let distant = model.distant.iter();
    let meshes = [&model.mesh].into_iter();
    let meshes = meshes.chain(distant.clone().map(|level| &level.mesh));
    let radii = distant.map(|level| level.below_radius).chain([0]);
    (meshes.zip(radii))
        .map(move |(mesh, smallest_radius)| Shape::new(index, mesh, style, smallest_radius))
}
