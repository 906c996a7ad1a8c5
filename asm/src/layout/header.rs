//! The 16 bytes at the start of a `.nes` file, which tell an emulator what is on the cartridge.

use std::ops::Range;

/// How the console's two nametables fill the four that the PPU addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirroring {
    /// For scrolling up and down.
    Horizontal,
    /// For scrolling sideways.
    Vertical,
}

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub mapper: u16,
    pub prg_rom: usize,
    pub chr_rom: usize,
    pub prg_ram: usize,
    pub chr_ram: usize,
    pub mirroring: Mirroring,
    pub battery: bool,
    pub trainer: bool,
    /// Whether more follows the CHR-ROM, such as a PlayChoice's instructions.
    pub has_other_rom: bool,
}

impl Header {
    pub const LEN: usize = 16;
    pub const PRG_BANK: usize = 0x4000;
    pub const CHR_BANK: usize = 0x2000;
    const MAGIC: &[u8] = b"NES\x1A";
    const NES_2: u8 = 0b1000;

    /// The NES 2.0 form, as runs of bytes with what each means.
    pub fn fields(&self) -> [(Vec<u8>, &'static str); 7] {
        // A RAM's size is given as the count by which 64 is shifted left.
        let shift = |size: usize| (size / 64).checked_ilog2().unwrap_or(0) as u8;
        let flags = u8::from(self.mirroring == Mirroring::Vertical) | u8::from(self.battery) << 1;
        let mapper = self.mapper as u8;
        [
            (Header::MAGIC.to_vec(), "NES 2.0 header"),
            (
                vec![(self.prg_rom / Header::PRG_BANK) as u8],
                "PRG-ROM, in 16 KiB",
            ),
            (
                vec![(self.chr_rom / Header::CHR_BANK) as u8],
                "CHR-ROM, in 8 KiB",
            ),
            (
                vec![mapper << 4 | flags, mapper & 0xF0 | Header::NES_2, 0, 0],
                "mapper, mirroring and battery",
            ),
            (
                vec![shift(self.prg_ram) << if self.battery { 4 } else { 0 }],
                "PRG-RAM",
            ),
            (vec![shift(self.chr_ram)], "CHR-RAM"),
            (vec![2, 0, 0, 0], "for every region"),
        ]
    }

    /// Reads an iNES or NES 2.0 header, but for its sizes of RAM.
    pub fn read(image: &[u8]) -> Option<Header> {
        let bytes = image
            .first_chunk::<{ Header::LEN }>()
            .filter(|bytes| bytes.starts_with(Header::MAGIC))?;
        let [mapper_high, sizes_high] = if bytes[7] & 0b1100 == Header::NES_2 {
            [bytes[8], bytes[9]]
        } else {
            [0, 0]
        };
        let size = |low: u8, high: u8, unit: usize| match high {
            0xF => (1usize << (low >> 2).min(28)) * usize::from((low & 3) * 2 + 1),
            _ => usize::from(u16::from_le_bytes([low, high])) * unit,
        };
        Some(Header {
            mapper: u16::from_le_bytes([bytes[6] >> 4 | bytes[7] & 0xF0, mapper_high & 0xF]),
            prg_rom: size(bytes[4], sizes_high & 0xF, Header::PRG_BANK),
            chr_rom: size(bytes[5], sizes_high >> 4, Header::CHR_BANK),
            prg_ram: 0,
            chr_ram: 0,
            mirroring: if bytes[6] & 1 == 0 {
                Mirroring::Horizontal
            } else {
                Mirroring::Vertical
            },
            battery: bytes[6] & 2 != 0,
            trainer: bytes[6] & 4 != 0,
            has_other_rom: bytes[7] & 3 == 2 || bytes[14] & 3 != 0,
        })
    }

    /// Where the PRG-ROM is in the file.
    pub fn prg_range(&self) -> Range<usize> {
        let start = Header::LEN + if self.trainer { 512 } else { 0 };
        start..start + self.prg_rom
    }
}
