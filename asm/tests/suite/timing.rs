//! `.cycles`, `.loop` and `.assume`. Code starts at $8000.

use polycart_asm::*;

use crate::common::*;

/// `|` separates lines.
fn complaints(lines: &str) -> Vec<String> {
    errors(build_for(
        Board::Uxrom.layout(),
        &format!(".segment \"BANK0\"\n{}", lines.replace('|', "\n")),
    ))
}

/// `block` takes `cycles`, with `rest` after it. A claim that cannot hold makes the error give the count.
#[track_caller]
fn takes(block: &str, rest: &str, cycles: &str) {
    let claiming = |claim: &str| complaints(&format!(".cycles {claim}|{block}|.endcycles|{rest}"));
    assert_eq!(
        claiming("1"),
        [format!(
            "this takes {cycles} cycles, but must take exactly 1"
        )]
    );
    assert_eq!(claiming(&cycles.replace(" to", ",")), [""; 0]);
}

#[track_caller]
fn refused(block: &str, start_of_message: &str) {
    let errors = complaints(&format!(".cycles <= 999|{block}|.endcycles"));
    assert!(
        matches!(&errors[..], [only] if only.starts_with(start_of_message)),
        "{errors:?}"
    );
}

#[test]
fn every_path_counts() {
    takes("", "", "0");
    takes("lda #1|sta $10|inc $0300", "", "11");
    takes("bcc :+|inx|:", "", "3 to 4");
    takes("bcc :+|nop|jmp done|: bit $0300|done:", "", "7");
    takes("beq :+|rts|: nop", "", "5 to 8");
    takes(
        "beq aside|back: nop",
        "rts|aside: inc $10|jmp back",
        "4 to 13",
    );
    takes("bcs *+3|.byte $2C|lda #1", "", "5 to 6");
}

#[test]
fn a_named_block_reports_its_count() {
    let source = "reset: .cycles \"outer\"|nop|.cycles \"inner\"|bcc :+|inx|: .endcycles|.endcycles|\
                  .cycles \"inner\"|inc $10|.endcycles|rts";
    let program = build_for(Board::Nrom.layout(), &source.replace('|', "\n")).unwrap();
    assert_eq!(program.cycles("outer"), Some(5..=6));
    assert_eq!(program.cycles("inner"), Some(3..=5));
    assert_eq!(program.cycles("other"), None);
}

#[test]
fn pages_cost_a_cycle_where_the_linker_crosses_them() {
    takes("jmp :+|.res $F9|: .assume taken|bne :+|nop|nop|:", "", "7");
    takes("lda $0300,x|sta $0301,x", "", "9");
    takes("lda $0301,x", "", "4 to 5");
    takes(".assume index <= 15|lda $03F0,x", "", "4");
    takes(".assume index <= 16|lda $03F0,x", "", "4 to 5");
    takes(".assume index 16|lda $03F0,x", "", "5");
    takes("lda ($10),y", "", "5 to 6");
    takes(".assume same_page|lda ($10),y", "", "5");
}

#[test]
fn loops_run_as_declared() {
    takes("ldx #10|: dex|.loop 10|bne :-", "", "51");
    takes(": dex|.loop <= 10|bne :-", "", "4 to 49");
    takes(
        "ldy #3|outer: ldx #4|: dex|.loop 4|bne :-|dey|.loop 3|bne outer",
        "",
        "79",
    );
    takes(": dex|.loop 256|bne :-|dey|.loop 3|bne :-", "", "3851");
    takes("top: dex|beq out|nop|.loop 5|jmp top|out:", "", "41");
    takes("top: bcs out|dex|.loop 1, 4|bne top|out:", "", "3 to 27");
}

#[test]
fn calls_are_followed_into_their_banks() {
    let banks = "brk|near: rts|.segment \"BANK1\"|far: nop|nop|nop|jmp fixed|.code|fixed: rts";
    takes("jsr near|jsr near", banks, "24");
    takes("jsr far", banks, "21");
    takes(".assume targets near, far|jsr $0000", banks, "12 to 21");
    takes(".assume targets near, far|jmp ($10)", banks, "11 to 20");
    takes(".assume cycles 100, 120|jsr $0300|nop", "", "102 to 122");
}

#[test]
fn oam_dma_stops_the_cpu() {
    takes("sta $4014", "", "517 to 518");
}

#[test]
fn bounds_are_inclusive_and_blocks_nest() {
    let with = |outer: &str| {
        complaints(&format!(
            ".cycles {outer}|nop|.cycles 3|bit $10|.endcycles|.endcycles|LIMIT = 5"
        ))
    };
    assert_eq!(with("<= LIMIT"), [""; 0]);
    assert_eq!(
        with("<= LIMIT - 1"),
        ["this takes 5 cycles, but must take at most 4"]
    );
    assert_eq!(with("6, 9"), ["this takes 5 cycles, but must take 6 to 9"]);
}

#[test]
fn what_cannot_be_counted_is_refused() {
    refused(": dex|bne :-", "cannot count the cycles of this loop");
    refused(
        "jmp test|top: nop|test: dex|.loop 3|bne top",
        "this `.loop` can be reached without",
    );
    refused(
        "bcc test|top: nop|test: dex|.loop 3|bne top",
        "this `.loop` can be reached without",
    );
    refused("top: .loop 3|jmp top", "no path from here ever ends");
    refused("jmp ($10)", "cannot count cycles past an indirect jump");
    refused("jsr $0300", "cannot count cycles past this");
    refused(
        "again: jsr again|rts",
        "cannot count the cycles of calls that recurse",
    );
    refused(".loop 3|nop", "this must come just before the branch");
    refused(".loop 0|bne *", "this must be at least 1");
    assert_eq!(complaints(".cycles 2|nop"), ["this has no `.endcycles`"]);
}

#[test]
fn the_builder_makes_the_same_claims() {
    let claiming = |cycles: u32| {
        let mut code = Code::new();
        code.cycles_exactly(cycles, |code| {
            code.label("top")
                .assume(Assumption::SamePage)
                .lda(ind_y(0x10))
                .dey()
                .loop_count(4)
                .bne("top");
        });
        errors(link_files(
            Assembly::new(Board::Nrom.layout()).add_code("timed", code),
            &[],
        ))
    };
    assert_eq!(claiming(39), [""; 0]);
    assert_eq!(
        claiming(40),
        ["this takes 39 cycles, but must take exactly 40"]
    );
}
