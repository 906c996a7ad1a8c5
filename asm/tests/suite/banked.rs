//! A banked cartridge, made of text and built code together.

use polycart_asm::*;

const MAIN: &str = r#"
.macpack longbranch
.macro add16 target, amount
    .local done
    lda target
    clc
    adc #amount
    sta target
    bcc done
    inc target+1
done:
.endmacro
.segment "ZEROPAGE_DRAW"
pointer: .res 2
.segment "BSS_DRAW"
.align 256
buffer: .res 256
.segment "STARTUP"
.proc reset
    .repeat COUNT, index
        lax pointer + index
    .endrepeat
    add16 pointer, 3
    jsr draw
    jne draw::again
:   bne :-
.endproc
.segment "VECTORS"
    .addr reset, reset, reset
.segment "BANK2_TAIL"
tail: .byte 1, 2, 3
.include "generated/draw.s"
"#;

fn draw() -> Code {
    let mut code = Code::new();
    code.segment("BANK1_DRAW")
        .align(256)
        .comment("Copies one byte.")
        .proc("draw", |code| {
            let skip = code.fresh_label("skip");
            code.label("again")
                .lda(ind_y("pointer"))
                .beq(&skip)
                .sta(at_x(sym("buffer") + 1));
            code.place(&skip)
                .inc(at("pointer"))
                .asl(A)
                .branch_far(Mnemonic::Bne, "again")
                .rts();
        });
    code
}

fn build(board: Board) -> Program {
    let mut assembly = Assembly::new(Layout::banked(board, 2).unwrap());
    assembly
        .define("COUNT", 2)
        .add_file("main.s")
        .provide("generated/draw.s", draw());
    assembly.link(&|_: &str| Ok(MAIN.into())).unwrap()
}

#[test]
fn the_header_describes_the_board() {
    let header = |board| build(board).image()[..16].to_vec();
    assert_eq!(
        header(Board::Mmc3),
        b"NES\x1A\x04\x00\x41\x08\0\0\x07\x07\x02\0\0\0"
    );
    assert_eq!(
        header(Board::Mmc1),
        b"NES\x1A\x04\x00\x11\x08\0\0\x07\x07\x02\0\0\0"
    );
}

#[test]
fn built_code_shares_the_symbols_of_the_text_that_includes_it() {
    let program = build(Board::Mmc3);
    let draw = program.symbol("draw").unwrap();
    assert_eq!(
        (draw.address(), draw.prg_offset, draw.size),
        (0x8000, Some(0x4000), Some(16))
    );
    assert_eq!(
        program.image()[16 + 0x4000..][..16],
        [
            0xB1, 0, 0xF0, 3, 0x9D, 1, 3, 0xE6, 0, 0x0A, 0xF0, 3, 0x4C, 0, 0x80, 0x60
        ]
    );
    assert_eq!(self::draw().max_len(), 255 + 17);
}

#[test]
fn a_tail_ends_its_bank_and_startup_ends_at_the_vectors() {
    let program = build(Board::Mmc1);
    assert_eq!(
        program.symbol("tail").unwrap().prg_offset,
        Some(3 * 0x4000 - 3)
    );
    let reset = program.symbol("reset").unwrap();
    assert_eq!(reset.value as usize + reset.size.unwrap(), 0xFFFA);
}

#[test]
fn every_byte_has_a_place() {
    let program = build(Board::Mmc3);
    assert_eq!(
        program.locate(0x4003),
        Some(Place {
            routine: "draw",
            file: "generated/draw.s",
            line: 7,
            is_c: false
        })
    );
    let in_macro = program.symbol("reset").unwrap().prg_offset.unwrap() + 6;
    assert_eq!(
        program.locate(in_macro),
        Some(Place {
            routine: "reset",
            file: "main.s",
            line: 23,
            is_c: false
        })
    );
    assert_eq!(program.locate(0x4010), None);
}

#[test]
fn areas_say_how_full_they_are() {
    let areas = build(Board::Mmc3).areas();
    let used: Vec<_> = areas
        .iter()
        .filter(|area| area.used > 0)
        .map(|area| (&*area.name, area.used, area.is_rom()))
        .collect();
    assert_eq!(
        used,
        [
            ("ZEROPAGE", 2, false),
            ("BSS", 256, false),
            ("BANK1", 16, true),
            ("BANK2", 3, true),
            ("FIXED", 31, true)
        ]
    );
}

#[test]
fn too_many_banks_are_refused() {
    assert_eq!(
        Layout::banked(Board::Mmc1, 8).unwrap().switchable_banks(),
        15
    );
    let refusal = Layout::banked(Board::Mmc1, 16).unwrap_err().to_string();
    assert_eq!(
        refusal,
        "MMC1 has at most 15 switchable banks of 16 KiB, and 16 are needed"
    );
}
