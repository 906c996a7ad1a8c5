//! From a cart to a linked ROM.

use std::io;
use std::sync::LazyLock;

use glam::Vec3;
use polycart_asm::{Assembly, Code, Diagnostics, Layout, Loader, Program};

use crate::banks::{Bank, Banks};
use crate::c::{CART_HEADER, FromCc65};
use crate::extension::Extensions;
use crate::generate::{self, Allowance, GameScreen, Roster, Shape, Timing};
use crate::measure::{CodeSizes, Measurements};
use crate::sources::{self, FOLDER, INCLUDE_FOLDER};
use crate::{Camera, Cart, Game, Mapper, Mesh, Model, Object, Scene, Style, View, game};

/// A cartridge, with its symbols.
pub struct Rom {
    pub program: Program,
    /// One for each of the cart's models.
    pub models: Vec<ModelSize>,
}

/// What a model comes to in the ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelSize {
    pub name: String,
    pub vertices: usize,
    pub edges: usize,
    pub faces: usize,
    /// For all its styles and levels of detail.
    pub bytes: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{name} needs {bytes} bytes of ROM, and a model must fit in a bank of {}; \
         give it fewer faces or lines",
        Bank::ROOM
    )]
    ModelTooLarge { name: String, bytes: usize },
    #[error(
        "the models come to {0} meshes, counting each style and level of detail, \
         and the limit is {max}; use fewer models or styles",
        max = Roster::MAX_SHAPES
    )]
    TooManyShapes(usize),
    #[error(
        "the cart needs {needed} KiB of ROM, and its board holds {limit} KiB; \
         use fewer or simpler models{}",
        larger_board(*.needed)
    )]
    RomTooLarge { needed: usize, limit: usize },
    #[error(
        "{rows} status rows under a view {height} high would end at scanline {end}, and the limit \
         is {}; use fewer rows or a lower view",
        GameScreen::LAST_LINE
    )]
    StatusRowsTooLow { rows: usize, height: u8, end: usize },
    #[error(
        "the style \"blocks\" needs a scanline IRQ, which {mapper} lacks; \
         use mapper = \"mmc3\", or style = \"solid\""
    )]
    BlocksNeedIrq { mapper: &'static str },
    #[error(
        "a view {height} high{} is too tall to upload in the style \"blocks\"; {}",
        with_status_rows(*.status_rows),
        what_fits(*.tallest, *.status_rows)
    )]
    BlocksTooTall {
        height: u8,
        status_rows: usize,
        /// The greatest height that would fit, if any would.
        tallest: Option<u8>,
    },
    #[error(
        "scene {scene} has {tiles} different tiles, counting the font's {glyphs}, and the limit is \
         {limit} in its style; give it fewer `sprites`, poses or `tiles`, or a plainer panel"
    )]
    TooManyTiles {
        scene: usize,
        tiles: usize,
        glyphs: usize,
        limit: usize,
    },
    #[error(
        "scene {scene} draws in both pattern tables, and with 8 by 16 sprites that stops {mapper}'s IRQ; \
         use style = \"blocks\" in every scene, or sprite_height = 8"
    )]
    TallSpritesNeedBlocks { scene: usize, mapper: &'static str },
    #[error("{place}: `{name}` needs a line such as {key} in the manifest")]
    NeedsKey {
        place: String,
        name: &'static str,
        key: &'static str,
    },
    #[error(
        "{place}: this is in BANK{bank}, and the game's last is BANK{}; \
         set banks = {} under [game] in the manifest",
        banks - 1,
        bank + 1
    )]
    NotItsBank {
        place: String,
        bank: usize,
        banks: usize,
    },
    #[error(
        "the game's code has a CHR, CHARS or TILES segment, and the pattern tables are RAM that the \
         engine draws in; put the tiles in a PNG, as tiles = \"tiles.png\" under [game]"
    )]
    HasChrRom,
    #[error(
        "{place}: a game has no `main`, since the engine owns the main loop; name its functions in hooks, such as ON_PICTURE(update);"
    )]
    HasMain { place: String },
    #[error(
        "the models' convex parts, for test_parts, need {0} bytes of ROM and must fit in a bank; \
         use fewer or simpler models, or test_box"
    )]
    TooManyParts(usize),
    #[error("{path} cannot be compiled: {cause}")]
    NotCompiled { path: String, cause: String },
    #[error("{0}")]
    Assembly(#[from] Diagnostics),
}

/// From a cart that has all the code that shares banks with the shapes.
static CODE_SIZES: LazyLock<CodeSizes> = LazyLock::new(|| {
    let scene = |style| Scene {
        view: View {
            style,
            ground: Some(0.0),
            marks: Some(*View::MARK_SPACINGS.start()),
            ..View::default()
        },
        camera: Camera {
            theta: 0.0,
            phi: 0.0,
            rho: 1.0,
            target: Vec3::ZERO,
            roll: 0.0,
            spin: 0.0,
        },
        objects: vec![Object::new(0); 2],
    };
    let model = Model {
        name: "probe".to_owned(),
        mesh: Shape::probe().mesh().clone(),
        distant: Vec::new(),
    };
    let cart = Cart {
        mapper: Mapper::default(),
        models: vec![model],
        scenes: vec![scene(Style::Solid), scene(Style::Wire)],
        game: None,
    };
    let measure = || {
        let cc65 = FromCc65::default();
        let mut build = Build::new(&cart, &no_files, &cc65, CodeSizes::AMPLE)?;
        build.roster.shapes[0] = Shape::probe();
        build.allowance = Allowance::unrolling(0);
        build.link()
    };
    let program = measure().unwrap_or_else(|error| panic!("the engine is broken:\n{error}"));
    CodeSizes::measure(&program)
});

/// Whether a mesh, drawn in this style, escapes [`Error::ModelTooLarge`].
pub fn fits_in_bank(mesh: &Mesh, style: Style) -> bool {
    let shape = Shape::new(0, mesh, style, 0);
    shape
        .fitting_code(Allowance::LEAST, &CODE_SIZES, &Extensions::default())
        .is_ok()
}

/// Builds the ROM of a cart that has no game. Equal carts give equal bytes.
pub fn compile(cart: &Cart) -> Result<Rom, Error> {
    compile_with(cart, &no_files)
}

fn no_files(_path: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

/// Builds the ROM, reading a game's source files and what they include through `loader`.
pub fn compile_with(cart: &Cart, loader: &dyn Loader) -> Result<Rom, Error> {
    compile_with_cc65(cart, loader, &FromCc65::default())
}

/// The same, for a game that may have C.
pub fn compile_with_cc65(cart: &Cart, loader: &dyn Loader, cc65: &FromCc65) -> Result<Rom, Error> {
    let mut build = Build::new(cart, loader, cc65, *CODE_SIZES)?;
    let mut draft = build.link();
    for less in &Allowance::ALL[1..] {
        if matches!(draft, Err(Error::RomTooLarge { .. })) {
            build.allowance = *less;
            draft = build.link();
        }
    }
    let draft = draft?;
    if let Some(game) = &cart.game {
        game.check_segments(&draft)?;
        game.check_for_main(&draft)?;
    }
    build.measured.take_from(&draft, cart);
    let program = build.link()?;
    debug_assert_eq!(Timing::measure(&program, cart), build.measured.timing);
    let models = model_sizes(cart, &build.roster, &program);
    Ok(Rom { program, models })
}

/// All that a cart is linked from.
struct Build<'a> {
    cart: &'a Cart,
    loader: &'a dyn Loader,
    cc65: &'a FromCc65,
    screen: GameScreen,
    roster: Roster,
    allowance: Allowance,
    measured: Measurements,
    extensions: Extensions,
}

impl<'a> Build<'a> {
    fn new(
        cart: &'a Cart,
        loader: &'a dyn Loader,
        cc65: &'a FromCc65,
        sizes: CodeSizes,
    ) -> Result<Self, Error> {
        generate::check_board(cart)?;
        Ok(Self {
            cart,
            loader,
            cc65,
            extensions: Extensions::default(),
            screen: GameScreen::new(cart)?,
            roster: Roster::new(cart)?,
            allowance: Allowance::ALL[0],
            measured: Measurements::for_draft(sizes),
        })
    }

    fn link(&mut self) -> Result<Program, Error> {
        loop {
            match self.link_as_it_is() {
                Err(Error::Assembly(errors)) if self.extensions.add_missing(&errors) => {}
                Err(Error::Assembly(errors)) => return Err(game::explain(errors)),
                linked => return linked,
            }
        }
    }

    fn link_as_it_is(&self) -> Result<Program, Error> {
        let Self {
            cart,
            screen,
            measured,
            ..
        } = self;
        let slopes = measured.slopes;
        let tables = generate::tables(cart, screen, slopes, &self.extensions);
        let mut files = vec![("tables".to_owned(), tables)];
        if let Some(game) = &cart.game {
            files.push(("game".to_owned(), screen.tables(game, &self.extensions)));
        }
        if cart.draws_tiles() {
            files.push(("steep".to_owned(), generate::steep(slopes)));
            files.push(("shallow".to_owned(), generate::shallow(slopes)));
        }
        if cart.fills_faces() {
            files.push(("edges".to_owned(), generate::edges(slopes)));
        }

        if cart.uses(Style::Blocks) {
            let blocks = generate::blocks(cart, screen, measured.step_times.as_ref())?;
            files.push(("blocks".to_owned(), blocks));
        }

        let (layout, data) = self.place_data()?;
        files.extend(data);
        let mut constants = generate::constants(
            cart,
            screen,
            measured,
            &self.roster.shapes,
            layout.switchable_banks(),
        );
        constants.append(generate::game_settings(cart));
        constants.append(self.extensions.constants());
        files.push(("constants".to_owned(), constants));

        let mut assembly = Assembly::new(layout);
        assembly.add_runtime(format!("{FOLDER}main.s"));
        if let Some(game) = &cart.game {
            self.add_game(game, &mut assembly)?;
        }
        for (name, code) in files {
            assembly.provide(format!("generated/{name}.s"), code);
        }
        let linked = assembly.link(&|path: &str| match sources::load(path, cart.mapper) {
            Some(text) => Ok(text),
            None if path == CART_HEADER => Ok(generate::c_constants(cart, screen).into()),
            None => self.loader.load(path),
        });
        Ok(linked?)
    }

    fn add_game(&self, game: &Game, assembly: &mut Assembly) -> Result<(), Error> {
        for path in &game.code {
            match self.cc65.assembly.get(path) {
                Some(text) => assembly.add_text(format!("{path}.s"), text.clone()),
                None if Game::is_c(path) => {
                    let cause = "no C compiler was provided".to_owned();
                    return Err(Error::NotCompiled {
                        path: path.clone(),
                        cause,
                    });
                }
                None => assembly.add_file(path),
            };
        }
        assembly.add_runtime(format!("{FOLDER}game/hooks_end.s"));
        if let Some(library) = &self.cc65.library {
            assembly
                .add_file(library)
                .bank_c_code(game.banks, "call_far_from_c");
            // A `main` imports this, which would bring in the library's own start-up code.
            assembly.define("__STARTUP__", 1);
        }
        assembly.include_directory(INCLUDE_FOLDER);
        for folder in &self.cc65.include_folders {
            assembly.system_include_directory(folder);
        }
        let constants = generate::game_constants(self.cart, &self.screen);
        assembly.provide("polycart-cart.inc", constants);
        Ok(())
    }

    /// The generated files for the shapes and scenes, and a layout with enough banks for them.
    fn place_data(&self) -> Result<(Layout, Vec<(String, Code)>), Error> {
        let Self {
            cart,
            screen,
            roster,
            measured,
            ..
        } = self;
        let allowance = Allowance {
            may_host: self.allowance.may_host && cart.sorts_overlaps(),
            ..self.allowance
        };
        let mut banks = Banks::new(cart);
        let mut files = Vec::new();
        let mut shape_banks = Vec::new();
        for (index, shape) in roster.shapes.iter().enumerate() {
            let code = shape.fitting_code(allowance, &measured.sizes, &self.extensions);
            let (code, bytes) = code.map_err(|bytes| {
                let name = cart.models[shape.model].name.clone();
                Error::ModelTooLarge { name, bytes }
            })?;
            let bank = banks.place(bytes);
            shape_banks.push(bank);
            let mut placed = Code::new();
            placed.segment(bank.segment()).append(code);
            files.push((format!("shape{index}"), placed));
        }

        if cart.has_ground() {
            let ground = generate::ground(cart, &measured.sizes, &mut banks);
            files.push(("ground".to_owned(), ground));
        }
        if cart.sorts_overlaps() {
            let overlap =
                generate::overlap(cart, &roster.shapes, measured.sizes.overlap, &mut banks);
            files.push(("overlap".to_owned(), overlap));
        }
        files.push(("looks".to_owned(), generate::looks(cart)));
        let hits = generate::hits(cart, roster, &self.extensions, &mut banks)?;
        files.push(("hits".to_owned(), hits));
        let spin_frames = generate::spin_frames(cart, allowance.unrolled_vertices > 0);
        let scenes = generate::scenes(
            cart,
            screen,
            roster,
            measured,
            spin_frames,
            &self.extensions,
            &mut banks,
        );
        let mut directory = roster.directory(&shape_banks);
        directory.append(scenes.data);
        files.push(("cart".to_owned(), directory));
        files.push(("settings".to_owned(), scenes.settings_in_ram));
        let layout = layout(cart.mapper, banks.count())?;
        Ok((layout.with_battery(screen.save_bytes > 0), files))
    }
}

fn layout(mapper: Mapper, banks: usize) -> Result<Layout, Error> {
    let board = mapper.descriptor().board;
    Layout::banked(board, banks).map_err(|_| Error::RomTooLarge {
        needed: kibibytes(banks),
        limit: kibibytes(board.max_switchable_banks()),
    })
}

/// The end of a message, which suggests a board that holds so many KiB if there is one.
fn larger_board(needed: usize) -> String {
    let mut boards = Mapper::ALL.into_iter().map(Mapper::descriptor);
    let larger = boards.find(|larger| needed <= kibibytes(larger.board.max_switchable_banks()));
    larger.map_or_else(String::new, |larger| {
        format!(", or mapper = \"{}\"", larger.name)
    })
}

fn with_status_rows(rows: usize) -> String {
    match rows {
        0 => String::new(),
        1 => ", with a status row,".to_owned(),
        _ => format!(", with {rows} status rows,"),
    }
}

fn what_fits(tallest: Option<u8>, status_rows: usize) -> String {
    match (tallest, status_rows) {
        (Some(height), 0) => format!("height = {height} is the most that fits"),
        (Some(height), _) => format!("height = {height} is the most that fits, or use fewer rows"),
        (None, _) => "use fewer rows, or lower the tallest view, which they lie under".to_owned(),
    }
}

/// The size of a ROM with so many switchable banks, and the fixed one.
fn kibibytes(switchable_banks: usize) -> usize {
    (switchable_banks + 1) * 16
}

fn model_sizes(cart: &Cart, roster: &Roster, program: &Program) -> Vec<ModelSize> {
    let mut sizes: Vec<_> = cart
        .models
        .iter()
        .map(|model| ModelSize {
            name: model.name.clone(),
            vertices: model.mesh.vertices.len(),
            edges: model.mesh.edges.len(),
            faces: model.mesh.faces.len(),
            bytes: 0,
        })
        .collect();
    for (index, shape) in roster.shapes.iter().enumerate() {
        let bytes = program.symbol(&format!("shape{index}::BYTES"));
        sizes[shape.model].bytes += bytes.map_or(0, |bytes| bytes.value as usize);
    }
    sizes
}
