; Subroutines to call from Rust.

.include "strict/prelude.s"

.segment "BANK2"
.proc far_double
    asl a
    rts
.endproc

.segment "PRGRAM"
kept: .res 1

.segment "STARTUP"
.proc main
    store variable, 42
ready:
    rts
.endproc

.proc load_variable
    ldx variable
    rts
.endproc

.proc keep_y
    sty kept
    rts
.endproc

.proc spin
    jmp spin
.endproc
