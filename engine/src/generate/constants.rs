//! The numbers that Rust and the 6502 code must agree on.

use polycart_asm::Code;
use polycart_ppu_tables::{Digits, FIXED_TILES, fill_tiles, sine, slope};

use super::canvas::Window;
use super::pattern::{Ink, style_bits};
use super::{GameScreen, Shape, art, borders, game, objects, shape, upload};
use crate::banks::EngineBank;
use crate::measure::Measurements;
use crate::{Cart, Error, Game, Mesh, Ordered, Scene, Shade, Stage, Style};

/// The end of the tiles that pictures are drawn in. It is even, since they are sent in pairs.
const END_TILE: usize = 254;

/// Tiles that are kept free, so that a full ring does not look empty.
const RING_GAP: usize = 2;
/// The tiles that a picture can use in a cart with no game.
pub const PICTURE_TILES: usize = END_TILE - RING_GAP - FIXED_TILES;

/// The tiles that a picture can use, once a game has taken its own.
pub fn picture_tiles(cart: &Cart) -> Result<usize, Error> {
    Ok(END_TILE - RING_GAP - GameScreen::new(cart)?.first_ring_tile())
}

/// A little less than a byte vector's, so that turning it roughly cannot overflow.
pub const LIGHT_LENGTH: usize = 122;

/// The most lines that wait to be drawn at once.
pub const QUEUE_LENGTH: usize = 64;

/// The same for the edges of faces.
pub const EDGE_QUEUE_LENGTH: usize = 32;

/// An object whose radius on screen is less than this many pixels drops its details.
const DETAIL_RADIUS: usize = 8;

pub fn constants(
    cart: &Cart,
    screen: &GameScreen,
    measured: &Measurements,
    shapes: &[Shape],
    banks: usize,
) -> Code {
    let tallest = Window::all_in(cart).pop_last();
    let tallest = tallest.map(Window::canvas_rows).unwrap_or_default();
    let vertex_counts = shapes.iter().map(|shape| shape.mesh().vertices.len());
    let constants = [
        ("USES_WIRE", cart.uses(Style::Wire).into()),
        ("USES_SOLID", cart.uses(Style::Solid).into()),
        ("USES_OUTLINE", cart.uses(Style::Outline).into()),
        ("USES_FILL", cart.fills_faces().into()),
        ("USES_BLOCKS", cart.uses(Style::Blocks).into()),
        ("USES_TILES", cart.draws_tiles().into()),
        ("USES_LIGHT", cart.has_light().into()),
        (
            "USES_FACES",
            (cart.fills_faces() || cart.has_light()).into(),
        ),
        ("HAS_GROUND", cart.has_ground().into()),
        ("HAS_MARKS", cart.has_marks().into()),
        ("CAMERA_SPINS", cart.camera_spins().into()),
        ("SCENE_COUNT", cart.scenes.len()),
        ("MODEL_COUNT", cart.models.len()),
        ("SHAPE_COUNT", shapes.len()),
        ("MOST_VERTICES", vertex_counts.max().unwrap_or(0)),
        ("SHAPE_ROUTINE_BYTES", measured.sizes.shape),
        ("SHAPE_HOST_BYTES", measured.sizes.host),
        ("SORTS_OVERLAPS", cart.sorts_overlaps().into()),
        ("BANK_COUNT", banks),
        ("GEOMETRY_BANK", EngineBank::Geometry.of(cart).0),
        ("STEEP_BANK", EngineBank::Steep.of(cart).0),
        ("SHALLOW_BANK", EngineBank::Shallow.of(cart).0),
        ("TILES_BANK", EngineBank::Tiles.of(cart).0),
        ("FILL_BANK", EngineBank::Fill.of(cart).0),
        ("BLOCK_FILL_BANK", EngineBank::BlockFill.of(cart).0),
        ("BLOCK_SCREEN_BANK", EngineBank::BlockScreen.of(cart).0),
        ("STYLE_IS_WIRE", style_bits(Style::Wire).into()),
        ("STYLE_IS_SOLID", style_bits(Style::Solid).into()),
        ("STYLE_IS_OUTLINE", style_bits(Style::Outline).into()),
        ("MAX_OBJECTS", Scene::MAX_OBJECTS),
        ("SLOTS", Scene::MAX_OBJECTS + 1),
        ("MAX_VERTICES", Mesh::MAX_VERTICES),
        ("MAX_FACES", Mesh::MAX_FACES),
        ("MAX_CORNERS", Ordered::MAX_CORNERS),
        ("QUEUE_LENGTH", QUEUE_LENGTH),
        ("EDGE_QUEUE_LENGTH", EDGE_QUEUE_LENGTH),
        ("DETAIL_RADIUS", DETAIL_RADIUS),
        ("OBJECT_EXISTS", objects::EXISTS.into()),
        ("OBJECT_IS_BACKDROP", objects::IS_BACKDROP.into()),
        ("OBJECT_IS_STRETCHED", objects::IS_STRETCHED.into()),
        ("OBJECT_SPINS", objects::SPINS.into()),
        ("OBJECT_HAS_NEW_ANGLES", objects::HAS_NEW_ANGLES.into()),
        ("OBJECT_IS_UNROTATED", objects::IS_UNROTATED.into()),
        ("OBJECT_IS_GUEST", objects::IS_GUEST.into()),
        ("OBJECT_IS_HOST", objects::IS_HOST.into()),
        ("LARGEST_ROTATION", sine::LARGEST_ROTATION),
        ("TERMS_ON_AXIS", shape::TERMS_ON_AXIS),
        ("FARTHEST_RHO", objects::FARTHEST_RHO),
        ("CLOSE_CALL", shape::CLOSE_CALL),
        ("STATUS_PALETTE", borders::STATUS_PALETTE.into()),
        ("BORDER_PALETTE", borders::BORDER_PALETTE.into()),
        ("LIGHT_LENGTH", LIGHT_LENGTH),
        ("ONE", Digits::ONE as usize),
        ("DIGITS_BIAS", Digits::BIAS.into()),
        ("SINE_STEPS", sine::STEPS),
        ("POSITIONS_IN_PIXEL", slope::PIXEL),
        ("FIXED_TILES", FIXED_TILES),
        ("FIRST_TILE", screen.first_ring_tile()),
        ("HAS_GAME", screen.has_game.into()),
        ("SAVE_BYTES", screen.save_bytes),
        ("SAVE_TILES", game::save_tiles(screen.save_bytes)),
        ("PICTURE_SPRITES", game::PICTURE_SPRITES),
        ("HAS_SPRITES", screen.has_sprites.into()),
        ("STATUS_ROWS", screen.status_rows),
        ("STATUS_ADDRESS", 0x2000 + screen.first_status_row * 32),
        ("HAS_FONT", (!screen.shared.glyphs.is_empty()).into()),
        ("HAS_PANELS", screen.has_panels.into()),
        ("HAS_STILLS", screen.has_stills.into()),
        ("HAS_ART", screen.has_art().into()),
        ("SPRITE_HEIGHT", screen.sprite_height),
        (
            "FRAME_COUNT",
            cart.game.as_ref().map_or(0, Game::frame_count),
        ),
        ("END_OF_FRAME", art::END_OF_FRAME.into()),
        ("FIRST_GLYPH", screen.shared.first_glyph),
        ("FIRST_GAME_TILE", screen.shared.first_game_tile()),
        ("GAME_ROW_LINES", upload::GAME_ROW_LINES),
        ("END_TILE", END_TILE),
        ("RING_GAP", RING_GAP),
        ("TALLEST_VIEW_TOP", tallest.start),
        ("TALLEST_VIEW_ROWS", tallest.len()),
        ("FIRST_MARK_TILE", fill_tiles::FIRST_MARK),
        ("INKS", Ink::COUNT),
        ("DARK_INK", Ink(Some(Shade::Dark)).number()),
        ("COVER_STATE", Ink::COVER.face_state().into()),
        ("SCHEDULE_TIMES", upload::SCHEDULE_TIMES),
        ("RING_WRAP_TIME", measured.timing.ring_wrap_time()),
    ];
    let mut code = Code::new();
    for (name, value) in constants {
        code.constant(name, value);
    }
    for stage in Stage::ALL {
        code.constant(format!("STAGE_{}", stage.name()), stage as usize);
    }
    game::buttons(&mut code);
    for (name, value) in objects::api_constants() {
        code.constant(name, value);
    }
    code
}
