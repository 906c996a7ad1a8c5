//! Runs the small programs in `cases`, whose comments say what must come of them.
//!
//! `;= A9 01` gives bytes. `;! text` is an error on that line, and `;? text` a warning, whose
//! message, help and notes hold each part of the text between `...`.

use polycart_asm::*;

use crate::common::*;

fn expected_bytes(source: &str) -> Vec<u8> {
    let comments = source
        .lines()
        .filter_map(|line| Some(line.split_once(";=")?.1));
    comments
        .flat_map(str::split_whitespace)
        .map(|byte| u8::from_str_radix(byte, 16).unwrap())
        .collect()
}

/// Those in `bytes` are also what ca65 and ld65 2.19 give, and those in `main-branch` what later ones do.
#[test]
fn programs_give_their_bytes_however_they_are_saved() {
    for (title, source) in ["bytes", "main-branch", "beyond-ca65"].map(cases).concat() {
        let saved_as = [
            source.clone(),
            source.trim_end().replace("    ", "\t"),
            source.replace('\n', "\r"),
            format!(
                "\u{FEFF}; caf\u{E9}\r\n{}\x1A",
                source.replace('\n', " \r\n")
            ),
        ];
        for text in saved_as {
            let program = build_with_config(FLAT, &[&text])
                .unwrap_or_else(|errors| panic!("{title}: {errors}"));
            assert_eq!(
                format!("{:02X?}", program.image()),
                format!("{:02X?}", expected_bytes(&source)),
                "{title}"
            );
        }
    }
}

#[test]
fn mistakes_get_their_messages_and_nothing_else_does() {
    for (title, source) in cases("messages") {
        let mut found: Vec<_> = match build_with_config(FLAT, &[&source]) {
            Ok(program) => program.warnings().to_vec(),
            Err(diagnostics) => diagnostics.iter().cloned().collect(),
        };
        for (line, text) in (1..).zip(source.lines()) {
            let wanted = [(";! ", Severity::Error), (";? ", Severity::Warning)];
            let Some((parts, severity)) = wanted
                .into_iter()
                .find_map(|(mark, severity)| Some((text.split_once(mark)?.1, severity)))
            else {
                continue;
            };
            let fits = |it: &Diagnostic| {
                let notes = it
                    .notes
                    .iter()
                    .map(|(note, place)| format!("{note} (line {})", place.line));
                let words = [vec![it.message.clone()], it.help.clone(), notes.collect()]
                    .concat()
                    .join("\n");
                it.severity == severity
                    && it.place.as_ref().is_some_and(|place| place.line == line)
                    && parts.split(" ... ").all(|part| words.contains(part))
            };
            let index = found.iter().position(fits);
            found.remove(
                index.unwrap_or_else(|| panic!("{title}: nothing fits line {line} in {found:#?}")),
            );
        }
        assert_eq!(found, [], "{title}");
    }
}

#[test]
fn an_error_shows_its_line_a_caret_and_the_trail_through_macros() {
    let source = ".macro load value\n    lda #value\n.endmacro\n    load 300\n";
    let shown = build_with_config(FLAT, &[source]).unwrap_err().to_string();
    let expected = "\
error: $012C (300) does not fit in a byte
 --> 0.s:2:10
  |
2 |     lda #value
  |          ^^^^^
  |
  = help: a byte holds -128 to 255; `<` takes a value's low byte and `>` its high byte
note: in the macro `load`, used here
 --> 0.s:4:5
  |
4 |     load 300
  |     ^^^^^^^^";
    assert_eq!(shown, expected);
}
