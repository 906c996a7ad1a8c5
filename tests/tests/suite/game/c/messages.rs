//! Errors, faults, profiles and debug files speak of C's lines and names.

use std::fs;

use anyhow::Result;
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::{Overrides, Watch};

use super::{Folder, lacks_cc65, run};

/// `code` starts at line 2.
fn game(keys: &str, code: &str) -> Folder {
    Folder::with_files(
        keys,
        &[("game.c", &format!("#include <polycart.h>\n{code}\n"))],
    )
}

#[test]
fn errors_name_the_line_of_c() {
    if lacks_cc65() {
        return;
    }
    let cases = [
        ("void f(void) {\nreturn missing; }", "game.c:3", "'missing'"),
        (
            "void g(void);\nvoid f(void) {\ng(); }",
            "game.c:4",
            "`g` is declared, but no file",
        ),
        (
            "/* gone */\nextern char gone;\nchar *p = &gone;",
            "game.c:3",
            "`gone` is declared",
        ),
        (
            "void f(void) {\nprint_text(\"A\"); }",
            "game.c:3",
            "status_rows = 1",
        ),
        ("\nchar big[1000];", "game.c:3", "BSS is full"),
        ("\nvoid main(void) {\n}", "game.c:", "has no `main`"),
        (
            "#include <stdlib.h>\nvoid f(void) { malloc(1); }",
            "game.c:3",
            "no heap",
        ),
        (
            "#include <stdio.h>\nvoid f(void) { printf(\"A\"); }",
            "game.c:3",
            "no console",
        ),
        (
            "#include <stdlib.h>\nvoid f(void) { exit(1); }",
            "game.c:3",
            "nothing to exit to",
        ),
        (
            "#pragma code-name (\"BANK1\")\nvoid f(void) { yaw(0, 1); }",
            "game.c:3",
            "set banks = 2",
        ),
    ];
    for (code, place, part) in cases {
        game("", code).assert_refused(&[place, part]);
    }
    let caller = "void beep(void);\nvoid f(void) { beep(); }\n";
    let files = [("game.c", caller), ("sound.s", ".export beep\nbeep: rts")];
    Folder::with_files("", &files).assert_refused(&["game.c:2", "sound.s:2", "as `_beep`"]);
    let files = [("one.c", "int lives;\n"), ("two.c", "\nint lives;\n")];
    Folder::with_files("", &files).assert_refused(&["one.c:1", "two.c:2", "`lives`"]);
}

#[test]
fn faults_name_the_line_of_c_even_inside_its_library() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let deep = "void f(void) {\nchar local[100]; local[99] = 1; yaw(CAMERA, local[99]); }";
    let fault = |keys: &str, code: &str| -> Result<Option<String>> {
        Ok(run(&game(keys, code).build()?, 3)
            .err()
            .map(|fault| fault.to_string()))
    };
    assert_eq!(fault("", &format!("{deep}\nON_PICTURE(f);"))?, None);
    let cases = [
        ("game.c_stack = 100", format!("{deep}\nON_PICTURE(f);"), "its 100 bytes; raise `c_stack`"),
        ("", deep.replace("yaw(CAMERA, local[99]);", "") + "\nON_FRAME(f);", "frame hooks"),
        (
            "",
            "void f(void) {\nfor (;;) *(char *)0x2007 = 1; }\nON_PICTURE(f);".to_owned(),
            "$2007",
        ),
        (
            "",
            "#include <string.h>\nvoid f(void) { for (;;) memcpy((char *)0x2007, \"AB\", elapsed | 1); }\nON_PICTURE(f);".to_owned(),
            "called from",
        ),
    ];
    for (keys, code, part) in cases {
        let fault = fault(keys, &code)?.unwrap_or_default();
        assert!(
            fault.contains("game.c:3, in `f`") && fault.contains(part),
            "{code}: {fault}"
        );
    }
    Ok(())
}

#[test]
fn the_profile_and_the_debug_files_have_cs_names_and_lines() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let code = "static unsigned score;\nstatic void tally(void) {\n++score;\n}\nON_PICTURE(tally);";
    let program = game("", code).build()?.program;
    let profile = Profile::record(&program, 0, Region::Ntsc, 0.5)?;
    assert!(
        (profile.lines().iter())
            .any(|line| line.routine == "tally" && line.place.ends_with("game.c:4"))
    );

    let ram = &program.name_lists()[0].1;
    assert!(ram.contains("/02#score#"), "{ram}");
    assert!(program.listing().contains("4  ++score;\n"));
    let debug_info = program.debug_info("game.nes", |source| source.path.to_owned());
    let file = program
        .sources()
        .find(|source| source.path.ends_with("game.c"));
    assert!(debug_info.contains(&format!("file={},line=4,type=1,span=", file.unwrap().index)));
    assert!(
        (debug_info.lines()).any(|row| row.starts_with("csym") && row.contains("name=\"score\""))
    );
    Ok(())
}

#[test]
fn c_gives_the_same_rom_however_and_wherever_it_is_saved() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let code = "#include \"../shared.h\" // caf\u{E9}\n#define TWO \\\n2\nconst char table[] = { ONE, TWO };\n";
    let build = |folder_name: &str, name: &str, save: fn(&str) -> Vec<u8>| -> Result<Vec<u8>> {
        let folder = Folder::new("", "");
        fs::create_dir(folder.0.path().join(folder_name))?;
        let path = format!("{folder_name}/{name}");
        folder
            .write(&path, save(code))
            .write("shared.h", save("#define ONE 1\n"));
        folder.write("cart.toml", format!("cart.code = ['{path}']"));
        Ok(folder.build()?.program.image().to_vec())
    };
    let plain = build("src", "game.c", |text| text.into())?;
    let others = [
        build("my $ource; g\u{E4}me", "-o @game (1).c", |text| {
            text.trim_end().into()
        })?,
        build("src", "GAME.C", |text| {
            format!("\u{FEFF}{}\x1A", text.replace('\n', "\r\n")).into()
        })?,
        build("src", "game.c", |text| text.replace('\n', "\r").into())?,
        build("src", "game.c", |text| {
            format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        })?,
    ];
    assert!(others.iter().all(|image| *image == plain));
    Ok(())
}

#[test]
fn a_header_is_watched_even_when_it_breaks_the_build() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let files = [
        ("game.c", "#include \"game.h\"\nint lives = LIVES;\n"),
        ("game.h", "\n"),
    ];
    let folder = Folder::with_files("", &files);
    let (project, watch) = Watch::open(&folder.0.path().join("cart.toml"), &Overrides::default());
    assert!(watch.compile(&mut project?).is_err() && watch.changed().is_none());
    folder.write("game.h", "#define LIVES 3\n");
    assert!(watch.changed().is_some_and(|path| path.ends_with("game.h")));
    folder.build().map(drop)
}
