//! Where segments go: by a board's conventions, or by an ld65 configuration.

mod board;
mod board_map;
mod config;
mod header;
mod memory_map;
mod startup;

pub use board::Board;
pub use board_map::{bank_of, c_shared_segment};
pub use header::{Header, Mirroring};
pub use memory_map::*;

use crate::object::{Emitter, Object};
use crate::problem::Outcome;
use crate::source::Location;
use crate::text::Files;

/// Why a layout cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    /// No board has this name.
    #[error("there is no board `{0}`; there are {names}", names = Board::ALL.map(Board::name).join(", "))]
    UnknownBoard(String),
    /// The board's mapper cannot reach that many banks.
    #[error("{board} has at most {most} switchable banks of 16 KiB, and {wanted} are needed", most = board.max_switchable_banks())]
    TooManyBanks {
        /// The board.
        board: Board,
        /// How many switchable banks were asked for.
        wanted: usize,
    },
}

/// The memory areas of a cartridge, and the segments that go in each.
#[derive(Clone, Debug)]
pub struct Layout(Plan);

#[derive(Clone, Debug)]
enum Plan {
    Board(BoardPlan),
    /// The path of an ld65 configuration.
    Config(String),
}

#[derive(Clone, Copy, Debug)]
struct BoardPlan {
    board: Board,
    /// `None` for as many as the program's segments name.
    switchable_banks: Option<usize>,
    mirroring: Mirroring,
    battery: bool,
}

impl Layout {
    fn for_board(board: Board, switchable_banks: Option<usize>) -> Layout {
        Layout(Plan::Board(BoardPlan {
            board,
            switchable_banks,
            mirroring: Mirroring::Vertical,
            battery: false,
        }))
    }

    /// The layout in an ld65 configuration file, which the loader reads when the program is linked.
    pub fn from_config(path: impl Into<String>) -> Layout {
        Layout(Plan::Config(path.into()))
    }

    /// A board's layout with at least this many switchable 16 KiB banks, `BANK0` upward.
    /// There are more if that is what it takes to make the PRG-ROM's size a power of two.
    pub fn banked(board: Board, switchable_banks: usize) -> Result<Layout, LayoutError> {
        if switchable_banks > board.max_switchable_banks() {
            return Err(LayoutError::TooManyBanks {
                board,
                wanted: switchable_banks,
            });
        }
        Ok(Layout::for_board(
            board,
            Some(board.padded_banks(switchable_banks)),
        ))
    }

    /// The number of switchable banks, padding included. Unless the layout came from
    /// [`Layout::banked`], this is only the fewest that the program can have.
    pub fn switchable_banks(&self) -> usize {
        match &self.0 {
            Plan::Board(plan) => plan.switchable_banks.unwrap_or(plan.board.padded_banks(0)),
            Plan::Config(_) => 0,
        }
    }

    /// The board, if the layout is a board's.
    pub fn board(&self) -> Option<Board> {
        match &self.0 {
            Plan::Board(plan) => Some(plan.board),
            Plan::Config(_) => None,
        }
    }

    /// Sets the mirroring in a board's header. It is vertical otherwise.
    pub fn with_mirroring(mut self, mirroring: Mirroring) -> Layout {
        if let Plan::Board(plan) = &mut self.0 {
            plan.mirroring = mirroring;
        }
        self
    }

    /// Says in a board's header that a battery keeps its PRG-RAM, if it has any.
    pub fn with_battery(mut self, battery: bool) -> Layout {
        if let Plan::Board(plan) = &mut self.0 {
            plan.battery = battery;
        }
        self
    }

    /// Reads the configuration, which comes before the program since it may import from a library.
    /// A board's map has only its tables until [`Layout::finish_map`].
    pub(crate) fn start_map(&self, object: &mut Object, files: &mut Files) -> Outcome<MemoryMap> {
        match &self.0 {
            Plan::Board(_) => Ok(MemoryMap {
                tables: board_map::tables(),
                ..MemoryMap::default()
            }),
            Plan::Config(path) => {
                let file = files.open_unit(path, object)?;
                let mut out = Emitter::new(object, Location::start_of(file));
                out.adopt_predefined();
                config::read(out, file)
            }
        }
    }

    /// Settles the map for this program, adding whatever a board itself supplies to `object`.
    pub(crate) fn finish_map(&self, map: MemoryMap, object: &mut Object) -> MemoryMap {
        let Plan::Board(plan) = &self.0 else {
            return map;
        };
        let header = plan.header(object);
        startup::supply(object, &header);
        board_map::build(plan.board, header, object)
    }
}
