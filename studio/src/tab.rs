//! The session's end of the connection to a page.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::thread::{self, JoinHandle};

use polycart_emulator::Frame;

use crate::download::{Download, Snapshot};
use crate::play::Machine;
use crate::protocol::{FrameHeader, Message, pixel_runs};

/// The console waits while the page is this far behind, as it is when its tab is hidden. So on a
/// busy computer the game slows down, and the delay does not grow.
const MOST_UNSHOWN_FRAMES: u32 = 4;
/// The most files that are made at once.
const MOST_DOWNLOADS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TabId(pub u64);

/// Dropping it closes the connection, once all that was sent has gone.
pub struct Tab {
    pub id: TabId,
    outbox: Outbox,
    unshown_frames: u32,
    /// What the page has on its screen.
    pixels: Option<Arc<Frame>>,
    downloads: Vec<JoinHandle<()>>,
}

#[derive(Clone)]
struct Outbox(SyncSender<Vec<u8>>);

impl Outbox {
    /// The queue is full only if the page has stopped reading, and then the connection times out.
    fn send(&self, message: &Message, payload: &[u8]) {
        self.0.try_send(message.encode(payload)).ok();
    }
}

impl Tab {
    pub fn new(id: TabId, outbox: SyncSender<Vec<u8>>) -> Self {
        Self {
            id,
            outbox: Outbox(outbox),
            unshown_frames: 0,
            pixels: None,
            downloads: Vec::new(),
        }
    }

    pub fn send(&self, message: &Message) {
        self.outbox.send(message, &[]);
    }

    pub fn is_ready_for_frame(&self) -> bool {
        self.unshown_frames < MOST_UNSHOWN_FRAMES
    }

    pub fn note_shown(&mut self, frames: u32) {
        self.unshown_frames = self.unshown_frames.saturating_sub(frames);
    }

    /// Sends the machine's last frame. One that has just been run has its sound and its cost too.
    pub fn send_frame(&mut self, machine: &Machine, is_new: bool) {
        let (console, frame) = (machine.console(), machine.clip().last());
        let sound = if is_new { console.sound() } else { &[] };
        let mut payload = Vec::from_iter(sound.iter().flat_map(|sample| sample.to_le_bytes()));
        let before = self.pixels.replace(frame.clone());
        if !before.is_some_and(|before| Arc::ptr_eq(&before, frame)) {
            payload.extend(pixel_runs(frame).flat_map(u16::to_le_bytes));
        }
        let header = FrameHeader {
            number: console.frames(),
            scene: machine.scene(),
            pads: machine.pads().map(|buttons| buttons.0),
            samples: sound.len(),
            picture: machine.new_picture().filter(|_| is_new).map(Into::into),
        };
        self.outbox.send(&Message::Frame(header), &payload);
        self.unshown_frames = self.unshown_frames.saturating_add(1);
    }

    /// Makes the file on another thread, since a GIF takes many frames' time.
    pub fn send_file(&mut self, download: Download, snapshot: Snapshot) -> Result<(), String> {
        self.downloads.retain(|thread| !thread.is_finished());
        if self.downloads.len() == MOST_DOWNLOADS {
            return Err("other files are still being made; try again in a moment".to_owned());
        }
        let outbox = self.outbox.clone();
        let send = move || match download.make(&snapshot) {
            Ok((name, bytes)) => outbox.send(&Message::File { name: &name }, &bytes),
            Err(reason) => outbox.send(&Message::Refusal { reason: &reason }, &[]),
        };
        self.downloads.push(thread::spawn(send));
        Ok(())
    }
}
