; Turns rendering off at every dot and never fills OAM, but shows no sprites.

.include "prelude.s"

.proc main
    jsr warm_up
    store variable, 1
next_frame:
    store PPUMASK, SHOW_BACKGROUND
    ldy #10
    jsr delay
    inc variable
    ldx variable
:   dex
    bne :-
    store PPUMASK, 0
    sta PPUDATA
    jsr wait_vblank
    jmp next_frame
.endproc
