//! Keeps other sites from driving the studio through the user's browser.

use tungstenite::handshake::server::Request;
use tungstenite::http::header::{HOST, ORIGIN};

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
/// Browsers leave this port out of an address.
const HTTP_PORT: &str = "80";

/// The request's `Host`, if that and any `Origin` are the studio's own.
///
/// A site that has pointed its own name at this computer shows in `Host`. Any other shows in
/// `Origin`, which browsers send with every WebSocket.
pub fn own_host(request: &Request, port: u16) -> Option<&str> {
    let headers = request.headers();
    let [host] = Vec::from_iter(headers.get_all(HOST))[..] else {
        return None;
    };
    let host = host.to_str().ok()?;
    let (name, given_port) = host.split_once(':').unwrap_or((host, HTTP_PORT));
    let own_origin = format!("http://{host}");
    let is_own = OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
        && given_port == port.to_string()
        && (headers.get_all(ORIGIN).iter()).all(|origin| *origin == own_origin);
    is_own.then_some(host)
}
