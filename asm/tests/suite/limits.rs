//! Endless and giant input ends in one error.

use polycart_asm::Board;

use crate::common::*;

#[track_caller]
fn ends_with(source: &str, part_of_message: &str) {
    let errors = errors(build_for(Board::Nrom.layout(), &source.replace('|', "\n")));
    assert!(
        matches!(&errors[..], [only] if only.contains(part_of_message)),
        "{errors:?}"
    );
}

#[test]
fn circles() {
    ends_with("self = self|lda self", "`self` is circular");
    ends_with("one = two|two = one|.res one", "circular");
    ends_with(
        ".include \"main.s\"",
        "includes are nested more than 1024 deep",
    );
    ends_with(
        ".macro again|again|.endmacro|again",
        "macros are nested more than 1024 deep",
    );
    ends_with(
        ".define ONE TWO|.define TWO TWO|ONE",
        "macros are nested more than 1024 deep",
    );
    ends_with(
        ".macro grow list|grow {list list}|.endmacro|grow 1",
        "million tokens at once",
    );
}

#[test]
fn giants() {
    ends_with(".repeat $FFFFFFFF|nop|.endrepeat", "20 million tokens");
    ends_with(
        ".repeat 60000|.repeat 60000|.if 0|.endif|.endrepeat|.endrepeat",
        "20 million tokens",
    );
    ends_with(".repeat 4000000|nop|.endrepeat", "3 million statements");
    ends_with(
        &format!(".repeat 1000000|.out \"{}\"|.endrepeat", "x".repeat(60_000)),
        "20 million tokens",
    );
    ends_with(".res $7FFFFFFF", "32 MiB");
    ends_with(
        ".repeat 9999, i|.segment .sprintf(\"CODE_%d\", i)|.endrepeat",
        "4096 segments",
    );
    ends_with(".byte .sprintf(\"%99999999d\", 1)", "65535 bytes");
    ends_with(
        &format!(".byte {}", "(".repeat(100_000)),
        "nested more than 100 deep",
    );
    ends_with(&".scope|".repeat(1000), "nested more than 100 deep");
    ends_with(
        ".repeat 5000000|mistake|.endrepeat",
        "`mistake` is not an instruction",
    );
}

#[test]
fn long_chains_are_no_limit() {
    let mut source: String = (0..50_000)
        .map(|link| format!("s{link} = s{} + 1\n", link + 1))
        .collect();
    source += &format!("s50000 = *{}", " + 1".repeat(50_000));
    let program = build_for(Board::Nrom.layout(), &source).unwrap();
    assert_eq!(program.symbol("s0").unwrap().value, 0x8000 + 100_000);
}

#[test]
fn a_long_chain_of_addresses_keeps_its_distances() {
    let chain: String = (0..5000)
        .map(|link| format!("s{} = s{link} + 1\n", link + 1))
        .collect();
    let program = build_with_config(FLAT, &[&format!("s0:\n{chain}.res s5000 - s0")]).unwrap();
    assert_eq!(program.image().len(), 5000);
}

#[test]
fn a_flood_of_errors_stops() {
    let errors = errors(build_for(Board::Nrom.layout(), &"mistake\n".repeat(999)));
    assert_eq!(
        (errors.len(), errors[50].as_str()),
        (51, "stopped after 50 errors")
    );
}
