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
        write(&folder, name, text);
    }
    folder
}

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) {
    polycart::output::write(&folder.path().join(name), bytes.as_ref(), &[]).unwrap();
}

/// Builds `src/main.s`. Gives standard error, as `Err` if the command failed.
fn asm(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_polycart"))
        .args(["asm", "src/main.s", "-I", "my lib"])
        .args(arguments.split(' '))
        .current_dir(folder.path())
        .env("CA65_INC", "by variable")
        .env("CC65_HOME", folder.path().join("cc65"))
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

#[test]
fn a_makefiles_flags_are_taken() {
    let folder = project();
    let main = ".byte Shared, __NES__, level, .cpu\n.incbin \"art\"\nreset: jmp ($80FF)";
    write(&folder, "src/main.s", main);
    write(&folder, "other.s", ".export SHARED = 7");
    write(&folder, "bytes/art", "A");
    let flags = "other.s -U -i --cpu 6502x -t nes -D level=9 --bin-include-dir bytes -C flat.cfg -o out.bin";
    let outputs = "-g --debug-info -l a.txt -m out.map -Ln c.txt --dbgfile d.txt --create-dep e.d";
    // The second time, each output is there already.
    for _ in 0..2 {
        let said = asm(&folder, &format!("{flags} {outputs} -W0 -t NES"));
        assert_eq!(said.unwrap(), "");
    }
    assert_eq!(
        read(&folder, "out.bin"),
        [7, 1, 9, 6, b'A', 0x6C, 0xFF, 0x80]
    );
    let text = |name| String::from_utf8(read(&folder, name)).unwrap();
    assert!(text("a.txt").contains("6C FF 80") && text("out.map").contains("CODE"));
    assert_eq!(text("c.txt"), "al 008005 .RESET\nal 000007 .SHARED\n");
    assert!(text("d.txt").contains("oname=\"out.bin\""));
    let inputs = "flat.cfg src/main.s bytes/art other.s";
    assert_eq!(text("e.d"), format!("out.bin:\t{inputs}\n\n{inputs}:\n"));

    assert!(
        asm(&folder, &format!("{flags} -W 2"))
            .unwrap()
            .contains("across a page")
    );
    assert!(asm(&folder, &format!("{flags} --warnings-as-errors")).is_err());
    assert!(
        asm(&folder, "--cpu 65816 -o out.bin")
            .unwrap_err()
            .contains("NMOS 6502")
    );
}

#[test]
fn names_stay_names_in_a_dependency_file() {
    let folder = project();
    write(
        &folder,
        "my lib/lives.inc",
        "LIVES = 3\n.incbin \"$(shell x) #1:%\"",
    );
    write(&folder, "$(shell x) #1:%", "");
    asm(&folder, "-D LEVEL -o game.nes --create-dep game.d").unwrap();
    let inputs = r"src/main.s my\ lib/lives.inc $$(shell\ x)\ \#1\:";
    let expected = format!("game.nes:\t{inputs}%\n\n{inputs}\\%:\n");
    assert_eq!(
        String::from_utf8(read(&folder, "game.d")).unwrap(),
        expected
    );
    let said = asm(&folder, "-D LEVEL -o a;b.nes --create-dep game.d").unwrap_err();
    assert!(said.contains("cannot be named in a Makefile"), "{said}");
}

#[test]
fn an_installed_cc65_supplies_includes_libraries_and_the_nes_layout() {
    let folder = project();
    assert!(
        asm(&folder, "-t nes -o out.bin")
            .unwrap_err()
            .contains("apt install cc65")
    );
    let main = ".include \"a.inc\"\n.include \"b.inc\"\n.import first\n.word first";
    write(&folder, "src/main.s", main);
    write(&folder, "by variable/a.inc", ".byte 1");
    write(&folder, "cc65/asminc/a.inc", ".byte 99");
    write(&folder, "cc65/asminc/b.inc", ".byte 2");
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/../asm/tests/cases/objects");
    write(
        &folder,
        "cc65/lib/parts.lib",
        fs::read(format!("{library}/parts.lib")).unwrap(),
    );
    write(
        &folder,
        "cc65/cfg/nes.cfg",
        fs::read(format!("{library}/layout.cfg")).unwrap(),
    );
    asm(&folder, "parts.lib -t nes -o out.bin").unwrap();
    assert_eq!(
        read(&folder, "out.bin")[..7],
        [1, 2, 4, 0x80, 0xE6, 0x10, 0x60]
    );
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = project();
    let work: [(&str, &[u8]); _] = [
        ("first.s", b"nop\n"),
        ("EMPTY.ASM", b""),
        ("notes", b"caf\xE9 is the password\n"),
        ("Makefile", b"all:\tgame.nes\n\techo done:\n"),
        ("level.map", b"##..##\n"),
        ("picture.nes", b"\x89PNG\r\n\x1A\n\0\0"),
        ("code.o", b"Uzna\x11\0\0\0"),
        ("model.stl", &[0; 84]),
    ];
    let options = ["-o", "-C flat.cfg -o"].into_iter().map(str::to_owned);
    let extras =
        ["-l", "-m", "-Ln", "--dbgfile", "--create-dep"].map(|it| format!("-o game.nes {it}"));
    for (name, bytes) in work {
        write(&folder, name, bytes);
        for option in options.clone().chain(extras.clone()) {
            let said = asm(&folder, &format!("-D LEVEL {option} missing/../{name}")).unwrap_err();
            assert!(
                said.contains("would be overwritten"),
                "{option} {name}: {said}"
            );
            assert_eq!(read(&folder, name), bytes);
        }
    }
    assert!(
        asm(&folder, "-D LEVEL -g -o level.nes")
            .unwrap_err()
            .contains("level.map")
    );
    assert!(!folder.path().join("game.nes").exists() && !folder.path().join("level.nes").exists());

    // What ca65 and ld65 left in a build folder is of the same kind.
    write(&folder, "old.lst", "ca65 V2.18 - Debian 2.19-1\n");
    write(&folder, "old.map", "Modules list:\n");
    asm(&folder, "-D LEVEL -g -o old.nes").unwrap();
}
