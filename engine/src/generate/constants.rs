//! The numbers that Rust and the 6502 code must agree on.

use polycart_asm::Code;
use polycart_ppu_tables::{Digits, FIXED_TILES, fill_tiles, line_tiles, sine, slope};

use super::lines::Machine;
use super::pattern::{Pattern, style_bits};
use super::{lens, objects, upload};
use crate::banks::Bank;
use crate::{Cart, Mapper, Mesh, Ordered, Scene, Style};

/// The tiles that pictures are drawn in. Both ends are even, since tiles are sent in pairs.
pub const FIRST_TILE: usize = FIXED_TILES;
pub const END_TILE: usize = 254;

/// The most lines that wait to be drawn at once.
pub const QUEUE_LENGTH: usize = 64;

/// An object whose radius on screen is less than this many pixels drops its details.
const DETAIL_RADIUS: usize = 8;

pub fn constants(cart: &Cart, shapes: usize, banks: usize) -> Code {
    let (solid, outline) = (cart.uses(Style::Solid), cart.uses(Style::Outline));
    let constants = [
        ("BOARD_IS_MMC3", usize::from(cart.mapper == Mapper::Mmc3)),
        ("USES_SOLID", usize::from(solid)),
        ("USES_FILL", usize::from(solid || outline)),
        ("SCENE_COUNT", cart.scenes.len()),
        ("SHAPE_COUNT", shapes),
        ("BANK_COUNT", banks),
        ("GEOMETRY_BANK", Bank::GEOMETRY.0),
        ("RIGHTWARD_BANK", Bank::RIGHTWARD.0),
        ("LEFTWARD_BANK", Bank::LEFTWARD.0),
        ("TILES_BANK", Bank::TILES.0),
        ("FILL_BANK", Bank::FILL.0),
        ("STYLE_IS_SOLID", style_bits(Style::Solid).into()),
        ("STYLE_IS_OUTLINE", style_bits(Style::Outline).into()),
        ("MAX_OBJECTS", Scene::MAX_OBJECTS),
        ("SLOTS", Scene::MAX_OBJECTS + 1),
        ("MAX_VERTICES", Mesh::MAX_VERTICES),
        ("MAX_CORNERS", Ordered::MAX_CORNERS),
        ("QUEUE_LENGTH", QUEUE_LENGTH),
        ("DETAIL_RADIUS", DETAIL_RADIUS),
        ("OBJECT_EXISTS", objects::EXISTS.into()),
        ("OBJECT_IS_BACKDROP", objects::IS_BACKDROP.into()),
        ("OBJECT_IS_STRETCHED", objects::IS_STRETCHED.into()),
        ("OBJECT_SPINS", objects::SPINS.into()),
        ("OBJECT_TURNED", objects::TURNED.into()),
        ("FARTHEST_RHO", objects::FARTHEST_RHO),
        ("SPIN_FRAMES", objects::SPIN_FRAMES),
        ("ONE", Digits::ONE as usize),
        ("DIGITS_BIAS", Digits::BIAS.into()),
        ("SINE_STEPS", sine::STEPS),
        ("SLANT_STEPS", lens::SLANT_STEPS),
        ("SHORT_LINE", slope::LONGEST),
        ("STEEP_MACHINE", Machine::Steep as usize),
        ("STEEP_END_MACHINE", Machine::SteepEnd as usize),
        ("SHALLOW_MACHINE", Machine::Shallow as usize),
        ("SHALLOW_END_MACHINE", Machine::ShallowEnd as usize),
        ("FIXED_TILES", FIXED_TILES),
        ("FIRST_TILE", FIRST_TILE),
        ("END_TILE", END_TILE),
        ("FIRST_OPAQUE_STROKE", line_tiles::FIRST_OPAQUE),
        ("FILL_SHAPES", fill_tiles::SHAPES),
        ("COVER_PATTERN", Pattern::COVER.0.into()),
        ("SCHEDULE_TIMES", upload::SCHEDULE_TIMES),
        ("LINE_PAIR_CYCLES", upload::LINE_PAIRS.each),
        ("FILL_PAIR_CYCLES", upload::FILL_PAIRS.each),
    ];
    let mut code = Code::new();
    for (name, value) in constants {
        code.constant(name, value);
    }
    code
}
