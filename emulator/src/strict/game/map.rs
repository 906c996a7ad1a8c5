//! Which bytes are a game's, which are the engine's, and where the API's routines start.

use std::collections::HashMap;
use std::ops::Range;

use polycart_asm::{Author, Program, Symbol};

use crate::Site;

const HEADER_BYTES: usize = 16;
const CPU_RAM_BYTES: usize = 0x800;
const BANK_BYTES: usize = 0x4000;
const JSR_OPCODE: u8 = 0x20;

/// Each list of hooks, and the macro that adds to it.
const HOOK_LISTS: [(&str, &str); 4] = [
    ("start_hooks", "ON_START"),
    ("scene_hooks", "ON_SCENE"),
    ("picture_hooks", "ON_PICTURE"),
    ("frame_hooks", "ON_FRAME"),
];

/// The engine's variables that a game may write, apart from the objects' arrays. A game that plays
/// itself writes the pads. Those from `c_sp` on are what compiled C uses.
const OPEN_VARIABLES: &str = "point_x point_y point_z elapsed elapsed_ticks random_seed far_call_a
    pad_held pad_pressed frame_pad_held frame_pad_pressed sprites
    sprite_attributes frame_sprite_attributes
    camera_theta camera_phi camera_roll camera_rho camera_target
    c_sp sreg regsave regbank ptr1 ptr2 ptr3 ptr4 tmp1 tmp2 tmp3 tmp4 jmpvec c_stack c_frame_stack";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Nothing,
    Engine,
    /// What C's library adds to a game.
    Library,
    Code,
    Data,
}

impl Content {
    pub fn is_games(self) -> bool {
        matches!(self, Self::Library | Self::Code | Self::Data)
    }
}

/// One of the engine's routines that a game may call.
pub struct Routine {
    pub name: String,
    /// The PRG-ROM offset at which it starts with its arguments in the registers. C comes to
    /// that through an adapter.
    pub start: u32,
}

pub struct Map {
    /// For each byte of the PRG-ROM.
    rom: Vec<Content>,
    /// For each byte of the CPU's RAM, whether a game may write it.
    is_open: Vec<bool>,
    /// These three are by PRG-ROM offset. The first has the bank of the label that each of the
    /// game's instructions names.
    operand_banks: Vec<Option<u8>>,
    routines: HashMap<u32, Routine>,
    hook_lists: Vec<(Range<usize>, &'static str)>,
    pub slots: u8,
    pub models: usize,
    pub frames: usize,
    pub shades: usize,
    pub save_bytes: usize,
    pub object_models: Range<u16>,
    object_positions: Range<u16>,
    pub object_flags: u16,
    pub exists_flag: u8,
    pub point: Range<u16>,
    /// Where an adapter keeps the address of the `struct vector` that C has given it.
    pub c_vector: Option<u16>,
}

impl Map {
    /// `None` unless the program is the engine with a game.
    pub fn new(program: &Program) -> Option<Self> {
        program.symbol("GAME_MODELS")?;
        // The engine is linked first, and a game may use its private names for other things.
        let mut symbols = HashMap::new();
        for (name, symbol) in program.symbols() {
            symbols.entry(name).or_insert(symbol);
        }
        let number = |name| Some(symbols.get(name)?.value as usize);
        let span = |name, bytes| Some(number(name)? as u16..(number(name)? + bytes) as u16);
        let (prg, slots) = (program.image().get(HEADER_BYTES..)?, number("SLOTS")?);
        let mut map = Self {
            rom: vec![Content::Nothing; prg.len()],
            is_open: vec![true; CPU_RAM_BYTES],
            operand_banks: vec![None; prg.len()],
            routines: HashMap::new(),
            hook_lists: Vec::new(),
            slots: slots as u8,
            models: number("GAME_MODELS")?,
            frames: number("FRAME_COUNT")?,
            shades: number("SHADE_CHOICES")?,
            save_bytes: number("SAVE_BYTES")?,
            object_models: span("object_model", slots)?,
            object_flags: number("object_flags")? as u16,
            exists_flag: number("OBJECT_EXISTS")? as u8,
            c_vector: number("ptr1").map(|address| address as u16),
            point: span("point_x", 6)?,
            object_positions: span("object_position", 9 * slots)?,
        };
        let open = OPEN_VARIABLES.split_whitespace().filter_map(number);
        map.note_pieces(program, &Vec::from_iter(open));
        for (list, name) in HOOK_LISTS {
            let start = symbols.get(list)?.prg_offset?;
            let calls = prg[start..]
                .chunks(3)
                .take_while(|call| call[0] == JSR_OPCODE);
            map.hook_lists
                .push((start..start + 3 * calls.count(), name));
        }
        map.note_routines(&program.exports().collect());
        Some(map)
    }

    fn note_pieces(&mut self, program: &Program, open_variables: &[usize]) {
        for piece in program.pieces() {
            let content = match piece.author {
                Author::Runtime => Content::Engine,
                Author::Library => Content::Library,
                Author::User if piece.is_data => Content::Data,
                Author::User => Content::Code,
            };
            if let Some(offset) = piece.prg_offset {
                self.rom[offset..offset + piece.len].fill(content);
                self.operand_banks[offset] = piece.operand_section.map(bank_of);
            }
            if content == Content::Engine && piece.address < CPU_RAM_BYTES {
                let is_open = open_variables.contains(&piece.address);
                self.is_open[piece.address..piece.address + piece.len].fill(is_open);
            }
        }
    }

    /// Whatever the engine exports, a game may call.
    fn note_routines(&mut self, exports: &HashMap<String, Symbol>) {
        let in_engine = |name: &str| {
            let offset = exports.get(name)?.prg_offset?;
            (self.rom.get(offset) == Some(&Content::Engine)).then_some(offset as u32)
        };
        for exported in exports.keys() {
            let name = exported.trim_start_matches('_').to_owned();
            if let Some((entry, start)) = in_engine(exported).zip(in_engine(&name)) {
                self.routines.insert(entry, Routine { name, start });
            }
        }
    }

    /// RAM that a game may write counts as holding its code, since it may run some there.
    pub fn content(&self, site: Site) -> Content {
        match site.prg_offset {
            Some(offset) => (self.rom.get(offset as usize)).map_or(Content::Nothing, |&it| it),
            None if self.may_write(site.address) => Content::Code,
            None if matches!(site.address, 0x2000..0x6000) => Content::Nothing,
            None => Content::Engine,
        }
    }

    /// Whether the address is in RAM that is a game's, or that the engine shares with it.
    pub fn may_write(&self, address: u16) -> bool {
        match address {
            0x0000..0x2000 => self.is_open[usize::from(address) % CPU_RAM_BYTES],
            _ => self.object_models.contains(&address) || self.object_positions.contains(&address),
        }
    }

    pub fn operand_bank(&self, site: Site) -> Option<u8> {
        *self.operand_banks.get(site.prg_offset? as usize)?
    }

    pub fn routine_at(&self, site: Site) -> Option<&Routine> {
        self.routines.get(&site.prg_offset?)
    }

    /// The macro that made the call at `site`, if that is in a list of hooks.
    pub fn hook_at(&self, site: Site) -> Option<&'static str> {
        let offset = site.prg_offset? as usize;
        let list = self.hook_lists.iter().find(|list| list.0.contains(&offset));
        list.map(|list| list.1)
    }
}

pub fn bank_of(prg_offset: usize) -> u8 {
    (prg_offset / BANK_BYTES) as u8
}
