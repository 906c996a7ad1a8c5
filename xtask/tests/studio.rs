//! Starting the studio, and its tests in a browser, which are in `studio/tests`.

use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use polycart::{Disk, Files};
use tempfile::TempDir;

const POLYCART: &str = env!("CARGO_BIN_EXE_polycart");
const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// A command in a folder that holds `dart.obj`, with no other program on its `PATH`.
fn polycart(line: &str) -> (Command, TempDir) {
    let folder = TempDir::new().unwrap();
    let model = folder.path().join("dart.obj");
    std::fs::write(model, include_str!("../bench/dart.obj")).unwrap();
    let mut command = Command::new(POLYCART);
    (command.args(line.split(' ')).current_dir(&folder))
        .env("PATH", folder.path())
        .env_remove("POLYCART_EMULATOR");
    (command, folder)
}

/// Gives the lines of output that come before the address, and the page that is served there.
fn served(line: &str) -> (Vec<String>, String) {
    let (mut command, _folder) = polycart(line);
    let mut child = (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()).unwrap();
    let (mut before, mut page) = (Vec::new(), String::new());
    for line in BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok)
    {
        if let Some(host) = line
            .strip_prefix("http://")
            .and_then(|it| it.strip_suffix('/'))
        {
            let fetched = TcpStream::connect(host).and_then(|mut stream| {
                write!(stream, "GET / HTTP/1.1\r\nHost: {host}\r\n\r\n")?;
                stream.read_to_string(&mut page)
            });
            before.extend(fetched.err().map(|error| error.to_string()));
            break;
        }
        before.push(line);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    (before, page)
}

/// Unlike `eprintln!`, this is seen when the test passes.
fn skip(message: &str) {
    writeln!(std::io::stderr(), "skipped: {message}").ok();
}

#[test]
fn the_first_line_is_the_address() {
    let (before, page) = served("studio --port 0 --no-open");
    assert_eq!(before, [""; 0]);
    assert!(page.contains("<title>polycart studio</title>"), "{page}");
}

#[test]
fn a_busy_port_or_a_wrong_input_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (input, message) in [
        ("dart.obj", &*format!("port {port} is in use")),
        ("absent.obj", "absent.obj: cannot read it"),
        ("game.nes", "needs a manifest or a model"),
    ] {
        let (mut command, _folder) = polycart(&format!("studio {input} --port {port} --no-open"));
        let output = command.output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn run_falls_back_to_the_studio() {
    if polycart::player::find(None).unwrap().is_some() {
        return skip("`run` without an emulator, since one is installed");
    }
    let (before, page) = served("run dart.obj --no-check --port 0 --no-open");
    assert!(before[0].ends_with("dart.nes"), "{before:?}");
    assert!(page.contains("<title>polycart studio</title>"), "{page}");
}

#[test]
fn the_page_works_in_a_browser() {
    let studio = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("studio");
    let (node, browser) = match browser_tools(&studio) {
        Ok(tools) => tools,
        Err(lack) if env::var_os("POLYCART_NEEDS_BROWSER").is_some() => panic!("{lack}"),
        Err(lack) => return skip(&format!("the studio's browser tests; {lack}")),
    };
    let folder = studio.join("tests");
    let mut files = Disk.names_in(&folder);
    files.retain(|name| name.to_string_lossy().ends_with(".test.js"));
    assert!(!files.is_empty());
    let output = Command::new(node)
        .args(["--test", "--test-reporter=spec"])
        .args(files)
        .current_dir(folder)
        .env("POLYCART", POLYCART)
        .env("POLYCART_BROWSER", browser)
        .output()
        .unwrap();
    let report = [output.stdout, output.stderr].concat();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&report)
    );
}

fn browser_tools(studio: &Path) -> Result<(PathBuf, PathBuf), &'static str> {
    let node = which::which("node").map_err(|_| "install Node.js")?;
    let browser = match env::var_os("POLYCART_BROWSER") {
        Some(name) => which::which(name).ok(),
        None => BROWSERS.iter().find_map(|name| which::which(name).ok()),
    };
    let browser = browser.ok_or("install Chromium, or give its path in POLYCART_BROWSER")?;
    match studio.join("node_modules/playwright-core").is_dir() {
        true => Ok((node, browser)),
        false => Err("run `npm ci` in the folder `studio`"),
    }
}
