//! Runs cartridges with no display, in tetanes-core, and holds them to a real console's rules.
//!
//! [`Console`] runs a whole cartridge, and [`Routines`] calls one subroutine at a time.
//! The `polycart` library exports this crate as `polycart::harness`. These always hold:
//!
//! - Equal ROMs, setups and buttons give equal frames.
//! - No other crate uses tetanes-core, and none of its types are in this crate's interface.
//! - It runs any `.nes` file, and knows polycart's engine only by the names of its symbols.
//! - The crate touches no disk, terminal or thread.

mod buttons;
mod cartridge;
mod console;
mod fault;
mod frame;
mod labels;
mod pictures;
mod region;
mod routine;
mod step;
mod strict;

pub use buttons::{Buttons, Pad};
pub use cartridge::{Cartridge, Location, Site};
pub use console::{Console, PowerOn, Setup, Watcher};
pub use fault::{Error, Fault, Rule};
pub use frame::{Frame, FrameHash};
pub use labels::{BadLabel, Labels};
pub use pictures::PICTURES_SHOWN;
pub use region::{Beam, Region};
pub use routine::{Returned, Routines};
pub use step::{Access, Direction, Interrupt, Registers, Step};
