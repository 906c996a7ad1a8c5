//! The cartridge boards that need no linker configuration, and what each has on it.

use std::fmt;
use std::str::FromStr;

use super::{Layout, LayoutError};

/// A cartridge's circuit board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Board {
    /// Mapper 0: 32 KiB of PRG-ROM, and 8 KiB of CHR.
    Nrom,
    /// Mapper 2: a switchable 16 KiB bank and a fixed one.
    Uxrom,
    /// Mapper 3: 32 KiB of PRG-ROM, and switchable CHR-ROM.
    Cnrom,
    /// Mapper 1, with 8 KiB of PRG-RAM.
    Mmc1,
    /// Mapper 4, with 8 KiB of PRG-RAM. Its 8 KiB banks are laid out in pairs.
    Mmc3,
    /// Mapper 30: UxROM with up to 512 KiB, and 32 KiB of CHR-RAM.
    Unrom512,
}

struct Facts {
    name: &'static str,
    mapper: u16,
    max_switchable_banks: usize,
    max_chr_rom_banks: usize,
}

impl Board {
    /// Every board.
    pub const ALL: [Board; 6] = [
        Board::Nrom,
        Board::Uxrom,
        Board::Cnrom,
        Board::Mmc1,
        Board::Mmc3,
        Board::Unrom512,
    ];

    fn facts(self) -> Facts {
        let (name, mapper, max_switchable_banks, max_chr_rom_banks) = match self {
            Board::Nrom => ("NROM", 0, 0, 1),
            Board::Uxrom => ("UxROM", 2, 15, 0),
            Board::Cnrom => ("CNROM", 3, 0, 4),
            Board::Mmc1 => ("MMC1", 1, 15, 16),
            Board::Mmc3 => ("MMC3", 4, 31, 32),
            Board::Unrom512 => ("UNROM 512", 30, 31, 0),
        };
        Facts {
            name,
            mapper,
            max_switchable_banks,
            max_chr_rom_banks,
        }
    }

    /// The board's name as the NESdev wiki spells it.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// The iNES mapper number.
    pub fn mapper(self) -> u16 {
        self.facts().mapper
    }

    /// How many 16 KiB banks can take turns at `$8000`, besides the fixed one.
    pub fn max_switchable_banks(self) -> usize {
        self.facts().max_switchable_banks
    }

    /// The board's layout, with as many banks as the program's segments name.
    pub fn layout(self) -> Layout {
        Layout::for_board(self, None)
    }

    /// In units of 8 KiB.
    pub(super) fn max_chr_rom_banks(self) -> usize {
        self.facts().max_chr_rom_banks
    }

    pub(super) fn has_prg_ram(self) -> bool {
        matches!(self, Board::Mmc1 | Board::Mmc3)
    }

    /// `wanted` switchable banks, padded so that with the fixed one they are a power of two.
    pub(super) fn padded_banks(self, wanted: usize) -> usize {
        ((wanted.max(1) + 1).next_power_of_two() - 1).min(self.max_switchable_banks())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Case, spaces, hyphens and underscores do not matter.
impl FromStr for Board {
    type Err = LayoutError;

    fn from_str(name: &str) -> Result<Board, LayoutError> {
        let fold = |name: &str| name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let found = Board::ALL
            .into_iter()
            .find(|board| fold(board.name()) == fold(name));
        found.ok_or_else(|| LayoutError::UnknownBoard(name.to_owned()))
    }
}
