//! Reading the game's variables.

use std::collections::HashMap;

use polycart::harness::Console;
use polycart_engine::Rom;

/// The address of each symbol. The game's names come last, and so hide the engine's private ones.
pub struct Symbols(HashMap<String, u16>);

impl Symbols {
    pub fn of(rom: &Rom) -> Self {
        let symbols = rom.program.symbols();
        Self((symbols.map(|(name, symbol)| (name.to_string(), symbol.address()))).collect())
    }

    pub fn byte(&self, console: &Console, name: &str, index: u16) -> u8 {
        console.peek(self.0[name] + index)
    }

    pub fn signed(&self, console: &Console, name: &str, index: u16) -> i32 {
        (self.byte(console, name, index) as i8).into()
    }

    pub fn word(&self, console: &Console, name: &str) -> u16 {
        u16::from_le_bytes([0, 1].map(|index| self.byte(console, name, index)))
    }
}
