//! Sharing out the cartridge's switchable banks.

use polycart_asm::{Area, Program};

use crate::{Cart, Style};

/// A switchable bank of 16 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank(pub usize);

impl Bank {
    /// The bytes that a bank can hold, less those kept for a board's reset code.
    pub const ROOM: usize = 0x4000 - 32;

    pub fn segment(self) -> String {
        format!("BANK{}", self.0)
    }
}

/// A bank, or a stretch of RAM, that every board has.
pub fn area(program: &Program, name: &str) -> Area {
    let area = program.areas().into_iter().find(|area| area.name == name);
    area.unwrap_or_else(|| panic!("the layout has no area {name}"))
}

/// The engine's own banks, which follow a game's.
#[derive(Clone, Copy)]
pub enum EngineBank {
    Geometry,
    /// These two are not in a cart that has only `blocks`.
    Steep,
    Shallow,
    Tiles,
    /// Only in a cart that fills faces.
    Fill,
    /// These two are only in a cart that has `blocks`.
    BlockFill,
    BlockScreen,
}

impl EngineBank {
    const ALL: [Self; 7] = [
        Self::Geometry,
        Self::Steep,
        Self::Shallow,
        Self::Tiles,
        Self::Fill,
        Self::BlockFill,
        Self::BlockScreen,
    ];

    fn is_in(self, cart: &Cart) -> bool {
        match self {
            Self::Geometry | Self::Tiles => true,
            Self::Steep | Self::Shallow => cart.draws_tiles(),
            Self::Fill => cart.fills_faces(),
            Self::BlockFill | Self::BlockScreen => cart.uses(Style::Blocks),
        }
    }

    pub fn of(self, cart: &Cart) -> Bank {
        Self::after(&Self::ALL[..self as usize], cart)
    }

    /// The bank after the game's, and those of `banks` that the cart has.
    fn after(banks: &[Self], cart: &Cart) -> Bank {
        let own = banks.iter().filter(|bank| bank.is_in(cart)).count();
        Bank(cart.game.as_ref().map_or(0, |game| game.banks) + own)
    }
}

/// Places data in the banks after the engine's own.
pub struct Banks {
    first: usize,
    used: Vec<usize>,
}

impl Banks {
    pub fn new(cart: &Cart) -> Self {
        Self {
            first: EngineBank::after(&EngineBank::ALL, cart).0,
            used: Vec::new(),
        }
    }

    /// The first bank with room for `bytes`, which is at most [`Bank::ROOM`].
    pub fn place(&mut self, bytes: usize) -> Bank {
        let with_room = self.used.iter().position(|used| used + bytes <= Bank::ROOM);
        let index = with_room.unwrap_or_else(|| {
            self.used.push(0);
            self.used.len() - 1
        });
        self.used[index] += bytes;
        Bank(self.first + index)
    }

    /// How many banks there are, with the engine's.
    pub fn count(&self) -> usize {
        self.first + self.used.len()
    }
}
