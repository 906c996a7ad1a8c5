//! Judges and measures a ROM by running it in the emulator.
//!
//! - [`reference`](mod@reference) draws what a scene should look like, and compares a frame with that.
//! - [`check`] is the run that a new ROM must pass.
//! - [`script`] plays test scripts.
//! - [`profile`] counts where the cycles go.
//!
//! These always hold:
//!
//! - The reference renderer reads the engine's `Cart` as plain data, and calls none of its code.
//! - The crate touches no disk, terminal or thread. It reads through the caller's `Files`, and
//!   returns the files to write. Work that can be done in parallel is offered one region at a time.

pub mod check;
pub mod picture;
pub mod profile;
pub mod reference;
pub mod script;
pub mod table;
