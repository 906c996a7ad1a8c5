//! C that outgrows a bank spreads over the next, with no word from its author.

use anyhow::Result;
use polycart_tests::mappers;

use super::{CHECK_H, Folder, assert_checks_passed, lacks_cc65, run};

const NEAR: &str = include_str!("near.c");
const IN_ASSEMBLY: &str = ".export _in_assembly, _table\n.segment \"BANK2\"\n\
                           _in_assembly: clc\nadc #2\nldx #0\nrts\n_table: .res 16000";

/// `source` and a function of about so many bytes.
fn padded(source: &str, name: &str, bytes: usize) -> String {
    let statements = "__asm__(\"inc $400\");\n".repeat(bytes / 3);
    format!("{source}#pragma optimize (off)\nvoid {name}(void) {{\n{statements}}}\n")
}

fn game(keys: &str, near: &str, far: &str) -> Folder {
    let files = [
        CHECK_H,
        ("spread.h", include_str!("spread.h")),
        ("near.c", near),
        ("far.c", far),
        ("other.s", IN_ASSEMBLY),
    ];
    Folder::with_files(&format!("game.status_rows = 1\n{keys}"), &files)
}

#[test]
fn calls_pointers_constants_and_hooks_work_across_banks() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let far = include_str!("far.c");
    let by_hand = format!("#pragma code-name (\"BANK1\")\n{far}");
    let cases = [
        (NEAR.to_owned(), far.to_owned(), [0, 0]),
        (NEAR.to_owned(), by_hand, [0, 1]),
        (
            padded(NEAR, "pad_near", 7000),
            padded(far, "pad_far", 6000),
            [0, 1],
        ),
        (
            padded(NEAR, "pad_near", 6000),
            padded(far, "pad_far", 7000),
            [1, 0],
        ),
    ];
    for (mapper, (near, far, banks)) in mappers().into_iter().cycle().zip(cases) {
        let keys = format!("cart.mapper = '{mapper}'\ngame.banks = 3");
        let rom = game(&keys, &near, &far).build()?;
        let bank_of = |name| rom.program.symbol(name).unwrap().prg_offset.unwrap() / 0x4000;
        assert_eq!(["near_double", "far_length"].map(bank_of), banks);
        let mut console = run(&rom, 2)?;
        assert_checks_passed(&console, NEAR);
        let frames = console.word("far_frames")?;
        console.run_frames(10)?;
        assert_eq!(console.word("far_frames")?, frames + 20);
    }
    Ok(())
}

#[test]
fn data_in_a_bank_draws_its_reader_there_or_else_is_an_error() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let reader = "#include <polycart.h>\nextern const char table[];\nchar seen;\n\
                  static void look(void) { seen = table[1]; }\nON_START(look);\n";
    let with_table = |padding: usize| {
        let table =
            format!(".export _table\n.segment \"BANK1\"\n_table: .byte 5, 6\n.res {padding}");
        Folder::with_files("game.banks = 2", &[("game.c", reader), ("table.s", &table)])
    };
    assert_eq!(run(&with_table(0).build()?, 1)?.byte("seen")?, 6);
    with_table(16_380).assert_refused(&["game.c:4", "`table` is in BANK1"]);
    Ok(())
}

#[test]
fn too_much_c_for_the_banks_asks_for_more() {
    if lacks_cc65() {
        return;
    }
    let folder = Folder::with_files("", &[("game.c", &padded("", "huge", 13_000))]);
    folder.assert_refused(&["game.c:2", "`huge`", "raise `banks`"]);
}
