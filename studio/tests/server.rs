//! The server and the session, without a browser.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use polycart_emulator::Frame;
use polycart_project::Overrides;
use polycart_studio::{Input, ListenError, Listener, MemoryFiles, Studio};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

const TETRAHEDRON: &str =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
/// Only so that a failure does not hang.
const PATIENCE: Duration = Duration::from_secs(120);

fn start() -> Studio {
    let files = [
        ("cart.toml", "[[object]]\nmodel = 'a.obj'"),
        ("a.obj", TETRAHEDRON),
    ];
    let input = Input {
        path: "cart.toml".into(),
        files: Arc::new(MemoryFiles::from_iter(files)),
        overrides: Overrides::default(),
    };
    Studio::start(input, Listener::bind(Some(0)).unwrap())
}

fn connect(studio: &Studio) -> TcpStream {
    let stream = TcpStream::connect(studio.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// `{port}` in the headers stands for the studio's.
fn status_of(studio: &Studio, line: &str, headers: &str) -> u16 {
    let headers = headers.replace("{port}", &studio.address().port().to_string());
    let (mut stream, mut start) = (connect(studio), [0; "HTTP/1.1 200".len()]);
    let request = format!("{line} HTTP/1.1\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

struct Page(WebSocket<TcpStream>);

impl Page {
    fn open(studio: &Studio) -> Self {
        let address = format!("ws://{}/socket", studio.address());
        Self(tungstenite::client(address, connect(studio)).unwrap().0)
    }

    fn send(&mut self, command: Value, payload: &[u8]) {
        let header = command.to_string();
        let length = (header.len() as u32).to_le_bytes();
        let message = [&length, header.as_bytes(), payload].concat();
        self.0.send(Message::binary(message)).unwrap();
    }

    fn receive(&mut self) -> (Value, Vec<u8>) {
        let message = self.0.read().unwrap().into_data();
        let (length, rest) = message.split_first_chunk().unwrap();
        let (header, payload) = rest.split_at(u32::from_le_bytes(*length) as usize);
        (serde_json::from_slice(header).unwrap(), payload.to_vec())
    }

    fn next(&mut self, kind: &str) -> (Value, Vec<u8>) {
        (std::iter::repeat_with(|| self.receive()).find(|(header, _)| header["type"] == kind))
            .unwrap()
    }

    fn built(&mut self) -> Value {
        let mut statuses = std::iter::repeat_with(|| self.next("status").0);
        statuses.find(|it| it["building"].is_null()).unwrap()
    }

    fn next_picture(&mut self) -> Value {
        loop {
            self.send(json!({"type": "shown", "frames": 100}), &[]);
            let picture = self.next("frame").0["picture"].take();
            if !picture.is_null() {
                return picture;
            }
        }
    }
}

#[test]
fn it_listens_on_loopback_and_names_a_busy_port() {
    let address = start().address();
    assert!(address.ip().is_loopback());
    let busy = Listener::bind(Some(address.port()));
    assert!(matches!(busy, Err(ListenError::Busy(port)) if port == address.port()));
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let studio = start();
    for (host, origin, is_own) in [
        ("127.0.0.1:{port}", Some("http://127.0.0.1:{port}"), true),
        ("localhost:{port}", Some("http://localhost:{port}"), true),
        ("localhost:{port}", None, true),
        ("site.test:{port}", None, false),
        ("site.test:{port}", Some("http://site.test:{port}"), false),
        ("localhost.site.test:{port}", None, false),
        ("localhost", None, false),
        ("localhost:{port}\r\nHost: site.test", None, false),
        ("localhost:{port}", Some("http://site.test"), false),
        ("localhost:{port}", Some("http://localhost:1"), false),
        ("localhost:{port}", Some("null"), false),
    ] {
        let origin = origin.map_or(String::new(), |it| format!("Origin: {it}\r\n"));
        let headers = format!("Host: {host}\r\n{origin}{UPGRADE}");
        let statuses = ["GET /", "GET /socket"].map(|line| status_of(&studio, line, &headers));
        let expected = if is_own { [200, 101] } else { [403, 403] };
        assert_eq!(statuses, expected, "{headers}");
    }
    assert_eq!(status_of(&studio, "GET /", ""), 403);
}

#[test]
fn it_serves_no_file_but_the_pages() {
    let studio = start();
    for (line, status) in [
        ("GET /main.js?v=1", 200),
        ("GET /cart.toml", 404),
        ("GET /a.obj", 404),
        ("GET /eslint.config.js", 404),
        ("GET /../eslint.config.js", 404),
        ("GET /%2e%2e/eslint.config.js", 404),
        ("GET /socket", 400),
        ("POST /", 405),
        ("GET", 400),
    ] {
        let answer = status_of(&studio, line, "Host: localhost:{port}\r\n");
        assert_eq!(answer, status, "{line}");
    }
}

#[test]
fn a_wrong_command_is_refused_and_changes_nothing() {
    let studio = start();
    let mut page = Page::open(&studio);
    let before = page.built();
    let short_file = json!([{"path": "b.obj", "bytes": 9}]);
    for (command, reason) in [
        (json!({"type": "dance"}), "not understood"),
        (json!({"type": "region", "name": "secam"}), "no region"),
        (json!({"type": "set", "setting": {"faces": 1}}), "from 4 to"),
        (json!({"type": "set", "setting": {"up": "w"}}), "choices"),
        (json!({"type": "set", "setting": {"model": 3}}), "no such"),
        (json!({"type": "drop", "files": []}), "no file"),
        (json!({"type": "drop", "files": short_file}), "arrive whole"),
        (json!({"type": "mark"}), "start a recording"),
        (
            json!({"type": "download", "file": {"kind": "script", "name": "../a"}}),
            "name the test",
        ),
    ] {
        page.send(command, b"v 0");
        let refusal = page.next("refusal").0["reason"].to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    page.0.send(Message::binary(vec![0xFF; 6])).unwrap();
    assert!(page.next("refusal").0.to_string().contains("cut short"));
    page.send(json!({"type": "resume"}), &[]);
    assert_eq!(page.built(), before);
}

#[test]
fn an_oversized_message_ends_only_its_own_connection() {
    let studio = start();
    let mut page = Page::open(&studio);
    page.built();
    let gibibyte_frame = [&[0x82, 0xFF][..], &(1_u64 << 30).to_be_bytes(), &[0; 4]].concat();
    page.0.get_mut().write_all(&gibibyte_frame).unwrap();
    assert!(std::iter::from_fn(|| page.0.read().ok()).any(|message| message.is_close()));
    assert!(Page::open(&studio).next_picture()["tiles"].as_u64() > Some(0));
}

#[test]
fn the_console_waits_for_a_page_that_shows_nothing() {
    let studio = start();
    let mut page = Page::open(&studio);
    let first = page.next("frame").0["number"].as_u64().unwrap();
    let waiting = first + 3;
    while page.next("frame").0["number"] != waiting {}
    // Time enough for more frames, were it not waiting.
    std::thread::sleep(Duration::from_millis(200));
    let mut newer = Page::open(&studio);
    assert_eq!(page.receive().0["type"], "replaced");
    assert_eq!(newer.next("frame").0["number"], waiting);
    assert_eq!(newer.next("frame").0["number"], waiting + 1);
}

#[test]
fn a_pictures_cycles_fill_its_frames_and_its_tiles_cover_its_lines() {
    let studio = start();
    let mut page = Page::open(&studio);
    let (_, runs) = page.next("frame");
    let runs = runs.chunks(2).map(|it| u16::from_le_bytes([it[0], it[1]]));
    let pixels = Vec::from_iter(runs.flat_map(|it| vec![it % 512; usize::from(it / 512) + 1]));
    let inked = (pixels.iter().enumerate()).filter(|(_, pixel)| **pixel != pixels[0]);
    let cell = |(at, _)| (at / Frame::WIDTH / 8, at % Frame::WIDTH / 8);
    let cells = std::collections::BTreeSet::from_iter(inked.map(cell)).len() as f64;

    let picture = page.next_picture();
    let number = |value: &Value| value.as_f64().unwrap();
    let cycles: f64 = (picture["cycles"].as_array().unwrap().iter().map(number)).sum();
    assert!((cycles - 29_780.5 * number(&picture["frames"])).abs() < 20.0);
    let tiles = number(&picture["tiles"]);
    assert!((cells..1.3 * cells).contains(&tiles), "{tiles} for {cells}");

    page.send(json!({"type": "set", "setting": {"style": "blocks"}}), &[]);
    while page.built()["cart"]["scenes"][0]["style"] != "blocks" {}
    assert_eq!(page.next_picture()["tiles"], 0);
}

#[test]
fn a_zip_of_several_models_offers_each() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in ["b.obj", "b.mtl", "__MACOSX/._b.obj", "more/a.obj"] {
        (zip.start_file(name, zip::write::SimpleFileOptions::default())).unwrap();
        zip.write_all(TETRAHEDRON.as_bytes()).unwrap();
    }
    let zip = zip.finish().unwrap().into_inner();
    let studio = start();
    let mut page = Page::open(&studio);
    page.built();
    let files = json!([{"path": "pack.zip", "bytes": zip.len()}]);
    page.send(json!({"type": "drop", "files": files}), &zip);
    let models = json!(["pack.zip/b.obj", "pack.zip/more/a.obj"]);
    let status = page.built();
    assert_eq!(status["models"], models);
    assert_eq!(status["cart"]["name"], "b", "{}", status["errors"]);
}
