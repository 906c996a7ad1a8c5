//! From files and settings to a ROM.

mod builder;
mod dropped;
mod files;
mod job;
mod settings;
mod subject;

pub use self::builder::{Builder, News, Ticket};
pub use self::dropped::DroppedFile;
pub use self::files::MemoryFiles;
pub use self::job::Build;
pub use self::settings::{Setting, Settings};
pub use self::subject::{Input, Subject};
