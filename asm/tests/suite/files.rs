//! Finding included files, and what the caller sets from outside.

use polycart_asm::*;

use crate::common::*;

fn build(
    main: &str,
    others: &[(&str, &[u8])],
    set_up: fn(&mut Assembly),
) -> Result<Program, Diagnostics> {
    let mut assembly = Assembly::new(Layout::from_config("flat.cfg"));
    set_up(assembly.add_file("src/main.s").include_directory("lib"));
    link_files(
        &assembly,
        &[
            &[
                ("flat.cfg", FLAT.as_bytes()),
                ("src/main.s", main.as_bytes()),
            ],
            others,
        ]
        .concat(),
    )
}

#[test]
fn includes_are_sought_in_ca65s_order() {
    let main = ".include \"a.s\"\n.include \"sub\\b.s\"\n.incbin \"data\", 1, 2\n.macpack own";
    let files: [(&str, &[u8]); _] = [
        ("src/a.s", b".byte 1"),
        ("lib/a.s", b".byte 99"),
        ("lib/sub/b.s", b".include \"a.s\""),
        ("lib/sub/a.s", b".byte 2"),
        ("data", &[0, 3, 4, 0]),
        ("src/data", &[99; 4]),
        ("lib/own.mac", b".byte 5"),
    ];
    assert_eq!(
        build(main, &files, |_| {}).unwrap().image(),
        [1, 2, 3, 4, 5]
    );
}

#[test]
fn an_include_in_a_macro_or_a_repeat_is_read_in_place() {
    let main = ".macro both\n.include \"one.s\"\n.byte 2\n.endmacro\nboth\n\
                .repeat 2\n.include \"one.s\"\n.byte 3\n.endrepeat";
    let program = build(main, &[("one.s", b".byte 1")], |_| {}).unwrap();
    assert_eq!(program.image(), [1, 2, 1, 3, 1, 3]);
    assert_eq!(program.warnings(), []);
}

#[test]
fn system_and_binary_directories_serve_only_their_own_directives() {
    let main = ".include \"a\"\n.include \"b\"\n.incbin \"a\"";
    let files: [(&str, &[u8]); _] = [
        ("lib/a", b".byte 1"),
        ("system/a", b".byte 99"),
        ("art/a", &[3]),
        ("system/b", b".byte 2"),
        ("art/b", b".byte 99"),
    ];
    let program = build(main, &files, |assembly| {
        assembly
            .system_include_directory("system")
            .binary_include_directory("art");
    });
    assert_eq!(program.unwrap().image(), [1, 2, 3]);
}

#[test]
fn a_missing_file_lists_where_it_was_sought() {
    let errors = build(".out \"so far\"\n.include \"gone.s\"", &[], |_| {}).unwrap_err();
    assert_eq!(
        errors.iter().next().unwrap().help,
        ["looked for src/gone.s, lib/gone.s, gone.s"]
    );
    assert_eq!(errors.messages(), ["so far"]);
}

#[test]
fn constants_features_and_the_time_come_from_outside() {
    let program = build(".byte LEVEL, .time, 300", &[], |assembly| {
        assembly
            .define("LEVEL", 2)
            .set_time(7)
            .feature("force_range")
            .unwrap();
    });
    assert_eq!(program.unwrap().image(), [2, 7, 44]);
}

#[test]
fn utf_16_gets_one_error_that_names_it() {
    let text: Vec<_> = "\u{FEFF}nop\r\nnop\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let outcome = build(".include \"wide.s\"", &[("src/wide.s", &text)], |_| {});
    assert_eq!(
        errors(outcome),
        ["`src/wide.s` is saved as UTF-16 or UTF-32; save it as UTF-8"]
    );
}

#[test]
fn an_object_file_cannot_be_included() {
    let outcome = build(".include \"a.o\"", &[("src/a.o", b"Uzna\x11\0")], |_| {});
    assert_eq!(
        errors(outcome),
        ["`src/a.o` is an object file or a library; list it among the files to link"]
    );
}
