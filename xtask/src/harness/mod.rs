//! Runs cartridges with no display, in tetanes-core, and holds them to a real console's rules.
//!
//! [`Console`] runs a whole cartridge, and [`Routines`] calls one subroutine at a time.

mod buttons;
mod cartridge;
mod console;
mod fault;
mod frame;
mod region;
mod routine;
mod step;
mod strict;

pub use buttons::{Buttons, Pad};
pub use cartridge::{Cartridge, Location, Site};
pub(crate) use console::rgb;
pub use console::{Console, PowerOn, Setup};
pub use fault::{Error, Fault, Rule};
pub use frame::{Frame, FrameHash};
pub use region::{Beam, Region};
pub use routine::{Returned, Routines};
pub use step::{Access, Direction, Interrupt, Registers, Step};
