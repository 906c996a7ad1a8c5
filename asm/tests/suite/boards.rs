//! What a board supplies, and the warnings about a cartridge as a whole.

use polycart_asm::*;

use crate::common::*;

const START: &str = ".segment \"STARTUP\"\nreset: jmp reset\n";

#[track_caller]
fn warns(board: Board, source: &str, expected: &[&str]) {
    assert_eq!(
        warnings(&build_for(board.layout(), source).unwrap()),
        expected
    );
}

#[test]
fn every_board_has_a_header_and_vectors() {
    for (board, flags, chr_banks) in [
        (Board::Nrom, [0x01, 0x08], 0),
        (Board::Uxrom, [0x21, 0x08], 0),
        (Board::Cnrom, [0x31, 0x08], 1),
        (Board::Mmc1, [0x11, 0x08], 0),
        (Board::Mmc3, [0x41, 0x08], 0),
        (Board::Unrom512, [0xE1, 0x18], 0),
    ] {
        let program = build_for(board.layout(), &format!("{START}nmi: rti")).unwrap();
        let image = program.image();
        assert_eq!(image[4..8], [2, chr_banks, flags[0], flags[1]], "{board}");
        assert_eq!(image.len(), 16 + 0x8000 + usize::from(chr_banks) * 0x2000);
        // `jmp reset`, the NMI's `rti`, one supplied for the IRQ, then the vectors.
        assert_eq!(
            image[0x8005..0x8010],
            [
                0x4C, 0xF5, 0xFF, 0x40, 0x40, 0xF8, 0xFF, 0xF5, 0xFF, 0xF9, 0xFF
            ]
        );
        assert_eq!(program.warnings(), []);
    }
}

#[test]
fn alignment_needs_no_layout() {
    let source = ".rodata\n.byte 1\n.code\nnop\n.align 256\ntable: .byte 1\n.bss\n.res 1\n.align 64\nbuffer: .res 1";
    let program = build_for(Board::Nrom.layout(), source).unwrap();
    assert_eq!(
        ["table", "buffer"].map(|name| program.symbol(name).unwrap().value),
        [0x8200, 0x340]
    );
}

#[test]
fn a_header_of_16_kib_makes_an_nrom_128() {
    let source = format!("{START}.segment \"HEADER\"\n.byte \"NES\", $1A, 1, 0\n.code\nfirst: nop");
    let program = build_for(Board::Nrom.layout(), &source).unwrap();
    assert_eq!(
        (
            program.image().len(),
            program.symbol("first").unwrap().value
        ),
        (16 + 0x4000, 0xC000)
    );
    assert_eq!(program.warnings(), []);
}

#[test]
fn a_header_that_disagrees_is_warned_of() {
    let with_header = |bytes: &str| format!("{START}.segment \"HEADER\"\n.byte {bytes}");
    warns(
        Board::Nrom,
        &with_header("\"NES\", $1A, 2, 1"),
        &[
            "the header says 32 KiB of PRG-ROM and 8 KiB of CHR-ROM, but the image has 32 KiB of PRG-ROM and 0 KiB of CHR-ROM",
        ],
    );
    warns(
        Board::Mmc1,
        &with_header("\"NES\", $1A, 2, 0, $40"),
        &["the header says mapper 4, but the program is laid out for MMC1, mapper 1"],
    );
    warns(
        Board::Nrom,
        &with_header("\"NES\", 2"),
        &["the header does not start with \"NES\" and $1A"],
    );
    let short = build_with_config(FLAT, &[".byte \"NES\", $1A, 1\n.res 20"]).unwrap();
    assert_eq!(
        warnings(&short),
        [
            "the header says 16 KiB of PRG-ROM and 0 KiB of CHR-ROM, which makes a file of 16400 bytes, but the image has 25"
        ]
    );
}

#[test]
fn empty_vectors_are_warned_of() {
    warns(
        Board::Nrom,
        "nop",
        &["the vectors are empty, so the program cannot start"],
    );
    let with_vectors = |words: &str| format!("{START}.segment \"VECTORS\"\n.addr {words}");
    warns(
        Board::Nrom,
        &with_vectors("reset, 0, 0"),
        &["the reset vector is $0000, where there is no code at power-on"],
    );
    warns(Board::Nrom, &with_vectors("0, reset, 0"), &[]);
}

#[test]
fn a_call_between_banks_at_the_same_addresses_is_warned_of() {
    let calling = |line: &str| {
        format!("{START}jsr far\n.segment \"BANK0\"\n{line}\n.segment \"BANK1\"\nfar: rts")
    };
    for board in [Board::Uxrom, Board::Mmc1, Board::Mmc3] {
        warns(
            board,
            &calling("sta $8000\njsr far"),
            &["`far` is in the bank BANK1, which cannot be mapped while this code in BANK0 runs"],
        );
        warns(board, &calling("jsr reset\njsr .loword(far)\nlda far"), &[]);
    }
    // An MMC3 can show the first half of one bank beside the second half of another.
    warns(Board::Mmc3, &calling(".res $2000\njsr far"), &[]);
}

#[test]
fn a_stub_that_every_bank_has_can_be_called() {
    let stub = "sta $8000\njmp reset";
    warns(
        Board::Uxrom,
        &format!("{START}.segment \"BANK0\"\n{stub}\njmp stub\n.segment \"BANK1\"\nstub: {stub}"),
        &[],
    );
}

#[test]
fn with_no_fixed_bank_a_jump_may_follow_a_switch() {
    let config = "MEMORY { A: start = $8000, size = $8000; B: start = $8000, size = $8000; } SEGMENTS { CODE: load = A; RODATA: load = B; }";
    let count = |first: &str| {
        build_with_config(config, &[&format!("{first}\njmp far\n.rodata\nfar: rts")])
            .unwrap()
            .warnings()
            .len()
    };
    assert_eq!((count("sta $8000"), count("sta $0300")), (0, 1));
}
