; Fills OAM by hand in every vblank.

.include "prelude.s"

.proc main
    jsr warm_up
next_frame:
    ldx #64
    lda #$FF
:   .repeat 4
        sta OAMDATA
    .endrepeat
    dex
    bne :-
    store PPUMASK, SHOW_SPRITES
    jsr wait_vblank
    jmp next_frame
.endproc
