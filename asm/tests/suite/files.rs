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
fn an_include_waits_for_its_macro_to_end_only_under_a_configuration() {
    let main = ".macro both\n.include \"one.s\"\n.byte 2\n.endmacro\nreset: both\n.byte 3";
    let as_ca65 = build(main, &[("one.s", b".byte 1")], |_| {}).unwrap();
    assert_eq!(
        (as_ca65.image(), as_ca65.warnings().len()),
        (&[2, 1, 3][..], 1)
    );

    let files = [("main.s", main.as_bytes()), ("one.s", b".byte 1")];
    let in_place = link_files(
        Assembly::new(Board::Nrom.layout()).add_file("main.s"),
        &files,
    )
    .unwrap();
    assert_eq!(
        (&in_place.image()[16..19], in_place.warnings().len()),
        (&[1, 2, 3][..], 0)
    );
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
fn an_object_file_is_refused_by_name() {
    let outcome = build(".include \"a.o\"", &[("src/a.o", b"Uzna\x11\0")], |_| {});
    assert_eq!(
        errors(outcome),
        ["`src/a.o` is a cc65 object file or library, which is not supported; give its source"]
    );
}
