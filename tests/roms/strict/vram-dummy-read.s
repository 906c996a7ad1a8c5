; An indexed read that crosses a page first reads $3F07, a mirror of PPUDATA.

.include "prelude.s"

.proc main
    jsr warm_up
    store PPUMASK, SHOW_BACKGROUND
    ldy #10
    jsr delay
    ldx #$17
    lda $3FF0,x         ; breaks the rule
    rts
.endproc
