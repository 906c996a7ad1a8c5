//! Running a ROM at the console's speed, and recording what happens.

mod clip;
mod machine;
mod pace;
mod pads;
mod recording;

pub use self::clip::Clip;
pub use self::machine::Machine;
pub use self::pace::Pace;
pub use self::pads::Pads;
pub use self::recording::{Recorded, Recorder, RecordingState};
