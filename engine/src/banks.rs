//! Sharing out the cartridge's switchable banks.

/// A switchable bank of 16 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank(pub usize);

impl Bank {
    /// The bytes that a bank can hold, less those kept for a board's reset code.
    pub const ROOM: usize = 0x4000 - 32;

    pub const GEOMETRY: Self = Self(0);
    pub const RIGHTWARD: Self = Self(1);
    pub const LEFTWARD: Self = Self(2);
    pub const TILES: Self = Self(3);
    /// Only in a cart that fills faces.
    pub const FILL: Self = Self(4);

    pub fn segment(self) -> String {
        format!("BANK{}", self.0)
    }
}

/// Places data in the banks after the engine's own.
pub struct Banks {
    first: usize,
    used: Vec<usize>,
}

impl Banks {
    pub fn new(fills_faces: bool) -> Self {
        let last_for_engine = if fills_faces { Bank::FILL } else { Bank::TILES };
        Self {
            first: last_for_engine.0 + 1,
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
