//! ld65 configurations, and symbols shared between files.

use crate::common::*;

fn image(config: &str, sources: &[&str]) -> Vec<u8> {
    build_with_config(config, sources).unwrap().image().to_vec()
}

#[test]
fn segments_are_placed_and_filled() {
    let config = r#"
        # Attributes need neither commas nor equals signs.
        memory { ROM: start $8000 size 4 * (3 + 1) fill yes fillval $EE; }
        SEGMENTS {
            CODE:   load = ROM, fillval = $11;
            RODATA: load = ROM, align = 4;
            UNUSED: load = ROM, start = $9000, optional = yes;
            MIDDLE: load = ROM, offset = 7;
            LATE:   load = ROM, start = $800A;
            PATCH:  load = ROM, offset = 0, type = overwrite;
        }"#;
    let source = ".byte 1\n.res 1\n.rodata\n.byte 2\n.segment \"LATE\"\n.addr *\n.segment \"MIDDLE\"\n.byte 3\n.segment \"PATCH\"\n.byte 9";
    let fill = 0xEE;
    assert_eq!(
        image(config, &[source]),
        [
            9, 0x11, fill, fill, 2, fill, fill, 3, fill, fill, 0x0A, 0x80, fill, fill, fill, fill
        ]
    );
}

#[test]
fn a_segment_can_run_where_it_is_not_stored() {
    let config = r#"
        MEMORY { RAM: start = $300, size = $100, define = yes; ROM: start = $8000, size = $100, define = yes; }
        SEGMENTS { BSS: load = RAM, type = bss; CODE: load = ROM; DATA: load = ROM, run = RAM, define = yes; }"#;
    let source = ".autoimport\n.word __DATA_LOAD__, __DATA_RUN__, __DATA_SIZE__, __RAM_LAST__, __ROM_FILEOFFS__\n.data\n.addr *\n.bss\n.res 5";
    assert_eq!(
        image(config, &[source]),
        [0x0A, 0x80, 5, 3, 2, 0, 7, 3, 0, 0, 5, 3]
    );
}

#[test]
fn an_export_replaces_a_weak_symbol() {
    let config = "
        FEATURES { STARTADDRESS: default = $1000; CONDES: type = constructor, label = TABLE, segment = CODE; }
        SYMBOLS { GAP: type = weak, value = 1; AFTER: type = export, value = GAP + 1; }
        MEMORY { ROM: start = %S + AFTER, size = $100; }
        SEGMENTS { CODE: load = ROM; }";
    let source = ".import AFTER\n.word *, AFTER";
    assert_eq!(image(config, &[source]), [2, 0x10, 2, 0]);
    assert_eq!(image(config, &[source, ".export GAP = 4"]), [5, 0x10, 5, 0]);
}

#[test]
fn areas_can_go_to_other_files() {
    let config = r#"MEMORY { A: start = 0, size = 9, file = %O; B: start = 0, size = 9, file = "%O.100%%"; }
        SEGMENTS { CODE: load = A; RODATA: load = B; }"#;
    let program = build_with_config(config, &[".byte 1\n.rodata\n.byte 2"]).unwrap();
    assert_eq!(program.image(), [1]);
    assert_eq!(
        program.other_files("game").collect::<Vec<_>>(),
        [("game.100%".to_owned(), &[2][..])]
    );
}

#[test]
fn files_share_only_what_they_export() {
    let first = ".importzp count\n.global tick\nprivate: lda count\njsr tick";
    let second =
        ".exportzp count\n.global tick\n.zeropage\ncount: .res 1\n.code\nprivate:\ntick: rts";
    assert_eq!(
        image(FLAT, &[first, second]),
        [0xA5, 0x10, 0x20, 5, 0x80, 0x60]
    );
    assert_eq!(
        errors(build_with_config(FLAT, &[second, ".export tick = 1"])),
        ["`tick` is exported twice"]
    );
    let absolute = build_with_config(FLAT, &[".import count\nlda count", second]).unwrap();
    assert_eq!(
        absolute.warnings()[0].help[0],
        "declare it with `.importzp` or `.globalzp`"
    );
}

#[test]
fn a_configuration_reads_the_same_however_it_is_saved() {
    let saved = format!(
        "\u{FEFF}# caf\u{E9}\r\n{}\x1A",
        FLAT.replace('\n', "\r\n").replace("    ", "\t")
    );
    assert_eq!(image(&saved, &[".addr *"]), [0, 0x80]);
}

#[test]
fn mistakes_in_a_configuration_are_named() {
    let area = "MEMORY { A: start = 0, size = 1; }";
    for (config, message) in [
        ("", "expected a block before the end of the file"),
        (
            "MEMORY { A: start = 0; }",
            "this needs the attribute `size`",
        ),
        (
            "MEMORY { A: strat = 0; }",
            "expected an attribute or `;`, found `strat`",
        ),
        (
            "MEMORY { A: start = 0, start = 1; }",
            "`start` is given twice",
        ),
        (
            "MEMORY { A: start = 0x10; }",
            "this is not a 32-bit number, such as 42 or $2A",
        ),
        (
            "MEMORY { A: start = GONE, size = 1; }",
            "`GONE` is imported, but no file exports it",
        ),
        (
            "MEMORY { A: start = 0, size = $FFFFFFFF, fill = yes; }",
            "this takes the output past the limit of 32 MiB",
        ),
        (&format!("{area} {area}"), "A is listed twice"),
        (
            &format!("{area} SEGMENTS {{ S: load = B; }}"),
            "no memory area B is listed above",
        ),
        (
            &format!("{area} SEGMENTS {{ S: load = A, start = 0, align = 2; }}"),
            "a segment can have only one of `start`, `offset` and `align`",
        ),
        (
            &format!("{area} FILES {{ %O: format = o65; }}"),
            "the output format `o65` is not supported, only `bin`",
        ),
        (
            &format!("MEMORY {{ A: start = {}", "(".repeat(999)),
            "this is nested more than 100 deep",
        ),
    ] {
        assert_eq!(errors(build_with_config(config, &[""])), [message]);
    }
}
