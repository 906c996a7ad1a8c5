//! The local server: the page's files over HTTP, and all else over one WebSocket.

mod guard;
mod http;
mod page;
mod socket;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::SyncSender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tungstenite::http::StatusCode;

use crate::session::Event;
use crate::tab::TabId;

const USUAL_PORT: u16 = 6502;
const ANY_PORT: u16 = 0;
const MOST_CONNECTIONS: usize = 128;
/// For a request to arrive, or for the other end to take what is sent.
const TIMEOUT: Duration = Duration::from_secs(30);
/// Before trying again, when the system has no room for another connection.
const RESPITE: Duration = Duration::from_millis(50);

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("port {0} is in use; choose another with --port, or any free one with --port 0")]
    Busy(u16),
    #[error("cannot listen on port {0}: {1}")]
    Other(u16, io::Error),
}

/// A port on the loopback address.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    /// Port 0 is any free one. Without a port it is 6502, or any other if that cannot be had.
    pub fn bind(port: Option<u16>) -> Result<Self, ListenError> {
        let Some(port) = port else {
            return Self::bind(Some(USUAL_PORT)).or_else(|_| Self::bind(Some(ANY_PORT)));
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|socket| {
            let address = socket.local_addr()?;
            Ok(Self { socket, address })
        });
        listener.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => ListenError::Busy(port),
            _ => ListenError::Other(port, error),
        })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn serve(self, events: &SyncSender<Event>) {
        let port = self.address.port();
        let mut connections = Vec::<JoinHandle<_>>::new();
        for (id, stream) in (0..).map(TabId).zip(self.socket.incoming()) {
            connections.retain(|thread| !thread.is_finished());
            match stream {
                Ok(stream) if connections.len() < MOST_CONNECTIONS => {
                    let events = events.clone();
                    connections.push(thread::spawn(move || answer(stream, port, id, &events)));
                }
                _ => thread::sleep(RESPITE),
            }
        }
    }
}

fn answer(stream: TcpStream, port: u16, id: TabId, events: &SyncSender<Event>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let request = match http::read_request(&stream)? {
        Ok(request) => request,
        Err(status) => return http::refuse(&stream, status),
    };
    let Some(host) = guard::own_host(&request, port) else {
        return http::refuse(&stream, StatusCode::FORBIDDEN);
    };
    match request.uri().path() {
        "/socket" => socket::converse(stream, &request, id, events),
        path => match page::file(path) {
            Some(file) => http::send_file(&stream, file, host),
            None => http::refuse(&stream, StatusCode::NOT_FOUND),
        },
    }
}
