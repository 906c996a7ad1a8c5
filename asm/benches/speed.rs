//! Times the assembler on generated sources of two kinds and two sizes.
//!
//! It leaves each source and its configuration in Cargo's temporary folder, for timing other tools.

#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros,
    reason = "a benchmark needs a clock, and reports"
)]

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;
use std::{fs, io};

use polycart_asm::{Assembly, Layout};

const RUNS: usize = 7;
const ROUTINES_PER_BANK: usize = 400;
const PRELUDE: &str = "\
.macro add16 target, amount
    .local done
    lda target
    adc #amount
    sta target
    bcc done
    inc target+1
done:
.endmacro
.zeropage
pointer: .res 2
.bss
buffer: .res 256
";
/// In these two routines, `N` is replaced by a number.
const PLAIN: &str = "\
step_N:
    lda pointer
    clc
    adc #$10
    sta buffer,x
    inx
    bne step_N
    ldy #0
    lda (pointer),y
    cmp #$FF
    beq done_N
    sta $2007
    jsr step_N
    pha
    asl a
    tay
    pla
done_N:
    rts
    .word step_N, done_N
";
const SCOPED: &str = "\
; Copies a table into the buffer.
COUNT_N = 2 * 3 - 1
.proc copy_N
    lda #<table_N
    sta pointer
    lda #>table_N
    sta pointer+1
    ldy #COUNT_N
@next:
    lda (pointer),y     ; a comment
    beq :+
    sta buffer+16,y
:   dey
    bpl @next
    add16 pointer, 8
    jmp copy_N
.endproc

table_N:
    .byte 1, $02, %11, \"abc\"
";

/// A source of about `lines` lines, and its linker configuration.
fn generate(routine: &str, lines: usize) -> (String, String) {
    let mut source = PRELUDE.to_owned();
    let mut areas = "ZP: start = 0, size = $100; RAM: start = $300, size = $500;\n".to_owned();
    let mut segments = "ZEROPAGE: load = ZP, type = zp; BSS: load = RAM, type = bss;\n".to_owned();
    for number in 0..lines / routine.lines().count() {
        if number % ROUTINES_PER_BANK == 0 {
            writeln!(source, ".segment \"S{number}\"").unwrap();
            writeln!(areas, "B{number}: start = $8000, size = $8000;").unwrap();
            writeln!(segments, "S{number}: load = B{number};").unwrap();
        }
        source += &routine.replace("_N", &format!("_{number}"));
    }
    (
        source,
        format!("MEMORY {{\n{areas}}}\nSEGMENTS {{\n{segments}}}\n"),
    )
}

fn main() -> io::Result<()> {
    let kinds = [("plain", PLAIN), ("scoped", SCOPED)].into_iter();
    for ((kind, routine), lines) in kinds.flat_map(|kind| [(kind, 100_000), (kind, 1_000_000)]) {
        let (source, config) = generate(routine, lines);
        let path = |ending| {
            Path::new(env!("CARGO_TARGET_TMPDIR"))
                .join(format!("{kind}-{lines}.{ending}"))
                .display()
                .to_string()
        };
        fs::write(path("s"), source)?;
        fs::write(path("cfg"), config)?;

        let mut assembly = Assembly::new(Layout::from_config(path("cfg")));
        assembly.add_file(path("s"));
        let mut times = [(); RUNS].map(|()| {
            let start = Instant::now();
            assembly.link(&|path: &str| fs::read(path)).unwrap();
            start.elapsed()
        });
        times.sort();
        println!(
            "{lines:>9} {kind} lines: {:.3} s, the median of {RUNS} runs ({})",
            times[RUNS / 2].as_secs_f64(),
            path("s")
        );
    }
    Ok(())
}
