//! `polycart asm`, run as a person runs it.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const MAIN: &str = ".include \"lives.inc\"\nreset: lda #LIVES\n    ldx #LEVEL\n";
const FLAT: &str = "MEMORY { ROM: start = $8000, size = $100; } SEGMENTS { CODE: load = ROM; }";

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in [
        ("src/main.s", MAIN),
        ("my lib/lives.inc", "LIVES = 3"),
        ("flat.cfg", FLAT),
    ] {
        polycart::output::write(&folder.path().join(name), text.as_bytes(), &[]).unwrap();
    }
    folder
}

/// Builds `src/main.s`. Gives standard error, as `Err` if the command failed.
fn asm(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_polycart"))
        .args(["asm", "src/main.s", "-I", "my lib"])
        .args(arguments.split(' '))
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert_eq!(output.stdout, b"");
    let said = String::from_utf8(output.stderr).unwrap();
    if output.status.success() {
        Ok(said)
    } else {
        Err(said)
    }
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn defines_are_read_as_ca65_reads_them() {
    let folder = project();
    for (value, byte) in [
        ("", 0),
        ("=42", 42),
        ("=$2A", 42),
        ("=0x2a", 42),
        ("=052", 42),
        ("=-1", 255),
    ] {
        assert_eq!(
            asm(&folder, &format!("-C flat.cfg -o out.bin -DLEVEL{value}")).unwrap(),
            ""
        );
        assert_eq!(read(&folder, "out.bin"), [0xA9, 3, 0xA2, byte]);
    }
    assert!(
        asm(&folder, "-o out.bin -D LEVEL=one")
            .unwrap_err()
            .contains("`one` is not a 32-bit number")
    );
}

#[test]
fn a_board_gives_the_header() {
    let folder = project();
    asm(
        &folder,
        "-D LEVEL -o game.nes --board mmc1 --battery --mirroring horizontal",
    )
    .unwrap();
    assert_eq!(
        read(&folder, "game.nes")[..11],
        *b"NES\x1A\x02\x00\x12\x08\0\0\x70"
    );
    assert!(
        asm(&folder, "-o game.nes --board mmc5")
            .unwrap_err()
            .contains("there are NROM")
    );
}

#[test]
fn a_failed_build_names_the_line_and_keeps_the_old_rom() {
    let folder = project();
    asm(&folder, "-D LEVEL -o game.nes").unwrap();
    let before = read(&folder, "game.nes");
    assert!(
        asm(&folder, "-D LEVEL=300 -o game.nes")
            .unwrap_err()
            .contains("src/main.s:3")
    );
    assert_eq!(read(&folder, "game.nes"), before);
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = project();
    for output in ["src/main.s", "./flat.cfg", "src/../flat.cfg"] {
        let said = asm(&folder, &format!("-D LEVEL -C flat.cfg -g -o {output}")).unwrap_err();
        assert!(said.contains("this is an input"), "{said}");
    }
    assert_eq!(read(&folder, "src/main.s"), MAIN.as_bytes());
    assert!(
        asm(&folder, "-D LEVEL -g -o game.map")
            .unwrap_err()
            .contains("two outputs")
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn debug_files_lie_beside_the_rom_and_lead_to_every_source() {
    let folder = project();
    asm(&folder, "-D LEVEL -g -o build/game.nes").unwrap();
    let text = |name| String::from_utf8(read(&folder, name)).unwrap();
    assert_eq!(text("build/game.nes.0.nl"), "$8000#reset#\n");
    assert!(text("build/game.lst").contains("00:8000  A9 03"));
    assert!(text("build/game.map").contains("$8000-$8003      4  CODE"));

    let debug_info = text("build/game.dbg");
    let files = debug_info.lines().filter(|row| row.starts_with("file\t"));
    let paths: Vec<_> = files.map(|row| row.split('"').nth(1).unwrap()).collect();
    assert_eq!(
        paths,
        [
            "game.src/defines.0.s",
            "../src/main.s",
            "../my lib/lives.inc",
            "game.src/board.3.s"
        ]
    );
    assert!(
        paths
            .iter()
            .all(|path| folder.path().join("build").join(path).is_file())
    );
}
