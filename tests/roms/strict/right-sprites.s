; Fills OAM once, by hand. Rendering keeps it fresh from then on.

.include "prelude.s"

.proc main
    jsr warm_up
    ldx #64
    lda #$FF
:   .repeat 4
        sta OAMDATA
    .endrepeat
    dex
    bne :-
    store PPUMASK, SHOW_SPRITES
    rts
.endproc
