//! As much HTTP as the page needs: one GET for each connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use tungstenite::error::{Error, ProtocolError};
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::Request;
use tungstenite::http::StatusCode;

use super::page::PageFile;

/// Other local servers' cookies come here too, and can be large.
const MAX_REQUEST_BYTES: usize = 64 << 10;

/// The inner error is the answer to a request that is not understood.
pub fn read_request(mut stream: &TcpStream) -> io::Result<Result<Request, StatusCode>> {
    let (mut bytes, mut filled) = (vec![0; MAX_REQUEST_BYTES], 0);
    while filled < bytes.len() {
        match stream.read(&mut bytes[filled..])? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            count => filled += count,
        }
        match Request::try_parse(&bytes[..filled]) {
            Ok(None) => {}
            Ok(Some((_, request))) => return Ok(Ok(request)),
            Err(Error::Protocol(ProtocolError::WrongHttpMethod)) => {
                return Ok(Err(StatusCode::METHOD_NOT_ALLOWED));
            }
            Err(_) => return Ok(Err(StatusCode::BAD_REQUEST)),
        }
    }
    Ok(Err(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE))
}

/// The page may load nothing from elsewhere, run no inline script, and be in no other site's frame.
pub fn send_file(stream: &TcpStream, file: PageFile, host: &str) -> io::Result<()> {
    let policy = format!(
        "default-src 'self'; connect-src ws://{host}; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'"
    );
    respond(stream, StatusCode::OK, file.media_type, &policy, file.bytes)
}

pub fn refuse(stream: &TcpStream, status: StatusCode) -> io::Result<()> {
    let (text, policy) = (format!("{status}\n"), "default-src 'none'");
    respond(stream, status, "text/plain", policy, text.as_bytes())
}

fn respond(
    mut stream: &TcpStream,
    status: StatusCode,
    media_type: &str,
    policy: &str,
    body: &[u8],
) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 {status}\r\n\
         Allow: GET\r\n\
         Cache-Control: no-store\r\n\
         Connection: close\r\n\
         Content-Length: {}\r\n\
         Content-Security-Policy: {policy}\r\n\
         Content-Type: {media_type}\r\n\
         Cross-Origin-Resource-Policy: same-origin\r\n\
         X-Content-Type-Options: nosniff\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), body].concat())
}
