//! Plays a cartridge in a browser. The ROM runs here, and a local page gets its picture and sound.
//!
//! ```text
//! page <-> server <-> session <-> play    (the console, its meter, and recordings)
//!                        ^
//!                        +------> build   (files and settings to a ROM, on other threads)
//! ```
//!
//! One thread, the session, owns all the state, and the others send it events. These always hold:
//!
//! - It listens on the loopback address only, and answers only its own page.
//! - It writes no file, and reads only through the [`Input`]'s files. A dropped model can read
//!   nothing but what was dropped with it.
//! - Every queue and history has a limit, so memory does not grow with time.

mod build;
mod download;
mod note;
mod play;
mod protocol;
mod server;
mod session;
mod status;
mod tab;

use std::net::SocketAddr;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

pub use self::build::{Input, MemoryFiles};
pub use self::server::{ListenError, Listener};
use self::session::{Event, Session};

/// With more events waiting than this, their senders wait too.
const QUEUED_EVENTS: usize = 16;

/// A studio, which runs on threads of its own until the program ends.
pub struct Studio {
    address: SocketAddr,
    events: SyncSender<Event>,
}

impl Studio {
    /// Starts to build the input, and to serve the page.
    pub fn start(input: Input, listener: Listener) -> Self {
        let (events, inbox) = mpsc::sync_channel(QUEUED_EVENTS);
        let address = listener.address();
        let (from_builder, from_server) = (events.clone(), events.clone());
        thread::spawn(move || Session::new(input, from_builder).run(&inbox));
        thread::spawn(move || listener.serve(&from_server));
        Self { address, events }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Builds the input again, and restarts the scene that is showing.
    pub fn input_has_changed(&self) {
        self.events.send(Event::InputChanged).ok();
    }
}
