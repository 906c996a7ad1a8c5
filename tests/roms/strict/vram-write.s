; Writes to VRAM in the middle of the picture.

.include "prelude.s"

.proc main
    jsr warm_up
    store PPUMASK, SHOW_BACKGROUND
    sta PPUDATA         ; Still in vblank.
    ldy #10
    jsr delay
    sta PPUDATA         ; breaks the rule
    rts
.endproc
