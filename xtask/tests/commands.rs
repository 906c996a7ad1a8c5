//! The commands, run as a person runs them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use polycart::harness::Frame;
use polycart::picture::Picture;
use tempfile::TempDir;

/// An empty folder to work in, but for `dart.obj`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("dart.obj", include_str!("../bench/dart.obj"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        polycart::output::write(&self.path(name), text.as_bytes(), &[]).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Gives whether it succeeded, and its standard output and error.
    fn run(&self, line: &str) -> (bool, String, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_polycart"))
            .args(line.split(' '))
            .current_dir(self.0.path())
            .env("PATH", self.0.path())
            .env_remove("POLYCART_EMULATOR")
            .env_remove("CC65_HOME")
            .output()
            .unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(!error.contains("panicked"), "{error}");
        (output.status.success(), out, error)
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let (succeeded, out, error) = self.run(line);
        assert!(succeeded, "`{line}`: {error}");
        out
    }

    #[track_caller]
    fn fails(&self, line: &str, message: &str) {
        let (succeeded, _, error) = self.run(line);
        assert!(!succeeded && error.contains(message), "`{line}`: {error}");
    }
}

/// The numbers in the first row that begins with `name`.
fn row(text: &str, name: &str) -> Vec<f64> {
    let line = text.lines().find_map(|line| line.strip_prefix(name));
    let cells = line
        .unwrap_or_else(|| panic!("no `{name}` in {text}"))
        .split_whitespace();
    cells
        .filter_map(|cell| cell.replace([',', '%'], "").parse().ok())
        .collect()
}

#[test]
fn rom_reports_on_a_model_and_repeats_itself_exactly() {
    let folder = Folder::new();
    let report = folder.succeeds("rom dart.obj --mapper mmc1");
    for part in [
        "dart.nes",
        "MMC1",
        "PRG-ROM",
        "5 vertices",
        "pictures a second",
        "frame hash",
    ] {
        assert!(report.contains(part), "{report}");
    }
    assert_eq!(folder.read("dart.nes")[6] >> 4, 1);
    folder.succeeds("rom dart.obj --mapper MMC1 --no-check -o out/again.nes");
    assert!(folder.read("dart.nes") == folder.read("out/again.nes"));
}

#[test]
fn rom_takes_the_manifest_here_or_else_the_showcase() {
    let folder = Folder::new();
    let report = folder.succeeds("rom");
    for part in [
        "showcase.nes",
        "scene 1  blocks",
        "solid",
        "wire",
        "outline",
    ] {
        assert!(report.contains(part), "{report}");
    }
    folder.write(
        "cart.toml",
        "camera.rho = 500\n[[object]]\nmodel = \"dart.obj\"\nposition = [0, 0, 9000]",
    );
    let (succeeded, report, warnings) = folder.run("rom -o game.nes");
    assert!(succeeded && report.contains("dart.obj") && warnings.contains("nothing is in view"));
}

#[test]
fn a_failed_command_leaves_its_output_and_its_input_as_they_were() {
    let folder = Folder::new();
    folder.write("game.nes", "earlier");
    folder.write("bad.toml", "[[object]]\nmodel = \"missing.obj\"");
    folder.fails("rom bad.toml -o game.nes", "bad.toml:2");
    assert_eq!(folder.read("game.nes"), b"earlier");

    let model = folder.read("dart.obj");
    folder.fails("rom dart.obj -o ./dart.obj", "is an input");
    folder.fails("rom dart.obj --no-check -o new/../dart.obj", "is an input");
    assert_eq!(folder.read("dart.obj"), model);
}

#[test]
fn bad_arguments_are_explained() {
    let folder = Folder::new();
    folder.write("broken.nes", "NES");
    for (line, message) in [
        ("rom broken.nes", "needs a manifest or a model"),
        ("rom dart.obj --style shiny", "wire, solid, outline"),
        (
            "shot broken.nes -o a.png",
            "broken.nes: this is not a cartridge",
        ),
        ("shot absent.nes -o a.png", "absent.nes: cannot read it"),
        ("shot broken.nes -o a.png --style wire", "already built"),
        ("shot dart.obj -o a.jpg", "must end in .png or .gif"),
        ("shot dart.obj -o a.png --scene 2", "there is no scene 2"),
        ("bench --seconds nan", "from 0.1 to 600"),
        ("profile dart.obj -o a.png", "must end in .svg"),
        ("test", "there is no cart.toml here"),
        ("test dart.obj", "there is no .test file"),
        ("test fly.test", "goes after --script"),
    ] {
        folder.fails(line, message);
    }
}

#[test]
fn shot_gives_the_same_frame_from_a_cart_and_from_its_rom() {
    let folder = Folder::new();
    folder.succeeds("rom dart.obj --no-check");
    folder.succeeds("shot dart.nes -o rom.png");
    folder.succeeds("shot dart.obj -o cart.PNG --frame 60");
    let [rom, cart] =
        ["rom.png", "cart.PNG"].map(|name| Picture::from_png(&folder.read(name)).unwrap());
    assert!(rom == cart);
    assert!(rom.count_differences(&Picture::from(&Frame::from_fn(|_, _| 0x0F))) > 100);
}

#[test]
fn a_gif_lasts_as_long_as_its_script_and_ends_on_its_last_frame() {
    let folder = Folder::new();
    folder.write("cart.toml", "[[object]]\nmodel = \"dart.obj\"");
    folder.write(
        "turn.test",
        "version 1\nwait 1 picture\nhold left\nwait 1.5 seconds\nrelease\nwait 0.5 seconds",
    );
    folder.succeeds("shot --script turn.test -o turn.gif");
    folder.succeeds("shot --script turn.test -o end.png");

    let bytes = folder.read("turn.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes.as_slice()).unwrap();
    let (mut screen, mut delays) = (vec![[0; 3]; Frame::WIDTH * Frame::HEIGHT], Vec::new());
    while let Some(patch) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [patch.left, patch.top, patch.width].map(usize::from);
        for (index, pixel) in patch.buffer.chunks(4).enumerate() {
            screen[(top + index / width) * Frame::WIDTH + left + index % width]
                .copy_from_slice(&pixel[..3]);
        }
        delays.push(patch.delay);
    }
    // The first picture's frame, and 120 more.
    assert_eq!(delays.iter().sum::<u16>(), 201);
    assert!(delays.len() > 20 && delays.iter().all(|&delay| delay >= 2));
    assert!(screen == Picture::from_png(&folder.read("end.png")).unwrap().pixels());
}

#[test]
fn test_blesses_a_cart_and_notices_a_change() {
    let folder = Folder::new();
    folder.write("game/cart.toml", "[[object]]\nmodel = \"../dart.obj\"");
    folder.write(
        "game/tests/start.test",
        "version 1\nwait 1 picture\nexpect frame first",
    );
    folder.fails(
        "test game",
        "start.test:3: on NTSC, frame `first` has not been blessed",
    );
    assert!(
        folder
            .succeeds("test game --bless")
            .contains("blessed 1 frame")
    );
    assert!(folder.succeeds("test game").ends_with("start.test: ok\n"));
    folder.succeeds("test game --mapper mmc1");

    folder.write(
        "game/cart.toml",
        "[[object]]\nmodel = \"../dart.obj\"\nrotation = [0, 0, 30]",
    );
    folder.fails("test game", "first-ntsc.difference.png");
}

#[test]
fn test_takes_any_rom_with_its_labels() {
    let folder = Folder::new();
    let program = polycart_asm::Assembly::new(polycart_asm::Board::Nrom.layout())
        .add_file("lives.s")
        .link(&|_: &str| Ok(b"reset: lda #3\n sta $0300\n jmp *".to_vec()))
        .unwrap();
    fs::write(folder.path("lives.nes"), program.image()).unwrap();
    folder.write("lives.lbl", "al 000300 .lives\r\n");
    folder.write(
        "tests/lives.test",
        "version 1\nwait 1 frame\nexpect $300 = 3\nexpect lives = 3",
    );
    folder.fails(
        "test lives.nes",
        "lives.test:4: on NTSC, `lives` is not known",
    );
    folder.succeeds("test lives.nes --labels lives.lbl --region pal,dendy");
    folder.fails(
        "test lives.nes --labels dart.obj",
        "dart.obj:1: a line of a label file",
    );
}

#[test]
fn bench_takes_the_manifest_here_or_else_the_benchmarks() {
    let folder = Folder::new();
    let table = folder.succeeds("bench --seconds 0.1");
    assert!(
        table.contains("\ntown-solid ") && table.contains("\nfleet-wire "),
        "{table}"
    );

    folder.write("cart.toml", "[[object]]\nmodel = \"dart.obj\"");
    assert_eq!(
        folder.succeeds("bench --seconds 0.1"),
        folder.succeeds("bench cart.toml --seconds 0.1")
    );
}

#[test]
fn bench_and_profile_account_for_every_cycle() {
    let folder = Folder::new();
    let name = if cfg!(windows) { "a&b" } else { "<a&b>" };
    folder.write(
        &format!("{name}.toml"),
        "[[object]]\nmodel = \"dart.obj\"\nspin = [30, 20, 50]",
    );
    let bench = folder.succeeds(&format!("bench {name}.toml --seconds 1"));
    let figures = row(&bench, name);
    let (rate, total) = (figures[0], figures[figures.len() - 1]);
    assert!((rate * total / 1_789_773.0 - 1.0).abs() < 0.005, "{bench}");

    let profile = folder.succeeds(&format!(
        "profile {name}.toml --seconds 1 --top 9999 -o flames.svg"
    ));
    assert!((row(&profile, "total")[0] - total).abs() < 8.0, "{profile}");
    let routines = profile
        .split("\n\n")
        .find(|table| table.starts_with("routine"))
        .unwrap();
    let own_and_inclusive = |line: &str| row(line, line.split(' ').next().unwrap());
    let routines: Vec<_> = routines.lines().skip(1).map(own_and_inclusive).collect();
    let own: f64 = routines.iter().map(|figures| figures[0]).sum();
    assert!((own - total).abs() < routines.len() as f64, "{profile}");
    assert!(
        routines
            .iter()
            .all(|figures| figures[0] <= figures[2] && figures[2] <= total + 8.0)
    );

    let svg = String::from_utf8(folder.read("flames.svg")).unwrap();
    assert!(svg.contains("a&amp;b") && !svg.contains("<a&"));
}

#[test]
fn run_names_an_emulator_that_is_not_there() {
    let folder = Folder::new();
    folder.fails(
        "run dart.obj --no-check --emulator absent",
        "there is no program `absent`",
    );
}

#[cfg(unix)]
#[test]
fn run_hands_the_rom_to_the_emulator_as_one_argument() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    folder.write("fceux", "#!/bin/sh\necho \"opened $# $1\"\n");
    fs::set_permissions(folder.path("fceux"), fs::Permissions::from_mode(0o755)).unwrap();
    let out = folder.succeeds("run dart.obj --no-check --output=-a;$b.nes");
    let opened = out
        .lines()
        .last()
        .unwrap()
        .strip_prefix("opened 1 ")
        .unwrap();
    assert!(
        opened.starts_with('/') && opened.ends_with("/-a;$b.nes"),
        "{out}"
    );
}

#[test]
fn no_command_replaces_a_file_of_another_kind() {
    let folder = Folder::new();
    for (command, name) in [
        ("rom", "ship.obj"),
        ("shot", "notes.png"),
        ("shot", "notes.gif"),
        ("profile --seconds 0.5", "notes.svg"),
    ] {
        folder.write(name, "v 0 0 0\n");
        let (passed, _, error) = folder.run(&format!("{command} dart.obj -o {name}"));
        assert!(!passed && error.contains("would be overwritten"), "{error}");
        assert_eq!(folder.read(name), b"v 0 0 0\n");
    }
}

#[test]
fn without_cc65_c_says_how_to_install_it() {
    let folder = Folder::new();
    folder.write("cart.toml", "cart.code = ['game.c']");
    folder.write("game.c", "int lives;\n");
    for command in ["rom", "new game --lang c"] {
        let (passed, _, error) = folder.run(command);
        assert!(!passed && error.contains("apt install cc65"), "{error}");
    }
    assert!(!folder.path("game").exists());
}
