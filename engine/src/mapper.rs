//! The boards that the engine runs on. docs/architecture.md says how to add one.

use polycart_asm::Board;

/// A board with 8 KiB each of PRG-RAM and CHR-RAM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mapper {
    #[default]
    Mmc3,
    /// SNROM.
    Mmc1,
}

/// All that Rust knows of a board.
pub struct Descriptor {
    /// In the manifest and on the command line.
    pub name: &'static str,
    /// The header and the memory layout.
    pub board: Board,
    /// Its file in `engine/6502/board`.
    pub source: &'static str,
    /// Whether an IRQ can turn rendering off under the view, for more time to upload in.
    pub has_scanline_irq: bool,
}

impl Mapper {
    pub const ALL: [Self; 2] = [Self::Mmc3, Self::Mmc1];

    /// Each with its name.
    pub const NAMED: [(&str, Self); Self::ALL.len()] = {
        let mut named = [("", Self::ALL[0]); Self::ALL.len()];
        let mut index = 0;
        while index < named.len() {
            named[index] = (Self::ALL[index].descriptor().name, Self::ALL[index]);
            index += 1;
        }
        named
    };

    pub const fn descriptor(self) -> Descriptor {
        match self {
            Self::Mmc3 => Descriptor {
                name: "mmc3",
                board: Board::Mmc3,
                source: "mmc3.s",
                has_scanline_irq: true,
            },
            Self::Mmc1 => Descriptor {
                name: "mmc1",
                board: Board::Mmc1,
                source: "mmc1.s",
                has_scanline_irq: false,
            },
        }
    }
}
