//! Which meshes go into the ROM in which styles, and how the 6502 finds them.

use polycart_asm::{Code, sym};

use super::{Shape, split_table};
use crate::banks::Bank;
use crate::{Cart, Error, Style};

pub struct Roster {
    /// A model's levels of detail are consecutive, from the finest.
    pub shapes: Vec<Shape>,
    /// Each model in each style that it is used in, by style, with its first shape.
    entries: Vec<(Style, usize, usize)>,
}

impl Roster {
    pub const MAX_SHAPES: usize = 255;

    pub fn new(cart: &Cart) -> Result<Self, Error> {
        let mut shapes = Vec::new();
        let mut entries = Vec::new();
        for style in [Style::Wire, Style::Solid, Style::Outline] {
            for (index, model) in cart.models.iter().enumerate() {
                let scenes = cart.scenes.iter().filter(|scene| scene.view.style == style);
                let mut objects = scenes.flat_map(|scene| &scene.objects);
                // A game may ask for any model.
                let is_game = cart.game.is_some() && cart.uses(style);
                if !is_game && !objects.any(|object| object.model == index) {
                    continue;
                }
                entries.push((style, index, shapes.len()));
                let distant = model.distant.iter();
                let meshes = [&model.mesh].into_iter();
                let meshes = meshes.chain(distant.clone().map(|level| &level.mesh));
                let radii = distant.map(|level| level.below_radius).chain([0]);
                for (mesh, smallest_radius) in meshes.zip(radii) {
                    shapes.push(Shape::new(index, mesh, style, smallest_radius));
                }
            }
        }
        if shapes.len() > Self::MAX_SHAPES {
            return Err(Error::TooManyShapes(shapes.len()));
        }
        Ok(Self { shapes, entries })
    }

    /// Where the models of a style start in `model_shapes`.
    pub fn first_model(&self, style: Style) -> usize {
        let first = self.entries.iter().position(|entry| entry.0 == style);
        first.unwrap_or(0)
    }

    /// What the 6502 calls a model of the cart, in scenes of this style.
    pub fn model_number(&self, style: Style, model: usize) -> usize {
        let earlier = |entry: &&(Style, usize, usize)| entry.0 == style && entry.1 < model;
        self.entries.iter().filter(earlier).count()
    }

    /// The tables that `draw_object` reads, given each shape's bank.
    pub fn directory(&self, banks: &[Bank]) -> Code {
        let mut code = Code::new();
        code.segment("CODE").label("model_shapes");
        for &(_, _, first_shape) in &self.entries {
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
