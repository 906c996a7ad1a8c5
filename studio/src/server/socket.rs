//! Carries messages between a page's WebSocket and the session, with a thread for each direction.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::StatusCode;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::http;
use crate::protocol::{MAX_DROP_BYTES, MAX_HEADER_BYTES};
use crate::session::Event;
use crate::tab::{Tab, TabId};

const MAX_MESSAGE_BYTES: usize = 4 + MAX_HEADER_BYTES + MAX_DROP_BYTES;
const QUEUED_MESSAGES: usize = 256;

/// Returns when the connection has closed.
pub fn converse(
    stream: TcpStream,
    request: &Request,
    id: TabId,
    events: &SyncSender<Event>,
) -> io::Result<()> {
    let Ok(response) = create_response(request) else {
        return http::refuse(&stream, StatusCode::BAD_REQUEST);
    };
    write_response(&stream, &response).map_err(io::Error::other)?;
    stream.set_read_timeout(None)?;
    let (outbox, queue) = mpsc::sync_channel(QUEUED_MESSAGES);
    events.send(Event::Opened(Tab::new(id, outbox))).ok();
    thread::scope(|scope| {
        scope.spawn(|| write_all(&stream, queue));
        read_all(&stream, id, events);
        events.send(Event::Closed(id)).ok();
    });
    Ok(())
}

/// Until the page closes the connection, breaks the protocol, or sends too much at once.
fn read_all(stream: &TcpStream, id: TabId, events: &SyncSender<Event>) {
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let mut socket = WebSocket::from_raw_socket(ReadOnly(stream), Role::Server, Some(config));
    while let Ok(message) = socket.read() {
        if message.is_binary() || message.is_text() {
            events.send(Event::Received(id, message.into_data())).ok();
        }
    }
}

/// Until the session lets go of the tab, or the page stops reading.
fn write_all(stream: &TcpStream, queue: Receiver<Vec<u8>>) {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    if (queue.into_iter()).all(|message| socket.send(Message::binary(message)).is_ok()) {
        // The page answers this by closing, which ends the reading.
        socket.close(None).ok();
        stream.shutdown(Shutdown::Write).ok();
    } else {
        stream.shutdown(Shutdown::Both).ok();
    }
}

/// Drops the reading side's automatic replies, which could land in the middle of a message.
struct ReadOnly<'a>(&'a TcpStream);

impl Read for ReadOnly<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for ReadOnly<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
