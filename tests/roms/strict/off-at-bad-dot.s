; Turns rendering off ever later in the line. The DMA that follows does not save the sprites.

.include "prelude.s"

.proc main
    jsr hide_sprites
    jsr warm_up
    store variable, 1
next_frame:
    store OAMDMA, >sprites
    store PPUMASK, SHOW_SPRITES
    ldy #10
    jsr delay
    inc variable
    ldx variable
:   dex
    bne :-
    store PPUMASK, 0    ; breaks the rule
    jsr wait_vblank
    jmp next_frame
.endproc
